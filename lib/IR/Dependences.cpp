//===- Dependences.cpp - The depend and transparent clauses ---------------===//
//
// libomp orders only sibling tasks. So a transparent task stands in for its
// children: it depends on all memory, and does not end before they do.
//
//===----------------------------------------------------------------------===//

#include "Dependences.h"

#include "Constructs.h"

#include "Data.h"

namespace frond::ir {
namespace {

/// An iterator's values are `Begin + N * Step`, for each N below Count.
struct Iterator {
  StringRef Name;
  Value *Begin, *Step, *Count;
  Value *Current = nullptr;
};

} // namespace

Error verifyLocator(const Region &R, Item Locator) {
  syntax::Children<Item> Steps = Locator.children();
  if (parseTableEntry(Locator) ||
      (Locator.kind() == syntax::NodeKind::Variable &&
       (Steps.empty() || (Steps.size() == 1 && !R.What->Operands.IsFortran &&
                          Steps.front().kind() != syntax::NodeKind::Member))))
    return Error::success();
  return fault("'" + StringRef(Locator.text()) +
               "' must be a variable with at most one subscript, or a "
               "value with its address");
}

Error verifyDependences(Region &R, const Unit &U) {
  for (const LeafClause *C : U.all(omp::OMPC_depend))
    for (Item I : C->Arguments)
      if (Error Err = verifyLocator(R, I))
        return Err;
  return Error::success();
}

static SmallVector<Iterator, 2> readIterators(Lowering &L,
                                              const LeafClause &C) {
  Emitter &B = L.B;
  SmallVector<Iterator, 2> Iterators;
  std::optional<Item> Modifier = C.find(omp::OMPW_iterator);
  if (!Modifier)
    return Iterators;
  Value *Zero = B.getInt64(0), *One = B.getInt64(1);
  for (Item Each : Modifier->children()) {
    Value *Range[] = {nullptr, nullptr, One};
    unsigned Next = 0;
    for (Item Part : Each.children().front().children())
      Range[Next++] = L.value(Part.text(), B.getInt64Ty());
    auto [Begin, End, Step] = Range;
    Value *GoesDown = B.CreateICmpSLT(Step, Zero);
    Value *Low = B.CreateSelect(GoesDown, End, Begin);
    Value *High = B.CreateSelect(GoesDown, Begin, End);
    Value *Stride =
        B.createUMax(B.CreateSelect(GoesDown, B.CreateNeg(Step), Step), One);
    Value *Last =
        B.CreateUDiv(B.CreateSub(B.CreateSub(High, Low), One), Stride);
    Iterators.push_back({Each.name(), Begin, Step,
                         B.CreateSelect(B.CreateICmpSLT(Low, High),
                                        B.CreateAdd(Last, One), Zero)});
  }
  return Iterators;
}

static void forEachValue(Emitter &B, MutableArrayRef<Iterator> Iterators,
                         Code Body) {
  if (Iterators.empty())
    return Body();
  Iterator &Outer = Iterators.front();
  B.emitCounted(Outer.Count, "iterator", [&](Value *Index) {
    Outer.Current = B.CreateAdd(Outer.Begin, B.CreateMul(Index, Outer.Step));
    forEachValue(B, Iterators.drop_front(), Body);
  });
}

static Value *locate(Lowering &L, Item Locator, ArrayRef<Iterator> Iterators) {
  Emitter &B = L.B;
  auto Subscript = [&](StringRef Text) {
    for (const Iterator &Each : Iterators)
      if (Each.Name == Text)
        return Each.Current;
    return L.value(Text.empty() ? "0" : Text, B.getInt64Ty());
  };
  if (isAllMemory(Locator))
    return nullptr;
  if (std::optional<TableEntry> Entry = parseTableEntry(Locator))
    return B.CreateLoad(B.getPtrTy(),
                        B.CreateGEP(B.getPtrTy(),
                                    L.value(Entry->Table, B.getPtrTy()),
                                    Subscript(Entry->Index)));
  const VarSpec *Var = L.R.What->Operands.findVar(Locator.name());
  if (!Var)
    return L.value(Locator.text(), B.getPtrTy());
  Value *Whole = L.Addresses[Var->Index];
  if (Locator.children().empty())
    return Whole;
  Item Part = Locator.children().front();
  bool IsElement = Part.kind() == syntax::NodeKind::Element;
  return Elements(L, *Var).advance(
      Var->IsIndirect ? B.CreateLoad(B.getPtrTy(), Whole) : Whole,
      Subscript((IsElement ? Part : Part.children().front()).text()));
}

Value *locate(Lowering &L, Item Locator) { return locate(L, Locator, {}); }

static void storeFlags(Emitter &B, Value *Entry, uint8_t Flags) {
  B.CreateStore(B.getInt8(Flags), B.elementAt(B.getInt64Ty(), Entry, 2));
}

void storeDependenceKind(Lowering &L, Value *Entry, syntax::WordId Kind) {
  constexpr uint8_t In = 1, InOut = 3, Mutex = 4, Set = 8;
  storeFlags(L.B, Entry,
             Kind == omp::OMPW_in              ? In
             : Kind == omp::OMPW_mutexinoutset ? Mutex
             : Kind == omp::OMPW_inoutset      ? Set
                                               : InOut);
}

// Items are either the same or apart, so the runtime compares only addresses.
void storeDependence(Lowering &L, Value *Entry, syntax::WordId Kind,
                     Value *Address) {
  constexpr uint8_t AllMemory = 0x80;
  Emitter &B = L.B;
  B.CreateStore(Address ? Address : B.getInt64(0), Entry);
  B.CreateStore(B.getInt64(1), B.elementAt(B.getInt64Ty(), Entry, 1));
  if (Address)
    storeDependenceKind(L, Entry, Kind);
  else
    storeFlags(B, Entry, AllMemory);
}

static Type *getEntryType(Emitter &B) {
  return ArrayType::get(B.getInt64Ty(), DependenceBytes / 8);
}

static Value *isTransparent(Lowering &L) {
  return L.condition(omp::OMPC_transparent, /*Absent=*/false);
}

Dependences::Dependences(Lowering &L, Value *More) : L(L), IsOnHeap(More) {
  Emitter &B = L.B;
  // A task that is merged needs no stand-in.
  bool MayImport = L.U.Info->IsOutlined && L.U.find(omp::OMPC_transparent);
  Value *Room = B.getInt64(MayImport);
  if (More)
    Room = B.CreateAdd(Room, More);
  for (const LeafClause *C : L.U.all(omp::OMPC_depend)) {
    Value *Entries = B.getInt64(C->Arguments.size());
    for (const Iterator &Each : readIterators(L, *C))
      Entries = B.CreateMul(Entries, Each.Count);
    Room = B.CreateAdd(Room, Entries);
    IsOnHeap |= C->has(omp::OMPW_iterator);
  }
  if (!IsOnHeap && isZero(Room))
    return;
  Array = IsOnHeap
              ? allocateEntries(L, Room)
              : B.createTemporary(
                    ArrayType::get(getEntryType(B),
                                   cast<ConstantInt>(Room)->getZExtValue()),
                    "omp.dependences");
  Count = B.createCell(B.getInt32(0), "omp.num.dependences");
  add(L);
  if (MayImport)
    storeDependence(L, append(isTransparent(L)), omp::OMPW_inout, nullptr);
}

Value *Dependences::append(Value *Counts) {
  Emitter &B = L.B;
  Value *Index = B.load(Count);
  B.CreateStore(B.CreateAdd(Index, B.CreateZExt(Counts, B.getInt32Ty())),
                Count);
  return B.CreateGEP(getEntryType(B), Array, Index);
}

void Dependences::add(Lowering &From) {
  Emitter &B = L.B;
  for (const LeafClause *C : From.U.all(omp::OMPC_depend)) {
    syntax::WordId Kind = C->find(omp::OMPW_dependence_type)->keyword();
    SmallVector<Iterator, 2> Iterators = readIterators(From, *C);
    forEachValue(B, Iterators, [&] {
      for (Item I : C->Arguments) {
        Value *Address = locate(From, I, Iterators),
              *Here = append(B.getTrue());
        if (Kind == omp::OMPW_depobj && Address)
          B.CreateMemCpy(Here, Align(8), B.CreateLoad(B.getPtrTy(), Address),
                         Align(8), DependenceBytes);
        else
          storeDependence(L, Here, Kind, Address);
      }
    });
  }
}

void Dependences::startAfter(Value *Task) const {
  L.call(RT::StartTaskAfter, {Task, L.B.load(Count), Array, L.B.getInt32(0),
                              Constant::getNullValue(L.B.getPtrTy())});
}

void Dependences::await() const {
  Value *Zero = L.B.getInt32(0);
  if (Array)
    L.call(RT::AwaitDependences,
           {L.B.load(Count), Array, Zero,
            Constant::getNullValue(L.B.getPtrTy()), Zero});
}

void Dependences::release() const {
  if (IsOnHeap)
    freeEntries(L, Array);
}

void awaitDependences(Lowering &L) {
  Dependences On(L);
  On.await();
  On.release();
}

void exportDependences(Lowering &L) {
  if (L.U.find(omp::OMPC_transparent))
    L.B.emitIf(isTransparent(L), "export", [&] { L.call(RT::Taskwait); });
}

Value *allocateEntries(Lowering &L, Value *Count) {
  Value *Bytes = L.B.CreateMul(Count, L.B.getInt64(DependenceBytes));
  Type *SizeType = L.B.getIntPtrTy(L.B.layout());
  return L.call(RT::Allocate, {ConstantInt::get(SizeType, 8),
                               L.B.CreateZExtOrTrunc(Bytes, SizeType),
                               Constant::getNullValue(L.B.getPtrTy())});
}

void freeEntries(Lowering &L, Value *Address) {
  L.call(RT::Free, {Address, Constant::getNullValue(L.B.getPtrTy())});
}

} // namespace frond::ir

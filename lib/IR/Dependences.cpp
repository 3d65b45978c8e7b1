//===- Dependences.cpp - The depend clause --------------------------------===//

#include "Dependences.h"

#include "Data.h"

namespace frond::ir {

Error verifyDependences(Region &R, const Unit &U) {
  const Signature &Operands = R.What->Operands;
  for (const LeafClause *C : U.all(omp::OMPC_depend))
    for (Item I : C->Arguments) {
      syntax::Children<Item> Steps = I.children();
      bool IsPlain =
          I.kind() == syntax::NodeKind::Variable &&
          (Steps.empty() || (Steps.size() == 1 && !Operands.IsFortran &&
                             Steps.front().kind() != syntax::NodeKind::Member));
      if (!IsPlain)
        return fault("'" + StringRef(I.text()) +
                     "' must be a variable with at most one subscript, or a "
                     "value with its address");
    }
  return Error::success();
}

Value *locate(Lowering &L, Item Locator) {
  if (!L.R.What->Operands.findVar(Locator.name()))
    return L.value(Locator.text(), L.B.getPtrTy());
  syntax::Children<Item> Steps = Locator.children();
  return Origin::find(L, L.var(Locator),
                      Steps.empty() ? std::nullopt
                                    : std::optional(Steps.front()))
      .Start;
}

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
                     Item Locator) {
  constexpr uint8_t AllMemory = 0x80;
  Emitter &B = L.B;
  B.CreateStore(isAllMemory(Locator) ? B.getInt64(0) : locate(L, Locator),
                Entry);
  B.CreateStore(B.getInt64(1), B.elementAt(B.getInt64Ty(), Entry, 1));
  if (isAllMemory(Locator))
    storeFlags(B, Entry, AllMemory);
  else
    storeDependenceKind(L, Entry, Kind);
}

Dependences::Dependences(Lowering &L) {
  Emitter &B = L.B;
  for (const LeafClause *C : L.U.all(omp::OMPC_depend))
    Count += C->Arguments.size();
  if (Count == 0)
    return;
  Type *Entry = ArrayType::get(B.getInt64Ty(), DependenceBytes / 8);
  Array = B.createTemporary(ArrayType::get(Entry, Count), "omp.dependences");
  unsigned Next = 0;
  for (const LeafClause *C : L.U.all(omp::OMPC_depend))
    for (Item I : C->Arguments) {
      Value *Here = B.elementAt(Entry, Array, Next++);
      syntax::WordId Kind = C->find(omp::OMPW_dependence_type)->keyword();
      if (Kind == omp::OMPW_depobj)
        B.CreateMemCpy(Here, Align(8), B.CreateLoad(B.getPtrTy(), locate(L, I)),
                       Align(8), DependenceBytes);
      else
        storeDependence(L, Here, Kind, I);
    }
}

} // namespace frond::ir

//===- Scan.cpp - Loops with an inscan reduction --------------------------===//

#include "Constructs/Scan.h"

#include "Constructs.h"
#include "Constructs/ScanParts.h"

#include "llvm/Analysis/VectorUtils.h"

namespace frond::ir {

/// A vectorised buffer has a margin of this many elements at each end.
static constexpr uint64_t Lanes = 8;

static const Region *findScanPoint(const Region &Loop, omp::Clause With) {
  for (const Region *Child : Loop.Children)
    if (Child->is(omp::OMPD_scan) && Child->innermost().find(With))
      return Child;
  return nullptr;
}

Error ScanInfo::verify(Region &R) {
  const Region *Inclusive = findScanPoint(R, omp::OMPC_inclusive);
  const Region *Point =
      Inclusive ? Inclusive : findScanPoint(R, omp::OMPC_exclusive);
  const Region *InitPoint = findScanPoint(R, omp::OMPC_init_complete);
  size_t Count = count_if(
      R.Children, [](Region *Child) { return Child->is(omp::OMPD_scan); });
  if (!Point || Count != (InitPoint && !Inclusive ? 2 : 1))
    return fault("a loop with an 'inscan' reduction needs exactly one 'scan'");

  if (any_of(R.Children,
             [](Region *Child) { return Child->is(omp::OMPD_cancel); }))
    return fault("a loop with an 'inscan' reduction cannot be cancelled");

  auto Named = Point->innermost().Clauses.front()->Arguments;
  size_t NumScanned = 0;
  for (const Private &P : R.innermost().Privates) {
    auto IsIt = [&](Item I) {
      return R.What->Operands.findVar(I.name()) == P.Var;
    };
    NumScanned += P.Use == Private::Scan;
    if (any_of(Named, IsIt) != (P.Use == Private::Scan))
      return fault("'" + P.Var->Name +
                   "' must be in both the 'inscan' reduction and the 'scan'");
  }
  if (NumScanned != Named.size())
    return fault(
        "the 'scan' names a variable that is in no 'inscan' reduction");
  return ScanParts(R).verify(InitPoint, *Point);
}

ScanInfo::ScanInfo(Lowering &L, const DataEnvironment &Data)
    : L(L), B(L.B), IsTeamWide(L.IsCollective),
      IsInclusive(findScanPoint(L.R, omp::OMPC_inclusive)) {
  for (const PrivateCopy &Copy : Data.copies())
    if (Copy.Plan.Use == Private::Scan)
      Copies.push_back(&Copy);
  ScanParts(L.R).separate();
}

void ScanInfo::emitInit() {
  B.fallInto(Init = B.createBlock("omp.scan.init"));
  // A team's chunks are long enough to hide the relay and to let the prefetcher
  // get going. A simd loop's fit the stack and the first-level cache.
  uint64_t BufferBytes = IsTeamWide ? 96 << 10 : 16 << 10;
  Value *One = B.getInt64(1), *Bytes = B.getInt64(0);
  for (const PrivateCopy *Copy : Copies)
    Bytes = B.CreateAdd(Bytes, Copy->Values.size());
  Span = B.createUMax(
      B.CreateUDiv(B.getInt64(BufferBytes), B.createUMax(Bytes, One)), One);

  for (const PrivateCopy *Copy : Copies) {
    const Elements &Values = Copy->Values;
    bool IsVectorized = takesShortcuts(L.State.Original) &&
                        Values.canVectorize(Copy->Plan.getOperator());
    Elements Buffered(L, *Copy->Plan.Var,
                      IsVectorized ? B.CreateAdd(Span, B.getInt64(2 * Lanes))
                                   : B.CreateMul(Span, Values.count()));
    Variable &V = Variables.emplace_back(Variable{
        *Copy, Buffered, Storage(L, Buffered, "omp.scan.buffer"),
        Storage(L, Values, "omp.scan.total"),
        Storage(L, Values, "omp.scan.prefix"), std::nullopt, IsVectorized});
    if (!Copy->Plan.Var->hasHooks())
      continue;
    // All are made as copies, since such a type need not have an `init`.
    V.Identity.emplace(L, Values, "omp.scan.identity");
    for (const Storage *Room : {&V.Total, &V.Prefix, &*V.Identity})
      Values.copy(Room->address(), Copy->address());
    B.emitCounted(Span, "scan.fill", [&](Value *Index) {
      InductionVariable = Index;
      Values.copy(slotOf(V), Copy->address());
    });
  }
}

void ScanInfo::emitFinish() {
  B.fallInto(Finish = B.createBlock("omp.scan.finish"));
  for (const Variable &V : reverse(Variables)) {
    V.Buffered.destroy(V.Buffer.address());
    V.Buffer.release(L);
    for (const Storage *Room :
         {V.Identity ? &*V.Identity : nullptr, &V.Prefix, &V.Total})
      if (Room) {
        V.Copy.Values.destroy(Room->address());
        Room->release(L);
      }
  }
}

Value *ScanInfo::slotOf(const Variable &V, int Offset) {
  return V.Buffered.advance(
      V.Buffer.address(),
      V.IsVectorized
          ? B.CreateAdd(InductionVariable, B.getInt64(Lanes + Offset))
          : B.CreateMul(InductionVariable, V.Copy.Values.count()));
}

/// Turns the inputs in the buffer into running totals, with an identity before
/// the first. Within a vector that takes a step for each power of two.
void ScanInfo::accumulateBuffer(const Variable &V, Value *Length) {
  const Elements &Values = V.Copy.Values;
  syntax::WordId Operator = V.Copy.Plan.getOperator();
  Value *Identity = B.CreateVectorSplat(Lanes, Values.getIdentity(Operator));
  Align Known =
      std::min(Values.alignment(), B.layout().getABITypeAlign(Values.type()));
  Value *Start = Values.advance(V.Buffer.address(), B.getInt64(Lanes));
  B.CreateAlignedStore(Identity, V.Buffer.address(), Known);
  B.CreateAlignedStore(Identity, Values.advance(Start, Length), Known);

  Value *Carry = B.createCell(Identity, "omp.scan.carry");
  Value *Count = B.createCeilDiv(Length, B.getInt64(Lanes));
  BranchInst *Latch = B.emitCounted(Count, "scan.vector", [&](Value *Index) {
    Value *At = Values.advance(Start, B.CreateMul(Index, B.getInt64(Lanes)));
    // Starting from the identity drops a NaN from a maximum, as a loop would.
    Value *Sums =
        Values.apply(Operator, Identity,
                     B.CreateAlignedLoad(Identity->getType(), At, Known));
    for (unsigned Distance = 1; Distance != Lanes; Distance *= 2) {
      Value *Earlier = B.CreateShuffleVector(
          Identity, Sums, createSequentialMask(Lanes - Distance, Lanes, 0));
      Sums = Values.apply(Operator, Earlier, Sums);
    }
    Value *Before = B.load(Carry);
    B.CreateAlignedStore(Values.apply(Operator, Before, Sums), At, Known);
    Value *Last =
        B.CreateShuffleVector(Sums, SmallVector<int>(Lanes, Lanes - 1));
    B.CreateStore(Values.apply(Operator, Before, Last), Carry);
  });
  if (Latch)
    addLoopHint(Latch, "llvm.loop.unroll.disable");
  B.CreateAlignedStore(B.CreateExtractElement(B.load(Carry), uint64_t(0)),
                       V.Total.address(), Known);
}

/// The original is not read: by now other threads may be updating it.
void ScanInfo::restart(const Variable &V, Value *Address) {
  if (V.Identity)
    V.Copy.Values.assign(Address, V.Identity->address());
  else
    V.Copy.Values.makeIdentity(V.Copy.Plan.getOperator(), Address, nullptr);
}

void ScanInfo::emitRelayStep(ResultRelay *Results) {
  for (auto [I, V] : enumerate(Variables)) {
    Value *Carry = Results ? Results->target(I) : V.Copy.Original;
    V.Copy.Values.assign(V.Prefix.address(), Carry);
    V.Copy.Values.combine(V.Copy.Plan.getOperator(), Carry, V.Total.address());
  }
}

void ScanInfo::emitChunks(Value *Total, ChunkCode Iterate,
                          ChunkCode AfterChunk) {
  emitInit();
  std::optional<ResultRelay> Results;
  if (IsTeamWide)
    Results.emplace(L, Copies);
  Value *One = B.getInt64(1);
  // A short loop is still shared among all the threads.
  Value *Size =
      IsTeamWide
          ? B.createUMin(Span,
                         B.CreateAdd(B.CreateUDiv(Total, L.numThreads()), One))
          : Span;
  Value *NumChunks = B.createCeilDiv(Total, Size);

  auto Chunk = [&](Value *Number) {
    Value *Begin = ChunkBegin = B.CreateNUWMul(Number, Size);
    Value *End = findChunkEnd(B, Begin, Size, Total);
    for (const Variable &V : Variables)
      restart(V, V.Total.address());
    BranchInst *NextPhase =
        B.emitCounted(B.getInt64(2), "scan.phase", [&](Value *Phase) {
          IsInputPhase = B.CreateIsNull(Phase);
          Iterate(Begin, End);
          B.emitIf(IsInputPhase, "scan.relay", [&] {
            for (const Variable &V : Variables)
              if (V.IsVectorized)
                accumulateBuffer(V, B.CreateSub(End, Begin));
            if (Results)
              Results->Turns.takeTurn(Number,
                                      [&] { emitRelayStep(&*Results); });
            else
              emitRelayStep(nullptr);
          });
        });
    // Unrolled, each phase is a loop with no dispatch left in it.
    addLoopHint(NextPhase, "llvm.loop.unroll.count",
                ConstantAsMetadata::get(B.getInt32(2)));
    AfterChunk(Begin, End);
  };
  if (Results) {
    Results->Turns.shareTickets(NumChunks, Chunk);
    Results->close(NumChunks);
  } else {
    B.emitCounted(NumChunks, "scan.chunk", Chunk);
  }
  emitFinish();
}

void ScanInfo::emitIteration() {
  BeforeScan = B.createBlock("omp.scan.before");
  AfterScan = B.createBlock("omp.scan.after");
  LoopExit = B.createBlock("omp.scan.exit");
  if (findScanPoint(L.R, omp::OMPC_init_complete))
    AfterInit = B.createBlock("omp.scan.after.init");
  BasicBlock *Input = B.createBlock("omp.scan.input");
  BasicBlock *Output = B.createBlock("omp.scan.output");

  B.fallInto(Dispatch = B.createBlock("omp.scan.dispatch"));
  InductionVariable = B.CreateSub(L.Iteration, ChunkBegin);
  B.CreateCondBr(IsInputPhase, Input, Output);

  B.SetInsertPoint(Input);
  for (const Variable &V : Variables)
    restart(V, V.Copy.address());
  B.CreateBr(IsInclusive || AfterInit ? BeforeScan : AfterScan);

  B.SetInsertPoint(Output);
  for (const Variable &V : Variables) {
    V.Copy.Values.assign(V.Copy.address(), V.Prefix.address());
    V.Copy.Values.combine(V.Copy.Plan.getOperator(), V.Copy.address(),
                          slotOf(V, IsInclusive ? 0 : -1));
  }
  B.CreateBr(IsInclusive ? AfterScan : AfterInit ? AfterInit : BeforeScan);

  B.SetInsertPoint(BeforeScan);
  L.emitBody();
  B.fallInto(LoopExit);
  B.emitIf(IsInputPhase, "scan.record", [&] {
    for (const Variable &V : Variables) {
      const Elements &Values = V.Copy.Values;
      if (V.IsVectorized) {
        Values.assign(slotOf(V), V.Copy.address());
        continue;
      }
      if (!IsInclusive)
        Values.assign(slotOf(V), V.Total.address());
      Values.combine(V.Copy.Plan.getOperator(), V.Total.address(),
                     V.Copy.address());
      if (IsInclusive)
        Values.assign(slotOf(V), V.Total.address());
    }
  });
}

void ScanInfo::emitPoint(Lowering &Point) {
  // The initialization belongs to the input phase, which comes last.
  bool EndsInit = Point.U.find(omp::OMPC_init_complete);
  B.CreateBr(EndsInit ? AfterScan : LoopExit);
  B.SetInsertPoint(EndsInit ? AfterInit : AfterScan);
}

static Error verifyScanPoint(Region &R, const Unit &U) {
  if (R.Parent->isRoot() || !R.Parent->innermost().hasPrivate(Private::Scan))
    return fault(
        "'scan' must be directly in a loop with an 'inscan' reduction");
  if (U.find(omp::OMPC_init_complete) &&
      R.constant(U, omp::OMPC_init_complete) == 0)
    return fault("'init_complete' with a false condition is not supported");
  return Error::success();
}

static void lowerScanPoint(Lowering &L) { L.Outer->Scan->emitPoint(L); }

constexpr omp::Clause ScanClauses[] = {omp::OMPC_exclusive,
                                       omp::OMPC_inclusive};
constexpr omp::Clause ScanConstants[] = {omp::OMPC_init_complete};
const ConstructInfo ScanPointInfo = {lowerScanPoint, verifyScanPoint,
                                     ScanClauses, ScanConstants};

} // namespace frond::ir

//===- Scan.cpp - Loops with an inscan reduction --------------------------===//

#include "Constructs/Scan.h"
#include "CodeGen/Schedules.h"
#include "Constructs/Constructs.h"
#include "Regions/ScanParts.h"

#include "llvm/Analysis/VectorUtils.h"

namespace frond::ir {

/// A vectorised buffer has a margin of this many elements at each end.
static constexpr uint64_t Lanes = 8;

ScanInfo::ScanInfo(Lowering &L, const DataEnvironment &Data)
    : L(L), B(L.B), IsTeamWide(L.S.Binding == BindingSet::Team) {
  for (const Region *Point : L.R.children(omp::OMPD_scan)) {
    IsInclusive |= Point->innermost().Given.IsInclusive;
    HasInitPhase |= Point->innermost().Given.InitComplete.has_value();
  }
  for (const PrivateCopy &Copy : Data.copies())
    if (Copy.Plan.Use == Private::Scan)
      Copies.push_back(&Copy);
  ScanParts(L.R).separate();
}

void ScanInfo::emitInit() {
  B.fallInto(Init = B.createBlock("omp.scan.init"));
  // A team's chunks are long enough to hide the carry step and to let the
  // prefetcher get going. A simd loop's fit the first-level cache.
  uint64_t BufferBytes = IsTeamWide ? 96 << 10 : 16 << 10;
  Value *One = B.getInt64(1), *Bytes = B.getInt64(0);
  for (const PrivateCopy *Copy : Copies)
    Bytes = B.CreateAdd(Bytes, Copy->From.Values.size());
  Span = B.createUMax(
      B.CreateUDiv(B.getInt64(BufferBytes), B.createUMax(Bytes, One)), One);

  for (const PrivateCopy *Copy : Copies) {
    const Elements &Values = Copy->From.Values;
    bool IsVectorized =
        L.S.HasFastPaths && Values.canVectorize(Copy->Plan.Operator);
    Elements Buffered(L, *Copy->Plan.Var,
                      IsVectorized ? B.CreateAdd(Span, B.getInt64(2 * Lanes))
                                   : B.CreateMul(Span, Values.count()));
    Variable &V = Variables.emplace_back(Variable{
        *Copy, Buffered,
        Storage(L, Buffered, "omp.scan.buffer", std::nullopt, /*StackLimit=*/0),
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
        V.Copy.From.Values.destroy(Room->address());
        Room->release(L);
      }
  }
}

Value *ScanInfo::slotOf(const Variable &V, int Offset) {
  return V.Buffered.advance(
      V.Buffer.address(),
      V.IsVectorized
          ? B.CreateAdd(InductionVariable, B.getInt64(Lanes + Offset))
          : B.CreateMul(InductionVariable, V.Copy.From.Values.count()));
}

/// Turns the inputs in the buffer into running totals, with an identity before
/// the first. Within a vector that takes a step for each power of two.
void ScanInfo::accumulateBuffer(const Variable &V, Value *Length) {
  const Elements &Values = V.Copy.From.Values;
  syntax::WordId Operator = V.Copy.Plan.Operator;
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
    V.Copy.From.Values.assign(Address, V.Identity->address());
  else
    V.Copy.From.Values.makeIdentity(V.Copy.Plan.Operator, Address, nullptr);
}

void ScanInfo::emitCarryStep(const ResultTargets &Targets) {
  for (auto [V, Result] : zip_equal(Variables, Targets.results())) {
    Value *Carry = Result.Target;
    V.Copy.From.Values.assign(V.Prefix.address(), Carry);
    V.Copy.From.Values.combine(V.Copy.Plan.Operator, Carry, V.Total.address());
  }
}

void ScanInfo::emitChunks(Value *Total, ChunkCode Iterate,
                          ChunkCode AfterChunk) {
  emitInit();
  ResultTargets Targets(L, Copies);
  Value *One = B.getInt64(1);
  // A short loop is still shared among all the threads.
  Value *Size =
      IsTeamWide
          ? B.createUMin(
                Span, B.CreateAdd(B.CreateUDiv(Total, L.getNumSharers()), One))
          : Span;
  Value *NumChunks = B.createCeilDiv(Total, Size);

  auto Chunk = [&](Value *Number, function_ref<void(Code)> InTurn) {
    Value *Begin = ChunkBegin = B.CreateNUWMul(Number, Size);
    Value *End = findChunkEnd(B, Begin, Size, Total);
    for (const Variable &V : Variables)
      restart(V, V.Total.address());
    BranchInst *NextPhase =
        B.emitCounted(B.getInt64(2), "scan.phase", [&](Value *Phase) {
          IsInputPhase = B.CreateIsNull(Phase);
          Iterate(Begin, End);
          B.emitIf(IsInputPhase, "scan.carry.step", [&] {
            for (const Variable &V : Variables)
              if (V.IsVectorized)
                accumulateBuffer(V, B.CreateSub(End, Begin));
            InTurn([&] { emitCarryStep(Targets); });
          });
        });
    // Unrolled, each phase is a loop with no dispatch left in it.
    addLoopHint(NextPhase, "llvm.loop.unroll.count",
                ConstantAsMetadata::get(B.getInt32(2)));
    AfterChunk(Begin, End);
  };
  if (IsTeamWide)
    L.Runtime.emitChunksInOrder(L, NumChunks, Chunk);
  else
    B.emitCounted(NumChunks, "scan.chunk", [&](Value *Number) {
      Chunk(Number, [](Code Step) { Step(); });
    });
  Targets.handOut();
  emitFinish();
}

void ScanInfo::emitIteration() {
  BeforeScan = B.createBlock("omp.scan.before");
  AfterScan = B.createBlock("omp.scan.after");
  LoopExit = B.createBlock("omp.scan.exit");
  if (HasInitPhase)
    AfterInit = B.createBlock("omp.scan.after.init");
  BasicBlock *Input = B.createBlock("omp.scan.input");
  BasicBlock *Output = B.createBlock("omp.scan.output");

  B.fallInto(Dispatch = B.createBlock("omp.scan.dispatch"));
  InductionVariable = B.CreateSub(L.Loop.Iteration, ChunkBegin);
  B.CreateCondBr(IsInputPhase, Input, Output);

  B.SetInsertPoint(Input);
  for (const Variable &V : Variables)
    restart(V, V.Copy.address());
  B.CreateBr(IsInclusive || AfterInit ? BeforeScan : AfterScan);

  B.SetInsertPoint(Output);
  for (const Variable &V : Variables) {
    V.Copy.From.Values.assign(V.Copy.address(), V.Prefix.address());
    V.Copy.From.Values.combine(V.Copy.Plan.Operator, V.Copy.address(),
                               slotOf(V, IsInclusive ? 0 : -1));
  }
  B.CreateBr(IsInclusive ? AfterScan : AfterInit ? AfterInit : BeforeScan);

  B.SetInsertPoint(BeforeScan);
  L.emitBody();
  B.fallInto(LoopExit);
  B.emitIf(IsInputPhase, "scan.record", [&] {
    for (const Variable &V : Variables) {
      const Elements &Values = V.Copy.From.Values;
      if (V.IsVectorized) {
        Values.assign(slotOf(V), V.Copy.address());
        continue;
      }
      if (!IsInclusive)
        Values.assign(slotOf(V), V.Total.address());
      Values.combine(V.Copy.Plan.Operator, V.Total.address(), V.Copy.address());
      if (IsInclusive)
        Values.assign(slotOf(V), V.Total.address());
    }
  });
}

void ScanInfo::emitPoint(Lowering &Point) {
  // The initialization belongs to the input phase, which comes last.
  bool EndsInit = Point.Given.InitComplete.has_value();
  B.CreateBr(EndsInit ? AfterScan : LoopExit);
  B.SetInsertPoint(EndsInit ? AfterInit : AfterScan);
}

void lowerScan(Lowering &L) { L.Outer->Loop.Scan->emitPoint(L); }

} // namespace frond::ir

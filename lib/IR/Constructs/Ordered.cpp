//===- Ordered.cpp - The ordered construct, with a body or doacross -------===//
//
// The runtime is given a doacross nest as iteration numbers that count from 0,
// so it never sees the loops' own bounds or steps.
//
//===----------------------------------------------------------------------===//

#include "Constructs.h"
#include "Constructs/Loop.h"

namespace frond::ir {
namespace {

/// `Name`, `Name + Amount` or `Name - Amount`.
struct SinkOffset {
  explicit SinkOffset(StringRef Text) {
    size_t Sign = Text.find_first_of("+-");
    Name = Text.substr(0, Sign).trim();
    if (Sign != StringRef::npos) {
      IsNegative = Text[Sign] == '-';
      Amount = Text.substr(Sign + 1).trim();
    }
  }

  StringRef Name, Amount = "0";
  bool IsNegative = false;
};

} // namespace

static bool isPreviousIteration(const LeafClause &Sink) {
  SinkOffset First(Sink.Arguments.front().text());
  return Sink.Arguments.size() == 1 &&
         First.Name.equals_insensitive("omp_cur_iteration") &&
         First.IsNegative && First.Amount == "1";
}

static Error verifySink(const Region &R, const Region &Loop,
                        const LeafClause &Sink) {
  const Signature &Nest = Loop.What->Operands;
  if (isPreviousIteration(Sink))
    return Error::success();
  if (Sink.Arguments.size() != Nest.Loops.size())
    return fault("'sink' needs an item for each of the " +
                 Twine(Nest.Loops.size()) + " loops");
  for (auto [I, Spec] : zip_equal(Sink.Arguments, Nest.Loops)) {
    SinkOffset Offset(I.text());
    const VarSpec &Var = Nest.Vars[Spec.Var];
    if (Nest.findVar(Offset.Name) != &Var ||
        (!parseLiteral(Offset.Amount) &&
         !R.What->Operands.findValue(Offset.Amount)))
      return fault("'" + StringRef(I.text()) + "' must be '" + Var.Name +
                   "', plus or minus a literal or a value");
  }
  return Error::success();
}

static Error verifyOrdered(Region &R, const Unit &U) {
  const Region &Loop = *R.Parent;
  bool InDoacross = !Loop.isRoot() && Loop.isDoacross(Loop.innermost());
  if (InDoacross == R.What->hasBody())
    return fault(
        InDoacross ? "'ordered' in a loop with 'ordered(n)' needs 'doacross'"
                   : "'doacross' must be directly in a loop with 'ordered(n)'");
  for (const LeafClause *C : U.Clauses)
    if (C->has(omp::OMPW_sink))
      if (Error Err = verifySink(R, Loop, *C))
        return Err;
  return Error::success();
}

void beginDoacross(Lowering &L) {
  Emitter &B = L.B;
  SmallVector<Value *> Dimensions; // First, last and step of each.
  for (const LoopNest::Level &Loop : L.Loops->levels()) {
    Value *Last =
        B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Loop.Trips, B.getInt64(1));
    Dimensions.append({B.getInt64(0), Last, B.getInt64(1)});
  }
  L.call(RT::DoacrossInit,
         {B.getInt32(L.Loops->levels().size()),
          B.createArray(B.getInt64Ty(), Dimensions, "omp.dimensions")});
}

static void emitPost(Lowering &L, const Lowering &Nest) {
  SmallVector<Value *> Current;
  for (const LoopNest::Level &Loop : Nest.Loops->levels())
    Current.push_back(Loop.Index);
  if (Nest.Shares->tracksProgress())
    return Nest.Shares->progress().post(Current);
  L.call(RT::DoacrossPost,
         L.B.createArray(L.B.getInt64Ty(), Current, "omp.source"));
}

// An iteration that passed no `source` must not be waited for forever.
void postDoacross(Lowering &L) { emitPost(L, L); }

/// The runtime ignores an iteration that is out of range.
static void emitWait(Lowering &L, const LeafClause &Sink) {
  Emitter &B = L.B;
  const Signature &Nest = L.Outer->R.What->Operands;
  ArrayRef<LoopNest::Level> Loops = L.Outer->Loops->levels();
  SmallVector<Value *> Awaited(Loops.size());
  Value *Exists = B.getTrue();

  if (isPreviousIteration(Sink)) {
    Value *Borrow = B.getInt64(1);
    for (unsigned Depth = Loops.size(); Depth-- != 0;) {
      Value *Index = B.CreateSub(Loops[Depth].Index, Borrow);
      Borrow = B.CreateLShr(Index, 63);
      Awaited[Depth] =
          Depth == 0
              ? Index
              : B.CreateAdd(Index, B.CreateMul(Borrow, Loops[Depth].Trips));
    }
  } else {
    for (auto [Depth, Loop] : enumerate(Loops)) {
      SinkOffset Offset(Sink.Arguments[Depth].text());
      Value *Stride =
          L.Outer->quantity(Nest.Vars[Nest.Loops[Depth].Var].Stride);
      Value *Distance =
          B.CreateMul(L.value(Offset.Amount, B.getInt64Ty()), Stride);
      if (Offset.IsNegative)
        Distance = B.CreateNeg(Distance);
      Value *Step = B.CreateSExtOrTrunc(Loop.Step, B.getInt64Ty());
      Awaited[Depth] = B.CreateAdd(Loop.Index, B.CreateSDiv(Distance, Step));
      Exists =
          B.CreateAnd(Exists, B.CreateIsNull(B.CreateSRem(Distance, Step)));
    }
  }
  B.emitIf(Exists, "sink", [&] {
    if (L.Outer->Shares->tracksProgress())
      return L.Outer->Shares->progress().await(Awaited);
    L.call(RT::DoacrossWait,
           B.createArray(B.getInt64Ty(), Awaited, "omp.sink"));
  });
}

static void lowerOrdered(Lowering &L) {
  if (!L.R.What->hasBody()) {
    for (const LeafClause *C : L.U.Clauses)
      if (C->has(omp::OMPW_sink))
        emitWait(L, *C);
      else
        emitPost(L, *L.Outer);
    return;
  }
  // A simd loop with a directive in it keeps its order anyway.
  if (!L.R.isAmongThreads())
    return L.emitBody();
  const Lowering *Loop = L.Outer;
  while (Loop && !Loop->Shares && Loop->F == L.F)
    Loop = Loop->Outer;
  if (Loop && Loop->F == L.F && Loop->Shares->keepsOrder()) {
    Loop->Shares->beginOrdered();
    L.emitBody();
    Loop->Shares->endOrdered();
    return;
  }
  L.call(RT::Ordered);
  L.emitBody();
  L.call(RT::EndOrdered);
}

constexpr omp::Clause OrderedClauses[] = {omp::OMPC_depend, omp::OMPC_doacross};
constexpr omp::Clause OrderedConstants[] = {omp::OMPC_simd, omp::OMPC_threads};
const ConstructInfo OrderedInfo = {lowerOrdered, verifyOrdered, OrderedClauses,
                                   OrderedConstants};

} // namespace frond::ir

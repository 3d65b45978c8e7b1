//===- Ordered.cpp - The ordered construct, with a body or doacross -------===//

#include "CodeGen/LoopNest.h"
#include "Constructs/Constructs.h"

namespace frond::ir {

/// The iteration before the current one. Before the first, it is out of range.
static SmallVector<Value *> findPrevious(Emitter &B,
                                         ArrayRef<LoopNest::Level> Loops) {
  SmallVector<Value *> Indices(Loops.size());
  Value *Borrow = B.getInt64(1);
  for (unsigned Depth = Loops.size(); Depth-- != 0;) {
    Value *Index = B.CreateSub(Loops[Depth].Index, Borrow);
    Borrow = B.CreateLShr(Index, 63);
    Indices[Depth] =
        Depth == 0
            ? Index
            : B.CreateAdd(Index, B.CreateMul(Borrow, Loops[Depth].Trips));
  }
  return Indices;
}

static void emitSink(Lowering &L, Lowering &Loop, const Sink &Awaited) {
  Emitter &B = L.B;
  ArrayRef<LoopNest::Level> Levels = Loop.Loop.Nest->levels();
  if (Awaited.Offsets.empty())
    return Loop.Loop.Schedule->emitSink(L, findPrevious(B, Levels));

  const Signature &Nest = Loop.R.What->Operands;
  SmallVector<Value *> Indices;
  // An offset that is no multiple of the step names no iteration.
  Value *Exists = B.getTrue();
  for (auto [Offset, Level, Spec] :
       zip_equal(Awaited.Offsets, Levels, Nest.Loops)) {
    Value *Stride = Loop.quantity(Nest.Vars[Spec.Var].Stride);
    Value *Distance =
        B.CreateMul(L.value(Offset.Amount, B.getInt64Ty()), Stride);
    if (Offset.IsNegative)
      Distance = B.CreateNeg(Distance);
    Value *Step = B.CreateSExtOrTrunc(Level.Step, B.getInt64Ty());
    Indices.push_back(B.CreateAdd(Level.Index, B.CreateSDiv(Distance, Step)));
    Exists = B.CreateAnd(Exists, B.CreateIsNull(B.CreateSRem(Distance, Step)));
  }
  B.emitIf(Exists, "sink", [&] { Loop.Loop.Schedule->emitSink(L, Indices); });
}

void lowerOrdered(Lowering &L) {
  if (!L.R.What->hasBody()) {
    for (const Sink &Awaited : L.Given.Sinks)
      emitSink(L, *L.Outer, Awaited);
    if (L.Given.IsSource)
      L.Outer->Loop.Schedule->emitSource(L, L.Outer->Loop.Nest->getIndices());
    return;
  }
  // No loop with an opaque access is vectorised, even if this is inlined into
  // it.
  if (L.R.holds(L.Given.Simd))
    L.B.createOpaqueAccess();
  if (!L.R.isAmongThreads())
    return L.emitBody();
  auto Body = [&] { L.emitBody(); };
  for (const Lowering *Around = L.Outer; Around && Around->F == L.F;
       Around = Around->Outer)
    if (Around->Loop.Schedule)
      return Around->Loop.Schedule->emitOrdered(L, Body);
  L.Runtime.emitOrdered(L, Body);
}

} // namespace frond::ir

//===- Sections.cpp - The sections construct ------------------------------===//
//
// A loop over the sections' numbers, in whose body each section tests for its
// own.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Data.h"
#include "CodeGen/Schedules.h"
#include "Constructs/Constructs.h"
#include "Constructs/Worksharing.h"

namespace frond::ir {

void lowerSections(Lowering &L) {
  Emitter &B = L.B;
  emitWorksharing(L, BarrierKind::Sections, [&] {
    DataEnvironment Data(L);
    Value *Count = B.getInt64(L.R.Children.size()), *One = B.getInt64(1);
    auto RunSection = [&](Value *Number, Value *Next) {
      L.Loop.Iteration = Number;
      Data.beginIteration();
      L.emitBody();
      if (Data.copiesOut())
        B.emitIf(B.CreateICmpEQ(Next, Count), "last", [&] { Data.copyOut(); });
    };
    L.Runtime.createSchedule(L)->emitChunks(
        Count, [&](Value *Begin, Value *End) {
          emitStridedChunks(L, End, Begin, One, One, RunSection);
        });
    Data.finish();
  });
}

void lowerSection(Lowering &L) {
  Emitter &B = L.B;
  B.emitIf(
      B.CreateICmpEQ(L.Outer->Loop.Iteration, B.getInt64(L.S.SectionNumber)),
      "section", [&] { L.emitBody(); });
}

} // namespace frond::ir

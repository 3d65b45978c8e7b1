//===- Orphans.cpp - Counters for a loop in a called function -------------===//

#include "Orphans.h"

namespace frond::ir {
namespace {

/// The words of a thread's record. A team's level is never 0.
enum RecordWord : uint8_t { TeamLevel, TeamCounters, ThreadBase, RecordWords };

} // namespace

// A JIT may have no thread-local storage, and the runtime's substitute crashes
// once its module is unloaded. So there is a table by global thread number,
// with as many rows as Linux by default lets a process have threads.
static Value *findRecord(Lowering &L) {
  constexpr unsigned Rows = 1 << 15;
  constexpr StringLiteral Name = "frond.teams";
  Emitter &B = L.B;
  Module &M = *L.State.Original.getParent();
  Type *Record = ArrayType::get(B.getInt64Ty(), RecordWords);
  Type *T = ArrayType::get(Record, Rows);
  Value *Table = M.getOrInsertGlobal(Name, T, [&] {
    return new GlobalVariable(M, T, /*isConstant=*/false,
                              GlobalValue::InternalLinkage,
                              Constant::getNullValue(T), Name);
  });
  Value *Row = L.globalThreadNum();
  B.emitIf(B.CreateICmpUGE(Row, B.getInt32(Rows)), "too.many",
           [&] { B.CreateIntrinsic(Intrinsic::trap, {}); });
  return B.CreateGEP(Record, Table, Row);
}

static Value *emitLevel(Lowering &L) {
  return L.B.CreateZExt(L.call(RT::Level), L.B.getInt64Ty());
}

void emitWithCountersOnOffer(Lowering &L, Code Body) {
  if (!L.R.Does.HasOrphanedLoop)
    return Body();
  Emitter &B = L.B;
  Type *Word = B.getInt64Ty();
  Value *Memory = nullptr;
  L.emitBeforeFork([&] { Memory = Counters::create(B, Counters::MostLanes); });
  Value *Record = findRecord(L);
  Value *Outer = B.CreateLoad(ArrayType::get(Word, RecordWords), Record);
  B.CreateStore(emitLevel(L), B.elementAt(Word, Record, TeamLevel));
  B.CreateStore(Memory, B.elementAt(Word, Record, TeamCounters));
  B.CreateStore(B.getInt64(0), B.elementAt(Word, Record, ThreadBase));
  Body();
  B.CreateStore(Outer, Record);
}

OfferedCounters findOfferedCounters(Lowering &L) {
  Emitter &B = L.B;
  Type *Word = B.getInt64Ty();
  Value *Record = findRecord(L);
  // A team inside the one that left the record may have left none.
  Value *Level = B.CreateLoad(Word, B.elementAt(Word, Record, TeamLevel));
  Value *IsCurrent = B.CreateICmpEQ(Level, emitLevel(L));
  return {B.CreateAnd(IsCurrent, B.CreateIsNotNull(Level)),
          B.CreateLoad(B.getPtrTy(), B.elementAt(Word, Record, TeamCounters)),
          B.elementAt(Word, Record, ThreadBase)};
}

} // namespace frond::ir

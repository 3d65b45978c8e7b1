//===- Teams.cpp - Teams that need less of libomp -------------------------===//

#include "CodeGen/LoopNest.h"
#include "CodeGen/Schedules.h"
#include "Host/Fast/FastHost.h"
#include "Host/Library/Library.h"

namespace frond::ir {

void FastHost::beginFunction() {
  Host::beginFunction();
  Teams.clear();
  ChildCounts.clear();
}

void FastHost::finishModule() {
  Merger.finish();
  Host::finishModule();
}

FastHost::TeamState &FastHost::teamOf(const Frame &F) {
  if (Teams.size() <= F.Number)
    Teams.resize(F.Number + 1);
  return Teams[F.Number];
}

//===-- A short loop without a fork ---------------------------------------===//

void FastHost::emitFork(Lowering &L, Frame &Team) {
  if (!L.S.MostUnforked)
    return Host::emitFork(L, Team);
  Emitter &B = L.B;
  teamOf(Team).MayBeUnforked = true;
  Value *IsUnforked =
      B.CreateICmpULE(LoopNest(L).size(), B.getInt64(*L.S.MostUnforked));
  if (L.Given.If)
    IsUnforked = B.CreateOr(
        IsUnforked, B.CreateNot(L.condition(L.Given.If, /*Absent=*/true)));
  BasicBlock *Choice = B.GetInsertBlock();
  B.emitIf(
      IsUnforked, "unforked",
      [&] { callAsPrimary(L, Team, Constant::getNullValue(B.getPtrTy())); },
      [&] { forkTeam(L, Team); });
  Team.BeforeFork = Choice->getTerminator();
}

void FastHost::emitAfterJoin(Lowering &L, Frame &Team) {
  if (auto &Action = teamOf(Team).AfterJoin)
    Action(L);
}

Value *FastHost::getGlobalThreadNum(Lowering &L) {
  if (!teamOf(*L.F).MayBeUnforked)
    return Host::getGlobalThreadNum(L);
  return askOnce(L, &FrameState::GlobalThreadNum,
                 [&] { return call(L, RT::GlobalThreadNum); });
}

Value *FastHost::getNumThreads(Lowering &L) {
  if (!teamOf(*L.F).MayBeUnforked)
    return Host::getNumThreads(L);
  Emitter &B = L.B;
  return askOnce(L, &FrameState::NumThreads, [&] {
    Value *IsUnforked = B.CreateIsNull(L.F->Fn->getArg(0));
    return B.CreateZExt(
        B.CreateSelect(IsUnforked, B.getInt32(1), call(L, RT::NumThreads)),
        B.getInt64Ty());
  });
}

//===-- Barriers and masked -----------------------------------------------===//

void FastHost::emitBarrier(Lowering &L, BarrierKind Kind,
                           bool IsCancellationPoint) {
  const Strategy *Team =
      L.U.kind() == omp::OMPD_parallel ? &L.S : L.S.findTeam();
  if (!Team || !Team->CountsArrivals)
    return Host::emitBarrier(L, Kind, IsCancellationPoint);
  Value *&Barrier = teamOf(*L.F).Barrier;
  if (!Barrier)
    Barrier =
        reserveInTeam(L, sizeof(library::Barrier), 2 * sizeof(library::Word));
  callLibrary(L, "frondBarrier",
              {Barrier, getNumThreads(L), getIdent(L, getPurpose(Kind)),
               getGlobalThreadNum(L)})
      ->setConvergent();
}

void FastHost::emitMasked(Lowering &L, Value *Thread, Code Body) {
  if (!L.S.HasFastPaths)
    return Host::emitMasked(L, Thread, Body);
  L.B.emitIf(L.B.CreateICmpEQ(getThreadNum(L), Thread), "masked", Body);
}

//===-- Many teams on few threads -----------------------------------------===//

Value *FastHost::getTeamNum(Lowering &L) {
  Value *Own = teamOf(*L.F).TeamNum;
  return Own ? Own : Host::getTeamNum(L);
}

Value *FastHost::getNumTeams(Lowering &L) {
  Value *Own = teamOf(*L.F).NumTeams;
  return Own ? Own : Host::getNumTeams(L);
}

/// Answers the calls of omp_get_team_num and omp_get_num_teams in \p R.
static void answerQueries(Emitter &B, Region &R, const Unit *After,
                          Value *TeamNum, Value *NumTeams) {
  for (BasicBlock *Block : R.Blocks)
    for (Instruction &I : make_early_inc_range(*Block))
      if (LeagueQuery Query = classifyLeagueQuery(I);
          Query != LeagueQuery::None) {
        I.replaceAllUsesWith(B.CreateZExtOrTrunc(
            Query == LeagueQuery::TeamNum ? TeamNum : NumTeams, I.getType()));
        I.eraseFromParent();
      }
  for (Region *Child : R.Children)
    if (Child->What->Units.front().kind() != omp::OMPD_target)
      answerQueries(B, *Child, nullptr, TeamNum, NumTeams);
  for (const Region::LateCopy &Late : R.LateCopies)
    if (!After || Late.User > After)
      answerQueries(B, *Late.Source, nullptr, TeamNum, NumTeams);
}

// Teams cannot wait for each other, so they may run one after another.
void FastHost::emitTeams(Lowering &L, Code Body) {
  if (!L.S.SharesThreadsAmongTeams)
    return Host::emitTeams(L, Body);
  Emitter &B = L.B;
  auto [Least, Most] = emitTeamBounds(L);
  Value *Real = B.createUMin(Most, call(L, RT::NumProcessors));
  Value *NumTeams = B.CreateZExt(
      B.createUMax(B.createUMax(Least, Real), B.getInt32(1)), B.getInt64Ty());
  forkLeague(L, Real, Real, [&] {
    Value *First = Host::getTeamNum(L), *Stride = Host::getNumTeams(L);
    emitStridedChunks(L, NumTeams, First, B.getInt64(1), Stride,
                      [&](Value *TeamNum, Value *) {
                        teamOf(*L.F).TeamNum = TeamNum;
                        teamOf(*L.F).NumTeams = NumTeams;
                        answerQueries(B, L.R, &L.U, TeamNum, NumTeams);
                        Body();
                      });
  });
}

} // namespace frond::ir

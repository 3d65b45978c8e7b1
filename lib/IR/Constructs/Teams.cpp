//===- Teams.cpp - The teams construct ------------------------------------===//

#include "Constructs.h"
#include "Data.h"
#include "Outline.h"

namespace frond::ir {

static void pushNumTeams(Lowering &L) {
  Emitter &B = L.B;
  const LeafClause *Teams = L.U.find(omp::OMPC_num_teams);
  const LeafClause *Limit = L.U.find(omp::OMPC_thread_limit);
  // To the runtime, 0 means that no clause was given.
  auto Number = [&](const LeafClause *C) {
    return L.value(C ? C->Arguments.front().text() : "0", B.getInt32Ty());
  };
  Value *Most = Number(Teams), *Fewest = Most;
  if (std::optional<Item> Bound =
          Teams ? Teams->find(omp::OMPW_lower_bound) : std::nullopt)
    Fewest = L.value(Bound->text(), B.getInt32Ty());
  Value *IsLeague = L.condition(omp::OMPC_if, /*Absent=*/true),
        *One = B.getInt32(1);
  L.call(RT::PushNumTeams,
         {B.CreateSelect(IsLeague, Fewest, One),
          B.CreateSelect(IsLeague, Most, One), Number(Limit)});
}

static void lowerTeams(Lowering &L) {
  Frame &Inner = createOutlinedFrame(L, Frame::League);
  pushNumTeams(L);
  Inner.BeforeFork = callOutlined(L, Inner, RT::ForkTeams);
  emitInFrame(L, Inner, [&] {
    L.IsCollective = L.IsAmongTeams = true;
    DataEnvironment Data(L);
    L.emitBody();
    Data.finish();
  });
}

constexpr omp::Clause TeamsClauses[] = {
    omp::OMPC_allocate,  omp::OMPC_default,   omp::OMPC_firstprivate,
    omp::OMPC_if,        omp::OMPC_num_teams, omp::OMPC_private,
    omp::OMPC_reduction, omp::OMPC_shared,    omp::OMPC_thread_limit};
const ConstructInfo TeamsInfo = {
    lowerTeams, nullptr, TeamsClauses, {}, /*IsOutlined=*/true};

} // namespace frond::ir

//===- Critical.cpp - The critical construct ------------------------------===//

#include "Constructs.h"
#include "Lowering.h"

namespace frond::ir {

/// One lock for each name in the whole program. The symbol is the one that
/// other compilers use, so that their code excludes ours.
static Constant *getLock(Lowering &L) {
  std::string Name;
  if (std::optional<syntax::ParsedClause> Argument =
          L.R.What->Tree.root().argument())
    Name = Argument->arguments().front().text();
  if (L.R.What->Operands.IsFortran)
    Name = StringRef(Name).lower();
  Name = ".gomp_critical_user_" + Name + ".var";

  Module &M = *L.State.Original.getParent();
  Type *T = ArrayType::get(L.B.getInt32Ty(), 8);
  return M.getOrInsertGlobal(Name, T, [&] {
    auto *Lock = new GlobalVariable(M, T, /*isConstant=*/false,
                                    GlobalValue::CommonLinkage,
                                    Constant::getNullValue(T), Name);
    Lock->setAlignment(Align(8));
    return Lock;
  });
}

static void lowerCritical(Lowering &L) {
  Constant *Lock = getLock(L);
  if (const LeafClause *Hint = L.U.find(omp::OMPC_hint))
    L.call(RT::HintedCritical,
           {Lock, L.value(Hint->Arguments.front().text(), L.B.getInt32Ty())});
  else
    L.call(RT::Critical, Lock);
  L.emitBody();
  L.call(RT::EndCritical, Lock);
}

constexpr omp::Clause CriticalClauses[] = {omp::OMPC_hint};
const ConstructInfo CriticalInfo = {
    lowerCritical, nullptr, CriticalClauses, {}};

} // namespace frond::ir

//===- Depobj.cpp - The depobj construct ----------------------------------===//

#include "Constructs.h"
#include "Dependences.h"

namespace frond::ir {

/// The depend object that a clause acts on: its own, or the directive's.
static std::optional<Item> findObject(const Region &R, const LeafClause &C) {
  if (C.Kind != omp::OMPC_depend && !C.Arguments.empty())
    return C.Arguments.front();
  if (std::optional<syntax::ParsedClause> Argument =
          R.What->Tree.root().argument())
    return Argument->arguments().front();
  return std::nullopt;
}

static Error verifyDepobj(Region &R, const Unit &U) {
  for (const LeafClause *C : U.Clauses) {
    std::optional<Item> Object = findObject(R, *C);
    if (!Object || isAllMemory(*Object) || !Object->children().empty() ||
        !(R.What->Operands.findVar(Object->name()) ||
          R.What->Operands.findValue(Object->name())))
      return fault("'depobj' needs a variable, or a value with its address, as "
                   "its object");
    if (C->has(omp::OMPW_iterator))
      return fault("'iterator' on 'depobj' is not supported");
    if (C->Kind == omp::OMPC_init &&
        (!C->find(omp::OMPW_dependence_type) ||
         C->find(omp::OMPW_dependence_type)->children().empty()))
      return fault(
          "'init' on 'depobj' needs a dependence type with its locator");
    if (C->Kind == omp::OMPC_init)
      if (Error Err = verifyLocator(
              R, C->find(omp::OMPW_dependence_type)->children().front()))
        return Err;
  }
  return verifyDependences(R, U);
}

static void lowerDepobj(Lowering &L) {
  Emitter &B = L.B;
  for (const LeafClause *C : L.U.Clauses) {
    Value *Object = locate(L, *findObject(L.R, *C));
    if (C->Kind == omp::OMPC_destroy) {
      freeEntries(L, B.CreateLoad(B.getPtrTy(), Object));
      continue;
    }
    Item Kind = *C->find(omp::OMPW_dependence_type);
    if (C->Kind == omp::OMPC_update) {
      storeDependenceKind(L, B.CreateLoad(B.getPtrTy(), Object),
                          Kind.keyword());
      continue;
    }
    Value *Entry = allocateEntries(L, B.getInt64(1));
    storeDependence(L, Entry, Kind.keyword(),
                    locate(L, C->Kind == omp::OMPC_init
                                  ? Kind.children().front()
                                  : C->Arguments.front()));
    B.CreateStore(Entry, Object);
  }
}

constexpr omp::Clause DepobjClauses[] = {omp::OMPC_depend, omp::OMPC_destroy,
                                         omp::OMPC_init, omp::OMPC_update};
const ConstructInfo DepobjInfo = {lowerDepobj, verifyDepobj, DepobjClauses, {}};

} // namespace frond::ir

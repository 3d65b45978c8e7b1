//===- Decomposition.cpp - LLVM's splitter, run on Frond's trees ----------===//

#include "Decomposition.h"

#include "frond/OpenMP/OMP.h"
#include "llvm/Frontend/OpenMP/ConstructDecompositionT.h"

namespace {
struct Type {};
struct Expr {};
} // namespace

template <> struct tomp::type::ObjectT<unsigned, Expr> {
  const unsigned &id() const { return Id; }
  unsigned Id;
  unsigned Base; ///< The variable that it is, or is a part of.
};

namespace frond::test {

namespace peer = llvm::omp;
using namespace tomp::clause;

using Object = tomp::ObjectT<unsigned, Expr>;
using Objects = tomp::ObjectListT<unsigned, Expr>;
using Clause = tomp::ClauseT<Type, unsigned, Expr>;
template <template <typename...> class T> using Of = T<Type, unsigned, Expr>;

constexpr unsigned Version = 52;

struct Decomposition::Input {
  peer::Directive Kind;
  std::vector<Clause> Clauses;
  std::vector<std::string> Names;
  std::optional<Object> LoopVariable;

  unsigned number(std::string_view Name) {
    if (!llvm::is_contained(Names, Name))
      Names.emplace_back(Name);
    return llvm::find(Names, Name) - Names.begin();
  }
  Objects objects(syntax::ParsedClause C);
  Clause::VariantTy convert(syntax::ParsedClause C);

  // What LLVM asks of its helper.
  static std::optional<Object> getBaseObject(const Object &Part) {
    return Object{Part.Base, Part.Base};
  }
  std::optional<Object> getLoopIterVar() const { return LoopVariable; }

  tomp::ConstructDecompositionT<Clause, Input> split() {
    return {Version, *this, Kind, Clauses};
  }
};

static peer::Directive convert(syntax::DirectiveId D) {
  return peer::getOpenMPDirectiveKind(syntax::getOpenMPGrammar()[D].Name);
}

Objects Decomposition::Input::objects(syntax::ParsedClause C) {
  Objects List;
  for (syntax::Item I : C.arguments())
    List.push_back({number(I.text()), number(I.name())});
  return List;
}

/// Keeps all that has a bearing on the split.
Clause::VariantTy Decomposition::Input::convert(syntax::ParsedClause C) {
  switch (C.kind().as<omp::Clause>()) {
  case omp::OMPC_private:
    return Of<PrivateT>{objects(C)};
  case omp::OMPC_shared:
    return Of<SharedT>{objects(C)};
  case omp::OMPC_firstprivate:
    return Of<FirstprivateT>{objects(C)};
  case omp::OMPC_lastprivate:
    return Of<LastprivateT>{{std::nullopt, objects(C)}};
  case omp::OMPC_linear:
    return Of<LinearT>{{std::nullopt, std::nullopt, objects(C)}};
  case omp::OMPC_allocate:
    return Of<AllocateT>{{std::nullopt, std::nullopt, objects(C)}};
  case omp::OMPC_map: {
    Of<MapT> Map;
    std::get<Objects>(Map.t) = objects(C);
    return Map;
  }
  case omp::OMPC_reduction: {
    using Modifier = Of<ReductionT>::ReductionModifier;
    std::optional<Modifier> Given;
    if (C.has(omp::OMPW_reduction_modifier))
      Given = C.has(omp::OMPW_task) ? Modifier::Task : Modifier::Inscan;
    using Operator = tomp::type::DefinedOperatorT<unsigned, Expr>;
    return Of<ReductionT>{
        {Given, {{Operator{Operator::IntrinsicOperator::Add}}}, objects(C)}};
  }
  case omp::OMPC_in_reduction:
    return Of<InReductionT>{
        {Of<InReductionT>::ReductionIdentifiers(), objects(C)}};
  case omp::OMPC_if:
    if (std::optional<syntax::Item> Name = C.nameModifier())
      return Of<IfT>{{test::convert(Name->directiveName()), Expr()}};
    return Of<IfT>();
  case omp::OMPC_collapse:
    return Of<CollapseT>();
  case omp::OMPC_default:
    return Of<DefaultT>();
  case omp::OMPC_nowait:
    return Of<NowaitT>();
  case omp::OMPC_order:
    return Of<OrderT>();
  case omp::OMPC_thread_limit:
    return Of<ThreadLimitT>();
  default: // LLVM treats all others alike, by their id.
    return Of<NumThreadsT>();
  }
}

Decomposition::Decomposition(syntax::ParsedDirective D,
                             std::string_view LoopVariable)
    : In(std::make_unique<Input>()) {
  In->Kind = convert(D.kind());
  if (!LoopVariable.empty())
    In->LoopVariable = {In->number(LoopVariable), In->number(LoopVariable)};
  for (syntax::ParsedClause C : D.clauses())
    In->Clauses.push_back(
        {peer::getOpenMPClauseKind(C.name()), In->convert(C)});
}

Decomposition::~Decomposition() = default;

std::size_t Decomposition::run() const {
  auto Result = In->split();
  std::size_t Count = 0;
  for (const auto &Leaf : Result.output)
    Count += Leaf.clauses.size();
  return Count;
}

template <template <typename...> class First,
          template <typename...> class... Rest>
static const Objects *findList(const Clause &C) {
  if (const auto *Found = std::get_if<Of<First>>(&C.u)) {
    if constexpr (std::is_same_v<Of<First>, Of<PrivateT>> ||
                  std::is_same_v<Of<First>, Of<SharedT>> ||
                  std::is_same_v<Of<First>, Of<FirstprivateT>>)
      return &Found->v;
    else
      return &std::get<Objects>(Found->t);
  }
  if constexpr (sizeof...(Rest) != 0)
    return findList<Rest...>(C);
  return nullptr;
}

static std::string describeModifier(const Clause &C) {
  using Modifier = Of<ReductionT>::ReductionModifier;
  const auto *Reduction = std::get_if<Of<ReductionT>>(&C.u);
  if (!Reduction || !std::get<0>(Reduction->t))
    return "";
  return std::get<0>(Reduction->t) == Modifier::Task ? " task" : " inscan";
}

Assignments Decomposition::assignments() const {
  Assignments All;
  auto Result = In->split();
  for (const auto &Leaf : Result.output)
    for (const Clause &C : Leaf.clauses) {
      std::string Head = peer::getOpenMPDirectiveName(Leaf.id, Version).str() +
                         ": " + peer::getOpenMPClauseName(C.id).str() +
                         describeModifier(C);
      const Objects *List =
          findList<PrivateT, SharedT, FirstprivateT, LastprivateT, LinearT,
                   AllocateT, MapT, ReductionT, InReductionT>(C);
      if (!List)
        All.insert(Head);
      else
        for (const Object &O : *List)
          All.insert(Head + " " + In->Names[O.Id]);
    }
  return All;
}

} // namespace frond::test

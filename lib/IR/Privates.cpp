//===- Privates.cpp - Which variables a unit makes private, and how -------===//

#include "Constructs.h"
#include "Elements.h"
#include "Recipe.h"

#include "llvm/ADT/BitVector.h"

namespace frond::ir {

syntax::WordId Private::getOperator() const {
  std::optional<Item> Name =
      Clause->find(Use == Induction ? omp::OMPW_induction_identifier
                                    : omp::OMPW_reduction_identifier);
  return Name->keyword();
}

namespace {

class Planner {
public:
  Planner(const Recipe &What, Unit &U)
      : What(What), Operands(What.Operands), U(U),
        Planned(Operands.Vars.size()) {}

  Error plan();

private:
  Private &privatize(const VarSpec &Var);
  Error add(const LeafClause &C, Item I);
  Error addReduction(const LeafClause &C, Item I, Private &P);
  Error addLoopVariables();
  Error applyDefault();
  Error applyTaskRules();
  bool isNamed(const VarSpec &Var) const;
  BitVector findPredetermined() const;
  void settle(BitVector &IsSettled, syntax::ClauseId Kind, Item I) const;

  const Recipe &What;
  const Signature &Operands;
  Unit &U;
  /// For each variable, its place in U.Privates.
  std::vector<std::optional<unsigned>> Planned;
};

} // namespace

static Error faultIn(const VarSpec &Var, const Twine &Message) {
  return fault("'" + Var.Name + "' " + Message);
}

Private &Planner::privatize(const VarSpec &Var) {
  if (!Planned[Var.Index]) {
    Planned[Var.Index] = U.Privates.size();
    U.Privates.emplace_back().Var = &Var;
  }
  return U.Privates[*Planned[Var.Index]];
}

Error Planner::addReduction(const LeafClause &C, Item I, Private &P) {
  const VarSpec &Var = *P.Var;
  // The leaves of a composite construct each bring the same clause.
  if (P.Use == Private::TaskReduction &&
      &P.Clause->Source.node() == &C.Source.node())
    return Error::success();
  if (P.Clause && (&P.Clause->Source.node() != &C.Source.node() ||
                   (P.Part && &P.Part->node() != &I.node() + 1)))
    return faultIn(Var, "is reduced twice");
  bool IsAmongTasks =
      C.Kind != omp::OMPC_reduction || U.kind() == omp::OMPD_taskloop;
  P.Use = IsAmongTasks              ? Private::TaskReduction
          : C.has(omp::OMPW_inscan) ? Private::Scan
                                    : Private::Reduction;
  P.Clause = &C;

  if (!I.children().empty()) {
    P.Part = I.children().front();
    if (I.children().size() > 1 || P.Part->kind() == syntax::NodeKind::Member ||
        P.Part->children().size() > 2 || Operands.IsFortran)
      return fault("'" + StringRef(I.text()) +
                   "' must be a variable, or have one subscript in C's syntax "
                   "and no stride");
    if (Var.IsIndirect && P.Part->kind() == syntax::NodeKind::Section &&
        P.Part->children()[1].text().empty())
      return faultIn(Var, "is a pointer, so its section needs a length");
  }
  if (!Var.Hooks[CombineHook] &&
      !isBuiltInReduction(P.getOperator(), Var.Element))
    return faultIn(
        Var, "has a type that '" +
                 StringRef(C.find(omp::OMPW_reduction_identifier)->text()) +
                 "' does not reduce, and no combiner");
  return Error::success();
}

Error Planner::add(const LeafClause &C, Item I) {
  const VarSpec &Var = *Operands.findVar(I.name());
  Private &P = privatize(Var);
  ElementType::Class Kind = Var.Element.Kind;
  bool Steps = Var.isScalar() &&
               (Var.Element.isInteger() || Kind == ElementType::Pointer);

  switch (C.Kind.as<omp::Clause>()) {
  case omp::OMPC_detach:
  case omp::OMPC_firstprivate:
  case omp::OMPC_is_device_ptr:
  case omp::OMPC_use_device_ptr:
    P.CopiesIn = true;
    break;
  case omp::OMPC_lastprivate:
    P.IsConditional |= C.has(omp::OMPW_conditional);
    P.CopiesOut = !P.IsConditional;
    if (P.IsConditional && !Var.isScalar())
      return faultIn(Var, "must be a scalar to be a conditional lastprivate");
    break;
  case omp::OMPC_linear:
    P = {&Var, Private::Linear, false, true, false, false, &C, {}, nullptr};
    if (!Steps)
      return faultIn(Var, "must be an integer or a pointer to be linear");
    break;
  case omp::OMPC_induction: {
    P = {&Var, Private::Induction, false, true, false, false, &C, {}, nullptr};
    bool IsNumber = Var.isScalar() &&
                    (Var.Element.isInteger() || Kind == ElementType::Real);
    bool IsBuiltIn = P.getOperator().isValid() &&
                     (IsNumber || (Steps && P.getOperator() == omp::OMPW_add));
    // Its first value is kept as bytes.
    if (!I.children().empty() || !Var.Count.isOne() || Var.Hooks[CopyHook] ||
        Var.Hooks[AssignHook] || Var.Hooks[InitHook] || Var.Hooks[DestroyHook])
      return fault("'induction' is supported only on a whole variable of one "
                   "plain element");
    if (!IsBuiltIn && !Var.Hooks[InduceHook])
      return faultIn(Var, "has no induction of this name for its type");
    break;
  }
  case omp::OMPC_in_reduction:
  case omp::OMPC_reduction:
  case omp::OMPC_task_reduction:
    return addReduction(C, I, P);
  default:
    break;
  }
  return Error::success();
}

Error Planner::addLoopVariables() {
  for (const LoopSpec &Loop : Operands.Loops) {
    const VarSpec &Var = Operands.Vars[Loop.Var];
    bool IsInClause = Planned[Var.Index].has_value();
    Private &P = privatize(Var);
    if (P.CopiesIn || P.IsConditional || P.isReduced() ||
        P.Use == Private::TaskReduction || P.Use == Private::Induction)
      return faultIn(Var, "is a loop's variable, so it can only be private, "
                          "lastprivate or linear");
    P.Use = Private::LoopVariable;
    // These leave their variables as a serial loop would.
    P.CopiesOut |= !IsInClause &&
                   (U.hasLeaf(omp::OMPD_simd) || U.kind() == omp::OMPD_loop);
  }
  return Error::success();
}

static bool isInCategory(const VarSpec &Var, std::optional<Item> Category) {
  syntax::WordId Own = Var.holdsPointer() ? omp::OMPW_pointer
                       : Var.isScalar()   ? omp::OMPW_scalar
                                          : omp::OMPW_aggregate;
  return !Category || Category->keyword() == omp::OMPW_all ||
         Category->keyword() == Own;
}

/// The variables that no default applies to.
BitVector Planner::findPredetermined() const {
  BitVector Found(Operands.Vars.size());
  for (const LoopSpec &Loop : Operands.Loops)
    Found.set(Loop.Var);
  for (const OwnAllocator &Own : What.Allocators)
    for (const VarSpec *Var : {Own.Handle, Own.Traits})
      if (Var)
        Found.set(Var->Index);
  return Found;
}

/// Notes the variable of \p I if a clause of this kind says how it is shared.
void Planner::settle(BitVector &IsSettled, syntax::ClauseId Kind,
                     Item I) const {
  auto Clause = Kind.as<omp::Clause>();
  const VarSpec *Var = I.kind() == syntax::NodeKind::Variable
                           ? Operands.findVar(I.name())
                           : nullptr;
  // To map what a pointer points to says nothing of the pointer.
  if (Var &&
      (Clause == omp::OMPC_copyin ||
       omp::hasProperty(Clause, omp::Property::DataSharing) ||
       ((Clause == omp::OMPC_map || Clause == omp::OMPC_has_device_addr) &&
        (I.children().empty() || !Var->holdsPointer()))))
    IsSettled.set(Var->Index);
}

/// A task may outlive what it was given, so it copies what no clause mentions.
/// A target region copies only scalars and pointers, unless told otherwise.
Error Planner::applyTaskRules() {
  if (!U.is(omp::Property::TaskGenerating) || !U.Info->IsOutlined)
    return Error::success();
  BitVector IsSettled = findPredetermined();
  for (const LeafClause *C : U.Clauses)
    for (Item I : C->Arguments)
      settle(IsSettled, C->Kind, I);

  bool IsTarget = U.kind() == omp::OMPD_target;
  for (const VarSpec &Var : Operands.Vars) {
    if (IsSettled[Var.Index] || Planned[Var.Index] || Var.IsIndirect)
      continue;
    syntax::WordId Rule =
        !IsTarget || Var.isScalar() ? omp::OMPW_firstprivate : omp::OMPW_shared;
    for (const LeafClause *C :
         U.all(IsTarget ? omp::OMPC_defaultmap : omp::OMPC_default))
      if (isInCategory(Var, C->find(omp::OMPW_variable_category)) &&
          !C->has(omp::OMPW_default))
        Rule = C->find(omp::OMPW_kind)->keyword();
    if (Rule == omp::OMPW_none && IsTarget && !isNamed(Var))
      return faultIn(Var, "needs a clause under defaultmap(none)");
    if (Rule != omp::OMPW_firstprivate && Rule != omp::OMPW_private)
      continue;
    Private &P = privatize(Var);
    P.CopiesIn = Rule == omp::OMPW_firstprivate;
    P.IsImplicit = !IsTarget;
  }
  return Error::success();
}

/// Whether any clause of the directive names \p Var or a part of it.
bool Planner::isNamed(const VarSpec &Var) const {
  return any_of(What.Tree.root().clauses(), [&](syntax::ParsedClause C) {
    return any_of(C.arguments(),
                  [&](Item I) { return Operands.findVar(I.name()) == &Var; });
  });
}

Error Planner::applyDefault() {
  if (!U.find(omp::OMPC_default))
    return Error::success();
  // A clause for any leaf settles the matter, since it implies one for this.
  BitVector IsSettled = findPredetermined();
  for (syntax::ParsedClause C : What.Tree.root().clauses())
    for (Item I : C.arguments())
      settle(IsSettled, C.kind(), I);

  for (const LeafClause *Default : U.all(omp::OMPC_default))
    for (const VarSpec &Var : Operands.Vars) {
      if (IsSettled[Var.Index] || Default->has(omp::OMPW_shared) ||
          !isInCategory(Var, Default->find(omp::OMPW_variable_category)))
        continue;
      if (Default->has(omp::OMPW_none))
        return faultIn(Var, "needs a data-sharing clause under default(none)");
      privatize(Var).CopiesIn = Default->has(omp::OMPW_firstprivate);
    }
  return Error::success();
}

Error Planner::plan() {
  const syntax::Grammar &G = What.Tree.grammar();
  for (const LeafClause *C : U.Clauses)
    if (G[C->Kind].IsPrivatizing)
      for (Item I : C->Arguments)
        if (Error Err = add(*C, I))
          return Err;
  if (&U == &What.Units.back())
    if (Error Err = addLoopVariables())
      return Err;
  if (Error Err = applyDefault())
    return Err;
  if (Error Err = applyTaskRules())
    return Err;

  for (const LeafClause *C : U.all(omp::OMPC_allocate))
    for (Item I : C->Arguments) {
      const VarSpec &Var = *Operands.findVar(I.name());
      if (!Planned[Var.Index])
        return faultIn(Var, "is in 'allocate', but is not made private");
      privatize(Var).Allocate = C;
    }
  for (const Private &P : U.Privates)
    if (P.Var->IsIndirect && !P.Part)
      return faultIn(*P.Var,
                     "is indirect, so only a section of it can be private");
  return Error::success();
}

// allocator := [modifiers ':'] name | name '(' traits ')'
static Error planAllocator(Recipe &What, syntax::ParsedClause C, Item I) {
  auto Modifier = [&](omp::Word Word, StringRef Default) -> StringRef {
    std::optional<Item> Call = C.find(Word);
    return Call ? StringRef(Call->children().front().text()) : Default;
  };
  const Signature &Operands = What.Operands;
  auto [Name, Rest] = StringRef(I.text()).split('(');
  StringRef Traits = Modifier(omp::OMPW_traits, Rest.rtrim(") ").ltrim());
  // The predefined ones, which are numbers, need no preparation on the host.
  if (parseLiteral(I.text()) && Traits.empty())
    return Error::success();

  OwnAllocator Own = {Operands.findVar(Name.rtrim()), Operands.findVar(Traits),
                      Modifier(omp::OMPW_memspace, "0")};
  if (!Own.Handle || !Own.Handle->isScalar() ||
      !(Own.Handle->holdsPointer() || Own.Handle->Element.Size == 64))
    return fault("'" + Name + "' is not a variable that can hold an allocator");
  if (!Traits.empty() && (!Own.Traits || Own.Traits->holdsPointer()))
    return fault("'" + Traits + "' is not an array of traits");
  if (!parseLiteral(Own.MemorySpace) && !Operands.findValue(Own.MemorySpace))
    return fault("'" + Own.MemorySpace + "' is not a memory space");
  What.Allocators.push_back(Own);
  return Error::success();
}

Error planAllocators(Recipe &What) {
  for (syntax::ParsedClause C : What.Tree.root().clauses())
    if (C.kind() == omp::OMPC_uses_allocators)
      for (Item I : C.arguments())
        if (Error Err = planAllocator(What, C, I))
          return Err;
  return Error::success();
}

Error planPrivates(const Recipe &What, Unit &U) {
  return Planner(What, U).plan();
}

} // namespace frond::ir

//===- Privates.cpp - Which variables a unit makes private, and how -------===//

#include "Recipe/Reading.h"

#include "llvm/ADT/BitVector.h"

namespace frond::ir {

bool isBuiltInReduction(syntax::WordId Operator, const ElementType &Element) {
  if (!Operator.isValid() || Element.Kind == ElementType::Bytes ||
      Element.Kind == ElementType::Pointer)
    return false;
  switch (Operator.as<omp::Word>()) {
  case omp::OMPW_add:
  case omp::OMPW_subtract:
  case omp::OMPW_multiply:
  case omp::OMPW_logical_and:
  case omp::OMPW_logical_or:
    return true;
  case omp::OMPW_min:
  case omp::OMPW_max:
    return Element.Kind != ElementType::Complex;
  default:
    return Element.isInteger() || Element.Kind == ElementType::Bool;
  }
}

omp::Word normalizeOperator(syntax::WordId Operator,
                            const ElementType &Element) {
  auto Op =
      Operator == omp::OMPW_subtract ? omp::OMPW_add : Operator.as<omp::Word>();
  if (Element.Kind != ElementType::Bool)
    return Op;
  if (Op == omp::OMPW_add || Op == omp::OMPW_max)
    return omp::OMPW_logical_or;
  if (Op == omp::OMPW_multiply || Op == omp::OMPW_min ||
      Op == omp::OMPW_bit_and)
    return omp::OMPW_logical_and;
  return Op;
}

bool isReadAsDataSharing(omp::Clause Kind) {
  return omp::hasProperty(Kind, omp::Property::DataSharing) ||
         is_contained({omp::OMPC_allocate, omp::OMPC_default,
                       omp::OMPC_defaultmap, omp::OMPC_map},
                      Kind);
}

namespace {

class Planner {
public:
  Planner(const Recipe &What, LeafClauses All, Unit &U)
      : What(What), Operands(What.Operands), All(All), U(U),
        Planned(U.PrivateOf) {
    Planned.resize(Operands.Vars.size());
  }

  Error plan();

private:
  Private &privatize(const VarSpec &Var);
  Error add(const LeafClause &C, Item I);
  Error addReduction(const LeafClause &C, Item I, Private &P);
  Error addInduction(const LeafClause &C, Item I, Private &P);
  Error addLoopVariables();
  Error applyDefault();
  Error applyTaskRules();
  auto all(omp::Clause Kind) const {
    return make_filter_range(
        All, [Kind](const LeafClause *C) { return C->Kind == Kind; });
  }
  bool isNamed(const VarSpec &Var) const;
  BitVector findPredetermined() const;
  void settle(BitVector &IsSettled, syntax::ClauseId Kind, Item I) const;

  const Recipe &What;
  const Signature &Operands;
  LeafClauses All;
  Unit &U;
  std::vector<std::optional<unsigned>> &Planned;
  /// For each variable that is reduced, the list item that was written for it.
  SmallDenseMap<const VarSpec *, const void *> Reduced;
};

} // namespace

static Error faultIn(const VarSpec &Var, const Twine &Message,
                     ErrorKind Kind = ErrorKind::BadListItem) {
  return fault(Kind, "'" + Var.Name + "' " + Message);
}

Private &Planner::privatize(const VarSpec &Var) {
  if (!Planned[Var.Index]) {
    Planned[Var.Index] = U.Privates.size();
    U.Privates.emplace_back().Var = &Var;
  }
  return U.Privates[*Planned[Var.Index]];
}

static void readOperator(const LeafClause &C, omp::Word Role, Private &P) {
  Item Name = *C.find(Role);
  P.Operator = Name.keyword();
  P.OperatorName = Name.text();
}

Error Planner::addReduction(const LeafClause &C, Item I, Private &P) {
  const VarSpec &Var = *P.Var;
  // The leaves of a composite construct each bring the same clause.
  if (auto [Known, IsNew] = Reduced.try_emplace(&Var, &I.node()); !IsNew)
    return Known->second == &I.node() ? Error::success()
                                      : faultIn(Var, "is reduced twice");
  bool IsOwn = C.Kind == omp::OMPC_reduction;
  bool IsAmongTasks = !IsOwn || U.kind() == omp::OMPD_taskloop;
  P.Use = IsAmongTasks              ? Private::TaskReduction
          : C.has(omp::OMPW_inscan) ? Private::Scan
                                    : Private::Reduction;
  P.IsOpenToTasks = IsOwn && (IsAmongTasks || C.has(omp::OMPW_task));
  readOperator(C, omp::OMPW_reduction_identifier, P);
  if (std::optional<Item> Modifier = C.find(omp::OMPW_original))
    if (StringRef Sharing = Modifier->children().front().text();
        !Sharing.ends_with_insensitive("default"))
      P.IsOriginalPrivate = Sharing.ends_with_insensitive("private");

  if (!I.children().empty()) {
    Item Part = I.children().front();
    if (I.children().size() > 1 || Part.kind() == syntax::NodeKind::Member ||
        Part.children().size() > 2 || Operands.IsFortran)
      return fault(ErrorKind::Unsupported,
                   "'" + StringRef(I.text()) +
                       "' must be a variable, or have one subscript in C's "
                       "syntax and no stride");
    bool IsElement = Part.kind() == syntax::NodeKind::Element;
    StringRef First = (IsElement ? Part : Part.children()[0]).text();
    StringRef Length = IsElement ? "1" : Part.children()[1].text();
    if (Var.IsIndirect && Length.empty())
      return faultIn(Var, "is a pointer, so its section needs a length");
    P.Section = {readOperand(What, First.empty() ? "0" : First),
                 Length.empty() ? MaybeOperand() : readOperand(What, Length)};
  }
  if (!Var.Hooks[CombineHook] && !isBuiltInReduction(P.Operator, Var.Element))
    return faultIn(Var,
                   "has a type that '" + P.OperatorName +
                       "' does not reduce, and no combiner",
                   ErrorKind::NoOperation);
  return Error::success();
}

static bool canBeLinear(const VarSpec &Var) {
  return Var.isScalar() &&
         (Var.Element.isInteger() || Var.Element.Kind == ElementType::Pointer);
}

Error Planner::addInduction(const LeafClause &C, Item I, Private &P) {
  const VarSpec &Var = *P.Var;
  readOperator(C, omp::OMPW_induction_identifier, P);
  bool IsNumber = Var.isScalar() && (Var.Element.isInteger() ||
                                     Var.Element.Kind == ElementType::Real);
  bool IsBuiltIn =
      P.Operator.isValid() &&
      (IsNumber || (canBeLinear(Var) && P.Operator == omp::OMPW_add));
  // Its first value is kept as bytes.
  if (!I.children().empty() || !Var.Count.isOne() || Var.Hooks[CopyHook] ||
      Var.Hooks[AssignHook] || Var.Hooks[InitHook] || Var.Hooks[DestroyHook])
    return fault(ErrorKind::Unsupported, "'induction' is supported only on a "
                                         "whole variable of one plain element");
  if (!IsBuiltIn && !Var.Hooks[InduceHook])
    return faultIn(Var, "has no induction of this name for its type",
                   ErrorKind::NoOperation);
  return Error::success();
}

Error Planner::add(const LeafClause &C, Item I) {
  const VarSpec &Var = *Operands.findVar(I.name());
  Private &P = privatize(Var);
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
  case omp::OMPC_induction:
  case omp::OMPC_linear:
    P = Private();
    P.Var = &Var;
    P.Use = C.Kind == omp::OMPC_linear ? Private::Linear : Private::Induction;
    P.CopiesOut = true;
    for (omp::Word Role : {omp::OMPW_step, omp::OMPW_linear_step})
      P.Step = readModifier(What, C, Role).value_or(P.Step);
    if (P.Use == Private::Induction)
      return addInduction(C, I, P);
    if (!canBeLinear(Var))
      return faultIn(Var, "must be an integer or a pointer to be linear");
    break;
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
  if (!U.is(omp::Property::TaskGenerating) || !isOutlined(U.kind()))
    return Error::success();
  BitVector IsSettled = findPredetermined();
  for (const LeafClause *C : All)
    for (Item I : C->Arguments)
      settle(IsSettled, C->Kind, I);

  bool IsTarget = U.kind() == omp::OMPD_target;
  for (const VarSpec &Var : Operands.Vars) {
    if (IsSettled[Var.Index] || Planned[Var.Index] || Var.IsIndirect)
      continue;
    syntax::WordId Rule =
        !IsTarget || Var.isScalar() ? omp::OMPW_firstprivate : omp::OMPW_shared;
    for (const LeafClause *C :
         all(IsTarget ? omp::OMPC_defaultmap : omp::OMPC_default))
      if (isInCategory(Var, C->find(omp::OMPW_variable_category)) &&
          !C->has(omp::OMPW_default))
        Rule = C->find(omp::OMPW_kind)->keyword();
    if (Rule == omp::OMPW_none && IsTarget && !isNamed(Var))
      return faultIn(Var, "needs a clause under defaultmap(none)",
                     ErrorKind::MissingClause);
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
  if (all(omp::OMPC_default).empty())
    return Error::success();
  // A clause for any leaf settles the matter, since it implies one for this.
  BitVector IsSettled = findPredetermined();
  for (syntax::ParsedClause C : What.Tree.root().clauses())
    for (Item I : C.arguments())
      settle(IsSettled, C.kind(), I);

  for (const LeafClause *Default : all(omp::OMPC_default))
    for (const VarSpec &Var : Operands.Vars) {
      if (IsSettled[Var.Index] || Default->has(omp::OMPW_shared) ||
          !isInCategory(Var, Default->find(omp::OMPW_variable_category)))
        continue;
      if (Default->has(omp::OMPW_none))
        return faultIn(Var, "needs a data-sharing clause under default(none)",
                       ErrorKind::MissingClause);
      privatize(Var).CopiesIn = Default->has(omp::OMPW_firstprivate);
    }
  return Error::success();
}

Error Planner::plan() {
  const syntax::Grammar &G = What.Tree.grammar();
  for (const LeafClause *C : All)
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

  for (const LeafClause *C : all(omp::OMPC_allocate))
    for (Item I : C->Arguments) {
      const VarSpec &Var = *Operands.findVar(I.name());
      if (!Planned[Var.Index])
        return faultIn(Var, "is in 'allocate', but is not made private");
      MaybeOperand Allocator = readModifier(What, *C, omp::OMPW_allocator);
      privatize(Var).Allocate = {
          Allocator ? Allocator
                    : readModifier(What, *C, omp::OMPW_allocator_handle),
          readModifier(What, *C, omp::OMPW_align)};
    }
  for (const Private &P : U.Privates)
    if (P.Var->IsIndirect && !P.Section)
      return faultIn(*P.Var,
                     "is indirect, so only a section of it can be private");
  return Error::success();
}

// allocator := [modifiers ':'] name | name '(' traits ')'
static Error readAllocator(Recipe &What, syntax::ParsedClause C, Item I) {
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
                      readOperand(What, Modifier(omp::OMPW_memspace, "0"))};
  if (!Own.Handle || !Own.Handle->isScalar() ||
      !(Own.Handle->holdsPointer() || Own.Handle->Element.Size == 64))
    return fault(ErrorKind::BadListItem,
                 "'" + Name + "' is not a variable that can hold an allocator");
  if (!Traits.empty() && (!Own.Traits || Own.Traits->holdsPointer()))
    return fault(ErrorKind::BadListItem,
                 "'" + Traits + "' is not an array of traits");
  if (Own.MemorySpace.Is > Operand::Argument)
    return fault(ErrorKind::BadListItem,
                 "'" + Own.MemorySpace.Text + "' is not a memory space");
  What.Allocators.push_back(Own);
  return Error::success();
}

Error readAllocators(Recipe &What) {
  for (syntax::ParsedClause C : What.Tree.root().clauses())
    if (C.kind() == omp::OMPC_uses_allocators)
      for (Item I : C.arguments())
        if (Error Err = readAllocator(What, C, I))
          return Err;
  return Error::success();
}

Error readPrivates(const Recipe &What, LeafClauses All, Unit &U) {
  return Planner(What, All, U).plan();
}

} // namespace frond::ir

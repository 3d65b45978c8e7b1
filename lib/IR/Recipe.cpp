//===- Recipe.cpp - What a marker's two strings ask for -------------------===//

#include "Recipe.h"

#include "Constructs.h"
#include "Transform/Apply.h"

#include "frond/Syntax/Checker.h"
#include "frond/Syntax/Nesting.h"
#include "frond/Syntax/Parser.h"

namespace frond::ir {

using syntax::NodeKind;

std::optional<int64_t> parseLiteral(StringRef Text) {
  int64_t Number = 0;
  if (Text.rtrim("uUlL").getAsInteger(0, Number))
    return std::nullopt;
  return Number;
}

Error blame(const ShapeEntry *Entry, Error Fault) {
  if (!Entry || Entry->Line == 0)
    return Fault;
  return placeFault(std::move(Fault), {"", Entry->Line, Entry->Column}, "");
}

Error placeFault(Error Fault, SourceLocation Marker, StringRef Function) {
  return handleErrors(
      std::move(Fault),
      [&](const LoweringError &E) {
        return make_error<LoweringError>(
            SourceLocation{Marker.File, E.Line, E.Column}, Function, E.Message);
      },
      [&](const ErrorInfoBase &E) {
        return make_error<LoweringError>(Marker, Function, E.message());
      });
}

bool isAllMemory(Item Locator) {
  return StringRef(Locator.text()).equals_insensitive("omp_all_memory");
}

std::optional<TableEntry> parseTableEntry(Item Locator) {
  StringRef Text = Locator.text();
  if (!Text.consume_front("*") || !Text.consume_back("]"))
    return std::nullopt;
  auto [Table, Index] = Text.split('[');
  return TableEntry{Table.trim(), Index.trim()};
}

bool isMootOnHost(syntax::ClauseId Kind) {
  return Kind.isValid() &&
         omp::hasProperty(Kind.as<omp::Clause>(), omp::Property::DataPlacing);
}

bool takesAddresses(syntax::DirectiveId Leaf, syntax::ClauseId Kind) {
  return Leaf == omp::OMPD_depobj ||
         is_contained({omp::OMPC_depend, omp::OMPC_destroy, omp::OMPC_init,
                       omp::OMPC_interop, omp::OMPC_use},
                      Kind);
}

const LeafClause *Unit::find(omp::Clause Kind) const {
  auto Matches = all(Kind);
  return Matches.empty() ? nullptr : *Matches.begin();
}

std::string Recipe::name() const {
  return "'" + std::string(Tree.grammar()[Tree.root().kind()].Name) + "'";
}

bool Recipe::hasBody() const {
  syntax::Association AppliesTo = syntax::getAssociation(Tree.root());
  return AppliesTo == syntax::Association::Block ||
         AppliesTo == syntax::Association::LoopNest ||
         Units.back().kind() == omp::OMPD_section || isTransformed();
}

bool Recipe::isTransformed() const {
  return Operands.Shape.size() != Operands.Loops.size() || Whole ||
         (isTransformation(kind()) && !Operands.Loops.empty());
}

bool Recipe::endsTransformation() const {
  return Whole ? Part + 1 == Whole->Parts.size()
               : isTransformed() && isTransformation(kind());
}

bool isOutlined(omp::Directive D) {
  return any_of(omp::getLeafConstructsOrSelf(D), [](omp::Directive Leaf) {
    return findConstruct(Leaf) && findConstruct(Leaf)->IsOutlined;
  });
}

bool mayWaitForTeam(omp::Directive D) {
  omp::Directive First = omp::getLeafConstructsOrSelf(D).front();
  return omp::hasProperty(First, omp::Property::TeamExecuted) ||
         First == omp::OMPD_loop;
}

static Error parseAndCheck(const Recipe &What, StringRef Directive,
                           syntax::DirectiveTree &Tree) {
  syntax::DiagnosticList Diags;
  syntax::parse(syntax::getOpenMPGrammar(),
                What.Operands.IsFortran ? syntax::HostLanguage::Fortran
                                        : syntax::HostLanguage::C,
                Directive, Tree, Diags);
  syntax::check(Tree, syntax::AnyVersion, Diags);
  for (const syntax::Diagnostic &D : Diags)
    if (D.Level == syntax::Severity::Error)
      return fault(D.Message);

  syntax::ParsedDirective Root = Tree.root();
  if (Root.isEnd())
    return fault("an end directive has no marker");
  if (!Root.extensions().empty())
    return fault("the clause '" + StringRef(Root.extensions().front().name()) +
                 "' is not supported");
  return Error::success();
}

/// Checks that each name in \p I is in the signature, or is one of \p Own.
static Error checkNames(const Signature &Operands, Item I, bool TakesAddresses,
                        ArrayRef<StringRef> Own) {
  StringRef Text = I.text();
  if (TakesAddresses && (Operands.findValue(Text) || isAllMemory(I)))
    return Error::success();
  if (std::optional<TableEntry> Entry = parseTableEntry(I);
      TakesAddresses && Entry && Operands.findValue(Entry->Table) &&
      is_contained(Own, Entry->Index))
    return Error::success();
  if (I.kind() == NodeKind::TypeName)
    return fault("an iterator's type is the front end's to apply");
  if (I.kind() == NodeKind::Variable && !Operands.findVar(I.name()))
    return fault("'" + StringRef(I.name()) +
                 "' is in a clause, but is not among the variables");
  if ((I.kind() == NodeKind::Expression || I.kind() == NodeKind::Element) &&
      !Text.empty() && !parseLiteral(Text) && !Operands.findValue(Text) &&
      !is_contained(Own, Text))
    return fault("'" + Text +
                 "' is neither an integer literal nor among the values");
  // What looks like an expression in these is a keyword.
  if (I.keyword() == omp::OMPW_original || I.keyword() == omp::OMPW_prefer_type)
    return Error::success();
  if (I.kind() == NodeKind::Iterator)
    Own = {};
  for (Item Child : I.children())
    if (Error Err = checkNames(Operands, Child, TakesAddresses, Own))
      return Err;
  return Error::success();
}

/// What the directive itself defines for use in \p C.
static SmallVector<StringRef, 2> listOwnNames(const Recipe &What,
                                              const LeafClause &C) {
  SmallVector<StringRef, 2> Names;
  if (std::optional<Item> Iterators = C.Source.find(omp::OMPW_iterator))
    for (Item Iterator : Iterators->children())
      Names.push_back(Iterator.name());
  if (C.Kind == omp::OMPC_allocate)
    for (const OwnAllocator &Own : What.Allocators)
      Names.push_back(Own.Handle->Name);
  return Names;
}

static Error addLeaf(Recipe &What, size_t Leaf, Unit &U) {
  auto Kind = What.Split.leaves()[Leaf].as<omp::Directive>();
  StringRef Name = omp::getOpenMPDirectiveName(Kind);
  const ConstructInfo *Info = findConstruct(Kind);
  if (!Info)
    return fault("'" + Name + "' is not supported");

  for (const LeafClause &C : What.Split.clauses(Leaf)) {
    auto Clause = C.Kind.as<omp::Clause>();
    if (!Info->Clauses.contains(Clause) &&
        !Info->ConstantClauses.contains(Clause))
      return fault("the clause '" +
                   StringRef(omp::getOpenMPClauseName(Clause)) + "' on '" +
                   Name + "' is not supported");
    U.Clauses.push_back(&C);
    // The first two speak of the enclosing loop's variables, and the clauses of
    // a transformation are read for its plan.
    if (Kind == omp::OMPD_ordered || Kind == omp::OMPD_scan ||
        isTransformation(Kind))
      continue;
    if ((isMootOnHost(C.Kind) && !C.isImplied()) ||
        Clause == omp::OMPC_uses_allocators)
      continue;
    for (Item I : C.Source.items())
      if (Error Err = checkNames(What.Operands, I, takesAddresses(Kind, Clause),
                                 listOwnNames(What, C)))
        return Err;
  }
  return Error::success();
}

/// The runs of leaves that are lowered in one step: each leaf by itself, except
/// that a `simd` stays with the loop that it is composite with.
static SmallVector<Span<omp::Directive>, 4> listSteps(omp::Directive D) {
  SmallVector<Span<omp::Directive>, 4> Steps;
  for (omp::Directive Part : omp::getLeafOrCompositeConstructs(D))
    for (Span<omp::Directive> Rest = omp::getLeafConstructsOrSelf(Part);
         !Rest.empty(); Rest = Rest.dropFront(Steps.back().size()))
      Steps.push_back(Rest.size() == 2 && Rest[1] == omp::OMPD_simd
                          ? Rest
                          : Rest.takeFront(1));
  return Steps;
}

static Error addUnits(Recipe &What) {
  SmallVector<std::string_view, 4> LoopVariables;
  for (const LoopSpec &Loop : What.Operands.Loops)
    LoopVariables.push_back(What.Operands.Vars[Loop.Var].Name);
  What.Split.split(What.Tree.root(), {0, LoopVariables});

  size_t Leaf = 0;
  for (Span<omp::Directive> Leaves : listSteps(What.kind())) {
    Unit &U = What.Units.emplace_back();
    U.Leaves = Leaves;
    U.Info = findConstruct(U.kind());
    for (size_t End = Leaf + U.Leaves.size(); Leaf != End; ++Leaf)
      if (Error Err = addLeaf(What, Leaf, U))
        return Err;
  }

  omp::Directive Last = What.Units.back().kind();
  bool TakesLoops =
      Last == omp::OMPD_nothing
          ? !What.Units.back().Clauses.empty() || What.isTransformed()
          : isTransformation(Last) || omp::getDirectiveAssociation(Last) ==
                                          omp::Association::LoopNest;
  if (TakesLoops ? LoopVariables.empty() : !What.Operands.Shape.empty())
    return fault(What.name() +
                 (TakesLoops ? " needs a loop" : " takes no loop"));
  for (Unit &U : What.Units)
    if (Error Err = planPrivates(What, U))
      return Err;
  return Error::success();
}

static Error addTransformations(Recipe &What, StringRef SignatureText) {
  if (What.Operands.Shape.size() > MaxNestEntries)
    return fault("a transformed nest has more than " + Twine(MaxNestEntries) +
                 " loops and directives");
  What.Transformations.resize(What.Operands.Transformations.size());
  for (const ShapeEntry &Entry : What.Operands.Shape) {
    if (Entry.Is != ShapeEntry::Transform)
      continue;
    syntax::DirectiveTree &Tree = What.Transformations[Entry.Number];
    Error Err =
        parseAndCheck(What, What.Operands.Transformations[Entry.Number], Tree);
    if (!Err && !isTransformation(Tree.root().kind()))
      Err = fault("'" + StringRef(Tree.root().name()) +
                  "' is not a loop transformation");
    if (Err)
      return blame(&Entry, std::move(Err));
  }
  return isTransformation(What.kind()) ? addParts(What, SignatureText)
                                       : Error::success();
}

Expected<std::unique_ptr<Recipe>> Recipe::parse(StringRef Directive,
                                                StringRef SignatureText) {
  auto What = std::make_unique<Recipe>();
  if (Error Err = Signature::parse(SignatureText).moveInto(What->Operands))
    return Err;
  if (Error Err = parseAndCheck(*What, Directive, What->Tree))
    return Err;
  return What;
}

Expected<std::unique_ptr<Recipe>> Recipe::create(StringRef Directive,
                                                 StringRef SignatureText,
                                                 const Recipe *Whole,
                                                 unsigned Part) {
  std::unique_ptr<Recipe> What;
  if (Error Err = parse(Directive, SignatureText).moveInto(What))
    return Err;
  What->Whole = Whole;
  What->Part = Part;
  if (Error Err = planAllocators(*What))
    return Err;
  if (Error Err = addUnits(*What))
    return Err;
  if (What->isTransformed() && !Whole)
    if (Error Err = addTransformations(*What, SignatureText))
      return Err;
  return What;
}

} // namespace frond::ir

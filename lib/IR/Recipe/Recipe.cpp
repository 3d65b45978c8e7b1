//===- Recipe.cpp - What a marker's two strings ask for -------------------===//

#include "Recipe/Reading.h"

#include "frond/Syntax/Checker.h"
#include "frond/Syntax/Nesting.h"
#include "frond/Syntax/Parser.h"

namespace frond::ir {

Error blame(const ShapeEntry *Entry, Error Fault) {
  if (!Entry || Entry->Line == 0)
    return Fault;
  return placeFault(std::move(Fault), {"", Entry->Line, Entry->Column}, "");
}

Error faultInCopies() {
  return fault(ErrorKind::TooComplex, "the transformations need more than " +
                                          Twine(MaxBodyCopies) +
                                          " copies of a loop's body");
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
    // The task of `target_data` is merged with the one that meets it.
    return omp::hasProperty(Leaf, omp::Property::TeamGenerating) ||
           Leaf == omp::OMPD_task || Leaf == omp::OMPD_taskloop;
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
      return fault(ErrorKind::BadDirective, D.Message);

  syntax::ParsedDirective Root = Tree.root();
  if (Root.isEnd())
    return fault(ErrorKind::BadDirective, "an end directive has no marker");
  if (!Root.extensions().empty())
    return fault(ErrorKind::Unsupported,
                 "the clause '" + StringRef(Root.extensions().front().name()) +
                     "' is not supported");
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
  syntax::SplitDirective Split;
  Split.split(What.Tree.root(), {0, LoopVariables});

  SmallVector<Span<omp::Directive>, 4> Steps = listSteps(What.kind());
  SmallVector<SmallVector<const LeafClause *, 4>, 2> ClausesOf(Steps.size());
  What.Units.resize(Steps.size());
  size_t Next = 0;
  for (auto [U, Leaves, Own] : zip_equal(What.Units, Steps, ClausesOf))
    for (omp::Directive Leaf : U.Leaves = Leaves) {
      if (!isLowered(Leaf))
        return fault(ErrorKind::Unsupported,
                     "'" + StringRef(omp::getOpenMPDirectiveName(Leaf)) +
                         "' is not supported");
      for (const LeafClause &C : Split.clauses(Next++))
        if (Error Err = readClause(What, Leaf, *Own.emplace_back(&C), U))
          return Err;
    }
  if (auto Name = What.Tree.root().argument();
      Name && What.kind() == omp::OMPD_critical)
    What.Units.front().Given.CriticalName = Name->arguments().front().text();

  omp::Directive Last = What.Units.back().kind();
  bool TakesLoops =
      Last == omp::OMPD_nothing
          ? !ClausesOf.back().empty() || What.isTransformed()
          : isTransformation(Last) || omp::getDirectiveAssociation(Last) ==
                                          omp::Association::LoopNest;
  if (TakesLoops ? LoopVariables.empty() : !What.Operands.Shape.empty())
    return fault(ErrorKind::BadLoop,
                 What.name() +
                     (TakesLoops ? " needs a loop" : " takes no loop"));
  for (auto [U, Own] : zip_equal(What.Units, ClausesOf))
    if (Error Err = readPrivates(What, Own, U))
      return Err;
  return Error::success();
}

static Error addTransformations(Recipe &What, StringRef SignatureText) {
  if (What.Operands.Shape.size() > MaxNestEntries)
    return fault(ErrorKind::TooComplex, "a transformed nest has more than " +
                                            Twine(MaxNestEntries) +
                                            " loops and directives");
  What.Transformations.resize(What.Operands.Transformations.size());
  What.TransformationTrees.resize(What.Transformations.size());
  for (const ShapeEntry &Entry : What.Operands.Shape) {
    if (Entry.Is != ShapeEntry::Transform)
      continue;
    syntax::DirectiveTree &Tree = What.TransformationTrees[Entry.Number];
    Error Err =
        parseAndCheck(What, What.Operands.Transformations[Entry.Number], Tree);
    if (!Err && !isTransformation(Tree.root().kind()))
      Err = fault(ErrorKind::BadTransformation,
                  "'" + StringRef(Tree.root().name()) +
                      "' is not a loop transformation");
    if (!Err)
      Err = readTransformation(What, Tree.root())
                .moveInto(What.Transformations[Entry.Number]);
    if (Err)
      return blame(&Entry, std::move(Err));
  }
  if (!isTransformation(What.kind()))
    return Error::success();
  if (Error Err =
          readTransformation(What, What.Tree.root()).moveInto(What.Outermost))
    return Err;
  return addParts(What, SignatureText);
}

Expected<std::unique_ptr<Recipe>> Recipe::parse(StringRef Directive,
                                                StringRef SignatureText) {
  auto What = std::make_unique<Recipe>();
  if (Error Err = Signature::parse(SignatureText).moveInto(What->Operands))
    return Err;
  if (Error Err = parseAndCheck(*What, Directive, What->Tree))
    return Err;
  What->Kind = What->Tree.root().kind().as<omp::Directive>();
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
  if (Error Err = readAllocators(*What))
    return Err;
  if (Error Err = addUnits(*What))
    return Err;
  if (What->isTransformed() && !Whole)
    if (Error Err = addTransformations(*What, SignatureText))
      return Err;
  return What;
}

} // namespace frond::ir

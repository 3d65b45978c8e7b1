//===- Directive.cpp - One directive of a file ----------------------------===//

#include "Source/Directive.h"

#include "frond/OpenACC/ACC.h"
#include "frond/OpenMP/OMP.h"
#include "frond/Syntax/Nesting.h"
#include "frond/Syntax/Parser.h"

namespace frond::syntax::source {

static bool isOfOpenMP(const Directive &D) {
  return &D.Tree.grammar() == &getOpenMPGrammar();
}

bool Directive::isOpenMP(DirectiveId Leaf) const {
  return isOfOpenMP(*this) && kind() == Leaf;
}

bool Directive::isExecutable() const {
  // A cache directive may stand before a statement without taking its place.
  if (!isOfOpenMP(*this))
    return kind() != acc::ACCD_cache &&
           acc::getDirectiveCategory(kind().as<acc::Directive>()) ==
               acc::Category::Executable;
  if (kind() == omp::OMPD_error)
    return Tree.words().contains(omp::OMPW_execution);
  return omp::getDirectiveCategory(kind().as<omp::Directive>()) ==
         omp::Category::Executable;
}

bool Directive::isMetadirective() const {
  return isOfOpenMP(*this) &&
         omp::getDirectiveCategory(kind().as<omp::Directive>()) ==
             omp::Category::Meta;
}

bool Directive::isTransformation() const {
  return isOfOpenMP(*this) && omp::hasProperty(kind().as<omp::Directive>(),
                                               omp::Property::LoopTransforming);
}

bool Directive::takesOneStatement() const {
  if (isOfOpenMP(*this))
    return !root().has(omp::OMPC_capture) &&
           omp::hasProperty(kind().as<omp::Directive>(),
                            omp::Property::OneStatement);
  return !root().has(acc::ACCC_capture) &&
         acc::hasProperty(kind().as<acc::Directive>(),
                          acc::Property::OneStatement);
}

/// The first word in \p R that may be a macro, leaving out those so deep in
/// brackets that they cannot change the directive's syntax.
static std::optional<Range> findMacro(const Scan &S, const DirectiveTree &Tree,
                                      Range R, bool MustBeDefined) {
  std::string_view Text = Tree.text().substr(0, R.End);
  int Depth = 0;
  for (Offset At = R.Begin; At < Text.size();) {
    Offset Begin = At;
    if (!isNameChar(Text[At])) {
      char C = Text[At++];
      Depth += (C == '(') - (C == ')') + 2 * ((C == '[') - (C == ']'));
      continue;
    }
    std::string_view Word = takeWord(Text, At);
    if (Depth < 2 && S.mayBeMacro(Word) &&
        (!MustBeDefined || S.isDefined(Word)))
      return Range{Begin, At};
  }
  return std::nullopt;
}

/// In Fortran, capitals suggest a macro only among small letters.
static bool isInCapitals(const Scan &S, const Directive &D) {
  Offset At = 0;
  return isFortran(D.Tree.host()) && S.mayBeMacro(takeWord(D.Tree.text(), At));
}

bool hasMacro(const Scan &S, const Directive &D) {
  return findMacro(S, D.Tree, D.root().range(), isInCapitals(S, D)).has_value();
}

/// The text in which a macro could be the cause of \p Diag.
static Range findSuspects(const DirectiveTree &Tree, const Diagnostic &Diag) {
  Range R = Diag.Where;
  switch (Diag.Kind) {
  case DiagKind::UnknownClause:
  case DiagKind::UnknownKeyword:
  case DiagKind::UnknownDirective:
    return R;
  case DiagKind::BadCompoundName:
  case DiagKind::MissingArgument:
    takeWord(Tree.text(), R.End);
    break;
  case DiagKind::BadArgument:
  case DiagKind::BadModifier:
  case DiagKind::UnexpectedText:
  case DiagKind::MissingClause:
  case DiagKind::UseNotAllowed:
    break;
  default:
    return {};
  }
  auto Widen = [&](Range Clause) {
    if (Clause.Begin <= Diag.Where.Begin && Diag.Where.Begin < Clause.End)
      R = {Clause.Begin, std::max(R.End, Clause.End)};
  };
  if (std::optional<ParsedClause> Own = Tree.root().argument())
    Widen(Own->range());
  for (ParsedClause C : Tree.root().clauses())
    Widen(C.range());
  return R;
}

/// Whether a macro may be the whole of the fault. Warns if that is a guess.
static bool isExcused(Scan &S, const Directive &D, const Diagnostic &Diag) {
  if (D.Written == Form::DeclAttribute &&
      (Diag.Kind == DiagKind::MissingArgument ||
       Diag.Kind == DiagKind::MissingClause))
    return true;
  bool IsStrange = S.IncludesOwnHeader && Diag.Replacement.empty() &&
                   (Diag.Kind == DiagKind::UnknownClause ||
                    Diag.Kind == DiagKind::UnknownKeyword ||
                    Diag.Kind == DiagKind::UnknownDirective);
  std::optional<Range> Macro = findMacro(S, D.Tree, findSuspects(D.Tree, Diag),
                                         isInCapitals(S, D) && !IsStrange);
  if (!Macro)
    return false;
  std::string_view Name = D.Tree.text(*Macro);
  if (S.isDefined(Name))
    return true;
  // With no header to define it, "PRIVATE" is a keyword in the wrong case.
  if (!S.IncludesOwnHeader && equalsIgnoringCase(Name, Diag.Replacement))
    return false;
  if (S.Assumed.emplace(Name).second)
    S.report(Severity::Warning, DiagKind::AssumedMacro, D.Map.locate(*Macro),
             {quoted(Name), " is taken for a macro, and is not checked"});
  return true;
}

/// Whether what \p Diag is about could be the rest of the directive's name.
static bool mayExtendName(const Scan &S, const Directive &D,
                          const Diagnostic &Diag) {
  std::string_view Text = D.Tree.text();
  if (Diag.Kind != DiagKind::UnknownClause ||
      Diag.Where.Begin != skipBlanks(Text, D.root().nameRange().End) ||
      !S.G.leaf(S.G[D.kind()].Leaves.back()).IsInCompounds)
    return false;
  bool HasArgument =
      startsWith(Text.substr(skipBlanks(Text, Diag.Where.End)), "(");
  bool IsLikeClause =
      HasArgument ||
      (!Diag.Replacement.empty() && !S.G.LeafSpellings.find(Diag.Replacement));
  return !IsLikeClause || findMacro(S, D.Tree, Diag.Where, isInCapitals(S, D));
}

/// In a branch that may be left out, what only the version forbids is a
/// warning, and not even that if the conditional asks for the version.
static VersionSet checkHere(const Scan &S, const DirectiveTree &Tree,
                            DiagnosticList &Diags) {
  if (!S.Here.IsOptional)
    return check(Tree, S.Wanted, Diags);
  DiagnosticList Found;
  VersionSet Versions = check(Tree, AnyVersion, Found);
  if (!hasErrors(Found)) {
    Found.clear();
    if (!S.Here.IsChosenByVersion)
      check(Tree, S.Wanted, Found);
    for (Diagnostic &Diag : Found)
      Diag.Level = Severity::Warning;
  }
  Diags.insert(Diags.end(), Found.begin(), Found.end());
  return Versions;
}

DirectiveRef readDirective(Scan &S, const MappedText &Text, Form Written) {
  auto Result = std::make_shared<Directive>();
  Directive &D = *Result;
  D.Map = Text.Map;
  D.Written = Written;
  D.BranchId = S.Here.Id;
  D.FirstDiag = S.Diags.size();

  DiagnosticList Diags;
  D.IsIncomplete = !parse(S.G, S.Options.Host, Text.Text, D.Tree, Diags) ||
                   Written == Form::Partial;
  bool IsNamed = D.kind().isValid();
  D.IsUnsure = !IsNamed || std::any_of(Diags.begin(), Diags.end(),
                                       [&](const Diagnostic &Diag) {
                                         return mayExtendName(S, D, Diag);
                                       });
  std::size_t NumFromParser = Diags.size();
  VersionSet Versions = checkHere(S, D.Tree, Diags);

  bool HidesClauses = false;
  for (std::size_t I = 0; I != Diags.size(); ++I) {
    Diagnostic &Diag = Diags[I];
    if (Diag.Level == Severity::Error) {
      bool IsInName =
          Diag.Kind == DiagKind::UnknownClause &&
          S.G.LeafSpellings.find(D.Tree.text(Diag.Where)) != nullptr;
      if (Written == Form::Partial || (D.IsUnsure && I >= NumFromParser) ||
          (HidesClauses && (IsInName || Diag.Kind == DiagKind::MissingClause)))
        continue;
      if (isExcused(S, D, Diag)) {
        HidesClauses = D.IsIncomplete = true;
        continue;
      }
    }
    D.HasErrors |= Diag.Level == Severity::Error;
    S.add(std::move(Diag), D.Map);
  }
  if (!IsNamed)
    return Result;

  D.AppliesTo = getAssociation(D.root());
  if (S.Visit)
    S.Visit({D.Tree, D.Map, Versions, !D.IsIncomplete && !D.HasErrors,
             S.Here.IsChosenByVersion});
  // The clauses that were not understood could change what it applies to.
  D.IsUnsure |= Written == Form::Partial || S.Here.IsWithoutLanguage ||
                (D.IsIncomplete && (D.isOpenMP(omp::OMPD_ordered) ||
                                    D.AppliesTo == Association::Delimited ||
                                    D.takesOneStatement()));
  return Result;
}

bool parses(const Scan &S, std::string_view Text) {
  DirectiveTree Tree;
  DiagnosticList Diags;
  return parse(S.G, S.Options.Host, Text, Tree, Diags);
}

void checkTogether(Scan &S, const Directive &Opener, const Directive &End) {
  if (End.root().clauses().empty() || Opener.HasErrors || End.HasErrors)
    return;
  MappedText Both{std::string(Opener.Tree.text()) + ' ', Opener.Map};
  Both.append(
      End.Tree.text(), End.Map,
      {End.root().clauses().front().range().Begin, End.root().range().End});
  DirectiveTree Tree;
  DiagnosticList Diags;
  if (!parse(S.G, S.Options.Host, Both.Text, Tree, Diags))
    return;
  check(Tree, S.version(), Diags);
  for (Diagnostic &Diag : Diags)
    if (Diag.Kind == DiagKind::RepeatedClause ||
        Diag.Kind == DiagKind::ConflictingClauses ||
        Diag.Kind == DiagKind::RepeatedVariable)
      S.add(std::move(Diag), Both.Map);
}

} // namespace frond::syntax::source

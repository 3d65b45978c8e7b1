//===- Check.cpp - Versions, languages and allowed clauses ----------------===//

#include "Check/CheckerImpl.h"

#include <algorithm>

namespace frond::syntax {

VersionSet check(const DirectiveTree &Tree, unsigned Version,
                 DiagnosticList &Diags) {
  std::size_t First = Diags.size();
  VersionSet Versions = detail::Checker(Tree, Version, Diags).run();
  if (Diags.size() > First + 1)
    std::stable_sort(Diags.begin() + First, Diags.end(),
                     [](const Diagnostic &A, const Diagnostic &B) {
                       return A.Where.Begin < B.Where.Begin;
                     });
  return Versions;
}

std::string describeVersion(const Grammar &G, unsigned Version) {
  return std::string(G.Name) + ' ' + std::to_string(Version / 10) + '.' +
         std::to_string(Version % 10);
}

namespace detail {

VersionSet Checker::run() {
  ParsedDirective Root = Tree.root();
  if (!Root.kind().isValid())
    return Valid;
  checkDirective(Root);

  // What is too new for its own reasons would drag its parts along.
  bool IsQuiet =
      Report.numErrors() != 0 && (G[Root.kind()].When.Versions & Wanted) == 0;
  Range Reported;
  for (const Requirement &R : Tree.requirements()) {
    bool IsDeprecated = R.When && R.When->IsDeprecated && Wanted == Latest;
    if ((allow(R.Versions) && !IsDeprecated) || IsQuiet ||
        (R.Where.Begin == Reported.Begin && !Reported.empty()))
      continue;
    Reported = R.Where;
    reportVersion(R.Versions, R.When, R.Where,
                  R.What ? R.What : quoted(Tree.text(R.Where)));
  }
  return Valid;
}

void Checker::reportVersion(VersionSet Versions, const Feature *When,
                            Range Where, const std::string &What) {
  std::string Advice;
  if (When && *When->Instead)
    Advice = std::string("; use ") + When->Instead;
  VersionSet Later = Wanted == 0 ? Versions : Versions & ~(Wanted * 2 - 1);

  if ((Versions & Wanted) != 0)
    Report.report(Severity::Warning, DiagKind::Deprecated, Where,
                  {What, " is deprecated in ",
                   describeVersion(G, G.oldest(Latest)), Advice});
  else if (Later != 0)
    Report.error(DiagKind::NeedsNewerVersion, Where,
                 {What, " needs ", describeVersion(G, G.oldest(Later))});
  else
    Report.report(IsStrict ? Severity::Error : Severity::Warning,
                  DiagKind::Removed, Where,
                  {What, " was removed in ",
                   describeVersion(G, G.oldest(highestBit(Versions) * 2)),
                   Advice});
}

bool Checker::reportBroken(VersionSet Versions, VersionSet Permitting,
                           DiagKind Kind, Range Where,
                           const std::string &Message) {
  // Several leaves may have the rule.
  if (Report.hasReported(Kind, Where))
    return false;
  std::string When;
  if (Permitting > Wanted)
    When =
        " before " + describeVersion(G, G.oldest(Permitting & ~(Wanted - 1)));
  else if (Permitting != 0)
    When = " since " + describeVersion(G, G.oldest(Versions));
  Report.report(IsStrict || Permitting == 0 ? Severity::Error
                                            : Severity::Warning,
                Kind, Where, {Message, When});
  return true;
}

void Checker::checkDirective(const ParsedDirective &D) {
  const DirectiveSyntax &Syntax = G[D.kind()];
  bool EndsDelimited = D.isEnd() &&
                       Syntax.AppliesTo == Association::Delimited &&
                       Syntax.End.isValid();
  const Feature &When = EndsDelimited ? G[Syntax.End].When : Syntax.When;
  if (!allow(When.Versions) || (When.IsDeprecated && Wanted == Latest)) {
    // "parallel master" went for the same reason as "master".
    const Feature *Cause = &When;
    for (DirectiveId Leaf : Syntax.Leaves)
      if (*G[Leaf].When.Instead)
        Cause = &G[Leaf].When;
    reportVersion(When.Versions, Cause, D.nameRange(), quoted(D.name()));
  }
  if ((Syntax.Hosts & familyOf(Tree.host())) == 0)
    Report.error(DiagKind::WrongLanguage, D.nameRange(),
                 {quoted(D.name()), " is only for ",
                  isFortran(Tree.host()) ? "C and C++" : "Fortran"});
  else if (D.isEnd())
    checkEnd(D);

  ClauseIdSet Present = {};
  bool Repeats = false, AllAllowed = true, NeedsPrivates = false;
  for (ParsedClause C : D.clauses()) {
    AllAllowed &= checkClause(D, C);
    Repeats |= Present.contains(C.kind());
    NeedsPrivates |= G[C.kind()].Spread == Distribution::PrivatizingLeaves;
    Present.insert(C.kind());
  }
  if (Repeats)
    checkRepeatedClauses(D);
  if (Tree.mayRepeatVariables())
    checkRepeatedVariables(D);
  if (NeedsPrivates && AllAllowed)
    checkPrivatized(D);

  if (!D.isEnd() && AllAllowed)
    for (std::size_t I = 0; I != Syntax.Leaves.size(); ++I) {
      const LeafSyntax &Leaf = G.leaf(Syntax.Leaves[I]);
      if (Leaf.IsAlwaysRestricted || Leaf.WatchedClauses.intersects(Present) ||
          Leaf.WatchedWords.intersects(Tree.words()))
        checkRestrictions(D, I, Present);
    }
}

void Checker::checkEnd(ParsedDirective D) {
  Association AppliesTo = G[D.kind()].AppliesTo;
  if (AppliesTo == Association::Delimited)
    return;
  bool HasBody = AppliesTo == Association::Block ||
                 AppliesTo == Association::LoopNest ||
                 AppliesTo == Association::LoopSeq;
  if (!HasBody || !isFortran(Tree.host()))
    Report.error(DiagKind::BadEndDirective, D.nameRange(),
                 {nameOf(D.kind()), " has no end directive",
                  HasBody ? " in C or C++" : ""});
}

/// Returns false if the clause has no place on the directive.
bool Checker::checkClause(ParsedDirective D, ParsedClause C) {
  Span<DirectiveId> Leaves = G[D.kind()].Leaves;
  const ClauseSyntax &Syntax = G[C.kind()];
  LeafMask Within = namedLeaves(G, Leaves, C);
  VersionSet Versions = acceptedVersions(G, Leaves, Within, C.kind());
  if (Within != AllLeavesMask)
    if (DirectiveId Part = namedConstituent(C, Leaves); Part.isValid())
      Versions &= G.leaf(Part).use(C.kind()).When.Versions &
                  G.Notations.find(Notation::NameModifiers)->Versions;
  if (!allow(Versions)) {
    reportNotAllowed(D, C, Versions);
    if (Versions == 0)
      return false;
  }
  if ((Syntax.Hosts & familyOf(Tree.host())) == 0)
    return Report.error(DiagKind::WrongLanguage, C.nameRange(),
                        {quoted(C.name()), " is only for ",
                         isFortran(Tree.host()) ? "C and C++" : "Fortran"});
  if (D.isEnd() || (Syntax.IsEndClause && isFortran(Tree.host())))
    checkEndClause(D, C);

  if (Tree.hasNestedDirectives())
    for (Item I : C.items())
      if (I.kind() == NodeKind::Directive)
        checkDirective(I.asDirective());
  return true;
}

void Checker::reportNotAllowed(ParsedDirective D, ParsedClause C,
                               VersionSet Versions) {
  const DirectiveSyntax &Syntax = G[D.kind()];
  DirectiveId Owner = D.kind();
  if (std::optional<Item> Name = C.nameModifier()) {
    Owner = Name->directiveName();
    if (findPart(G, Syntax.Leaves, Owner) == 0) {
      Report.error(DiagKind::BadNameModifier, Name->range(),
                   {quoted(Name->text()), " is no part of ", nameOf(D.kind())});
      return;
    }
  }
  if (Versions == 0) {
    Report.error(DiagKind::ClauseNotAllowed, C.nameRange(),
                 {quoted(C.name()), " is not allowed on ", nameOf(Owner)});
    return;
  }
  if ((Syntax.When.Versions & Wanted) == 0) // That has been said.
    return;
  std::string What = quoted(C.name());
  if (Versions != G[C.kind()].When.Versions)
    What += " on " + nameOf(Owner);
  reportVersion(Versions,
                Syntax.Leaf ? &Syntax.Leaf->use(C.kind()).When : nullptr,
                C.nameRange(), What);
}

void Checker::checkEndClause(ParsedDirective D, ParsedClause C) {
  if (!G[C.kind()].IsEndClause) {
    Report.error(DiagKind::ClauseNotAllowed, C.nameRange(),
                 {quoted(C.name()), " is not allowed on an end directive"});
    return;
  }
  // Each such clause once had one place: on the end directive if the
  // description lists one, and otherwise up front.
  const Feature *Anywhere = G.Notations.find(Notation::EndClausesUpFront);
  DirectiveId Leaf = G[D.kind()].Leaves[__builtin_ctz(receivers(D, C))];
  if (Anywhere && G[Leaf].End.isValid() != D.isEnd() &&
      !allow(Anywhere->Versions))
    reportVersion(Anywhere->Versions, Anywhere, C.nameRange(),
                  quoted(C.name()) + (D.isEnd() ? " on this end directive"
                                                : " on the opening directive"));
}

/// In \p Version, or else in the latest that allows the clause.
LeafMask Checker::receivers(ParsedDirective D, ParsedClause C,
                            VersionSet Version) const {
  Span<DirectiveId> Leaves = G[D.kind()].Leaves;
  LeafMask Within = namedLeaves(G, Leaves, C);
  VersionSet Versions = acceptedVersions(G, Leaves, Within, C.kind());
  if ((Versions & Version) == 0)
    Version = highestBit(Versions);
  return receivingLeaves(G, Leaves, Within, C.kind(),
                         acceptingLeaves(G, Leaves, Within, C.kind(), Version));
}

} // namespace detail
} // namespace frond::syntax

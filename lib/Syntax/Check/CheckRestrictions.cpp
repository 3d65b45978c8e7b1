//===- CheckRestrictions.cpp - The description's rules between clauses ----===//

#include "Check/CheckerImpl.h"
#include "Support/Chars.h"

namespace frond::syntax::detail {
namespace {

struct Match {
  ParsedClause Clause;
  View Cause;

  bool isWhole() const { return &Cause.node() == &Clause.node(); }
  std::string describe() const;
  std::optional<std::int64_t> value() const;
};

} // namespace

std::string Match::describe() const {
  if (!Clause.kind().isValid())
    return isWhole() ? "an argument" : quoted(Cause.text());
  if (isWhole())
    return quoted(Clause.name());
  if (Cause.node().Kind == NodeKind::Keyword &&
      Cause.node().Where != Place::Argument)
    return quoted(Cause.name()) + " in " + quoted(Clause.name());
  return quoted(Clause.text());
}

std::optional<std::int64_t> Match::value() const {
  if (!isWhole())
    return integerValue(Cause.text());
  Children<Item> Arguments = Clause.arguments();
  return Arguments.empty() ? std::nullopt
                           : integerValue(Arguments.front().text());
}

/// The part of a directive that one leaf's rules look at.
class Checker::Scope {
public:
  Scope(const Checker &Owner, ParsedDirective D, std::size_t Leaf)
      : D(D), Leaves(Owner.G[D.kind()].Leaves), Leaf(Leaf), Owner(Owner),
        First(&D.node() + 1), End(&D.node() + D.node().Size) {}

  /// Takes the clauses up to the next that starts a group.
  Scope takeGroup() {
    Scope Group = *this;
    do
      First += First->Size;
    while (First != End && !(First->Kind == NodeKind::Clause &&
                             Owner.G[ClauseId(First->Id)].StartsGroup));
    Group.End = First;
    return Group;
  }
  bool empty() const { return First == End; }

  /// Stops once \p Visit returns true.
  template <typename Function>
  void forEach(Span<Pattern> Patterns, Function Visit) const {
    for (const Node *N = First; N != End; N += N->Size) {
      ParsedClause C(D.tree(), *N);
      for (const Pattern &P : Patterns)
        if (P.Clause == C.kind() && N->Kind != NodeKind::Extension)
          if (std::optional<View> Cause = match(P, C);
              Cause && holds(C) && Visit(Match{C, *Cause}))
            return;
    }
  }

  std::optional<Match> find(Span<Pattern> Patterns) const {
    std::optional<Match> Found;
    forEach(Patterns, [&](const Match &M) { return (Found = M).has_value(); });
    return Found;
  }

  const LeafSyntax &syntax() const { return Owner.G.leaf(Leaves[Leaf]); }

  const ParsedDirective D;
  const Span<DirectiveId> Leaves;
  const std::size_t Leaf;

private:
  /// A leaf may object to another leaf's clause, but not to one that it would
  /// have taken itself had the clause not gone further in or out.
  bool holds(ParsedClause C) const {
    if (!C.kind().isValid())
      return true;
    Distribution Spread = Owner.G[C.kind()].Spread;
    if ((Spread == Distribution::InnermostLeaf ||
         Spread == Distribution::OutermostLeaf) &&
        syntax().use(C.kind()).When.Versions != 0)
      return hasBit(Owner.receivers(D, C), Leaf);
    return hasBit(namedLeaves(Owner.G, Leaves, C), Leaf);
  }

  const Checker &Owner;
  const Node *First, *End;
};

void Checker::checkRestrictions(const ParsedDirective &D, std::size_t Leaf,
                                const ClauseIdSet &Present) {
  auto HasAny = [&](Span<WordId> Words) {
    for (WordId Word : Words)
      if (Tree.words().contains(Word))
        return true;
    return Words.empty();
  };
  auto CountPresent = [&](Span<Pattern> Patterns) {
    return std::count_if(
        Patterns.begin(), Patterns.end(), [&](const Pattern &P) {
          return !P.Clause.isValid() || Present.contains(P.Clause);
        });
  };
  Scope All(*this, D, Leaf);
  for (const Restriction &Rule : All.syntax().Restrictions) {
    const Pattern *P = Rule.Subject;
    if ((P && ((P->Clause.isValid() && !Present.contains(P->Clause)) ||
               !HasAny(P->MoreWords) || !(P->IsLacking || HasAny(P->Words)))) ||
        (Rule.Hosts & familyOf(Tree.host())) == 0)
      continue;
    switch (Rule.Rule) {
    case Restriction::Forbid:
    case Restriction::Refuse:
      checkForbidden(All, Rule);
      break;
    case Restriction::Needs:
    case Restriction::AtLeastOne:
      checkNeeded(All, Rule);
      break;
    case Restriction::Conflict:
    case Restriction::AtMostOne:
      if (CountPresent(Rule.Others) > (P ? 0 : 1))
        checkConflicts(All, Rule);
      break;
    case Restriction::NotAbove:
      checkOrder(All, Rule);
      break;
    case Restriction::ComesLast:
      checkLast(All, Rule);
      break;
    case Restriction::InGroups:
      checkGroups(All, Rule);
      break;
    }
  }
}

void Checker::checkForbidden(const Scope &All, const Restriction &Rule) {
  All.forEach({Rule.Subject, 1}, [&](const Match &M) {
    VersionSet When = Rule.When.Versions;
    if (Rule.Rule == Restriction::Refuse)
      When &= refusedByAll(All, M.Clause, M.Cause);
    reportBroken(
        When, Rule.Message, DiagKind::UseNotAllowed, M.Cause.range(), [&] {
          return M.describe() + " is not allowed on " + nameOf(All.D.kind());
        });
    return Report.isFull();
  });
}

/// The versions in which no leaf that receives \p C takes \p Cause.
VersionSet Checker::refusedByAll(const Scope &All, ParsedClause C,
                                 View Cause) const {
  LeafMask Receivers = receivers(All.D, C);
  VersionSet Versions = G.allVersions();
  for (std::size_t I = 0; I != All.Leaves.size(); ++I) {
    if (!hasBit(Receivers, I))
      continue;
    VersionSet Refusing = 0;
    for (const Restriction &Rule : G.leaf(All.Leaves[I]).Restrictions)
      if (Rule.Rule == Restriction::Refuse)
        if (std::optional<View> Same = match(*Rule.Subject, C);
            Same && &Same->node() == &Cause.node())
          Refusing |= Rule.When.Versions;
    Versions &= Refusing;
  }
  return Versions;
}

/// Leaves out what the user could not write anyway.
std::string Checker::describe(Span<Pattern> Choices) const {
  std::vector<std::string> Texts;
  for (const Pattern &P : Choices) {
    if (P.Clause.isValid() &&
        ((G[P.Clause].Hosts & familyOf(Tree.host())) == 0 ||
         (G[P.Clause].When.Versions & (IsStrict ? Wanted : Valid)) == 0))
      continue;
    std::vector<std::string> Words;
    for (WordId Word : P.Words)
      Words.emplace_back(G.Words[Word.index()]);
    Texts.push_back(P.Clause.isValid() ? quoted(G[P.Clause].Name)
                                       : "an argument");
    if (!Words.empty())
      Texts.back() += " with its " + joinWithOr(Words);
  }
  return Texts.empty() ? "a clause" : joinWithOr(Texts);
}

void Checker::checkNeeded(const Scope &All, const Restriction &Rule) {
  // What did not parse may have been the very thing that is missing.
  if ((All.D.node().Flags & Node::IsBroken) != 0 || All.find(Rule.Others))
    return;
  std::optional<Match> Needy;
  if (Rule.Subject && !(Needy = All.find({Rule.Subject, 1})))
    return;
  reportBroken(Rule.When.Versions, Rule.Message, DiagKind::MissingClause,
               Needy ? Needy->Clause.range() : All.D.nameRange(), [&] {
                 return (Needy ? Needy->describe()
                               : nameOf(All.Leaves[All.Leaf])) +
                        " needs " + describe(Rule.Others);
               });
}

void Checker::checkConflicts(Scope All, const Restriction &Rule) {
  while (!All.empty() && !Report.isFull()) {
    Scope Group = All.takeGroup();
    std::optional<Match> One =
        Group.find(Rule.Subject ? Span<Pattern>(Rule.Subject, 1) : Rule.Others);
    if (!One)
      continue;
    Group.forEach(Rule.Others, [&](Match Other) {
      if (Rule.Subject ? &Other.Clause.node() == &One->Clause.node()
                       : Other.Clause.kind() == One->Clause.kind())
        return false;
      if (Other.Clause.range().Begin < One->Clause.range().Begin)
        std::swap(Other, *One);
      if (reportBroken(Rule.When.Versions, Rule.Message,
                       DiagKind::ConflictingClauses, Other.Clause.range(), [&] {
                         return Other.describe() + " cannot be used with " +
                                One->describe();
                       }))
        Report.note(One->Clause.range(), {"the other is here"});
      return true;
    });
  }
}

void Checker::checkOrder(const Scope &All, const Restriction &Rule) {
  std::optional<Match> High = All.find(Rule.Others);
  std::optional<Match> Low = High ? All.find({Rule.Subject, 1}) : std::nullopt;
  if (Low && Low->value() && High->value() && Low->value() > High->value() &&
      reportBroken(Rule.When.Versions, Rule.Message,
                   DiagKind::ConflictingClauses, Low->Cause.range(), [&] {
                     return quoted(Low->Cause.text()) + " must not be above " +
                            quoted(High->Cause.text());
                   }))
    Report.note(High->Cause.range(), {"the limit is here"});
}

void Checker::checkLast(const Scope &All, const Restriction &Rule) {
  std::optional<Match> Last = All.find({Rule.Subject, 1});
  for (ParsedClause C : All.D.clauses())
    if (Last && &C.node() > &Last->Clause.node() &&
        C.kind() != Last->Clause.kind()) {
      reportBroken(Rule.When.Versions, Rule.Message, DiagKind::UseNotAllowed,
                   Last->Clause.nameRange(), [&] {
                     return Last->describe() + " must be the last clause";
                   });
      return;
    }
}

void Checker::checkGroups(const Scope &All, const Restriction &Rule) {
  std::optional<ParsedClause> Start;
  for (ParsedClause C : All.D.clauses()) {
    auto Lists = [&](const Pattern &P) { return P.Clause == C.kind(); };
    if (G[C.kind()].StartsGroup) {
      Start = C;
    } else if (Start &&
               highestBit(receivers(All.D, C)) == LeafMask{1} << All.Leaf &&
               std::none_of(Rule.Others.begin(), Rule.Others.end(), Lists)) {
      Report.error(
          DiagKind::UseNotAllowed, C.nameRange(),
          {quoted(C.name()), " cannot come after ", quoted(Start->name())});
    }
  }
}

} // namespace frond::syntax::detail

//===- CheckRestrictions.cpp - The description's rules between clauses ----===//

#include "CheckerImpl.h"

namespace frond::syntax::detail {
namespace {

struct Match {
  ParsedClause Clause;
  View Cause;
};

/// The part of a directive that one leaf's rules look at.
class Scope {
public:
  Scope(ParsedDirective D, std::size_t Leaf)
      : G(D.tree().grammar()), D(D), Leaf(Leaf), First(&D.node() + 1),
        End(&D.node() + D.node().Size) {}

  /// Takes the clauses up to the next that starts a group.
  Scope takeGroup() {
    Scope Group = *this;
    do
      First += First->Size;
    while (First != End && !(First->Kind == NodeKind::Clause &&
                             G[ClauseId(First->Id)].StartsGroup));
    Group.End = First;
    return Group;
  }
  bool empty() const { return First == End; }

  /// Stops once \p Visit returns true.
  template <typename Function>
  void forEach(Span<Pattern> Patterns, Function Visit) const {
    for (const Node *N = First; N != End; N += N->Size) {
      ParsedClause C(D.tree(), *N);
      for (const Pattern &P : Patterns) {
        if (P.Clause != C.kind() || N->Kind == NodeKind::Extension ||
            (N->Kind == NodeKind::Clause &&
             !hasBit(namedLeaves(G, G[D.kind()].Leaves, C), Leaf)))
          continue;
        if (std::optional<View> Cause = match(P, C);
            Cause && Visit(Match{C, *Cause}))
          return;
      }
    }
  }

  std::optional<Match> find(Span<Pattern> Patterns) const {
    std::optional<Match> Found;
    forEach(Patterns, [&](const Match &M) { return (Found = M).has_value(); });
    return Found;
  }

private:
  const Grammar &G;
  ParsedDirective D;
  std::size_t Leaf;
  const Node *First, *End;
};

} // namespace

std::string Checker::describe(const Pattern &P) const {
  std::vector<std::string> Words;
  for (WordId Word : P.MoreWords.empty() ? P.Words : P.MoreWords)
    Words.emplace_back(G.Words[Word.index()]);
  std::string Text =
      P.Clause.isValid() ? quoted(G[P.Clause].Name) : "an argument";
  return Words.empty() ? Text : Text + " with its " + joinWithOr(Words);
}

std::string Checker::describe(ParsedClause C, View Cause) const {
  if (!C.kind().isValid())
    return &Cause.node() == &C.node() ? "an argument" : quoted(Cause.text());
  if (&Cause.node() == &C.node())
    return quoted(C.name());
  return Cause.node().Where == Place::Modifier && C.items().size() > 3
             ? quoted(Cause.text()) + " in " + quoted(C.name())
             : quoted(C.text());
}

void Checker::checkRestrictions(ParsedDirective D, std::size_t Leaf,
                                const ClauseIdSet &Present) {
  for (const Restriction &Rule :
       G.leaf(G[D.kind()].Leaves[Leaf]).Restrictions) {
    if (const Pattern *P = Rule.Subject) {
      auto IsInTree = [&](WordId Word) { return Tree.words().contains(Word); };
      if ((P->Clause.isValid() && !Present.contains(P->Clause)) ||
          (!P->Words.empty() &&
           std::none_of(P->Words.begin(), P->Words.end(), IsInTree)))
        continue;
    }
    if (Rule.Rule == Restriction::InGroups)
      checkGroups(D, Leaf, Rule);
    else
      checkRestriction(D, Leaf, Rule);
  }
}

void Checker::checkRestriction(ParsedDirective D, std::size_t Leaf,
                               const Restriction &Rule) {
  Scope All(D, Leaf);
  VersionSet When = Rule.When.Versions;
  DirectiveId Owner = G[D.kind()].Leaves[Leaf];
  Span<Pattern> Subject(Rule.Subject, Rule.Subject ? 1 : 0);

  if (Rule.Rule == Restriction::AtLeastOne || Rule.Rule == Restriction::Needs) {
    // What did not parse may have been the very thing that is missing.
    if ((D.node().Flags & Node::IsBroken) != 0 || All.find(Rule.Others))
      return;
    std::optional<Match> Needy = All.find(Subject);
    if (Rule.Subject && !Needy)
      return;
    std::vector<std::string> Choices;
    for (const Pattern &P : Rule.Others)
      if (!P.Clause.isValid() ||
          ((G[P.Clause].Hosts & familyOf(Tree.host())) != 0 &&
           (G[P.Clause].When.Versions & (Wanted | Valid)) != 0))
        Choices.push_back(describe(P));
    reportBroken(When, DiagKind::MissingClause,
                 Needy ? Needy->Clause.range() : D.nameRange(),
                 {Needy ? describe(Needy->Clause, Needy->Cause) : nameOf(Owner),
                  " needs ", joinWithOr(Choices)});
    return;
  }

  if (Rule.Rule == Restriction::Forbid || Rule.Rule == Restriction::Refuse) {
    All.forEach(Subject, [&](const Match &M) {
      checkRefusal(D, Leaf, M.Clause, Rule, M.Cause);
      return Report.isFull();
    });
    return;
  }

  while (!All.empty()) {
    Scope Group = All.takeGroup();
    std::optional<Match> One = Group.find(Rule.Subject ? Subject : Rule.Others);
    if (!One)
      continue;
    Group.forEach(Rule.Others, [&](Match Other) {
      if (!Rule.Subject && Other.Clause.kind() == One->Clause.kind())
        return false;
      if (Other.Clause.range().Begin < One->Clause.range().Begin)
        std::swap(Other, *One);
      if (reportBroken(When, DiagKind::ConflictingClauses, Other.Clause.range(),
                       {describe(Other.Clause, Other.Cause),
                        " cannot be used with ",
                        describe(One->Clause, One->Cause)}))
        Report.note(One->Clause.range(), {"the other is here"});
      return true;
    });
  }
}

void Checker::checkRefusal(ParsedDirective D, std::size_t Leaf, ParsedClause C,
                           const Restriction &Rule, View Cause) {
  Span<DirectiveId> Leaves = G[D.kind()].Leaves;
  VersionSet When = Rule.When.Versions;
  if (Rule.Rule == Restriction::Refuse) {
    // It is a fault only if every receiver refuses; the last one reports it.
    LeafMask Receivers = receivers(D, C);
    if (highestBit(Receivers) != LeafMask{1} << Leaf)
      return;
    for (std::size_t I = 0; I != Leaf; ++I) {
      VersionSet Refusing = hasBit(Receivers, I) ? 0 : When;
      for (const Restriction &Other : G.leaf(Leaves[I]).Restrictions)
        if (Other.Rule == Restriction::Refuse)
          if (std::optional<View> Same = match(*Other.Subject, C);
              Same && &Same->node() == &Cause.node())
            Refusing |= Other.When.Versions;
      When &= Refusing;
    }
  }
  reportBroken(When, DiagKind::UseNotAllowed, Cause.range(),
               {describe(C, Cause), " is not allowed on ", nameOf(D.kind())});
}

void Checker::checkGroups(ParsedDirective D, std::size_t Leaf,
                          const Restriction &Rule) {
  const LeafSyntax &Syntax = G.leaf(G[D.kind()].Leaves[Leaf]);
  std::optional<ParsedClause> Start;
  for (ParsedClause C : D.clauses()) {
    auto Lists = [&](const Pattern &P) { return P.Clause == C.kind(); };
    if (G[C.kind()].StartsGroup) {
      Start = C;
    } else if (Start && Syntax.use(C.kind()).When.Versions != 0 &&
               highestBit(receivers(D, C)) == LeafMask{1} << Leaf &&
               std::none_of(Rule.Others.begin(), Rule.Others.end(), Lists)) {
      Report.error(
          DiagKind::UseNotAllowed, C.nameRange(),
          {quoted(C.name()), " cannot come after ", quoted(Start->name())});
    }
  }
}

} // namespace frond::syntax::detail

//===- Split.cpp - A compound directive's clauses, by leaf ----------------===//
//
// Each clause is first routed to a set of leaves. Then each leaf, outermost
// first, takes the clauses routed to it and those that inner ones imply.
//
//===----------------------------------------------------------------------===//

#include "frond/Syntax/Splitter.h"

#include "Rules/Match.h"
#include "Support/Chars.h"
#include "Tree/Leaves.h"

namespace frond::syntax {

class Splitter {
public:
  Splitter(const ParsedDirective &D, const SplitOptions &Options,
           SplitDirective &Out)
      : Tree(D.tree()), G(Tree.grammar()), D(D), Options(Options), Out(Out),
        Leaves(G[D.kind()].Leaves) {}

  [[gnu::flatten]] bool run();

private:
  using Route = SplitDirective::Route;
  using Mention = SplitDirective::Mention;

  bool route(ParsedClause C, VersionSet Version);
  void addRoute(Route R);
  void take(std::size_t Leaf, const Route &R);
  template <typename Filter> void filter(Filter Wanted);
  WordId findRefusedModifier(std::size_t Leaf, const Route &R) const;

  Span<Item> items(const Route &R) const {
    return {Out.Items.data() + R.FirstItem, R.NumItems};
  }
  void reserveItems(std::size_t More);
  bool isLoopVariable(Item I) const;
  bool isAnyPresent(Span<ClauseId> Kinds) const;
  bool isNamedIn(std::size_t Leaf, Span<ClauseId> Kinds, Item I);
  bool isWithheld(std::size_t Leaf, const Route &R, const ClauseUse &Use,
                  Item I);
  [[gnu::noinline]] bool isPrivateOn(std::size_t Leaf, const Route &R, Item I);
  int compare(std::string_view A, std::string_view B) const;
  [[gnu::noinline]] void indexMentions();
  template <typename Predicate> bool anyMention(Item I, Predicate Wanted);

  const DirectiveTree &Tree;
  const Grammar &G;
  const ParsedDirective &D;
  const SplitOptions &Options;
  SplitDirective &Out;
  Span<DirectiveId> Leaves;
  ClauseIdSet Present = {};
};

bool SplitDirective::split(const ParsedDirective &D,
                           const SplitOptions &Options) {
  Clauses.clear();
  Items.clear();
  Routes.clear();
  Mentions.clear();
  Leaves = {};
  return D.kind().isValid() && Splitter(D, Options, *this).run();
}

bool Splitter::run() {
  Out.Leaves = Leaves;
  VersionSet Version = Options.Version ? G.versionBit(Options.Version)
                                       : highestBit(G[D.kind()].When.Versions);
  bool AllRouted = true;
  for (ParsedClause C : D.clauses())
    AllRouted &= route(C, Version);

  for (std::size_t Leaf = 0; Leaf != Leaves.size(); ++Leaf) {
    Out.Starts[Leaf] = Out.Clauses.size();
    for (const Route &R : Out.Routes)
      if (hasBit(R.Affected, Leaf))
        take(Leaf, R);
  }
  Out.Starts[Leaves.size()] = Out.Clauses.size();
  return AllRouted;
}

//===-- Routing -----------------------------------------------------------===//

static Reason explain(Distribution Spread, LeafMask Within, LeafMask Accepting,
                      LeafMask Receivers) {
  if (Within != AllLeavesMask)
    return Reason::Named;
  if (Spread == Distribution::PrivatizingLeaves)
    return Reason::Privatized;
  if (Accepting == lowestBit(Accepting))
    return Reason::OnlyLeaf;
  switch (Spread) {
  case Distribution::InnermostLeaf:
    return Reason::InnermostLeaf;
  case Distribution::OutermostLeaf:
    return Reason::OutermostLeaf;
  case Distribution::WholeConstruct:
    return Reason::WholeConstruct;
  default:
    return Receivers == Accepting ? Reason::EveryLeaf : Reason::EveryLeafBut;
  }
}

bool Splitter::route(ParsedClause C, VersionSet Version) {
  ClauseId Kind = C.kind();
  const ClauseSyntax &Syntax = G[Kind];
  LeafMask Within = namedLeaves(G, Leaves, C);
  LeafMask Accepting = acceptingLeaves(G, Leaves, Within, Kind, Version);
  if (Accepting == 0 && Options.Version == 0) {
    Version = highestBit(acceptedVersions(G, Leaves, Within, Kind));
    Accepting = acceptingLeaves(G, Leaves, Within, Kind, Version);
  }
  if (Accepting == 0)
    return false;
  LeafMask Receivers = receivingLeaves(G, Leaves, Within, Kind, Accepting);
  LeafMask Innermost = highestBit(Receivers);

  Route R = {C,
             Kind,
             Within,
             Receivers,
             Within & (Innermost * 2 - 1),
             Version,
             explain(Syntax.Spread, Within, Accepting, Receivers),
             static_cast<std::uint32_t>(Out.Items.size()),
             0};
  for (Item I : C.items())
    if (I.place() == Place::Argument)
      Out.Items.push_back(I);
  R.NumItems = Out.Items.size() - R.FirstItem;
  if (R.Why == Reason::Named && namedConstituent(C, Leaves).isValid())
    R.Why = Reason::Constituent;
  addRoute(R);

  // What it stands for on other leaves is routed like a clause of its own.
  R.Why = Reason::Implied;
  for (ClauseId StandIn : Syntax.ActsAs) {
    R.Kind = StandIn;
    R.Affected = Within & (lowestBit(Receivers) - 1);
    // The receiver counts as accepting, since others may yield to it.
    R.Receivers = receivingLeaves(
        G, Leaves, Within, StandIn,
        acceptingLeaves(G, Leaves, R.Affected, StandIn, Version) | Receivers);
    Route Own = R;
    if (!Syntax.ActsAsForLoopVariable.contains(StandIn)) {
      Own.FirstItem = Out.Items.size();
      for (Item I : C.arguments())
        if (!isLoopVariable(I))
          Out.Items.push_back(I);
      Own.NumItems = Out.Items.size() - Own.FirstItem;
    }
    if (Own.NumItems != 0)
      addRoute(Own);
  }
  R.Kind = G.leaf(Leaves[__builtin_ctz(Innermost)]).use(Kind).PassedOnAs;
  if (R.Kind.isValid()) {
    R.Receivers = R.Affected =
        acceptingLeaves(G, Leaves, ~(Innermost * 2 - 1), R.Kind, Version);
    addRoute(R);
  }
  return true;
}

void Splitter::addRoute(Route R) {
  Out.Routes.push_back(R);
  Present.insert(R.Kind);
}

bool Splitter::isLoopVariable(Item I) const {
  return std::any_of(
      Options.LoopVariables.begin(), Options.LoopVariables.end(),
      [&](std::string_view Name) { return Tree.isSameText(Name, I.name()); });
}

//===-- Filling the leaves ------------------------------------------------===//

/// Gives \p Leaf the clause of \p R, or what that implies.
void Splitter::take(std::size_t Leaf, const Route &R) {
  const ClauseUse &Use = G.leaf(Leaves[Leaf]).use(R.Kind);
  if (hasBit(R.Receivers, Leaf)) {
    bool IsStandIn = G[R.Clause.kind()].ActsAs.contains(R.Kind);
    Out.Clauses.push_back({R.Kind, R.Why, false, WordId(),
                           IsStandIn ? WordId() : findRefusedModifier(Leaf, R),
                           R.Clause, items(R), !IsStandIn});
    if (G[R.Kind].Spread == Distribution::PrivatizingLeaves)
      filter([&](Item I) { return isPrivateOn(Leaf, R, I); });
    else if (isAnyPresent(Use.WithheldFor))
      filter([&](Item I) { return !isWithheld(Leaf, R, Use, I); });
  } else if (const Implication &Rule = Use.Implies; Rule.Clause.isValid()) {
    Out.Clauses.push_back({Rule.Clause, Reason::Implied, Rule.WholeVariable,
                           Rule.Modifier, WordId(), R.Clause, items(R), false});
    if (isAnyPresent(Rule.UnlessIn))
      filter([&](Item I) { return !isNamedIn(Leaf, Rule.UnlessIn, I); });
  }
}

/// Leaves the last clause with the items that are \p Wanted, or drops it if
/// none are.
template <typename Filter> void Splitter::filter(Filter Wanted) {
  LeafClause &C = Out.Clauses.back();
  if (C.Arguments.empty())
    return;
  reserveItems(C.Arguments.size());
  std::size_t First = Out.Items.size();
  for (Item I : C.Arguments)
    if (Wanted(I))
      Out.Items.push_back(I);
  C.Arguments = {Out.Items.data() + First, Out.Items.size() - First};
  if (C.Arguments.empty())
    Out.Clauses.pop_back();
}

/// The clauses so far point into Items, and must follow it if it moves.
void Splitter::reserveItems(std::size_t More) {
  std::vector<Item> &Items = Out.Items;
  if (Items.size() + More <= Items.capacity())
    return;
  std::vector<Item> Larger;
  Larger.reserve(2 * (Items.size() + More));
  Larger.assign(Items.begin(), Items.end());
  for (LeafClause &C : Out.Clauses)
    C.Arguments = {Larger.data() + (C.Arguments.data() - Items.data()),
                   C.Arguments.size()};
  Items.swap(Larger);
}

WordId Splitter::findRefusedModifier(std::size_t Leaf, const Route &R) const {
  const LeafSyntax &Syntax = G.leaf(Leaves[Leaf]);
  if (R.Receivers == lowestBit(R.Receivers) ||
      !Syntax.WatchedWords.intersects(Tree.words()))
    return {};
  for (const Restriction &Rule : Syntax.Restrictions)
    if (Rule.Rule == Restriction::Refuse && (Rule.When.Versions & R.Version))
      if (std::optional<detail::View> Cause = match(*Rule.Subject, R.Clause))
        return WordId(Cause->node().Id);
  return {};
}

//===-- Which clauses name a variable -------------------------------------===//

bool Splitter::isAnyPresent(Span<ClauseId> Kinds) const {
  for (ClauseId Kind : Kinds)
    if (Present.contains(Kind))
      return true;
  return false;
}

/// A clause that its modifier keeps from \p Leaf does not count.
bool Splitter::isNamedIn(std::size_t Leaf, Span<ClauseId> Kinds, Item I) {
  return anyMention(I, [&](const Mention &M) {
    return Kinds.contains(M.Kind) && hasBit(M.Within, Leaf);
  });
}

/// An item stays if no other leaf would hear of it.
bool Splitter::isWithheld(std::size_t Leaf, const Route &R,
                          const ClauseUse &Use, Item I) {
  return anyMention(I, [&](const Mention &M) {
    return Use.WithheldFor.contains(M.Kind) && hasBit(M.Within, Leaf) &&
           (M.Leaves | R.Receivers) != LeafMask{1} << Leaf;
  });
}

/// An item that no receiver of \p R privatizes stays with the innermost.
bool Splitter::isPrivateOn(std::size_t Leaf, const Route &R, Item I) {
  auto PrivatizesOn = [&](LeafMask Mask) {
    return anyMention(I, [&](const Mention &M) {
      return G[M.Kind].IsPrivatizing && (M.Leaves & Mask) != 0;
    });
  };
  return PrivatizesOn(LeafMask{1} << Leaf) ||
         (R.Receivers >> Leaf == 1 && !PrivatizesOn(R.Receivers));
}

/// An order in which the same names are neighbours.
int Splitter::compare(std::string_view A, std::string_view B) const {
  if (A.size() != B.size())
    return A.size() < B.size() ? -1 : 1;
  bool Folds = isFortran(Tree.host());
  for (std::size_t I = 0; I != A.size(); ++I)
    if (int Order = Folds ? toLower(A[I]) - toLower(B[I]) : A[I] - B[I])
      return Order;
  return 0;
}

/// Sorts the mentions, and leaves one for each variable and kind of clause.
void Splitter::indexMentions() {
  std::vector<Mention> &Mentions = Out.Mentions;
  for (const Route &R : Out.Routes)
    for (Item Named : items(R))
      Mentions.push_back({Named.name(), R.Kind, R.Within, R.Receivers});
  std::sort(Mentions.begin(), Mentions.end(),
            [&](const Mention &A, const Mention &B) {
              int Order = compare(A.Name, B.Name);
              return Order != 0 ? Order < 0 : A.Kind.index() < B.Kind.index();
            });
  auto Last = Mentions.begin();
  for (const Mention &M : Mentions)
    if (M.Kind == Last->Kind && compare(M.Name, Last->Name) == 0) {
      Last->Within |= M.Within;
      Last->Leaves |= M.Leaves;
    } else {
      *++Last = M;
    }
  Mentions.erase(Last + 1, Mentions.end());
}

/// Whether a clause that is \p Wanted names the variable of \p I. The index is
/// built on first use, since most directives never ask.
template <typename Predicate>
bool Splitter::anyMention(Item I, Predicate Wanted) {
  if (Out.Mentions.empty())
    indexMentions();
  std::string_view Name = I.name();
  auto M = std::partition_point(
      Out.Mentions.begin(), Out.Mentions.end(),
      [&](const Mention &Other) { return compare(Other.Name, Name) < 0; });
  for (; M != Out.Mentions.end() && compare(M->Name, Name) == 0; ++M)
    if (Wanted(*M))
      return true;
  return false;
}

} // namespace frond::syntax

//===- Split.cpp - A compound directive's clauses, by leaf ----------------===//
//
// Each clause is first routed to a set of leaves. Then each leaf, outermost
// first, takes the clauses routed to it and those that inner ones imply.
//
//===----------------------------------------------------------------------===//

#include "frond/Syntax/Splitter.h"

#include "Chars.h"
#include "Leaves.h"

namespace frond::syntax {

class Splitter {
public:
  Splitter(ParsedDirective D, const SplitOptions &Options, SplitDirective &Out)
      : Tree(D.tree()), G(Tree.grammar()), D(D), Options(Options), Out(Out),
        Leaves(G[D.kind()].Leaves) {}

  bool run();

private:
  using Route = SplitDirective::Route;
  using Mention = SplitDirective::Mention;

  bool route(ParsedClause C, VersionSet Version);
  void take(std::size_t Leaf, const Route &R);
  void takeStandIn(std::size_t Leaf, const Route &R, ClauseId StandIn);
  template <typename Filter>
  void takeAs(std::size_t Leaf, const Route &R, ClauseId Kind,
              LeafMask Receivers, Filter Wanted);
  template <typename Filter>
  void add(const Route &R, LeafClause C, Filter Wanted);
  WordId findRefusedModifier(std::size_t Leaf, const Route &R) const;

  bool isLoopVariable(Item I) const;
  bool standsIn(const Route &R, Item I, ClauseId StandIn) const;
  bool isNamedIn(Span<ClauseId> Kinds, Item I);
  template <typename Predicate> bool anyMention(Item I, Predicate Wanted);

  const DirectiveTree &Tree;
  const Grammar &G;
  ParsedDirective D;
  const SplitOptions &Options;
  SplitDirective &Out;
  Span<DirectiveId> Leaves;
  ClauseIdSet Present = {};
};

bool SplitDirective::split(ParsedDirective D, const SplitOptions &Options) {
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

  // Results point into Items, so it must not move. On each leaf a clause gives
  // at most a list of its own or two for each clause that it stands for.
  std::size_t Lists = 0;
  for (const Route &R : Out.Routes)
    Lists += R.NumItems * (2 + 2 * G[R.Clause.kind()].ActsAs.size());
  Out.Items.reserve(Out.Items.size() + Lists * Leaves.size());

  for (std::size_t Leaf = 0; Leaf != Leaves.size(); ++Leaf) {
    Out.Starts[Leaf] = Out.Clauses.size();
    for (const Route &R : Out.Routes)
      if (R.Receivers >> Leaf != 0 && hasBit(R.Within, Leaf))
        take(Leaf, R);
  }
  Out.Starts[Leaves.size()] = Out.Clauses.size();
  return AllRouted;
}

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
  LeafMask Within = namedLeaves(G, Leaves, C);
  LeafMask Accepting = acceptingLeaves(G, Leaves, Within, Kind, Version);
  if (Accepting == 0 && Options.Version == 0) {
    Version = highestBit(acceptedVersions(G, Leaves, Within, Kind));
    Accepting = acceptingLeaves(G, Leaves, Within, Kind, Version);
  }
  if (Accepting == 0)
    return false;
  LeafMask Receivers = receivingLeaves(G, Leaves, Within, Kind, Accepting);

  auto First = static_cast<std::uint32_t>(Out.Items.size());
  for (Item I : C.items())
    if (I.place() == Place::Argument)
      Out.Items.push_back(I);
  Out.Routes.push_back({C, Within, Receivers, Version,
                        explain(G[Kind].Spread, Within, Accepting, Receivers),
                        First,
                        static_cast<std::uint32_t>(Out.Items.size() - First)});
  Present.insert(Kind);
  for (ClauseId StandIn : G[Kind].ActsAs)
    Present.insert(StandIn);
  return true;
}

void Splitter::take(std::size_t Leaf, const Route &R) {
  ClauseId Kind = R.Clause.kind();
  const ClauseSyntax &Syntax = G[Kind];
  if (!hasBit(R.Receivers, Leaf))
    for (ClauseId StandIn : Syntax.ActsAs)
      takeStandIn(Leaf, R, StandIn);

  if (Syntax.Spread != Distribution::PrivatizingLeaves) {
    takeAs(Leaf, R, Kind, R.Receivers, [](Item) { return true; });
    return;
  }
  // An item that nothing privatizes stays with the innermost leaf.
  takeAs(Leaf, R, Kind, R.Receivers, [&](Item I) {
    auto PrivatizesOn = [&](LeafMask Mask) {
      return anyMention(I, [&](const Mention &M) {
        return G[M.Kind].IsPrivatizing && (M.Leaves & Mask) != 0;
      });
    };
    return PrivatizesOn(LeafMask{1} << Leaf) ||
           (R.Receivers >> Leaf == 1 && !PrivatizesOn(R.Receivers));
  });
}

/// The leaves outside those of \p R that would receive \p StandIn.
static LeafMask standInLeaves(const Grammar &G, Span<DirectiveId> Leaves,
                              LeafMask Within, LeafMask Receivers,
                              VersionSet Version, ClauseId StandIn) {
  LeafMask Outside = Within & (lowestBit(Receivers) - 1);
  // The receiver counts as accepting, since others may yield to it.
  LeafMask Accepting = acceptingLeaves(G, Leaves, Outside, StandIn, Version);
  return receivingLeaves(G, Leaves, Within, StandIn, Accepting | Receivers);
}

void Splitter::takeStandIn(std::size_t Leaf, const Route &R, ClauseId StandIn) {
  takeAs(Leaf, R, StandIn,
         standInLeaves(G, Leaves, R.Within, R.Receivers, R.Version, StandIn),
         [&](Item I) { return standsIn(R, I, StandIn); });
}

/// Gives \p Leaf the items of \p R as a clause of \p Kind, or what that
/// implies.
template <typename Filter>
void Splitter::takeAs(std::size_t Leaf, const Route &R, ClauseId Kind,
                      LeafMask Receivers, Filter Wanted) {
  const ClauseUse &Use = G.leaf(Leaves[Leaf]).use(Kind);
  if (hasBit(Receivers, Leaf)) {
    bool IsOuter = Receivers >> Leaf != 1;
    bool IsWritten = Kind == R.Clause.kind();
    add(R,
        {Kind,
         IsWritten ? R.Why : Reason::Implied,
         false,
         WordId(),
         IsWritten ? findRefusedModifier(Leaf, R) : WordId(),
         R.Clause,
         {}},
        [&](Item I) {
          return Wanted(I) && !(IsOuter && isNamedIn(Use.WithheldFor, I));
        });
  } else if (const Implication &Rule = Use.Implies; Rule.Clause.isValid()) {
    add(R,
        {Rule.Clause,
         Reason::Implied,
         Rule.WholeVariable,
         Rule.Modifier,
         WordId(),
         R.Clause,
         {}},
        [&](Item I) { return Wanted(I) && !isNamedIn(Rule.UnlessIn, I); });
  }
}

/// Adds \p C with the items of \p R that are \p Wanted, unless none are.
template <typename Filter>
void Splitter::add(const Route &R, LeafClause C, Filter Wanted) {
  C.Arguments = {Out.Items.data() + R.FirstItem, R.NumItems};
  const Item *Unwanted =
      std::find_if_not(C.Arguments.begin(), C.Arguments.end(), Wanted);
  if (Unwanted != C.Arguments.end()) {
    std::size_t First = Out.Items.size();
    for (const Item &I : C.Arguments)
      if (&I < Unwanted || (&I > Unwanted && Wanted(I)))
        Out.Items.push_back(I);
    C.Arguments = {Out.Items.data() + First, Out.Items.size() - First};
    if (C.Arguments.empty())
      return;
  }
  Out.Clauses.push_back(C);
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

bool Splitter::isLoopVariable(Item I) const {
  return std::any_of(
      Options.LoopVariables.begin(), Options.LoopVariables.end(),
      [&](std::string_view Name) { return Tree.isSameText(Name, I.name()); });
}

bool Splitter::standsIn(const Route &R, Item I, ClauseId StandIn) const {
  return !isLoopVariable(I) ||
         G[R.Clause.kind()].ActsAsForLoopVariable.contains(StandIn);
}

bool Splitter::isNamedIn(Span<ClauseId> Kinds, Item I) {
  auto IsPresent = [&](ClauseId Kind) { return Present.contains(Kind); };
  return std::any_of(Kinds.begin(), Kinds.end(), IsPresent) &&
         anyMention(I,
                    [&](const Mention &M) { return Kinds.contains(M.Kind); });
}

/// Whether a clause that is \p Wanted names the variable of \p I. The index is
/// built on first use, since most directives never ask.
template <typename Predicate>
bool Splitter::anyMention(Item I, Predicate Wanted) {
  auto Less = [](const Mention &A, const Mention &B) {
    return lessIgnoringCase(A.Name, B.Name);
  };
  std::vector<Mention> &Mentions = Out.Mentions;
  if (Mentions.empty()) {
    for (const Route &R : Out.Routes)
      for (Item Named :
           Span<Item>(Out.Items.data() + R.FirstItem, R.NumItems)) {
        Mentions.push_back({Named.name(), R.Clause.kind(), R.Receivers});
        for (ClauseId StandIn : G[R.Clause.kind()].ActsAs)
          if (standsIn(R, Named, StandIn))
            Mentions.push_back({Named.name(), StandIn,
                                standInLeaves(G, Leaves, R.Within, R.Receivers,
                                              R.Version, StandIn)});
      }
    std::sort(Mentions.begin(), Mentions.end(), Less);
  }
  auto [First, Last] = std::equal_range(Mentions.begin(), Mentions.end(),
                                        Mention{I.name(), {}, 0}, Less);
  return std::any_of(First, Last, [&](const Mention &M) {
    return Wanted(M) && Tree.isSameText(M.Name, I.name());
  });
}

} // namespace frond::syntax

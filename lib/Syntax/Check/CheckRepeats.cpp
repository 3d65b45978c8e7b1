//===- CheckRepeats.cpp - A clause or a variable that comes twice ---------===//

#include "Check/CheckerImpl.h"
#include "Support/Chars.h"

#include <map>
#include <set>

namespace frond::syntax::detail {

/// The keyword that sets \p C apart from others of its kind, if it has one.
static WordId distinction(const Grammar &G, ParsedClause C) {
  if (const FormSyntax *Form = G[C.kind()].Form)
    for (Span<OperandSyntax> Operands : {Form->Modifiers, Form->PostModifiers})
      for (const OperandSyntax &Operand : Operands)
        if (Operand.is(OperandSyntax::Distinguishing))
          if (std::optional<Item> I = C.find(Operand.Name);
              I && !equalsIgnoringCase(I->text(), "all"))
            return I->keyword();
  return {};
}

void Checker::checkRepeatedClauses(ParsedDirective D) {
  struct Earlier {
    ParsedClause Clause;
    LeafMask Leaves;
    WordId Distinction;
    DirectiveId Constituent;
  };
  // It holds no two that collide, so it stays short.
  std::vector<Earlier> Unique;
  Span<DirectiveId> Leaves = G[D.kind()].Leaves;
  Span<Restriction> Rules = G.leaf(Leaves.back()).Restrictions;
  bool HasGroups = std::any_of(Rules.begin(), Rules.end(), [](auto &Rule) {
    return Rule.Rule == Restriction::InGroups;
  });
  for (ParsedClause C : D.clauses()) {
    LeafMask Once = 0;
    for (std::size_t I = 0; I != Leaves.size(); ++I)
      if (G.leaf(Leaves[I]).use(C.kind()).Unique != 0)
        Once |= LeafMask{1} << I;
    if (HasGroups && G[C.kind()].StartsGroup)
      Unique.clear();
    if (Once == 0 || (Once &= receivers(D, C)) == 0)
      continue;

    WordId Distinction = distinction(G, C);
    DirectiveId Constituent = namedConstituent(C, Leaves);
    auto Overlap = [](auto A, auto B) {
      return A == B || !A.isValid() || !B.isValid();
    };
    auto First = std::find_if(Unique.begin(), Unique.end(), [&](Earlier &E) {
      return E.Clause.kind() == C.kind() && (E.Leaves & Once) != 0 &&
             Overlap(E.Distinction, Distinction) &&
             Overlap(E.Constituent, Constituent);
    });
    if (First == Unique.end()) {
      Unique.push_back({C, Once, Distinction, Constituent});
      continue;
    }
    Report.error(DiagKind::RepeatedClause, C.range(),
                 {nameOf(Leaves[__builtin_ctz(First->Leaves & Once)]),
                  " takes only one ", quoted(C.name()), " clause"});
    Report.note(First->Clause.range(), {"the first is here"});
  }
}

/// The leaves that receive an item of \p C that is also in an \p Other clause.
LeafMask Checker::receivers(ParsedDirective D, ParsedClause C, ClauseId Other,
                            VersionSet Version) const {
  Span<DirectiveId> Leaves = G[D.kind()].Leaves;
  LeafMask Mask = receivers(D, C, Version);
  for (std::size_t I = 0; I != Leaves.size() && Mask != lowestBit(Mask); ++I)
    if (G.leaf(Leaves[I]).use(C.kind()).WithheldFor.contains(Other))
      Mask &= ~(LeafMask{1} << I);
  return Mask;
}

/// Whether a leaf would get a variable that both clauses name in two roles that
/// exclude each other.
bool Checker::clash(ParsedDirective D, ParsedClause C, ParsedClause Other,
                    VersionSet Version) const {
  Span<DirectiveId> Leaves = G[D.kind()].Leaves;
  LeafMask Mine = receivers(D, C, Other.kind(), Version);
  LeafMask Theirs = receivers(D, Other, C.kind(), Version);
  LeafMask Named = namedLeaves(G, Leaves, C);
  for (std::size_t I = 0; Mine >> I != 0; ++I) {
    if (!hasBit(Theirs, I))
      continue;
    const ClauseUse &Use = G.leaf(Leaves[I]).use(C.kind());
    // On an outer leaf, C stands for other clauses or implies one, or neither.
    ClauseId Role;
    if (hasBit(Mine, I) || (hasBit(Named, I) && !G[C.kind()].ActsAs.empty()))
      Role = C.kind();
    else if (hasBit(Named, I) && Use.Implies.Clause == Other.kind())
      Role = Other.kind();
    if (G[Other.kind()].Clashes.contains(Role) ||
        (Role == C.kind() && Use.Clashes.contains(Other.kind())))
      return true;
  }
  return false;
}

/// False if clash() is, whichever leaves receive the clauses.
static bool mayClash(const Grammar &G, Span<DirectiveId> Leaves, ClauseId Kind,
                     ClauseId Other) {
  const ClauseIdSet &Clashes = G[Other].Clashes;
  return Clashes.contains(Kind) ||
         std::any_of(Leaves.begin(), Leaves.end(), [&](DirectiveId Leaf) {
           const ClauseUse &Use = G.leaf(Leaf).use(Kind);
           return Use.Clashes.contains(Other) ||
                  (Use.Implies.Clause == Other && Clashes.contains(Other));
         });
}

/// Which leaves take a clause depends on the version.
VersionSet Checker::clashingVersions(ParsedDirective D, ParsedClause A,
                                     ParsedClause B) const {
  Span<DirectiveId> Leaves = G[D.kind()].Leaves;
  if (!mayClash(G, Leaves, A.kind(), B.kind()) &&
      !mayClash(G, Leaves, B.kind(), A.kind()))
    return 0;
  VersionSet Versions = 0;
  for (VersionSet Version = Latest; Version != 0; Version >>= 1)
    if (clash(D, A, B, Version) || clash(D, B, A, Version))
      Versions |= Version;
  return Versions;
}

void Checker::checkRepeatedVariables(ParsedDirective D) {
  struct Mention {
    ParsedClause Clause;
    Item Variable;
    LeafMask Named;
  };
  std::map<std::string, std::vector<Mention>> ByText;
  Span<DirectiveId> Leaves = G[D.kind()].Leaves;
  for (ParsedClause C : D.clauses()) {
    LeafMask Named = namedLeaves(G, Leaves, C);
    for (Item Variable : C.arguments()) {
      if (Variable.kind() != NodeKind::Variable || Report.isFull())
        continue;
      std::vector<Mention> &Earlier = ByText[identify(Variable)];

      bool IsKnown = false;
      for (const Mention &M : Earlier) {
        bool IsSame = M.Clause.kind() == C.kind();
        IsKnown |= IsSame && M.Named == Named;
        auto Describe = [&] {
          return quoted(Variable.text()) +
                 (IsSame ? " is twice in "
                         : " cannot be in both " + quoted(M.Clause.name()) +
                               " and ") +
                 quoted(C.name());
        };
        if (reportBroken(clashingVersions(D, C, M.Clause), "",
                         DiagKind::RepeatedVariable, Variable.range(),
                         Describe))
          Report.note(M.Variable.range(), {"it is first named here"});
      }
      if (!IsKnown)
        Earlier.push_back({C, Variable, Named});
    }
  }
}

/// A clause about private copies needs another that makes them, if the
/// directive takes any such.
void Checker::checkPrivatized(ParsedDirective D) {
  bool CanPrivatize = false;
  for (DirectiveId Leaf : G[D.kind()].Leaves)
    for (const ClauseUse &Use : G.leaf(Leaf).Uses.dropFront())
      CanPrivatize |= G[Use.Clause].IsPrivatizing;
  if (!CanPrivatize || (D.node().Flags & Node::IsBroken) != 0)
    return;

  auto NameOf = [&](Item I) {
    std::string Name(I.name());
    return isFortran(Tree.host()) ? toLower(Name) : Name;
  };
  std::set<std::string> Private;
  for (ParsedClause C : D.clauses())
    if (G[C.kind()].IsPrivatizing)
      for (Item I : C.arguments())
        Private.insert(NameOf(I));
  for (ParsedClause C : D.clauses())
    if (G[C.kind()].Spread == Distribution::PrivatizingLeaves)
      for (Item I : C.arguments())
        if (Private.count(NameOf(I)) == 0)
          Report.error(DiagKind::MissingClause, I.range(),
                       {quoted(I.text()), " is in ", quoted(C.name()),
                        ", but no clause makes it private"});
}

} // namespace frond::syntax::detail

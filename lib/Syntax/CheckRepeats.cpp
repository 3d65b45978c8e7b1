//===- CheckRepeats.cpp - A clause or a variable that comes twice ---------===//

#include "Chars.h"
#include "CheckerImpl.h"

#include "frond/Syntax/Printer.h"

#include <map>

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
  };
  // It holds no two that collide, so it stays short.
  std::vector<Earlier> Unique;
  Span<DirectiveId> Leaves = G[D.kind()].Leaves;
  for (ParsedClause C : D.clauses()) {
    LeafMask Once = 0;
    for (std::size_t I = 0; I != Leaves.size(); ++I)
      if (G.leaf(Leaves[I]).use(C.kind()).Unique != 0)
        Once |= LeafMask{1} << I;
    if (Once == 0 && G[C.kind()].StartsGroup)
      Unique.clear();
    if (Once == 0 || (Once &= receivers(D, C)) == 0)
      continue;

    WordId Distinction = distinction(G, C);
    auto First = std::find_if(Unique.begin(), Unique.end(), [&](Earlier &E) {
      return E.Clause.kind() == C.kind() && (E.Leaves & Once) != 0 &&
             (E.Distinction == Distinction || !Distinction.isValid() ||
              !E.Distinction.isValid());
    });
    if (First == Unique.end()) {
      Unique.push_back({C, Once, Distinction});
      continue;
    }
    Report.error(DiagKind::RepeatedClause, C.range(),
                 {nameOf(Leaves[__builtin_ctz(First->Leaves & Once)]),
                  " takes only one ", quoted(C.name()), " clause"});
    Report.note(First->Clause.range(), {"the first is here"});
  }
}

/// The leaves that receive an item of \p C that is also in an \p Other clause.
LeafMask Checker::receivers(ParsedDirective D, ParsedClause C,
                            ClauseId Other) const {
  Span<DirectiveId> Leaves = G[D.kind()].Leaves;
  LeafMask Mask = receivers(D, C);
  LeafMask Innermost = highestBit(Mask);
  for (std::size_t I = 0; (LeafMask{1} << I) < Innermost; ++I)
    if (G.leaf(Leaves[I]).use(C.kind()).WithheldFor.contains(Other))
      Mask &= ~(LeafMask{1} << I);
  return Mask;
}

/// False if no two variables in clauses that can clash are spelled alike.
static bool mayRepeatVariables(ParsedDirective D) {
  const DirectiveTree &Tree = D.tree();
  directive::EnumSet<std::size_t, 256> Seen = {};
  const Node *End = &D.node() + D.node().Size;
  for (const Node *N = &D.node() + 1; N != End; ++N) {
    if (N->Kind != NodeKind::Variable)
      continue;
    std::string_view Name = Tree.text(N->Name);
    std::size_t Hash =
        ((Name.front() & 31) * 7 + (Name.back() & 31) * 32 + Name.size()) % 256;
    if (Seen.contains(Hash))
      return true;
    Seen.insert(Hash);
  }
  return false;
}

void Checker::checkRepeatedVariables(ParsedDirective D) {
  if (!mayRepeatVariables(D))
    return;
  struct Mention {
    ParsedClause Clause;
    Item Variable;
    LeafMask Named;
  };
  std::map<std::string, std::vector<Mention>> ByText;
  Span<DirectiveId> Leaves = G[D.kind()].Leaves;
  for (ParsedClause C : D.clauses()) {
    const ClauseIdSet &Clashes = G[C.kind()].Clashes;
    if (Clashes.empty())
      continue;
    LeafMask Named = namedLeaves(G, Leaves, C);
    for (Item Variable : C.arguments()) {
      if (Variable.kind() != NodeKind::Variable || Report.isFull())
        continue;
      std::string Key = print(Variable);
      if (isFortran(Tree.host()))
        std::transform(Key.begin(), Key.end(), Key.begin(), toLower);
      std::vector<Mention> &Earlier = ByText[Key];

      auto Clash =
          std::find_if(Earlier.begin(), Earlier.end(), [&](Mention &M) {
            return Clashes.contains(M.Clause.kind()) &&
                   (receivers(D, C, M.Clause.kind()) &
                    receivers(D, M.Clause, C.kind())) != 0;
          });
      if (Clash != Earlier.end()) {
        bool IsSame = Clash->Clause.kind() == C.kind();
        Report.error(DiagKind::RepeatedVariable, Variable.range(),
                     {quoted(Variable.text()),
                      IsSame ? " is twice in " : " cannot be in both ",
                      IsSame ? "" : quoted(Clash->Clause.name()) + " and ",
                      quoted(C.name())});
        Report.note(Clash->Variable.range(), {"it is first named here"});
      } else if (std::none_of(Earlier.begin(), Earlier.end(), [&](Mention &M) {
                   return M.Clause.kind() == C.kind() && M.Named == Named;
                 })) {
        Earlier.push_back({C, Variable, Named});
      }
    }
  }
}

} // namespace frond::syntax::detail

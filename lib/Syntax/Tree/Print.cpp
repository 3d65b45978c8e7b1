//===- Print.cpp - From a tree to canonical text --------------------------===//

#include "frond/Syntax/Printer.h"

#include "Support/Chars.h"
#include "Tree/Leaves.h"

#include "frond/Syntax/Splitter.h"

namespace frond::syntax {
namespace {

using detail::Node;

class Printer {
public:
  explicit Printer(const DirectiveTree &Tree)
      : G(Tree.grammar()), Host(Tree.host()) {}

  void directive(ParsedDirective D);
  void clause(ParsedClause C);
  void clause(const LeafClause &C);
  void item(Item I);

  std::string Out;

private:
  void operands(Span<Item> Items);
  void list(Children<Item> Items, std::string_view Separator);
  void steps(Item Variable);
  void lowerCase(std::string_view Text) { Out += toLower(std::string(Text)); }

  const Grammar &G;
  HostLanguage Host;
};

} // namespace

static bool hasFlag(Item I, Node::Flag Flag) {
  return (I.node().Flags & Flag) != 0;
}

void Printer::directive(ParsedDirective D) {
  if (!D.kind().isValid()) {
    Out += D.text();
    return;
  }
  const DirectiveSyntax &Syntax = G[D.kind()];
  if (D.isEnd() && Syntax.End.isValid())
    Out += G[Syntax.End].Name;
  else
    Out += (D.isEnd() ? "end " : "") + printName(G, D.kind(), Host);
  if (std::optional<ParsedClause> Argument = D.argument())
    clause(*Argument);

  bool IsFirst = !D.argument();
  for (ParsedClause C : D.clauses()) {
    Out += IsFirst && needsComma(G, D.kind(), C.kind()) ? ", " : " ";
    clause(C);
    IsFirst = false;
  }
  for (ParsedClause Extension : D.extensions())
    (Out += ' ') += Extension.text();
}

void Printer::clause(ParsedClause C) {
  if (C.kind().isValid())
    Out += G[C.kind()].Name;
  Children<Item> Items = C.items();
  operands(std::vector<Item>(Items.begin(), Items.end()));
}

void Printer::clause(const LeafClause &C) {
  Out += G[C.Kind].Name;
  if (!C.KeepsModifiers) {
    Out += '(';
    if (C.AddedModifier.isValid())
      (Out += G.Words[C.AddedModifier.index()]) += ": ";
    for (const Item &I : C.Arguments) {
      Out += &I == C.Arguments.begin() ? "" : ", ";
      Out += C.WholeVariable ? std::string(I.name()) : print(I);
    }
    Out += ')';
    return;
  }
  // A name is of no more use, unless it is of less than the leaf.
  std::vector<Item> Items;
  for (Item I : C.Source.items(Place::Modifier))
    if (I.kind() == NodeKind::DirectiveName
            ? C.Why == Reason::Constituent
            : !C.DroppedModifier.isValid() || I.keyword() != C.DroppedModifier)
      Items.push_back(I);
  Items.insert(Items.end(), C.Arguments.begin(), C.Arguments.end());
  for (Item I : C.Source.items(Place::PostModifier))
    Items.push_back(I);
  operands(Items);
}

void Printer::operands(Span<Item> Items) {
  if (Items.empty())
    return;
  Out += '(';
  bool IsWrapped = false;
  for (const Item &I : Items) {
    if (hasFlag(I, Node::HasLabel))
      (Out += G.Words[I.keyword().index()]) += ": ";
    item(I);

    const Item *Next = &I + 1 == Items.end() ? nullptr : &I + 1;
    bool EndsRun = !Next || Next->place() != I.place();
    if (hasFlag(I, Node::WrapsList)) {
      Out += '(';
      IsWrapped = true;
      continue;
    }
    if (EndsRun && std::exchange(IsWrapped, false))
      Out += ')';
    if (Out.back() == ':') // Two in a row would be one token.
      Out += ' ';
    if (Next)
      Out += EndsRun || hasFlag(I, Node::EndsInColon) ? ": " : ", ";
    else if (I.place() == Place::Modifier && !hasFlag(I, Node::HasNoColon))
      Out += ':';
  }
  Out += ')';
}

void Printer::list(Children<Item> Items, std::string_view Separator) {
  std::string_view Before;
  for (Item I : Items) {
    Out +=
        std::exchange(Before, I.kind() == NodeKind::Score ? ": " : Separator);
    // Two colons in a row would be one token.
    if (!Out.empty() && Out.back() == ':' && Host == HostLanguage::Cxx &&
        (I.text().empty() ? Items.size() == 3 : I.text()[0] == ':'))
      Out += ' ';
    item(I);
  }
}

void Printer::steps(Item Variable) {
  bool InBrackets = false;
  char Open = isFortran(Host) ? '(' : '[', Close = isFortran(Host) ? ')' : ']';
  for (Item Step : Variable.children()) {
    if (hasFlag(Step, Node::SharesBrackets)) {
      Out += ", ";
    } else {
      if (InBrackets)
        Out += Close;
      InBrackets = Step.kind() != NodeKind::Member;
      if (InBrackets)
        Out += Open;
    }
    item(Step);
  }
  if (InBrackets)
    Out += Close;
}

void Printer::item(Item I) {
  switch (I.kind()) {
  case NodeKind::Directive:
    return directive(I.asDirective());
  case NodeKind::DirectiveName:
    Out += printName(G, I.directiveName(), Host);
    return;
  case NodeKind::Keyword:
  case NodeKind::Trait:
    lowerCase(I.name());
    if (!I.children().empty()) {
      Out += '(';
      list(I.children(), ", ");
      Out += ')';
    }
    return;
  case NodeKind::SelectorSet:
    lowerCase(I.name());
    Out += "={";
    list(I.children(), ", ");
    Out += '}';
    return;
  case NodeKind::Score:
    ((Out += "score(") += I.name()) += ')';
    return;
  case NodeKind::Variable:
    Out += I.name();
    return steps(I);
  case NodeKind::Member:
    (Out += I.text().substr(0, I.text()[0] == '-' ? 2 : 1)) += I.name();
    return;
  case NodeKind::Section:
    return list(I.children(), ":");
  case NodeKind::Declaration:
  case NodeKind::Iterator:
    if (Item Type = I.children().front(); Type.kind() == NodeKind::TypeName)
      (Out += Type.text()) += isFortran(Host) ? " :: " : " ";
    Out += I.name();
    for (Item Bounds : I.children())
      if (Bounds.kind() == NodeKind::Section) {
        Out += " = ";
        item(Bounds);
      }
    return;
  default:
    Out += I.text();
  }
}

std::string printName(const Grammar &G, DirectiveId D, HostLanguage Host) {
  std::string Name(G[D].Name);
  if (isFortran(Host) && needsPlus(G, D))
    std::replace(Name.begin(), Name.end(), ' ', '+');
  return Name;
}

std::string print(ParsedDirective D) {
  Printer P(D.tree());
  P.directive(D);
  return std::move(P.Out);
}

std::string print(ParsedClause C) {
  Printer P(C.tree());
  P.clause(C);
  return std::move(P.Out);
}

std::string print(const LeafClause &C) {
  Printer P(C.Source.tree());
  P.clause(C);
  return std::move(P.Out);
}

std::string print(Item I) {
  Printer P(I.tree());
  P.item(I);
  return std::move(P.Out);
}

} // namespace frond::syntax

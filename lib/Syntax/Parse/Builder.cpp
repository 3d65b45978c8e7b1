//===- Builder.cpp - Making a directive in code ---------------------------===//
//
// The builder writes text and parses it, so a built tree obeys the same rules
// as a parsed one.
//
//===----------------------------------------------------------------------===//

#include "frond/Syntax/Builder.h"

#include "Support/Chars.h"
#include "Support/Reporter.h"
#include "Tree/Leaves.h"

#include "frond/Syntax/Parser.h"
#include "frond/Syntax/Printer.h"

namespace frond::syntax {

DirectiveBuilder::DirectiveBuilder(const Grammar &G, DirectiveId Kind,
                                   HostLanguage Host)
    : G(G), Kind(Kind), Host(Host),
      Text(Kind.index() < G.Directives.size() ? printName(G, Kind, Host) : "") {
}

/// An operator is spelled differently in each host language.
static std::string_view spell(const Grammar &G, const FormSyntax *Form,
                              WordId Word, HostLanguage Host) {
  if (Form)
    for (const OperandSyntax &Modifier : Form->Modifiers)
      for (const KeywordSyntax &Keyword : Modifier.Keywords)
        if (Keyword.Word == Word && (Keyword.Hosts & familyOf(Host)) != 0)
          return Keyword.Text;
  return Word.index() < G.Words.size() ? G.Words[Word.index()] : "";
}

void DirectiveBuilder::append(const FormSyntax *Form, Span<Operand> List) {
  for (const Operand &O : List) {
    if (&O != List.begin())
      Text += ", ";
    auto Begin = static_cast<std::uint32_t>(Text.size());
    if (O.Word.isValid())
      Text += spell(G, Form, O.Word, Host);
    else if (O.Name.index() < G.Directives.size())
      Text += printName(G, O.Name, Host);
    else
      Text += O.Text;
    Operands.push_back({Begin, static_cast<std::uint32_t>(Text.size())});
  }
}

DirectiveBuilder &DirectiveBuilder::add(ClauseId Clause,
                                        Span<Operand> Modifiers,
                                        Span<Operand> Arguments,
                                        Span<Operand> PostModifiers) {
  const FormSyntax *Form = nullptr;
  if (Clause.index() < G.Clauses.size()) {
    bool IsFirst = Kind.index() < G.Directives.size() &&
                   Text.size() == G[Kind].Name.size();
    (Text += IsFirst && needsComma(G, Kind, Clause) ? ", " : " ") +=
        G[Clause].Name;
    Form = G[Clause].Form;
  } else if (Kind.index() < G.Directives.size() && G[Kind].Leaf) {
    Form = G.leaf(Kind).Form;
  }
  if (Modifiers.empty() && Arguments.empty() && PostModifiers.empty())
    return *this;
  Text += '(';
  append(Form, Modifiers);
  Text += Modifiers.empty() ? "" : ": ";
  append(Form, Arguments);
  Text += PostModifiers.empty() ? "" : ": ";
  append(Form, PostModifiers);
  Text += ')';
  return *this;
}

bool DirectiveBuilder::build(DirectiveTree &Tree, DiagnosticList &Diags) const {
  if (!parse(G, Host, Text, Tree, Diags))
    return false;
  std::vector<Range> Parsed;
  for (Item Clause : Item(Tree, Tree.root().node()).children())
    for (Item I : Clause.children())
      Parsed.push_back(I.range());

  // Had some text closed a bracket or held a separator, it would end early.
  for (std::size_t I = 0; I != Operands.size(); ++I) {
    Range Given = Operands[I];
    while (!Given.empty() && isBlank(Text[Given.End - 1]))
      --Given.End;
    if (I == Parsed.size() || Parsed[I].End != Given.End)
      return Reporter(Diags).error(
          DiagKind::BadArgument, Given,
          {quoted(Tree.text(Given)), " is not a single operand"});
  }
  return true;
}

} // namespace frond::syntax

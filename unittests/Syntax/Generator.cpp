//===- Generator.cpp - Random directives, from a grammar's tables ---------===//

#include "Generator.h"

#include "frond/Syntax/Printer.h"

#include <array>

namespace frond::test {

using namespace syntax;

static std::string join(const std::vector<std::string> &Texts) {
  std::string All;
  for (const std::string &Text : Texts)
    All += (All.empty() ? "" : " ,") + Text;
  return All;
}

std::vector<DirectiveId> Generator::directives() const {
  std::vector<DirectiveId> All;
  for (const DirectiveSyntax &D : G.Directives)
    if ((D.Hosts & familyOf(Host)) != 0 && D.Name != "unknown" &&
        D.Name.substr(0, 4) != "end ")
      All.emplace_back(&D - G.Directives.data());
  return All;
}

std::string Generator::directive(DirectiveId D, unsigned MaxClauses) {
  std::string Text = printName(G, D, Host);
  if (G[D].Leaf && G.leaf(D).Form)
    Text += form(*G.leaf(D).Form, "");
  for (std::size_t Count = below(MaxClauses + 1); Count != 0; --Count) {
    Span<ClauseUse> Uses = G.leaf(pick(G[D].Leaves)).Uses;
    if (ClauseUse Use = pick(Uses); Use.When.Versions != 0)
      Text +=
          (Depth == 0 && below(4) == 0 ? ", " : " ") + clause(D, Use.Clause);
  }
  return Text;
}

std::string Generator::clause(DirectiveId D, ClauseId C) {
  const FormSyntax *Form = G[D].Leaf ? G.leaf(D).use(C).Form : nullptr;
  Form = Form ? Form : G[C].Form;
  std::string Part;
  if (G.Notations.find(Notation::NameModifiers) && !G[D].Leaf && below(8) == 0)
    Part = G[pick(G[D].Leaves)].Name;
  return std::string(G[C].Name) + (Form ? form(*Form, Part) : "");
}

std::string Generator::form(const FormSyntax &Form, std::string Name) {
  if (Form.IsOptional && below(2) == 0)
    return "";
  std::vector<std::string> Before = modifiers(Form.Modifiers), Arguments;
  // "task" would be read as the keyword of that name.
  if (!Name.empty() && Name != "task" && Name != "simd")
    Before.insert(Before.begin(), std::move(Name));
  for (const OperandSyntax &Operand : Form.Arguments)
    if (!Operand.is(OperandSyntax::Optional) || Arguments.empty() ||
        below(2) == 0)
      Arguments.push_back(operand(Operand));

  const OperandSyntax &Last = Form.Arguments.back();
  if (!Last.Labels.empty() && below(2) == 0)
    Arguments.back().insert(0, std::string(Last.Labels.back().Text) + ":");
  while (Last.ListVersions != 0 && !Last.is(OperandSyntax::LabelledByDefault) &&
         below(3) == 0)
    Arguments.push_back(operand(Last));
  std::vector<std::string> After = modifiers(Form.PostModifiers);
  return "( " + join(Before) + (Before.empty() ? "" : " : ") + join(Arguments) +
         (After.empty() ? "" : ": ") + join(After) + ")";
}

std::vector<std::string> Generator::modifiers(Span<OperandSyntax> Operands) {
  std::vector<std::string> Texts;
  for (const OperandSyntax &Operand : Operands) {
    bool IsPossible = Operand.Reads != Shape::DirectiveName &&
                      (!Operand.is(OperandSyntax::Alone) || Texts.empty());
    if (Operand.is(OperandSyntax::Required) || (IsPossible && below(3) == 0))
      if (std::string Text = operand(Operand); !Text.empty())
        Texts.push_back(Text);
  }
  return Texts;
}

/// Empty if the host language has none of its keywords.
std::string Generator::operand(const OperandSyntax &Operand) {
  std::vector<KeywordSyntax> Keywords;
  for (const KeywordSyntax &Keyword : Operand.Keywords)
    if ((Keyword.Hosts & familyOf(Host)) != 0)
      Keywords.push_back(Keyword);
  if (!Keywords.empty() && (Operand.Reads == Shape::Keyword || below(4) != 0))
    return keyword(pick(Keywords));
  return shape(Operand.Reads);
}

std::string Generator::keyword(const KeywordSyntax &Keyword) {
  std::string Text(Keyword.Text);
  if (Keyword.Takes == Shape::None || (Keyword.MayTakeNothing && below(2) == 0))
    return Text;
  Text += "(" + shape(Keyword.Takes);
  if (Keyword.TakesList && below(2) == 0)
    Text += "," + shape(Keyword.Takes);
  return Text + ")";
}

std::string Generator::selector() {
  SelectorSet Set = pick(G.SelectorSets);
  return std::string(Set.Keyword.Text) + " = {" +
         (Set.Traits.empty() ? "parallel,simd(simdlen(4))"
                             : keyword(pick(Set.Traits))) +
         "}";
}

std::string Generator::shape(Shape Reads) {
  // Few variables, so that clauses often share one; other names are all new.
  std::string Variable(1, 'a' + below(6));
  std::string Name = "n" + std::to_string(++NumNames);
  switch (Reads) {
  case Shape::None:
  case Shape::Keyword:
    return "";
  case Shape::Expression:
    if (Host == HostLanguage::Cxx && below(4) == 0)
      return Name + "::f<int, 2>()";
    return Name + pick({"", " ? 1 : 2", "(x, y[1])", " == ':'"},
                       {"", " .and. x", "(1:2, j)", " == ')'"});
  case Shape::Identifier:
    return Name;
  case Shape::Variable:
    return Variable;
  case Shape::Locator:
    if (!isFortran(Host) && below(8) == 0)
      return "(*" + Variable + ")[:n]";
    [[fallthrough]];
  case Shape::Subobject:
    return Variable + pick({"", "", "[i]", "[ : ]", "[0:n][1:]", ".m->p[:n]"},
                           {"", "", "(i)", "( : )", "(1:n:2, j)", "%m(::2)"});
  case Shape::TypeName:
    return pick({"int", "struct S *"}, {"real(8)", "type(t)"});
  case Shape::Declaration:
    return pick({"struct S ", "T *"}, {"t::", "type(t) "}) + Name;
  case Shape::DirectiveName:
    return printName(G, pick(directives()), Host);
  case Shape::Directive: {
    ++Depth;
    std::string Text = directive(pick(directives()), Depth < 3 ? 2 : 0);
    --Depth;
    return Text;
  }
  case Shape::Iterator:
    return pick({"", "long "}, {"", "integer(kind=8)::"}) + Name + "=0:n" +
           pick(std::array{"", ":2"});
  case Shape::Selector:
    return selector();
  }
  return "";
}

} // namespace frond::test

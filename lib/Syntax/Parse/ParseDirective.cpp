//===- ParseDirective.cpp - A directive and its list of clauses -----------===//

#include "Parse/ParserImpl.h"
#include "Tree/Leaves.h"

namespace frond::syntax {

bool parse(const Grammar &G, HostLanguage Host, std::string_view Text,
           DirectiveTree &Tree, DiagnosticList &Diags) {
  return detail::Parser(G, Host, Tree, Diags).run(Text);
}

namespace detail {

bool Parser::run(std::string_view Source) {
  bool TooLong = Source.size() > MaxDirectiveSize;
  Tree.Syntax = &G;
  Tree.Host = Host;
  Tree.Text.assign(TooLong ? "" : Source);
  Tree.Requirements.clear();
  Tree.Landmarks.clear();
  Tree.Words = {};
  Tree.HasNestedDirectives = Tree.MayRepeatVariables = false;
  Nodes.clear();
  Text = Tree.Text.c_str();
  if (TooLong) {
    add(NodeKind::Directive, {});
    return Report.error(DiagKind::TooComplex, {},
                        {"the directive is longer than ",
                         std::to_string(MaxDirectiveSize >> 20), " MiB"});
  }

  Range R = trim({0, static_cast<Offset>(Tree.Text.size())});
  if (!isNameStart(Text[R.Begin]))
    R.Begin = skipSentinel(R);
  parseDirective(R);
  Pieces.clear();
  if (Nodes.size() > LongClause)
    Tree.addLandmarks();
  return Report.numErrors() == 0;
}

// sentinel := ('#' 'pragma' | '!$') name
Offset Parser::skipSentinel(Range R) const {
  Offset At = R.Begin;
  auto Take = [&](std::string_view Word) {
    Range Next = {At, At + static_cast<Offset>(Word.size())};
    if (Next.End > R.End || !spells(Next, Word))
      return false;
    At = Next.End;
    return true;
  };
  auto TakeBlanks = [&] {
    Offset Before = std::exchange(At, skipBlanks(At, R.End));
    return At != Before;
  };
  constexpr std::string_view Usual = "#pragma ";
  if (text(R).substr(0, Usual.size()) == Usual) {
    At = skipBlanks(At + Usual.size(), R.End);
  } else if (Take("#")) {
    TakeBlanks();
    if (!Take("pragma") || !TakeBlanks())
      return R.Begin;
  } else if (!Take("!$")) {
    return R.Begin;
  }
  return Take(G.Sentinel) && (TakeBlanks() || At == R.End) ? At : R.Begin;
}

// directive := name ['(' ... ')'] { [','] clause }
bool Parser::parseDirective(Range R) {
  Name N = matchName(R, /*MayEnd=*/Depth == 0);
  std::size_t Self = add(NodeKind::Directive, R, N.Text);
  unsigned ErrorsBefore = Report.numErrors();
  if (!checkName(N, R.End))
    return false;
  Nodes[Self].Id = N.Kind.index();
  Nodes[Self].Flags = N.IsEnd ? Node::IsEnd : 0;

  Offset At = skipBlanks(N.Text.End, R.End);
  const LeafSyntax *Leaf = G[N.Kind].Leaf;
  if (Leaf && Leaf->Form && (!N.IsEnd || Leaf->Form->IsOptional))
    parseParentheses({*Leaf->Form, N.Kind, ClauseId(), N.Text}, At, R.End);

  std::size_t NumExtensions = Extensions.size();
  while ((At = skipBlanks(At, R.End)) != R.End && !Report.isFull()) {
    if (Text[At] == ',') {
      Range Comma = {At, At + 1};
      At = skipBlanks(At + 1, R.End);
      if (At == R.End || Text[At] == ',') {
        Report.error(DiagKind::UnexpectedText, Comma,
                     {"expected a clause after ','"});
        continue;
      }
    }
    parseClause(N.Kind, At, R.End);
  }
  if (Extensions.size() != NumExtensions) {
    Nodes.insert(Nodes.end(), Extensions.begin() + NumExtensions,
                 Extensions.end());
    Extensions.resize(NumExtensions);
  }
  close(Self);
  if (Report.numErrors() != ErrorsBefore)
    Nodes[Self].Flags |= Node::IsBroken;
  return Report.numErrors() == ErrorsBefore;
}

const FormSyntax *Parser::formOf(DirectiveId Directive, ClauseId Kind) const {
  const LeafSyntax *Leaf = G[Directive].Leaf;
  const FormSyntax *Own = Leaf ? Leaf->use(Kind).Form : nullptr;
  return Own ? Own : G[Kind].Form;
}

// clause := name ['(' ... ')']
bool Parser::parseClause(DirectiveId Directive, Offset &At, Offset End) {
  Range Word = {At, At};
  const SpellingSyntax<ClauseId> *Row = matchClause(Word.End, End);
  if (!Row)
    return parseUnknownClause(Directive, wordAt(At, End), At, End);
  if (Row->Versions != G[Row->Kind].When.Versions)
    require(Row->Versions, Word);

  At = skipBlanks(Word.End, End);
  if (const FormSyntax *Form = formOf(Directive, Row->Kind))
    return parseParentheses({*Form, Directive, Row->Kind, Word}, At, End);
  add(NodeKind::Clause, Word, Word, Row->Kind.index());
  if (At == End || Text[At] != '(')
    return true;
  Offset Open = At;
  PieceRun Ignored;
  return scanBrackets(At, End, Ignored) &&
         Report.error(DiagKind::UnexpectedText, {Open, At},
                      {quote(Word), " takes no argument"});
}

bool Parser::parseUnknownClause(DirectiveId Directive, Range Word, Offset &At,
                                Offset End) {
  if (Word.empty()) {
    Range Rest = {At, End};
    At = End;
    return Report.error(DiagKind::UnexpectedText, Rest,
                        {"expected a clause, not ", quote(Rest)});
  }
  At = Word.End;
  if (Offset Open = skipBlanks(At, End); Open != End && Text[Open] == '(') {
    PieceRun Ignored;
    At = Open;
    if (!scanBrackets(At, End, Ignored))
      return false;
  }

  std::string Reserved = std::string(G.Sentinel) + "x_";
  Range Prefix = {Word.Begin,
                  Word.Begin + static_cast<Offset>(Reserved.size())};
  if (Prefix.End < Word.End && spells(Prefix, Reserved)) {
    add(NodeKind::Extension, {Word.Begin, At}, Word);
    Extensions.push_back(Nodes.back());
    Nodes.pop_back();
    Report.report(Severity::Warning, DiagKind::ExtensionClause, Word,
                  {quote(Word), " is an extension, and is not checked"});
    return true;
  }

  Report.error(DiagKind::UnknownClause, Word, {"unknown clause ", quote(Word)});
  // The likeliest slips are a clause that belongs here, and one more leaf.
  std::vector<std::string_view> Likely, Others;
  for (const SpellingSyntax<ClauseId> &Row : G.ClauseSpellings.Rows) {
    bool Belongs =
        acceptedVersions(G, G[Directive].Leaves, AllLeavesMask, Row.Kind) != 0;
    (Belongs ? Likely : Others).push_back(Row.Text);
  }
  for (const SpellingSyntax<DirectiveId> &Row : G.LeafSpellings.Rows)
    if (G.leaf(Row.Kind).IsInCompounds && Row.Text != text(Word))
      Likely.push_back(Row.Text);
  if (!Report.suggest(text(Word), Likely))
    Report.suggest(text(Word), Others);
  return false;
}

// parentheses := '(' form { ';' form } ')'
bool Parser::parseParentheses(const ClauseContext &C, Offset &At, Offset End) {
  bool IsClause = C.Kind.isValid();
  auto Add = [&](Offset Stop) {
    return add(IsClause ? NodeKind::Clause : NodeKind::Argument,
               {C.Name.Begin, Stop}, C.Name, C.Kind.index());
  };
  if (At == End || Text[At] != '(') {
    if (IsClause)
      Nodes[Add(C.Name.End)].Flags = C.Form.IsOptional ? 0 : Node::IsBroken;
    return C.Form.IsOptional ||
           Report.error(DiagKind::MissingArgument, C.Name,
                        {quote(C.Name), " needs an argument in parentheses"});
  }

  PieceRun All;
  if (!scanBrackets(At, End, All)) {
    Nodes[Add(At)].Flags = Node::IsBroken;
    return false;
  }
  require(C.Form.When, {C.Name.Begin, At});

  bool Parsed = true;
  for (PieceRun Rest = All; !Rest.empty() && Parsed;) {
    PieceRun Run = upTo(';', Rest);
    std::size_t Self = Add(At);
    if (Run.End != All.End) {
      Range Before = Pieces[Run.End - 1].Text;
      if (const Feature *Quirk = C.Form.Quirks.find(Quirk::Semicolons))
        require(*Quirk, {C.Name.Begin, At}, "';' in a clause");
      else
        Parsed = Report.error(DiagKind::UnexpectedText, Before,
                              {"unexpected ';' after ", quote(Before)});
    }
    Parsed = Parsed && parseForm(C, Run);
    if (!Parsed) {
      Nodes.resize(Self + 1);
      Nodes[Self].Flags = Node::IsBroken;
    }
    close(Self);
    Rest.First = Run.End;
  }
  Pieces.resize(All.First);
  return Parsed;
}

} // namespace detail
} // namespace frond::syntax

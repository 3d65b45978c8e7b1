//===- ParseIrregular.cpp - Declarations, iterators and selectors ---------===//

#include "Parse/ParserImpl.h"

#include <map>

namespace frond::syntax::detail {

// declaration := type ['::'] name
// An iterator may leave out the type. The caller closes an iterator's node.
bool Parser::parseDeclaration(Range R, NodeKind Kind) {
  Range Name = {R.End, R.End};
  while (Name.Begin != R.Begin && isNameChar(Text[Name.Begin - 1]))
    --Name.Begin;
  Range Type = trim({R.Begin, Name.Begin});
  if (Fortran && Type.size() >= 2 && text({Type.End - 2, Type.End}) == "::")
    Type = trim({Type.Begin, Type.End - 2});
  if (Name.empty() || isDigit(Text[Name.Begin]) ||
      (Type.empty() && Kind == NodeKind::Declaration))
    return Report.error(DiagKind::BadArgument, R,
                        {"expected a type and a name, not ", quote(R)});
  std::size_t Self = add(Kind, R, Name);
  if (!Type.empty())
    add(NodeKind::TypeName, Type);
  close(Self);
  return true;
}

// iterator := [type] name '=' begin ':' end [':' step]
bool Parser::parseIterator(PieceRun Run) {
  Range Whole = join(Run), Head = Pieces[Run.First].Text;
  // A Fortran type may hold "kind=8".
  Offset Equals = Head.Begin;
  for (int Level = 0; Equals != Head.End && (Level != 0 || Text[Equals] != '=');
       ++Equals)
    Level += (Text[Equals] == '(') - (Text[Equals] == ')');

  if (Equals != Head.End)
    Pieces[Run.First].Text = trim({Equals + 1, Head.End});
  if (Equals == Head.End || Run.size() < 2 || Run.size() > 3 ||
      std::any_of(Pieces.data() + Run.First, Pieces.data() + Run.End,
                  [](const Piece &P) { return P.Text.empty(); }))
    return Report.error(DiagKind::BadArgument, Whole,
                        {"expected 'name = begin:end', not ", quote(Whole)});

  std::size_t Self = Nodes.size();
  if (!parseDeclaration(trim({Head.Begin, Equals}), NodeKind::Iterator))
    return false;
  Nodes[Self].Text = Whole;
  addSection(Run);
  close(Self);
  return true;
}

// selector-set := name '=' '{' trait {',' trait} '}'
bool Parser::parseSelectorSet(Range R) {
  Range Word = wordAt(R.Begin, R.End);
  const SelectorSet *Set = nullptr;
  std::vector<std::string_view> Names;
  for (const SelectorSet &Candidate : G.SelectorSets)
    if (spells(Word, Candidate.Keyword.Text))
      Set = &Candidate;
  if (!Set) {
    for (const SelectorSet &Candidate : G.SelectorSets)
      Names.push_back(Candidate.Keyword.Text);
    Report.error(DiagKind::UnknownKeyword, Word.empty() ? R : Word,
                 {"unknown selector set ", quote(Word.empty() ? R : Word)});
    Report.suggest(text(Word), Names);
    return false;
  }
  require(Set->Keyword.When, Word);

  Offset Equals = skipBlanks(Word.End, R.End);
  Offset Open = Equals == R.End ? R.End : skipBlanks(Equals + 1, R.End);
  if (Open == R.End || Text[Equals] != '=' || Text[Open] != '{')
    return Report.error(DiagKind::BadArgument, R,
                        {"expected '={...}' after ", quote(Word)});
  PieceRun Run;
  if (!scanToEnd({Open, R.End}, Run))
    return false;
  std::size_t Self =
      add(NodeKind::SelectorSet, R, Word, Set->Keyword.Word.index());
  while (!Run.empty()) {
    PieceRun Trait = upTo(',', Run);
    if (join(Trait).empty())
      return Report.error(DiagKind::MissingArgument, R,
                          {"a trait of ", quote(Word), " is missing"});
    if (!parseTrait(*Set, join(Trait)))
      return false;
    Run.First = Trait.End;
  }
  close(Self);
  return checkDistinct(Self, "trait");
}

// trait := name ['(' [score ':'] property {',' property} ')']
bool Parser::parseTrait(const SelectorSet &Set, Range R) {
  Range Word = wordAt(R.Begin, R.End);
  const KeywordSyntax *Known = nullptr;
  for (const KeywordSyntax &Trait : Set.Traits)
    if (spells(Word, Trait.Text))
      Known = &Trait;
  if (Set.Traits.empty() ? !isLeafName(Word) : !Known) {
    OperandSyntax Choices = {};
    Choices.Keywords = Set.Traits;
    return reportKeyword({&Choices, 1}, Word.empty() ? R : Word, "trait");
  }
  if (Known)
    require(Known->When, Word);
  std::size_t Self =
      add(NodeKind::Trait, R, Word, (Known ? Known->Word : WordId()).index());
  bool HasProperties = Known && Known->Takes != Shape::None;
  Range Rest = trim({Word.End, R.End});
  if (Rest.empty())
    return !HasProperties || Known->MayTakeNothing ||
           Report.error(DiagKind::MissingArgument, Word,
                        {quote(Word), " needs an argument in parentheses"});
  if (Text[Rest.Begin] != '(' || (Known && !HasProperties))
    return Report.error(DiagKind::UnexpectedText, Rest,
                        {"unexpected ", quote(Rest)});

  PieceRun Run;
  if (!scanToEnd(Rest, Run) || (Pieces[Run.First].Terminator == ':' &&
                                !parseScore(Set, Pieces[Run.First++].Text)))
    return false;
  if (Known && !Known->TakesList && Run.size() > 1)
    return Report.error(DiagKind::UnexpectedText, R,
                        {"too many arguments for ", quote(Word)});
  for (std::size_t I = Run.First; I != Run.End; ++I) {
    if (Pieces[I].Text.empty() ||
        (I + 1 != Run.End && Pieces[I].Terminator != ','))
      return Report.error(DiagKind::BadArgument, R,
                          {"expected a list of properties in ", quote(R)});
    add(NodeKind::Expression, Pieces[I].Text);
  }
  close(Self);
  return !Known || checkDistinct(Self, "property");
}

// score := 'score' '(' expression ')'
bool Parser::parseScore(const SelectorSet &Set, Range R) {
  Range Word = wordAt(R.Begin, R.End);
  Range Rest = trim({Word.End, R.End});
  PieceRun Value;
  if (!spells(Word, "score") || Rest.empty() || Text[Rest.Begin] != '(')
    return Report.error(DiagKind::BadModifier, R,
                        {"expected 'score(...)' in front of ':'"});
  if (!scanToEnd(Rest, Value))
    return false;
  if (!Set.TakesScores)
    return Report.error(
        DiagKind::BadModifier, R,
        {"the traits of '", Set.Keyword.Text, "' take no score"});
  if (join(Value).empty() || integerValue(text(join(Value))).value_or(0) < 0)
    return Report.error(DiagKind::BadArgument, R,
                        {"a score must be a number that is not negative"});
  add(NodeKind::Score, R, join(Value));
  return true;
}

/// Refuses two children of \p Parent that have the same name.
bool Parser::checkDistinct(std::size_t Parent, std::string_view What) {
  std::map<std::string, Range> Seen;
  for (std::size_t I = Parent + 1; I != Nodes.size(); I += Nodes[I].Size) {
    if (Nodes[I].Kind == NodeKind::Score)
      continue;
    Range Name = Nodes[I].Name;
    std::string Key(text(Name));
    auto [First, IsNew] = Seen.emplace(Fortran ? toLower(Key) : Key, Name);
    if (IsNew)
      continue;
    Report.error(DiagKind::BadArgument, Name,
                 {"the ", What, " ", quote(Name), " is given twice"});
    Report.note(First->second, {"the first is here"});
    return false;
  }
  return true;
}

} // namespace frond::syntax::detail

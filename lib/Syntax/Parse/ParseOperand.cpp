//===- ParseOperand.cpp - One argument or modifier ------------------------===//

#include "Parse/ParserImpl.h"

namespace frond::syntax::detail {

/// The keyword that \p R is, or starts with if the keyword has parentheses.
const KeywordSyntax *Parser::matchKeyword(Span<KeywordSyntax> Keywords,
                                          Range R) const {
  char First = fold(Text[R.Begin]);
  for (const KeywordSyntax &Keyword : Keywords) {
    if (Keyword.Text.empty() || Keyword.Text[0] != First ||
        Keyword.Text.size() > R.size() || (Keyword.Hosts & familyOf(Host)) == 0)
      continue;
    Range Word = {R.Begin, R.Begin + static_cast<Offset>(Keyword.Text.size())};
    bool Fits = Word.End == R.End
                    ? Keyword.Takes == Shape::None || Keyword.MayTakeNothing
                    : Keyword.Takes != Shape::None &&
                          Text[skipBlanks(Word.End, R.End)] == '(';
    if (Fits && spells(Word, Keyword.Text))
      return &Keyword;
  }
  return nullptr;
}

bool Parser::parseOperand(const OperandSyntax &Operand,
                          const KeywordSyntax *Keyword, Range R) {
  if (!Keyword && Operand.Reads == Shape::Keyword)
    return reportKeyword({&Operand, 1}, R, "keyword");
  std::size_t Self = Nodes.size();
  require(Operand.When, R);
  if (!(Keyword
            ? parseKeyword(*Keyword, R)
            : parseShape(Operand.Reads, R) && checkOperand(Operand, Self, R)))
    return false;
  Nodes[Self].Role = Operand.Name;
  Tree.Words.insert(Operand.Name);
  return true;
}

// keyword := word ['(' item {',' item} ')']
bool Parser::parseKeyword(const KeywordSyntax &Keyword, Range R) {
  Range Word = {R.Begin, R.Begin + static_cast<Offset>(Keyword.Text.size())};
  std::size_t Self = add(NodeKind::Keyword, R, Word, Keyword.Word.index());
  Tree.Words.insert(Keyword.Word);
  require(Keyword.When, Word);
  if (Word.End == R.End)
    return true;

  PieceRun Run;
  if (!scanToEnd(trim({Word.End, R.End}), Run))
    return false;
  while (!Run.empty()) {
    PieceRun Item = upTo(',', Run);
    Range Argument = join(Item);
    if (Argument.empty())
      return Report.error(DiagKind::MissingArgument, R,
                          {"an argument of ", quote(Word), " is missing"});
    if ((Item.End != Run.End && !Keyword.TakesList) ||
        (Item.size() > 1 && Keyword.Takes != Shape::Iterator))
      return Report.error(DiagKind::UnexpectedText, R,
                          {"too many arguments for ", quote(Word)});
    if (!(Keyword.Takes == Shape::Iterator
              ? parseIterator(Item)
              : parseShape(Keyword.Takes, Argument)))
      return false;
    Run.First = Item.End;
  }
  close(Self);
  return Keyword.Takes != Shape::Iterator || checkDistinct(Self, "iterator");
}

bool Parser::reportKeyword(Span<OperandSyntax> Operands, Range R,
                           std::string_view What) {
  std::vector<std::string_view> Words;
  std::vector<std::string> Choices;
  for (const OperandSyntax &Operand : Operands)
    for (Span<KeywordSyntax> Keywords : {Operand.Keywords, Operand.Labels})
      for (const KeywordSyntax &Keyword : Keywords) {
        if ((Keyword.Hosts & familyOf(Host)) == 0)
          continue;
        bool IsBare = Keyword.Takes == Shape::None || Keyword.MayTakeNothing;
        if (IsBare)
          Words.push_back(Keyword.Text);
        Choices.push_back(
            quoted(std::string(Keyword.Text) + (IsBare ? "" : "(...)")));
      }
  Report.error(DiagKind::UnknownKeyword, R, {"unknown ", What, " ", quote(R)});
  // A guess at "dynamic 4" would drop the 4.
  bool IsOneWord = std::none_of(Text + R.Begin, Text + R.End, isBlank);
  if (!(IsOneWord && Report.suggest(text(R), Words)) && !Choices.empty())
    Report.note(R, {"expected ", joinWithOr(Choices)});
  return false;
}

bool Parser::parseShape(Shape Reads, Range R) {
  switch (Reads) {
  case Shape::Variable:
  case Shape::Subobject:
  case Shape::Locator:
    return parseVariable(Reads, R);
  case Shape::Identifier:
    return parseIdentifier(R);
  case Shape::TypeName:
    add(NodeKind::TypeName, R);
    return true;
  case Shape::Declaration:
    return parseDeclaration(R, NodeKind::Declaration);
  case Shape::Selector:
    return parseSelectorSet(R);
  case Shape::DirectiveName: {
    Name N = matchName(R, /*MayEnd=*/false);
    add(NodeKind::DirectiveName, R, R, N.Kind.index());
    Range Rest = trim({N.Text.End, R.End});
    return checkName(N, R.End) &&
           (Rest.empty() || Report.error(DiagKind::UnexpectedText, Rest,
                                         {"unexpected ", quote(Rest)}));
  }
  case Shape::Directive: {
    if (Depth == MaxDirectiveDepth)
      return Report.error(DiagKind::TooComplex, R,
                          {"directives are nested more than ",
                           std::to_string(MaxDirectiveDepth), " deep"});
    Tree.HasNestedDirectives = true;
    ++Depth;
    bool Parsed = parseDirective(R);
    --Depth;
    return Parsed;
  }
  default:
    add(NodeKind::Expression, R);
    return true;
  }
}

// identifier := name | C++ qualified name or operator | Fortran '.' name '.'
bool Parser::parseIdentifier(Range R) {
  Range Word = wordAt(R.Begin, R.End);
  bool IsValid = Word.End == R.End && isNameStart(Text[R.Begin]);
  if (Fortran && Text[R.Begin] == '.')
    IsValid = R.size() > 2 && Text[R.End - 1] == '.' &&
              wordAt(R.Begin + 1, R.End).End == R.End - 1;
  else if (Host == HostLanguage::Cxx)
    IsValid |= spells(Word, "operator") ||
               text(R).find("::") != std::string_view::npos;
  add(NodeKind::Identifier, R);
  return IsValid || Report.error(DiagKind::BadArgument, R,
                                 {"expected a name, not ", quote(R)});
}

// variable := name { '.' name | '->' name | '%' name | subscripts }
//           | '/' common-block '/'
bool Parser::parseVariable(Shape Reads, Range R) {
  Range Name = wordAt(R.Begin, R.End);
  if (Name.End != R.End && Host == HostLanguage::Cxx) {
    for (Offset Before = R.End; Name.End != Before && Name.End != R.End;) {
      Before = Name.End;
      if (Text[Before] == '<' && skipTemplateArguments(Before, R.End) != Before)
        Name.End = skipTemplateArguments(Before, R.End) + 1;
      else if (Offset At = skipBlanks(Before, R.End);
               At != R.End && Text[At] == ':' && Text[At + 1] == ':')
        Name.End = wordAt(skipBlanks(At + 2, R.End), R.End).End;
    }
  } else if (Fortran && R.size() > 1 && Text[R.Begin] == '/' &&
             Text[R.End - 1] == '/') {
    Range Block = trim({R.Begin + 1, R.End - 1});
    if (isNameStart(Text[Block.Begin]) &&
        wordAt(Block.Begin, R.End).End == Block.End)
      Name = R;
  }

  std::size_t Self = add(NodeKind::Variable, R, Name);
  bool IsVariable = !Name.empty() && !isDigit(Text[R.Begin]);
  if (IsVariable) {
    std::size_t Hash = ((Text[Name.Begin] & 31) * 7 +
                        (Text[Name.End - 1] & 31) * 32 + Name.size()) %
                       256;
    Tree.MayRepeatVariables |= VariableHashes.contains(Hash);
    VariableHashes.insert(Hash);
  }
  if (IsVariable && Name.End == R.End)
    return true;
  if (IsVariable && parseSteps(Name.End, R.End)) {
    close(Self);
    bool IsOwnMember = Nodes[Self].Size == 2 && !Fortran &&
                       Nodes.back().Kind == NodeKind::Member &&
                       text(Name) == "this";
    return Reads != Shape::Variable || IsOwnMember ||
           Report.error(DiagKind::BadArgument, R,
                        {"expected a whole variable, not ", quote(R)});
  }

  // An lvalue starts with '*' or '(', or has a call or a choice in it.
  Nodes.resize(Self);
  if (Fortran && IsVariable && text(R).find('[') != std::string_view::npos)
    return Report.error(
        DiagKind::BadArgument, R,
        {quote(R), " is coindexed, and so cannot be in a list"});
  if (Reads != Shape::Locator || Fortran ||
      (Text[R.Begin] != '*' &&
       text(R).find_first_of("(?") == std::string_view::npos))
    return Report.error(DiagKind::BadArgument, R,
                        {"expected a variable, not ", quote(R)});
  add(NodeKind::Expression, R);
  return true;
}

/// Fails quietly: the caller knows what else the text might be.
bool Parser::parseSteps(Offset At, Offset End) {
  while ((At = skipBlanks(At, End)) != End) {
    char C = Text[At];
    if (C == (Fortran ? '(' : '[')) {
      // In Fortran, a second pair of parentheses makes a substring.
      if (!parseSubscripts(At, End) ||
          (Fortran && At != End && Text[skipBlanks(At, End)] == '('))
        return false;
      continue;
    }
    bool IsArrow = !Fortran && C == '-' && Text[At + 1] == '>';
    if (!IsArrow && C != (Fortran ? '%' : '.'))
      return false;
    Range Member = wordAt(skipBlanks(At + 1 + IsArrow, End), End);
    if (Member.empty() || isDigit(Text[Member.Begin]))
      return false;
    add(NodeKind::Member, {At, Member.End}, Member);
    At = Member.End;
  }
  return true;
}

// subscripts := '[' subscript ']' | '(' subscript {',' subscript} ')'
// subscript  := expression | [start] ':' [extent] [':' stride]
bool Parser::parseSubscripts(Offset &At, Offset End) {
  PieceRun Run;
  if (!scanBrackets(At, End, Run, /*InSubscript=*/true))
    return false;
  for (bool IsFirst = true; !Run.empty(); IsFirst = false) {
    PieceRun Bounds = upTo(',', Run);
    std::size_t Self = Nodes.size();
    if (Bounds.size() > 3 || join(Bounds).empty() ||
        upTo(';', Bounds).End != Bounds.End)
      return false;
    if (Bounds.size() == 1)
      add(NodeKind::Element, join(Bounds));
    else
      addSection(Bounds);
    if (!IsFirst)
      Nodes[Self].Flags |= Node::SharesBrackets;
    Run.First = Bounds.End;
  }
  return true;
}

void Parser::addSection(PieceRun Bounds) {
  std::size_t Self = add(NodeKind::Section, join(Bounds));
  for (std::size_t I = Bounds.First; I != Bounds.End; ++I)
    add(NodeKind::Expression, Pieces[I].Text);
  close(Self);
}

/// What the operand asks beyond its shape, of the node at \p Self.
bool Parser::checkOperand(const OperandSyntax &Operand, std::size_t Self,
                          Range R) {
  if (Nodes[Self].Kind != NodeKind::Variable) {
    require(Operand.OtherTextVersions, R);
    return checkSign(Operand, R);
  }
  if (Self + 1 == Nodes.size())
    return true;
  require(Operand.PartVersions, R, "a part of a variable here");
  for (std::size_t I = Self + 1; I != Nodes.size() && !Fortran; ++I) {
    constexpr std::uint32_t SizeWithStride = 4;
    if (Nodes[I].Size != SizeWithStride || Nodes[I + 3].Text.empty())
      continue;
    if (Operand.StrideVersions == 0)
      return Report.error(DiagKind::BadArgument, Nodes[I + 3].Text,
                          {"an array section cannot have a stride here"});
    require(Operand.StrideVersions, Nodes[I + 3].Text, "a stride");
  }
  return true;
}

/// Only a literal's sign can be known here.
bool Parser::checkSign(const OperandSyntax &Operand, Range R) {
  bool MustBePositive = Operand.is(OperandSyntax::Positive);
  char First = Text[R.Begin];
  if ((First != '-' && First != '0') ||
      (!MustBePositive && !Operand.is(OperandSyntax::NonNegative)))
    return true;
  std::optional<std::int64_t> Value = integerValue(text(R));
  return !Value || *Value >= (MustBePositive ? 1 : 0) ||
         Report.error(DiagKind::BadArgument, R,
                      {"the value must ",
                       MustBePositive ? "be positive" : "not be negative"});
}

} // namespace frond::syntax::detail

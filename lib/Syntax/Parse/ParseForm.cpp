//===- ParseForm.cpp - Telling modifiers from arguments -------------------===//
//
//   form := [modifier {',' modifier} ':'] argument {',' argument}
//           [':' modifier {',' modifier}]
//
//===----------------------------------------------------------------------===//

#include "Parse/ParserImpl.h"
#include "Tree/Leaves.h"

namespace frond::syntax::detail {

/// Whether \p R is the name of \p Directive or of some of its leaves.
bool Parser::isPartOf(DirectiveId Directive, Range R) const {
  Name N = matchName(R, /*MayEnd=*/false);
  return N.Kind.isValid() && N.Text.End == R.End &&
         findPart(G, G[Directive].Leaves, N.Kind) != 0;
}

bool Parser::parseForm(const ClauseContext &C, PieceRun Run) {
  const FormSyntax &Form = C.Form;
  if (!Form.Arguments.back().Labels.empty())
    return parseLabelledArguments(C, Run);

  PieceRun Before, Arguments = upTo(':', Run), After = {Arguments.End, Run.End};
  Range First = Pieces[Run.First].Text;
  bool HasColon = !After.empty();
  if (HasColon && (!Form.Modifiers.empty() || Form.PostModifiers.empty() ||
                   upTo(':', After).End != Run.End ||
                   (Arguments.size() == 1 && isPartOf(C.Directive, First)))) {
    Before = Arguments;
    Arguments = Form.PostModifiers.empty() ? After : upTo(':', After);
    After.First = Arguments.End;
  }

  if (!Form.Quirks.Entries.empty()) {
    const Feature *Lone = Form.Quirks.find(Quirk::ModifierWithoutColon);
    if (Lone && Run.size() == 1) {
      require(*Lone, First);
      std::size_t Modifier = Nodes.size();
      if (!parseModifiers(C, Form.Modifiers, Run, Place::Modifier))
        return false;
      Nodes[Modifier].Flags |= Node::HasNoColon;
      return true;
    }
    if (Form.Quirks.find(Quirk::ModifierAroundList) && Before.empty() &&
        Arguments.size() == 1 && !First.empty() && Text[First.End - 1] == ')')
      if (const KeywordSyntax *Wrapper =
              matchKeyword(Form.PostModifiers.front().Keywords,
                           wordAt(First.Begin, First.End)))
        return parseWrappedList(C, *Wrapper, First) &&
               parseModifiers(C, Form.PostModifiers, After,
                              Place::PostModifier);
    splitAtBlanks(C, Before);
  }

  auto Modifiers = [&](Span<OperandSyntax> Operands, PieceRun Some,
                       Place Where) {
    return Some.empty() ? checkRequired(C, Operands, 0)
                        : parseModifiers(C, Operands, Some, Where);
  };
  return Modifiers(Form.Modifiers, Before, Place::Modifier) &&
         parseArguments(C, Arguments, !Before.empty() && Form.IsOptional) &&
         Modifiers(Form.PostModifiers, After, Place::PostModifier);
}

// wrapped-list := modifier '(' argument {',' argument} ')'
bool Parser::parseWrappedList(const ClauseContext &C,
                              const KeywordSyntax &Wrapper, Range R) {
  Range Word = wordAt(R.Begin, R.End);
  Range List = trim({Word.End, R.End});
  if (Text[List.Begin] != '(')
    return Report.error(DiagKind::UnexpectedText, List,
                        {"unexpected ", quote(List)});
  require(*C.Form.Quirks.find(Quirk::ModifierAroundList), R);
  std::size_t Modifier = Nodes.size();
  parseOperand(C.Form.PostModifiers.front(), &Wrapper, Word);
  Nodes[Modifier].Where = Place::Modifier;
  Nodes[Modifier].Flags |= Node::WrapsList;
  PieceRun Arguments;
  return scanToEnd(List, Arguments) && parseArguments(C, Arguments, false);
}

/// Where the form allows it, makes "always to" two modifiers.
void Parser::splitAtBlanks(const ClauseContext &C, PieceRun &Run) {
  const Feature *Allowed = C.Form.Quirks.find(Quirk::BlanksBetweenModifiers);
  auto HasBlank = [&](const Piece &P) {
    return wordAt(P.Text.Begin, P.Text.End).End != P.Text.End;
  };
  if (!Allowed || std::none_of(Pieces.data() + Run.First,
                               Pieces.data() + Run.End, HasBlank))
    return;

  std::vector<Piece> Cut;
  for (std::size_t I = Run.First; I != Run.End; ++I) {
    Range Rest = Pieces[I].Text;
    while (!matchName(Rest, /*MayEnd=*/false).Kind.isValid()) {
      Offset Stop = wordAt(Rest.Begin, Rest.End).End;
      Offset Next = skipBlanks(Stop, Rest.End);
      if (PieceRun Ignored; Next != Rest.End && Text[Next] == '(') {
        scanBrackets(Stop = Next, Rest.End, Ignored);
        Next = skipBlanks(Stop, Rest.End);
      }
      if (Stop == Rest.Begin || Next == Rest.End)
        break;
      Cut.push_back({{Rest.Begin, Stop}, ','});
      Rest.Begin = Next;
    }
    Cut.push_back({Rest, ','});
  }
  if (Cut.size() == Run.size())
    return;
  require(*Allowed, join(Run));
  Run.First = Pieces.size();
  Pieces.insert(Pieces.end(), Cut.begin(), Cut.end());
  Run.End = Pieces.size();
}

bool Parser::parseModifiers(const ClauseContext &C,
                            Span<OperandSyntax> Operands, PieceRun Run,
                            Place Where) {
  if (Run.size() > 1 && Operands.size() == 1 &&
      Operands[0].is(OperandSyntax::MayHoldCommas)) {
    Pieces[Run.First] = {trim(join(Run)), ')'};
    Run.End = Run.First + 1;
  }

  // In front of the arguments, where a name may stand, this is the clause.
  std::size_t Clause = Nodes.size() - 1;
  std::uint64_t Seen = 0; // A bit for each operand, then the name modifier's.
  for (std::size_t I = Run.First; I != Run.End; ++I) {
    Range R = Pieces[I].Text;
    bool IsLast = I + 1 == Run.End;
    if (R.empty() || (!IsLast && Pieces[I].Terminator == ':'))
      return Report.error(
          DiagKind::BadModifier, R.empty() ? C.Name : R,
          {R.empty() ? "a modifier is missing in " : "unexpected ':' in ",
           quote(C.Name)});
    std::size_t Self = Nodes.size();
    const OperandSyntax *Matched = nullptr;
    if (!parseModifier(C, Operands, R, IsLast, Matched))
      return false;
    Nodes[Self].Where = Where;

    std::size_t Slot = Matched ? Matched - Operands.data() : Operands.size();
    bool IsRepeated = (Seen >> Slot & 1) != 0;
    Seen |= std::uint64_t{1} << Slot;
    if (IsRepeated && !(Matched && Matched->is(OperandSyntax::Repeatable)))
      return Report.error(
          DiagKind::BadModifier, R,
          {quote(C.Name), " already has a modifier like ", quote(R)});
    if (!Matched && Where == Place::PostModifier)
      return reportKeyword(Operands, R, "modifier");
    if (Nodes[Self].Kind == NodeKind::DirectiveName)
      Nodes[Clause].Flags |= Node::IsNamed;
    if (Matched && Matched->is(OperandSyntax::Ultimate) && !IsLast)
      return Report.error(DiagKind::BadModifier, R,
                          {quote(R), " must be the last modifier"});
    if (Matched && Matched->is(OperandSyntax::Alone) && Run.size() > 1 &&
        !(Run.size() == 2 &&
          isPartOf(C.Directive, Pieces[IsLast ? I - 1 : I + 1].Text)))
      return Report.error(DiagKind::BadModifier, R,
                          {quote(R), " cannot be used with another modifier"});
  }
  return checkRequired(C, Operands, Seen);
}

static std::string describe(const Grammar &G, const OperandSyntax &Operand) {
  std::string Name(G.Words[Operand.Name.index()]);
  std::replace(Name.begin(), Name.end(), '_', ' ');
  return Name;
}

/// \p Seen has a bit for each of the \p Operands.
bool Parser::checkRequired(const ClauseContext &C, Span<OperandSyntax> Operands,
                           std::uint64_t Seen) {
  for (const OperandSyntax &Operand : Operands) {
    if (Operand.is(OperandSyntax::Required) && (Seen & 1) == 0)
      return Report.error(DiagKind::BadModifier, C.Name,
                          {quote(C.Name), " needs its ", describe(G, Operand),
                           ", followed by ':'"});
    Seen >>= 1;
  }
  return true;
}

static bool hasKeyword(Span<OperandSyntax> Operands, std::string_view Text) {
  for (const OperandSyntax &Operand : Operands)
    for (const KeywordSyntax &Keyword : Operand.Keywords)
      if (Keyword.Text == Text &&
          (Keyword.Takes == Shape::None || Keyword.MayTakeNothing))
        return true;
  return false;
}

/// Leaves \p Matched null for a directive-name modifier.
bool Parser::parseModifier(const ClauseContext &C, Span<OperandSyntax> Operands,
                           Range R, bool IsLast,
                           const OperandSyntax *&Matched) {
  // Whatever stands last is the modifier that has to, even "task".
  if (IsLast && !Operands.empty() &&
      Operands.back().is(OperandSyntax::Required) &&
      Operands.back().is(OperandSyntax::Ultimate)) {
    Matched = &Operands.back();
    return parseOperand(*Matched, matchKeyword(Matched->Keywords, R), R);
  }

  const OperandSyntax *FreeForm = nullptr;
  for (const OperandSyntax &Operand : Operands) {
    if (const KeywordSyntax *Keyword = matchKeyword(Operand.Keywords, R)) {
      Matched = &Operand;
      return parseOperand(Operand, Keyword, R);
    }
    if (Operand.Reads != Shape::Keyword &&
        Operand.Reads != Shape::DirectiveName &&
        (IsLast || !Operand.is(OperandSyntax::Required) ||
         !Operand.is(OperandSyntax::Ultimate)))
      FreeForm = &Operand;
  }

  Name N = matchName(R, /*MayEnd=*/false);
  // Fixed form's blanks must not turn the keyword "task" into the name.
  if (C.Kind.isValid() && N.Kind.isValid() && N.Text.End == R.End &&
      !hasKeyword(Operands, G[N.Kind].Name) &&
      G.Notations.find(Notation::NameModifiers) &&
      (!FreeForm || (Operands.data() == C.Form.Modifiers.data() &&
                     isPartOf(C.Directive, R))))
    return parseNameModifier(Operands, N);
  Matched = FreeForm;
  return FreeForm ? parseOperand(*FreeForm, nullptr, R)
                  : reportKeyword(Operands, R, "modifier");
}

bool Parser::parseNameModifier(Span<OperandSyntax> Operands, const Name &N) {
  add(NodeKind::DirectiveName, N.Text, N.Text, N.Kind.index());
  // A clause that lists the modifier had it first, for leaves.
  const Feature *When = G.Notations.find(Notation::NameModifiers);
  for (const OperandSyntax &Operand : Operands)
    if (Operand.Reads == Shape::DirectiveName && G[N.Kind].Leaf)
      When = &Operand.When;
  require(*When, N.Text, "this directive-name modifier");
  return checkName(N, N.Text.End);
}

bool Parser::parseArguments(const ClauseContext &C, PieceRun Run,
                            bool MayBeEmpty) {
  Span<OperandSyntax> Operands = C.Form.Arguments;
  const OperandSyntax &Last = Operands.back();
  const Feature *Calls = C.Form.Quirks.find(Quirk::ListOfCalls);
  bool IsEmpty = Run.size() == 1 && Pieces[Run.First].Text.empty();
  if (IsEmpty && (MayBeEmpty || Operands[0].is(OperandSyntax::Optional)))
    return true;

  std::size_t Count = 0;
  for (std::size_t I = Run.First; I != Run.End; ++I, ++Count) {
    Range R = Pieces[I].Text;
    while (I + 1 != Run.End &&
           Last.is(Pieces[I].Terminator == ':' ? OperandSyntax::MayBeRange
                                               : OperandSyntax::MayHoldCommas))
      R = trim({R.Begin, Pieces[++I].Text.End});
    if (R.empty())
      return Report.error(DiagKind::MissingArgument, C.Name,
                          {"an argument of ", quote(C.Name), " is missing"});
    if (I + 1 != Run.End && Pieces[I].Terminator != ',')
      return Report.error(DiagKind::UnexpectedText, R,
                          {"expected ',' or ')' after ", quote(R)});

    if (Calls && (Count == 1 ||
                  (Count == 0 && Run.size() == 1 && Text[R.End - 1] == ')')))
      require(*Calls, join(Run));
    else if (Count == Operands.size() && Last.ListVersions == 0)
      return Report.error(DiagKind::UnexpectedText, R,
                          {"too many arguments for ", quote(C.Name)});
    else if (Count == Operands.size())
      require(Last.ListVersions, join(Run), "a list here");

    const OperandSyntax &Operand =
        Operands[std::min(Count, Operands.size() - 1)];
    if (!parseOperand(Operand, matchKeyword(Operand.Keywords, R), R))
      return false;
  }
  return Count >= Operands.size() ||
         Operands[Count].is(OperandSyntax::Optional) ||
         Report.error(DiagKind::MissingArgument, C.Name,
                      {"too few arguments for ", quote(C.Name)});
}

// labelled-arguments := [label ':'] argument {(',' | ':') [label ':'] argument}
bool Parser::parseLabelledArguments(const ClauseContext &C, PieceRun Run) {
  const OperandSyntax &Operand = C.Form.Arguments.back();
  WordIdSet Seen = {};
  for (std::size_t I = Run.First, Count = 0; I != Run.End; ++I, ++Count) {
    const KeywordSyntax *Label = nullptr;
    bool IsLabelled = Pieces[I].Terminator == ':';
    if (IsLabelled) {
      Range Word = Pieces[I++].Text;
      if (!(Label = matchKeyword(Operand.Labels, Word)))
        return reportKeyword({&Operand, 1}, Word, "label");
      require(Label->When, Word);
    } else if (Operand.is(OperandSyntax::LabelledByDefault)) {
      Label = &Operand.Labels.front();
    }

    Range R = Pieces[I].Text;
    if (R.empty())
      return Report.error(DiagKind::MissingArgument, C.Name,
                          {"an argument of ", quote(C.Name), " is missing"});
    if ((Count == 1 && Operand.ListVersions == 0) ||
        (Label && Seen.contains(Label->Word)))
      return Report.error(DiagKind::UnexpectedText, R,
                          {"too many arguments for ", quote(C.Name)});
    bool IsOrdered = Operand.is(OperandSyntax::FirstLabelLeads);
    bool Leads = IsOrdered && Label == &Operand.Labels.front();
    if (Leads != (Pieces[I].Terminator == ':'))
      return Report.error(
          DiagKind::UnexpectedText, R,
          {Leads ? "expected ':' and a list after " : "unexpected ':' after ",
           quote(R)});
    std::size_t Start = !Leads && Seen.contains(Operand.Labels.front().Word);
    if (IsOrdered && Label && Count != Start)
      return Report.error(
          DiagKind::BadModifier, Pieces[I - 1].Text,
          {quote(Pieces[I - 1].Text), " must come before the list"});
    std::size_t Self = Nodes.size();
    if (!parseOperand(Operand, nullptr, R))
      return false;
    Nodes[Self].Flags |= (IsLabelled ? Node::HasLabel : 0) |
                         (Pieces[I].Terminator == ':' ? Node::EndsInColon : 0);
    if (Label) {
      Nodes[Self].Id = Label->Word.index();
      Seen.insert(Label->Word);
      Tree.Words.insert(Label->Word);
    }
  }
  return true;
}

} // namespace frond::syntax::detail

//===- ParseName.cpp - The names of directives and clauses ----------------===//
//
//   name := ['end'] leaf { (blank | '+') leaf }
//
// Names are found word by word through the tables' index. Only Fortran, where
// blanks may be left out, ever falls back on trying every spelling.
//
//===----------------------------------------------------------------------===//

#include "Parse/ParserImpl.h"
#include "Tree/Leaves.h"

#include "frond/Syntax/Printer.h"

namespace frond::syntax::detail {

using LeafSpelling = SpellingSyntax<DirectiveId>;

template <typename IdType>
[[gnu::noinline]] static const SpellingSyntax<IdType> *
findInLowerCase(const SpellingTable<IdType> &Table, std::string_view Word) {
  char Lower[UINT8_MAX];
  if (Word.size() > sizeof Lower)
    return nullptr;
  std::transform(Word.begin(), Word.end(), Lower,
                 [](char C) { return toLower(C); });
  return Table.find({Lower, Word.size()});
}

template <typename IdType>
const SpellingSyntax<IdType> *Parser::lookUp(const SpellingTable<IdType> &Table,
                                             Range Word) const {
  return Fortran ? findInLowerCase(Table, text(Word)) : Table.find(text(Word));
}

/// Reads \p Words, with any blanks where it has one. What follows is not looked
/// at. Fixed form allows blanks anywhere.
bool Parser::matchWords(std::string_view Words, Offset &At, Offset End,
                        bool &IsSqueezed) const {
  Offset I = At;
  bool Squeezed = false;
  for (char C : Words) {
    if (C == ' ' || Host == HostLanguage::FixedFormFortran) {
      Offset Before = std::exchange(I, skipBlanks(I, End));
      Squeezed |= C == ' ' && I == Before;
    }
    if (C != ' ' && (I == End || fold(Text[I++]) != C))
      return false;
  }
  if (Squeezed && !Fortran)
    return false;
  At = I;
  IsSqueezed |= Squeezed;
  return true;
}

template <typename IdType>
const SpellingSyntax<IdType> *
Parser::matchLongest(const SpellingTable<IdType> &Table, Offset &At,
                     Offset End) const {
  const SpellingSyntax<IdType> *Best = nullptr;
  Offset Start = At;
  for (const SpellingSyntax<IdType> &Row : Table.Rows) {
    Offset Stop = Start;
    bool Squeezed = false;
    if (matchWords(Row.Text, Stop, End, Squeezed) && Stop > At) {
      Best = &Row;
      At = Stop;
    }
  }
  return Best;
}

const LeafSpelling *Parser::matchLeaf(Offset &At, Offset End, bool IsFirst,
                                      Name &N) const {
  Range Word = wordAt(At, End);
  // A compound directive has no parentheses of its own.
  bool IsClause = !IsFirst && Text[Word.End] == '(';
  if (const LeafSpelling *First =
          IsClause ? nullptr : lookUp(G.LeafSpellings, Word)) {
    char Next = fold(Text[skipBlanks(Word.End, End)]);
    for (const LeafSpelling *Row = First;; ++Row) {
      Offset Stop = Word.End;
      if (Row->Text.size() == Row->KeySize ||
          (Row->Text[Row->KeySize + 1] == Next &&
           matchWords(Row->Text.substr(Row->KeySize), Stop, End,
                      N.IsSqueezed) &&
           (wordAt(Stop, End).empty() ||
            Host == HostLanguage::FixedFormFortran))) {
        At = Stop;
        return Row;
      }
      if (Row + 1 == G.LeafSpellings.Rows.end() ||
          !directive::isSameName(Row[1].text(), First->text()))
        break;
    }
  }
  if (!Fortran || Word.empty() || (!IsFirst && lookUp(G.ClauseSpellings, Word)))
    return nullptr;

  // "simdlen" starts like a leaf, but is a clause.
  Offset Stop = At, ClauseStop = At;
  const LeafSpelling *Row = matchLongest(G.LeafSpellings, Stop, End);
  if (!IsFirst)
    matchLongest(G.ClauseSpellings, ClauseStop, End);
  if (!Row || ClauseStop > Stop)
    return nullptr;
  N.IsSqueezed |= Row->Text.size() > Stop - At;
  At = Stop;
  return Row;
}

bool Parser::isLeafName(Range Word) const {
  const LeafSpelling *Row = lookUp(G.LeafSpellings, Word);
  Name N = matchName(Word, /*MayEnd=*/false);
  return Row && N.Kind.isValid() && N.Text.End == Word.End;
}

/// After "end": the rest of the name of a directive that starts with "begin".
const LeafSpelling *Parser::matchOpener(Offset &At, Offset End, Name &N) const {
  constexpr std::string_view Begin = "begin";
  for (const LeafSpelling *Row = G.LeafSpellings.find(Begin);
       Row && Row != G.LeafSpellings.Rows.end() && Row->text() == Begin; ++Row)
    if (Row->Text != Begin &&
        matchWords(Row->Text.substr(Begin.size() + 1), At, End, N.IsSqueezed))
      return Row;
  return nullptr;
}

/// Reads as much of a name as \p R starts with. If the leaves make no
/// directive, the result has their range and no kind.
Parser::Name Parser::matchName(Range R, bool MayEnd) const {
  Name N;
  N.Text = {R.Begin, R.Begin};
  Offset At = R.Begin;
  const LeafSpelling *Row = nullptr;
  if (MayEnd && fold(Text[At]) == 'e' &&
      matchWords("end ", At, R.End, N.IsSqueezed)) {
    N.IsEnd = true;
    Row = matchOpener(At, R.End, N);
  }
  if (!Row && !(Row = matchLeaf(At, R.End, true, N)))
    return N;
  N.Kind = Row->Kind;
  N.Text.End = At;
  N.SpellingVersions = Row->Versions;
  if (!G.leaf(N.Kind).IsInCompounds)
    return N;

  DirectiveId Leaves[MaxLeaves + 1];
  std::size_t Count = 0;
  for (;;) {
    Leaves[Count++] = Row->Kind;
    N.HasSpacedLeaf |= Row->Text.size() != Row->KeySize;
    N.Text.End = At;

    At = skipBlanks(At, R.End);
    bool Blank = At != N.Text.End;
    bool Plus = Fortran && At != R.End && Text[At] == '+';
    if (Plus)
      At = skipBlanks(At + 1, R.End);
    Row = At == R.End || Count > MaxLeaves ? nullptr
                                           : matchLeaf(At, R.End, false, N);
    if (!Row || !G.leaf(Row->Kind).IsInCompounds)
      break;
    (Plus ? N.HasPlus : Blank ? N.HasBlank : N.IsSqueezed) = true;
  }
  if (Count > 1)
    N.Kind = G.Compose({Leaves, Count});
  return N;
}

bool Parser::reportUnknownName(const Name &N, Offset End) {
  Range Word = {N.Text.Begin, wordAt(N.Text.End, End).End};
  if (Word.empty())
    return Report.error(DiagKind::UnknownDirective, {Word.Begin, End},
                        {"expected the name of a directive"});
  // The fault may be in a later word, as in "declare targt" or "end paralel".
  if (N.IsEnd || lookUp(G.LeafSpellings, Word))
    Word = trim({Word.Begin, wordAt(skipBlanks(Word.End, End), End).End});
  Report.error(DiagKind::UnknownDirective, Word,
               {"unknown directive ", quote(Word)});
  std::vector<std::string> Spellings;
  for (const LeafSpelling &Row : G.LeafSpellings.Rows)
    Spellings.push_back((N.IsEnd ? "end " : "") + std::string(Row.Text));
  Report.suggest(text(Word), std::vector<std::string_view>(Spellings.begin(),
                                                           Spellings.end()));
  return false;
}

/// Reports what is wrong with the name that a directive starts with.
bool Parser::checkName(const Name &N, Offset End) {
  if (N.Text.empty() || (N.Text.End != End && isNameChar(Text[N.Text.End]) &&
                         Host != HostLanguage::FixedFormFortran))
    return reportUnknownName(N, End);
  if (!N.Kind.isValid())
    return Report.error(DiagKind::BadCompoundName, N.Text,
                        {quote(N.Text), " is not a compound directive"});

  const DirectiveSyntax &D = G[N.Kind];
  if (D.Leaf && N.SpellingVersions != D.When.Versions)
    require(N.SpellingVersions, N.Text);
  if (Fortran || (N.HasSpacedLeaf && !D.Leaf))
    checkSeparators(N);
  return true;
}

void Parser::checkSeparators(const Name &N) {
  const DirectiveSyntax &D = G[N.Kind];
  const Feature *Plus = G.Notations.find(Notation::PlusSeparators);
  const Feature *Squeezing = G.Notations.find(Notation::OptionalBlanks);
  if (!D.Leaf &&
      (N.HasSpacedLeaf || (N.HasPlus ? !Plus || N.HasBlank || N.IsSqueezed
                                     : Fortran && needsPlus(G, N.Kind))))
    Report.error(DiagKind::BadCompoundName, N.Text,
                 {quote(N.Text), " must be written ",
                  quoted(printName(G, N.Kind, Host))});
  else if (N.HasPlus)
    require(*Plus, N.Text, "'+' in a name");
  else if (N.IsSqueezed && Squeezing)
    require(*Squeezing, N.Text);
  else if (N.IsSqueezed)
    Report.error(DiagKind::UnknownDirective, N.Text,
                 {"the words of ", quote(N.Text), " need blanks between them"});
}

/// Moves \p At past the name of a clause, if there is one.
const SpellingSyntax<ClauseId> *Parser::matchClause(Offset &At,
                                                    Offset End) const {
  Offset Stop = At;
  const SpellingSyntax<ClauseId> *Row = nullptr;
  if (Host != HostLanguage::FixedFormFortran) {
    Stop = wordAt(At, End).End;
    Row = lookUp(G.ClauseSpellings, {At, Stop});
  } else {
    Row = matchLongest(G.ClauseSpellings, Stop, End);
    // A typo such as "privatex" is not two clauses.
    if (Offset Next = Stop;
        isNameChar(Text[Stop]) && !matchLongest(G.ClauseSpellings, Next, End))
      Row = nullptr;
  }
  if (Row)
    At = Stop;
  return Row;
}

} // namespace frond::syntax::detail

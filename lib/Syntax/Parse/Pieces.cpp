//===- Pieces.cpp - Cutting balanced host text at its separators ----------===//
//
// This is all that the parser knows of host-language expressions: brackets,
// literals, `?:`, `::` and template arguments.
//
//===----------------------------------------------------------------------===//

#include "Parse/ParserImpl.h"

namespace frond::syntax::detail {

/// The last character of the literal that starts at \p At, or \p End.
Offset Parser::skipLiteral(Offset At, Offset End) const {
  char Quote = Text[At];
  if (!Fortran && Quote == '\'') {
    Offset Start = At;
    while (Start != 0 && isNameChar(Text[Start - 1]))
      --Start;
    if (isDigit(Text[Start])) { // Digit separators, as in 0xFF'FF'FF.
      while (At + 1 < End && (isNameChar(Text[At + 1]) || Text[At + 1] == '\''))
        ++At;
      return At;
    }
  }
  while (++At < End && Text[At] != Quote)
    if (Text[At] == '\\' && !Fortran)
      ++At;
  return std::min(At, End);
}

/// The '>' that closes the '<' at \p At, or \p At if that is a comparison.
/// Without names to look up this is a guess, kept short to stay linear.
Offset Parser::skipTemplateArguments(Offset At, Offset End) const {
  constexpr Offset Longest = 256;
  if (Host != HostLanguage::Cxx || Text[At + 1] == '<' || Text[At + 1] == '=' ||
      (At != 0 && Text[At - 1] == '<'))
    return At;
  int Angles = 0, Brackets = 0;
  for (Offset I = At; I < std::min(End, At + Longest); ++I) {
    char C = Text[I];
    Brackets += (C == '(' || C == '[') - (C == ')' || C == ']');
    if (Brackets < 0 || C == '"' || C == '\'' || C == '{' || C == '}')
      break;
    if (Brackets != 0)
      continue;
    Angles += (C == '<') - (C == '>' && Text[I - 1] != '-');
    if (Angles == 0)
      return I;
    if (C == ':' && Text[I + 1] == ':')
      ++I;
    else if (C == ':' || C == '?' || C == ';' || C == '|' || C == '=')
      break;
  }
  return At;
}

/// Reads from the bracket at \p At past its partner, and cuts what is between.
/// After a fault, \p Next is \p End.
bool Parser::scanBrackets(Offset &Next, Offset End, PieceRun &Run,
                          bool InSubscript) {
  Offset Open[MaxBracketDepth];
  Open[0] = std::exchange(Next, End);
  unsigned Level = 1, Conditionals = 0;
  Offset At = Open[0] + 1, Start = At;
  Run.First = Pieces.size();
  auto Cut = [&](char Terminator) {
    Pieces.emplace_back() = {trim({Start, At}), Terminator};
    Start = At + 1;
  };

  for (;; ++At) {
    while (!isIn(Text[At], StructureChar))
      ++At;
    if (At >= End) {
      Offset Last = Open[Level - 1];
      return Report.error(DiagKind::Unbalanced, {Last, Last + 1},
                          {quote({Last, Last + 1}), " is never closed"});
    }
    switch (char C = Text[At]) {
    case '(':
    case '[':
    case '{':
      if (Level == MaxBracketDepth)
        return Report.error(DiagKind::TooComplex, {At, At + 1},
                            {"brackets are nested more than ",
                             std::to_string(MaxBracketDepth), " deep"});
      Open[Level++] = At;
      break;
    case ')':
    case ']':
    case '}':
      // In ASCII a closing bracket is one or two after its partner.
      if (Offset Last = Open[--Level]; Text[Last] + (C == ')' ? 1 : 2) != C)
        return Report.error(
            DiagKind::Unbalanced, {At, At + 1},
            {quote({At, At + 1}), " does not match ", quote({Last, Last + 1})});
      if (Level == 0) {
        Cut(C);
        Run.End = Pieces.size();
        Next = At + 1;
        return true;
      }
      break;
    case '"':
    case '\'':
      if (Offset Quote = At; (At = skipLiteral(At, End)) == End)
        return Report.error(DiagKind::Unbalanced, {Quote, Quote + 1},
                            {"the literal is never closed"});
      break;
    case '<':
      if (Level == 1)
        At = skipTemplateArguments(At, End);
      break;
    case '?':
      Conditionals += Level == 1;
      break;
    case ':':
      if (Level != 1)
        break;
      if (Text[At + 1] == ':' &&
          (Fortran ? !InSubscript
                   : Host == HostLanguage::Cxx &&
                         (!InSubscript || isNameStart(Text[At + 2]))))
        ++At;
      else if (Conditionals != 0)
        --Conditionals;
      else
        Cut(C);
      break;
    case ',':
    case ';':
      if (Level == 1 && Conditionals == 0)
        Cut(C);
      break;
    default:
      break;
    }
  }
}

/// As scanBrackets, for brackets that must fill \p R.
bool Parser::scanToEnd(Range R, PieceRun &Run) {
  if (!scanBrackets(R.Begin, R.End, Run))
    return false;
  R = trim(R);
  return R.empty() ||
         Report.error(DiagKind::UnexpectedText, R, {"unexpected ", quote(R)});
}

} // namespace frond::syntax::detail

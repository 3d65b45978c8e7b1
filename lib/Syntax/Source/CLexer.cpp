//===- CLexer.cpp - Comments, literals and splices of C and C++ -----------===//

#include "Source/CLexer.h"

namespace frond::syntax::source {

constexpr std::size_t NotFound = std::string_view::npos;

// Compilers allow blanks between the backslash and the line's end.
Offset CLexer::skipSplices(Offset At) const {
  while (peek(At) == '\\') {
    Offset End = At + 1;
    while (peek(End) != '\n' && isBlank(peek(End)))
      ++End;
    if (peek(End) != '\n')
      break;
    At = End + 1;
  }
  return At;
}

Offset CLexer::skipComment(Offset At) {
  Offset Second = skipSplices(At + 1);
  if (peek(Second) == '/') {
    for (std::size_t End = Second;;) {
      if ((End = File.find('\n', End + 1)) == NotFound)
        return Size;
      std::size_t Last = End - 1;
      while (File[Last] != '\n' && isBlank(File[Last]))
        --Last;
      if (File[Last] != '\\')
        return End;
    }
  }
  if (peek(Second) != '*')
    return At;
  for (std::size_t Star = Second;
       (Star = File.find('*', Star + 1)) != NotFound;)
    if (Offset Next = skipSplices(Star + 1); peek(Next) == '/')
      return Next + 1;
  S.error(DiagKind::UnterminatedText, {At, Second + 1},
          {"the comment is never closed"});
  S.IsStopped = true;
  return Size;
}

Offset CLexer::skipSpace(Offset At) {
  for (Offset Before = Size; At != Before && At < Size;) {
    Before = At;
    At = skipSplices(skipBlanks(File, At));
    if (peek(At) == '/')
      At = skipComment(At);
  }
  return At;
}

Offset CLexer::skipWord(Offset At) {
  Offset Begin = At;
  for (;;) {
    At = skipAll(File, At, LetterChar | DigitChar);
    char Next = peek(At);
    if (Next == '\\' && isNameChar(peek(skipSplices(At))))
      At = skipSplices(At);
    else if (Next == '\'' && isDigit(File[Begin]) && isNameChar(peek(At + 1)))
      ++At;
    else
      break;
  }
  if (peek(At) != '"')
    return At;
  std::string_view Prefix = File.substr(Begin, At - Begin);
  bool IsRaw = Prefix == "R" || Prefix == "LR" || Prefix == "uR" ||
               Prefix == "UR" || Prefix == "u8R";
  return IsRaw ? skipRawString(At) : At;
}

Offset CLexer::skipRawString(Offset Quote) {
  constexpr std::size_t LongestDelimiter = 16;
  std::string_view Head = File.substr(Quote + 1, LongestDelimiter + 1);
  std::size_t Paren = Head.find_first_of("() \\\n");
  if (Paren == NotFound || Head[Paren] != '(')
    return Quote;
  std::string Closer = ')' + std::string(Head.substr(0, Paren)) + '"';
  if (std::size_t End = File.find(Closer, Quote + Paren + 2); End != NotFound)
    return End + Closer.size();
  S.error(DiagKind::UnterminatedText, {Quote, Quote + 1},
          {"the raw string is never closed"});
  S.IsStopped = true;
  return Size;
}

Offset CLexer::skipLiteral(Offset At) const {
  char Quote = File[At];
  bool IsEscaped = false;
  while (++At < Size) {
    if (File[At] == '\\' && (At = skipSplices(At)) == Size)
      break;
    if (File[At] == '\n')
      return At;
    if (File[At] == Quote && !IsEscaped)
      return At + 1;
    IsEscaped = !IsEscaped && File[At] == '\\';
  }
  return Size;
}

Offset CLexer::copyToken(Offset At, MappedText &To) {
  char First = File[At];
  if (Offset End = First == '/' ? skipComment(At) : At; End != At) {
    To.append(" ", At);
    return End;
  }
  Offset End = isNameChar(First)               ? skipWord(At)
               : First == '"' || First == '\'' ? skipLiteral(At)
                                               : At + 1;
  while (At < End) {
    if (Offset Next = skipSplices(At); Next != At) {
      At = Next;
      continue;
    }
    Offset Stop = At + 1;
    while (Stop != End && File[Stop] != '\\')
      ++Stop;
    To.append(File.substr(At, Stop - At), At);
    At = Stop;
  }
  return At;
}

Offset CLexer::copyLine(Offset At, MappedText &To) {
  while (At < Size && File[At] != '\n') {
    // Most of a line needs no second look.
    Offset End = At;
    while (End < Size && File[End] != '\n' && File[End] != '\\' &&
           File[End] != '/' && File[End] != '"' && File[End] != '\'')
      ++End;
    if (peek(End) != '\n')
      while (End != At && isNameChar(File[End - 1]))
        --End;
    if (End == At) {
      At = copyToken(At, To);
      continue;
    }
    To.append(File.substr(At, End - At), At);
    At = End;
  }
  return At;
}

} // namespace frond::syntax::source

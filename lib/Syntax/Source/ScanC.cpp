//===- ScanC.cpp - Finding directives in C and C++ ------------------------===//

#include "Source/CLexer.h"
#include "Source/CStatements.h"
#include "Source/Preprocessor.h"

namespace frond::syntax::source {
namespace {

class CScanner : CLexer {
public:
  explicit CScanner(Scan &S)
      : CLexer(S), Open(S), Conditionals(S, Open), Statements(S, Open) {}
  void run();

private:
  Offset readWord(Offset At);
  Offset readPunctuator(Offset At);
  Offset readHashLine(Offset Hash, Offset At);
  DirectiveRef readPragma(const MappedText &Text, Offset At);
  DirectiveRef readPragmaOperator(const MappedText &Text, Offset &At);
  Offset readAttributes(Offset At);
  void readAttributeList(Range List, bool IsOurs, unsigned Depth);

  Structure Open;
  Preprocessor Conditionals;
  CStatements Statements;
  MappedText Line, Piece;
  /// No token has come since the last directive attribute.
  bool FollowsAttribute = false;
};

void CScanner::run() {
  bool StartsLine = true;
  for (Offset At = skipByteOrderMark(File); At < Size && !S.IsStopped;) {
    char C = File[At];
    if (isBlank(C)) {
      StartsLine |= C == '\n';
      ++At;
      continue;
    }
    if (C == '/' || C == '\\')
      if (Offset End = C == '/' ? skipComment(At) : skipSplices(At);
          End != At) {
        At = End;
        continue;
      }
    if (isNameChar(C))
      At = readWord(At);
    else if (StartsLine && (C == '#' || (C == '%' && peek(At + 1) == ':')))
      At = readHashLine(At, At + (C == '#' ? 1 : 2));
    else
      At = readPunctuator(At);
    StartsLine = false;
  }
  if (!S.IsStopped)
    Statements.endFile();
}

Offset CScanner::readWord(Offset At) {
  Offset End = skipWord(At);
  std::string_view Word = File.substr(At, End - At);
  if (S.Here.IsDead)
    return End;
  FollowsAttribute = false;
  if (Word == "_Pragma") {
    Line.clear();
    Offset Next = End;
    // '(' prefix? string ')'
    for (unsigned I = 0; I != 4 && (Next = skipSpace(Next)) < Size; ++I)
      if (Next = copyToken(Next, Line); Line.Text.back() == ')')
        break;
    Offset Used = 0;
    if (DirectiveRef D = readPragmaOperator(Line, Used))
      Statements.addDirective(D);
    if (Used == Line.Text.size() && Used != 0)
      return Next;
  }
  if (isDigit(Word.front()))
    Statements.addToken('0', At);
  else
    Statements.addWord(Word, {At, End});
  return End;
}

Offset CScanner::readPunctuator(Offset At) {
  char C = File[At];
  Offset End = C == '"' || C == '\'' ? skipLiteral(At) : At + 1;
  if (S.Here.IsDead)
    return End;
  if (C == '[' && peek(skipSpace(End)) == '[')
    return readAttributes(skipSpace(End) + 1);
  FollowsAttribute = false;
  if (C == ':' && peek(End) == ':') {
    C = '.';
    ++End;
  }
  Statements.addToken(C, At);
  return End;
}

Offset CScanner::readHashLine(Offset Hash, Offset At) {
  Line.clear();
  Offset End = copyLine(At, Line);
  Offset Next = 0;
  std::string_view Keyword = takeWord(Line.Text, Next);
  if (Keyword == "pragma") {
    if (DirectiveRef D = S.Here.IsDead ? nullptr : readPragma(Line, Next))
      Statements.addDirective(D);
    return End;
  }
  if (Conditionals.read(Line.Text, Hash) == HashLine::Include)
    Statements.addInclude();

  // A directive in a macro is checked where it is written, but stands nowhere.
  constexpr std::string_view Operator = "_Pragma";
  if (Keyword == "define" && !S.Here.IsDead)
    for (std::size_t Found;
         (Found = Line.Text.find(Operator, Next)) != std::string::npos;) {
      Next = Found + Operator.size();
      if (!isNameChar(Line.Text[Found - 1]))
        readPragmaOperator(Line, Next);
    }
  return End;
}

/// \p At is after "pragma". Returns null for anyone else's pragma.
DirectiveRef CScanner::readPragma(const MappedText &Text, Offset At) {
  if (takeWord(Text.Text, At) != S.G.Sentinel)
    return nullptr;
  // Blanks in place of the sentinel leave the map as it is.
  MappedText Rest = Text;
  std::fill_n(Rest.Text.begin(), At, ' ');
  while (Rest.Text.size() > At && isBlank(Rest.Text.back()))
    Rest.Text.pop_back();
  return readDirective(S, Rest, Form::Line);
}

/// If \p At is in front of a string in parentheses, moves it past them.
DirectiveRef CScanner::readPragmaOperator(const MappedText &Text, Offset &At) {
  const std::string &Chars = Text.Text;
  Offset I = skipBlanks(Chars, At);
  if (Chars[I] != '(')
    return nullptr;
  takeWord(Chars, ++I);
  if (Chars[I] != '"')
    return nullptr;
  Piece.clear();
  for (++I; I < Chars.size() && Chars[I] != '"'; ++I) {
    I += Chars[I] == '\\' && (Chars[I + 1] == '"' || Chars[I + 1] == '\\');
    Piece.append(Chars, Text.Map, {I, I + 1});
  }
  if (I == Chars.size() || Chars[I = skipBlanks(Chars, I + 1)] != ')')
    return nullptr;
  At = I + 1;
  return readPragma(Piece, 0);
}

/// \p At is after "[[".
Offset CScanner::readAttributes(Offset At) {
  Offset Begin = At;
  Line.clear();
  bool HasHashLine = false;
  int Depth = 2;
  while (At < Size && Depth != 0) {
    // An attribute whose brackets do not balance ends with its statement.
    if (Offset Next = skipBlanks(File, At); Next != At) {
      bool EndsLine = contains(File.substr(At, Next - At), "\n");
      HasHashLine = EndsLine && peek(Next) == '#';
      if (HasHashLine || (EndsLine && File[At - 1] == ';'))
        break;
      Line.append(" ", At);
      At = Next;
      continue;
    }
    Depth += (File[At] == '[') - (File[At] == ']');
    At = copyToken(At, Line);
  }

  Offset Next = 0;
  bool HasUsing = takeWord(Line.Text, Next) == "using";
  Next = HasUsing ? Next : 0;
  bool IsOurs = takeWord(Line.Text, Next) == S.G.Sentinel;
  if (&S.G != &getOpenMPGrammar() || (HasUsing && !IsOurs))
    return At;
  if (Depth != 0 || HasHashLine) {
    if (IsOurs && !HasHashLine)
      S.error(DiagKind::UnterminatedText, {Begin - 1, Begin},
              {"the attribute is never closed"});
    Open.loseTrack();
    return At;
  }
  Offset End = Line.Text.rfind(']', Line.Text.size() - 2);
  Next = HasUsing ? std::min(skipBlanks(Line.Text, Next) + 1, End) : 0;
  readAttributeList({Next, End}, HasUsing, 0);
  return At;
}

/// The ')' that closes the '(' at \p At, or the end of \p Text.
Offset findCloser(std::string_view Text, Offset At) {
  unsigned Depth = 0;
  for (bool InString = false; At < Text.size(); ++At) {
    if (Text[At] == '"')
      InString = !InString;
    else if (InString)
      At += Text[At] == '\\';
    else if ((Depth += (Text[At] == '(') - (Text[At] == ')')) == 0)
      return At;
  }
  return Text.size();
}

// list := attribute { ',' attribute }
// attribute := ['omp' '::'] name ['(' ... ')']
void CScanner::readAttributeList(Range List, bool IsOurs, unsigned Depth) {
  constexpr unsigned MaxSequenceDepth = 16;
  std::string_view Text = std::string_view(Line.Text).substr(0, List.End);
  for (Offset At = List.Begin; At < List.End && !S.IsStopped; ++At) {
    std::string_view Name = takeWord(Text, At);
    bool IsOurName = IsOurs;
    if (startsWith(Text.substr(skipBlanks(Text, At)), "::")) {
      IsOurName = Name == S.G.Sentinel;
      At = skipBlanks(Text, At) + 2;
      Name = takeWord(Text, At);
    }
    Range Where = Line.Map.locate({At - Offset(Name.size()), At});
    At = skipBlanks(Text, At);
    bool HasArgument = At != List.End && Text[At] == '(';
    Range Inside = {At + 1, HasArgument ? findCloser(Text, At) : At};
    if (HasArgument)
      At = skipBlanks(Text, Inside.End + 1);
    if (!IsOurName || Name.empty() || S.mayBeMacro(Name))
      continue;

    if (Name != "directive" && Name != "sequence" && Name != "decl") {
      S.error(DiagKind::BadAttribute, Where,
              {"unknown attribute ", quoted(Name),
               "; expected 'directive', 'sequence' or 'decl'"});
    } else if (!HasArgument || Inside.End == List.End) {
      S.error(DiagKind::BadAttribute, Where,
              {quoted(Name), " needs an argument in balanced parentheses"});
    } else if (Name == "sequence" && Depth == MaxSequenceDepth) {
      S.refuse(Where.Begin, "sequences", MaxSequenceDepth);
    } else if (Name == "sequence") {
      readAttributeList(Inside, /*IsOurs=*/true, Depth + 1);
    } else {
      Piece.clear();
      Piece.append(" ", Where.Begin);
      Piece.append(Line.Text, Line.Map, Inside);
      DirectiveRef D = readDirective(
          S, Piece, Name == "decl" ? Form::DeclAttribute : Form::Attribute);
      // Outside a sequence, the attributes of one statement have no order.
      if (Depth == 0 && FollowsAttribute && D->takesBody()) {
        D->IsUnsure = true;
        if (Open.top() && Open.top()->Owner)
          Open.top()->IsUnsure = true;
      }
      FollowsAttribute = true;
      if (Name != "decl")
        Statements.addDirective(D);
    }
  }
}

} // namespace

void scanC(Scan &S) { CScanner(S).run(); }

} // namespace frond::syntax::source

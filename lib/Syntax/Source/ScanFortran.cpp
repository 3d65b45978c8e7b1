//===- ScanFortran.cpp - Finding directives in both forms of Fortran ------===//

#include "Source/FortranStatements.h"
#include "Source/Preprocessor.h"

namespace frond::syntax::source {
namespace {

enum class LineKind : std::uint8_t { Comment, Hash, Directive, Code };

struct Line {
  LineKind Kind = LineKind::Comment;
  /// Where the '#' or the sentinel is, or the label of fixed-form code.
  Range Head;
  /// What follows, up to the line's end.
  Range Text;
  /// In fixed form: where the line is cut off, and whether it has a mark in
  /// column 6.
  Offset Margin = 0;
  bool Continues = false;
  Offset Next = 0;
};

class FortranScanner {
public:
  explicit FortranScanner(Scan &S)
      : S(S), File(S.File),
        IsFixed(S.Options.Host == HostLanguage::FixedFormFortran),
        Width(S.Options.FixedLineLength > 6 ? S.Options.FixedLineLength - 6
                                            : 66),
        Open(S), Conditionals(S, Open), Statements(S, Open) {}
  void run();

private:
  std::string_view text(Range R) const {
    return File.substr(R.Begin, R.size());
  }
  Offset skipBlanks(Offset At, Offset End) const {
    return source::skipBlanks(File.substr(0, End), At);
  }
  bool hasSentinel(Offset At, Offset End) const;

  Line readLine(Offset At) const;
  void classifyFree(Line &L) const;
  void classifyFixed(Line &L) const;
  bool nextContinues(Offset At, LineKind Kind);

  Offset addHashLine(const Line &L);
  void addDirectiveLine(const Line &L);
  Range copyDirective(Range Text, MappedText &To, char &Quote) const;
  void endDirective(Form Written);
  void addCodeLine(const Line &L);
  void addTrailingComment(Offset At, Offset End);
  void endStatement();

  Scan &S;
  const std::string_view File;
  const bool IsFixed;
  /// How many columns fixed form has after the sixth.
  const Offset Width;
  Structure Open;
  Preprocessor Conditionals;
  FortranStatements Statements;

  /// The directive so far, and a more lenient reading of the same lines.
  MappedText Strict, Lenient;
  char StrictQuote = 0, LenientQuote = 0;
  /// The '&' that promises more of it.
  std::optional<Offset> Ampersand;
  /// Text that fixed form cuts off.
  Range Overhang;
  bool EndedAtMargin = false;
  /// The lines that continue a directive are dropped, as a conditional has cut
  /// it short; and the same for each open conditional when it began.
  bool IsDropping = false;
  std::vector<bool> WasDropping;

  /// The statement so far, as FortranStatements takes it.
  std::string Statement;
  Range FirstWord;
  char Quote = 0;
  bool StatementGoesOn = false;

  /// The answer of nextContinues() holds up to this line.
  Line Ahead;
};

/// Whether "$omp" is at \p At.
bool FortranScanner::hasSentinel(Offset At, Offset End) const {
  std::string_view Text = text({At, End});
  return startsWith(Text, "$") &&
         equalsIgnoringCase(Text.substr(1, S.G.Sentinel.size()), S.G.Sentinel);
}

Line FortranScanner::readLine(Offset At) const {
  Offset End = std::min(File.find('\n', At), File.size());
  Line L;
  L.Next = End + 1;
  while (End != At && isBlank(File[End - 1]))
    --End;
  L.Text = {At, End};
  L.Margin = End;
  Offset First = skipBlanks(At, End);
  if (First == End)
    return L;
  if (File[First] == '#' && !(IsFixed && First == At + 5)) {
    L.Kind = LineKind::Hash;
    L.Head = {First, First + 1};
    L.Text.Begin = First + 1;
  } else {
    IsFixed ? classifyFixed(L) : classifyFree(L);
  }
  if (L.Kind != LineKind::Comment && !L.Continues) {
    First = skipBlanks(L.Text.Begin, End);
    bool HasLabel =
        IsFixed && skipBlanks(L.Head.Begin, L.Head.End) != L.Head.End;
    if ((First >= L.Margin || File[First] == '!') &&
        (L.Kind != LineKind::Code || !HasLabel))
      L.Kind = LineKind::Comment;
  }
  return L;
}

void FortranScanner::classifyFree(Line &L) const {
  Offset At = skipBlanks(L.Text.Begin, L.Text.End), End = L.Text.End;
  if (File[At] != '!') {
    L.Kind = LineKind::Code;
  } else if (hasSentinel(At + 1, End)) {
    L.Kind = LineKind::Directive;
    L.Head = {At, At + 2 + static_cast<Offset>(S.G.Sentinel.size())};
    L.Text.Begin = L.Head.End;
  } else if (&S.G == &getOpenMPGrammar() && At + 2 < End &&
             File[At + 1] == '$' &&
             (isBlank(File[At + 2]) || File[At + 2] == '&')) {
    L.Kind = LineKind::Code; // Compiled only with OpenMP.
    L.Text.Begin = At + 2;
  }
}

void FortranScanner::classifyFixed(Line &L) const {
  Offset Begin = L.Text.Begin, End = L.Text.End, At = Begin;
  LineKind Kind = LineKind::Code;
  if (contains("cC*!", File.substr(Begin, 1))) {
    if (hasSentinel(Begin + 1, End)) {
      Kind = LineKind::Directive;
      At += 5;
    } else if (&S.G == &getOpenMPGrammar() && At + 1 < End &&
               File[At + 1] == '$') {
      At += 2; // Compiled only with OpenMP, if no more than a label follows.
    } else {
      return;
    }
  }
  L.Head.Begin = Kind == LineKind::Code ? At : Begin;
  for (; At < End && At != Begin + 5 && File[At] != '\t'; ++At)
    if (File[At] != ' ' && !isDigit(File[At]))
      return;
  L.Head.End = At;
  L.Kind = Kind;
  if (At == End) {
    L.Text.Begin = End;
    return;
  }

  // A tab leads to column 7, or to column 6 if a digit follows.
  if (File[At] == '\t')
    At += Kind == LineKind::Code && At + 1 < End && File[At + 1] > '0' &&
          File[At + 1] <= '9';
  L.Continues = !isBlank(File[At]) && File[At] != '0';
  L.Text.Begin = At + 1;
  L.Margin = L.Text.Begin + std::min(L.Text.size(), Width);
}

/// In fixed form: whether the next line that counts continues one of \p Kind.
bool FortranScanner::nextContinues(Offset At, LineKind Kind) {
  if (Ahead.Next <= At)
    for (Ahead.Next = At; Ahead.Next < File.size();) {
      Ahead = readLine(Ahead.Next);
      if (Ahead.Kind == LineKind::Code || Ahead.Kind == LineKind::Directive)
        break;
    }
  return Ahead.Kind == Kind && Ahead.Continues;
}

void FortranScanner::run() {
  for (Offset At = skipByteOrderMark(File); At < File.size() && !S.IsStopped;) {
    Line L = readLine(At);
    At = L.Next;
    if (L.Kind == LineKind::Hash)
      At = addHashLine(L);
    else if (L.Kind == LineKind::Directive && !S.Here.IsDead)
      addDirectiveLine(L);
    else if (L.Kind == LineKind::Code && !S.Here.IsDead)
      addCodeLine(L);
  }
  if (S.IsStopped)
    return;
  endDirective(Form::Line);
  endStatement();
  Statements.endFile();
}

Offset FortranScanner::addHashLine(const Line &L) {
  Offset Next = L.Next;
  for (Offset End = L.Text.End; File[End - 1] == '\\' && Next < File.size();) {
    Line More = readLine(Next);
    End = More.Text.End;
    Next = More.Next;
  }
  if (IsFixed ? nextContinues(Next, LineKind::Directive)
              : Ampersand.has_value()) {
    Ampersand.reset();
    endDirective(Form::Partial);
    IsDropping = true;
  }
  endDirective(Form::Line);
  if (IsFixed ? !nextContinues(Next, LineKind::Code) : !StatementGoesOn)
    endStatement();

  switch (Conditionals.read(text(L.Text), L.Head.Begin)) {
  case HashLine::If:
    WasDropping.push_back(IsDropping);
    break;
  case HashLine::Else:
    IsDropping = WasDropping.back();
    break;
  case HashLine::Endif:
    WasDropping.pop_back();
    break;
  case HashLine::Include:
    Statements.addInclude();
    break;
  case HashLine::Other:
    break;
  }
  return Next;
}

/// Copies \p Text up to any comment, and in free form up to an '&' at its end.
/// Returns the range of that '&', which is empty if there is none.
Range FortranScanner::copyDirective(Range Text, MappedText &To,
                                    char &Quote) const {
  Offset End = Text.Begin;
  for (; End != Text.End && (Quote != 0 || File[End] != '!'); ++End)
    if (File[End] == Quote)
      Quote = 0;
    else if (Quote == 0 && (File[End] == '\'' || File[End] == '"'))
      Quote = File[End];
  while (End != Text.Begin && isBlank(File[End - 1]))
    --End;
  Offset Stop = End - (!IsFixed && End != Text.Begin && File[End - 1] == '&');
  To.append(text({Text.Begin, Stop}), Text.Begin);
  return {Stop, End};
}

void FortranScanner::addDirectiveLine(const Line &L) {
  Range Text = L.Text;
  bool Continues = IsFixed ? L.Continues : Ampersand || IsDropping;
  if (!Continues)
    endDirective(Form::Line);
  if (Continues ? Strict.Text.empty() && !IsDropping
                : !IsFixed && !isBlank(File[Text.Begin])) {
    // Compilers read this as a comment. "!$ompx" is a vendor's sentinel.
    if (IsFixed || !isNameChar(File[Text.Begin]))
      S.report(Severity::Warning, DiagKind::IgnoredSentinel, L.Head,
               {"this line is a comment: it continues no directive, and has "
                "no blank after the sentinel"});
    return;
  }
  if (!Continues) {
    IsDropping = false;
    if (IsFixed ? nextContinues(L.Next, LineKind::Code) && !Statement.empty()
                : StatementGoesOn && WasDropping.empty())
      S.error(DiagKind::MisplacedDirective, L.Head,
              {"a directive may not be inside a continued statement"});
    else
      endStatement();
  }

  // Lines are joined without a blank only by a leading '&', or at the margin.
  Offset First = skipBlanks(Text.Begin, Text.End);
  bool IsJoined = IsFixed ? EndedAtMargin : Continues && File[First] == '&';
  if (!IsFixed && IsJoined)
    Text.Begin = First + 1;
  if (!IsJoined)
    Strict.append(" ", Text.Begin - 1);
  Lenient.append(" ", Text.Begin - 1);
  Range Mark = copyDirective({Text.Begin, L.Margin}, Strict, StrictQuote);
  Range Wider = copyDirective(Text, Lenient, LenientQuote);
  EndedAtMargin = IsFixed && Mark.End - Text.Begin == Width;
  if (Wider.End > L.Margin && Overhang.empty())
    Overhang = {L.Margin, Wider.End};

  Ampersand = Mark.empty() ? std::nullopt : std::optional(Mark.Begin);
  if (IsDropping) {
    IsDropping = IsFixed || Ampersand;
    Ampersand.reset();
    Strict.Text.clear();
    endDirective(Form::Line);
  }
}

void FortranScanner::endDirective(Form Written) {
  if (Ampersand) {
    S.error(DiagKind::BadContinuation, {*Ampersand, *Ampersand + 1},
            {"the next line does not continue the directive"});
    Written = Form::Partial;
  }
  if (!Strict.Text.empty()) {
    // Compilers differ on "parallel&" before "&private", and many programs are
    // built with longer lines.
    bool IsLenient = Strict.Text != Lenient.Text &&
                     !Overhang.empty() == IsFixed &&
                     S.Options.FixedLineLength == 0 &&
                     !parses(S, Strict.Text) && parses(S, Lenient.Text);
    if (IsLenient && IsFixed)
      S.report(Severity::Warning, DiagKind::LongLine, Overhang,
               {"the directive goes past column 72, which needs a compiler "
                "option"});
    Statements.addDirective(
        readDirective(S, IsLenient ? Lenient : Strict, Written));
  }
  Strict.clear();
  Lenient.clear();
  StrictQuote = LenientQuote = 0;
  EndedAtMargin = false;
  Ampersand.reset();
  Overhang = {};
}

void FortranScanner::addCodeLine(const Line &L) {
  endDirective(Form::Line);
  IsDropping = false;
  Offset At = L.Text.Begin, End = L.Margin;
  if (IsFixed) {
    if (!L.Continues)
      endStatement();
    for (char C : text(L.Head))
      if (isDigit(C) && !L.Continues)
        Statement += C;
    // A sequence field has none of this, so the line is a long one.
    std::string_view Beyond = text({L.Margin, L.Text.End});
    if (S.Options.FixedLineLength == 0 && !Beyond.empty() &&
        (Beyond.find_first_of("(),=") != std::string_view::npos ||
         equalsIgnoringCase(text({L.Text.End - 4, L.Text.End}), "then")))
      End = L.Text.End;
  } else if (Offset First = skipBlanks(At, End); File[First] == '&') {
    At = First + 1;
  }

  StatementGoesOn = false;
  for (; At != End; ++At) {
    char C = File[At];
    if (isBlank(C))
      continue;
    if (C == '!' && Quote == 0) {
      addTrailingComment(At, End);
      break;
    }
    StatementGoesOn = C == '&' && !IsFixed;
    if (Quote != 0) {
      Quote = C == Quote ? 0 : Quote;
    } else if (C == '\'' || C == '"') {
      Quote = C;
      Statement += '\'';
    } else if (C == ';') {
      endStatement();
    } else if (C != '&') {
      if (FirstWord.empty() && isNameStart(C))
        FirstWord = {At, skipAll(File, At, LetterChar | DigitChar)};
      Statement += toLower(C);
    }
  }
  if (!IsFixed && !StatementGoesOn)
    endStatement();
}

void FortranScanner::addTrailingComment(Offset At, Offset End) {
  if (!hasSentinel(At + 1, End) || At + 5 == End || !isBlank(File[At + 5]))
    return;
  bool IsNeeded = !StatementGoesOn && FortranStatements::lacksAction(Statement);
  if (IsNeeded)
    S.error(DiagKind::MisplacedDirective, {At, At + 5},
            {"a directive may not be the statement of a label or an IF"});
  else
    S.report(Severity::Warning, DiagKind::IgnoredSentinel, {At, At + 5},
             {"this is a comment: a directive needs a line of its own"});
}

void FortranScanner::endStatement() {
  if (!Statement.empty())
    Statements.addStatement(Statement, FirstWord);
  Statement.clear();
  FirstWord = {};
  Quote = 0;
  StatementGoesOn = false;
}

} // namespace

void scanFortran(Scan &S) { FortranScanner(S).run(); }

} // namespace frond::syntax::source

//===- FortranStatements.cpp - Fortran's constructs and their ends --------===//

#include "Source/FortranStatements.h"

#include "Nesting/Rules.h"

#include "frond/OpenMP/OMP.h"

namespace frond::syntax::source {

static bool startsWithAny(std::string_view Text,
                          Span<std::string_view> Prefixes) {
  return std::any_of(Prefixes.begin(), Prefixes.end(),
                     [&](std::string_view P) { return startsWith(Text, P); });
}

/// The first \p Wanted outside all parentheses, or the end of \p Text.
static Offset findOutside(std::string_view Text, char Wanted) {
  int Depth = 0;
  for (Offset At = 0; At != Text.size(); ++At) {
    char C = Text[At];
    Depth += (C == '(' || C == '[') - (C == ')' || C == ']');
    if (C == Wanted && Depth == 0)
      return At;
  }
  return Text.size();
}

/// What follows the first pair of parentheses.
static std::string_view afterParentheses(std::string_view Text) {
  return Text.substr(
      std::min<std::size_t>(findOutside(Text, ')') + 1, Text.size()));
}

static std::string endOf(const Directive &D) {
  return quoted("end " + std::string(D.Tree.grammar()[D.kind()].Name));
}

static unsigned takeLabel(std::string_view &Text) {
  unsigned Label = 0;
  for (; !Text.empty() && isDigit(Text.front()); Text.remove_prefix(1))
    Label = Label * 10 + (Text.front() - '0');
  return Label;
}

bool FortranStatements::lacksAction(std::string_view Text) {
  bool HasLabel = takeLabel(Text) != 0;
  return Text.empty() ? HasLabel
                      : startsWith(Text, "if(") &&
                            findOutside(Text, ')') + 1 == Text.size();
}

void FortranStatements::addStatement(std::string_view Text, Range FirstWord) {
  unsigned Label = takeLabel(Text);
  if (Text.empty())
    return;
  for (Frame *Top; (Top = Open.top()) && Top->IsDone; Open.finish())
    if (!Top->TakesOne &&
        !Span<DirectiveId>(EndedByBlock).contains(Top->Owner->kind()))
      EndedByBlock.push_back(Top->Owner->kind());
  Open.Now.NumOptionalEnds = 0;

  // A construct's name.
  if (Offset Colon = skipAll(Text, 0, LetterChar | DigitChar);
      Colon + 1 < Text.size() && Text[Colon] == ':' && Text[Colon + 1] != ':')
    Text.remove_prefix(Colon + 1);
  readStatement(Text, Label, FirstWord);
  if (Label != 0)
    endLabelledLoops(Label);
}

void FortranStatements::readStatement(std::string_view Text, unsigned Label,
                                      Range FirstWord) {
  Offset At = FirstWord.Begin;
  if (startsWith(Text, "do") && readDo(Text.substr(2), At))
    return;
  if (findOutside(Text, '=') != Text.size())
    return Open.addStatement(Summary::statement());
  if (startsWith(Text, "end") && readEnd(Text.substr(3)))
    return;

  bool IsIf = startsWith(Text, "if(");
  if ((IsIf && afterParentheses(Text) == "then") ||
      (startsWithAny(
           Text, {"selectcase(", "selecttype(", "selectrank(", "associate("}) &&
       afterParentheses(Text).empty())) {
    Open.push(FrameKind::If, /*TakesOne=*/false, At);
  } else if (Text == "block") {
    Open.push(FrameKind::Block, /*TakesOne=*/false, At);
  } else if (startsWithAny(Text, {"elseif(", "case(", "casedefault"}) ||
             Text == "else") {
    reachStatement({FrameKind::If});
  } else if (startsWithAny(Text, {"interface", "abstractinterface"})) {
    ++InterfaceDepth;
  } else if (Text == "contains" && !Open.top()) {
    endUnit();
  } else if (startsWith(Text, "include'")) {
    addInclude();
  } else if (!(Text == "continue" && Label != 0) &&
             !startsWith(Text, "format(")) {
    readAction(IsIf ? afterParentheses(Text) : Text, FirstWord);
  } else if (Open.top() && Open.top()->Owner) {
    Open.addStatement(Summary::statement());
  }
}

/// \p Text follows "do". Returns false if it is no DO statement after all.
bool FortranStatements::readDo(std::string_view Text, Offset At) {
  unsigned Label = takeLabel(Text);
  Text.remove_prefix(startsWith(Text, ","));
  Offset Equals = findOutside(Text, '=');
  bool IsAssignment = Equals != Text.size();
  bool IsConcurrent = !IsAssignment && startsWith(Text, "concurrent(");
  bool IsCounted = IsAssignment &&
                   Equals == skipAll(Text, 0, LetterChar | DigitChar) &&
                   findOutside(Text, ',') != Text.size();
  if (!IsCounted && !IsConcurrent && !Text.empty() &&
      (IsAssignment || !startsWith(Text, "while(")))
    return false;
  Frame &Loop = Open.push(IsCounted || IsConcurrent ? FrameKind::CountedLoop
                                                    : FrameKind::OtherLoop,
                          /*TakesOne=*/false, At);
  Loop.Count = Label;
  // It may stand for any number of loops.
  Loop.Content.IsUnknown = IsConcurrent;
  return true;
}

/// \p Text follows "end". Returns false if it ends nothing that is followed.
bool FortranStatements::readEnd(std::string_view Text) {
  auto Close = [&](Span<FrameKind> Kinds) {
    if (reachStatement(Kinds))
      Open.finish();
    return true;
  };
  if (startsWith(Text, "do"))
    return Close({FrameKind::CountedLoop, FrameKind::OtherLoop});
  if (startsWithAny(Text, {"if", "select", "associate"}))
    return Close({FrameKind::If});
  if (startsWith(Text, "block") &&
      (Open.top() || !startsWith(Text, "blockdata")))
    return Close({FrameKind::Block});
  if (startsWith(Text, "interface")) {
    InterfaceDepth -= InterfaceDepth != 0;
    return true;
  }
  if (!Text.empty() &&
      !startsWithAny(Text, {"subroutine", "function", "program", "module",
                            "submodule", "procedure", "blockdata"}))
    return false;
  if (InterfaceDepth == 0)
    endUnit();
  return true;
}

void FortranStatements::readAction(std::string_view Text, Range FirstWord) {
  std::string_view Word = S.File.substr(FirstWord.Begin, FirstWord.size());
  if (Text == "return")
    Open.addJump(Jump::Return, FirstWord, "RETURN");
  else if (Text == "exit")
    Open.addJump(Jump::Break, FirstWord, "EXIT");
  else if (Text == "cycle")
    Open.addJump(Jump::Continue, FirstWord, "CYCLE");
  else if (startsWithAny(Text, {"goto", "cycle", "exit"}))
    Open.addJump(Jump::Elsewhere, FirstWord, "");

  // No keyword has an underscore. A macro's name tells whether it is likely to
  // begin or end something.
  bool IsMacro =
      S.isDefined(Word) ||
      (S.IsPreprocessed && contains(Word, "_") && !startsWith(Text, "call"));
  Open.addStatement(IsMacro ? Summary::unknown() : Summary::statement());
  if (IsMacro && (S.isDefined(Word) || startsWithAny(Text, {"do", "end"}) ||
                  contains(Text, std::string(S.G.Sentinel) + '_') ||
                  contains(Text, '_' + std::string(S.G.Sentinel)) ||
                  contains(Text, "parallel") || contains(Text, "loop")))
    Open.loseTrack();
}

/// Several DO statements may name one label.
void FortranStatements::endLabelledLoops(unsigned Label) {
  const std::vector<Frame> &Frames = Open.Now.Frames;
  for (;;) {
    auto Loop = std::find_if(Frames.rbegin(), Frames.rend(),
                             [](const Frame &F) { return !F.Owner; });
    if (Loop == Frames.rend() || Loop->Count != Label)
      return;
    reachStatement({Loop->Kind});
    Open.finish();
  }
}

/// Ends the constructs that are open in the innermost Fortran construct, which
/// should be one of \p Kinds. Returns false if it is not.
bool FortranStatements::reachStatement(Span<FrameKind> Kinds) {
  const std::vector<Frame> &Frames = Open.Now.Frames;
  auto Found = std::find_if(Frames.rbegin(), Frames.rend(),
                            [](const Frame &F) { return !F.Owner; });
  if (Found == Frames.rend() || !Kinds.contains(Found->Kind)) {
    Open.loseTrack();
    return false;
  }
  while (Open.top()->Owner)
    abandonConstruct();
  return true;
}

/// Ends the top construct, for which no end directive can come any more.
void FortranStatements::abandonConstruct() {
  Frame &F = *Open.top();
  if (!F.TakesOne && !F.IsDone) {
    if (Open.isCompiledTogether(F)) {
      // What seemed to be inside it was probably meant to come after it.
      S.Diags.erase(
          std::remove_if(S.Diags.begin() + F.Owner->FirstDiag, S.Diags.end(),
                         [&](const Diagnostic &D) {
                           return D.Kind == DiagKind::BadNesting &&
                                  D.Where.Begin > F.Owner->nameRange().End;
                         }),
          S.Diags.end());
      S.error(DiagKind::MissingEnd, F.Owner->nameRange(),
              {F.Owner->name(), " has no matching ", endOf(*F.Owner)});
    }
    F.IsUnsure = Open.Now.IsLost = true;
  }
  Open.finish();
}

void FortranStatements::endUnit() {
  // If a DO or an IF is still open, something was misread.
  const std::vector<Frame> &Frames = Open.Now.Frames;
  if (std::any_of(Frames.begin(), Frames.end(),
                  [](const Frame &F) { return !F.Owner; }))
    Open.loseTrack();
  while (Open.top())
    Open.top()->Owner ? abandonConstruct() : Open.finish();
  Open.reportOpenRanges();
  Open.Now = {};
  EndedByBlock.clear();
}

/// The included file may hold any statements and directives.
void FortranStatements::addInclude() {
  Open.settle();
  // Outside all constructs, it is taken to hold declarations.
  if (Open.top()) {
    Open.addStatement(Summary::unknown());
    Open.loseTrack();
  }
}

void FortranStatements::endFile() {
  Open.settle();
  // A header, or a lone directive, is a fragment.
  if (!S.Options.IsHeader && Open.top() && Open.top()->Content.Statements != 0)
    endUnit();
}

void FortranStatements::addDirective(const DirectiveRef &D) {
  Offset At = 0;
  bool IsEnd = D->kind().isValid()
                   ? D->root().isEnd()
                   : equalsIgnoringCase(
                         takeWord(D->Tree.text(), At).substr(0, 3), "end");
  if (IsEnd && D->IsUnsure) {
    Open.settle();
    Open.loseTrack();
  } else if (IsEnd && D->AppliesTo != Association::Delimited) {
    addEnd(*D);
  } else {
    Open.settle();
    Open.addDirective(D);
  }
}

void FortranStatements::addEnd(const Directive &End) {
  if (!End.takesBody()) // The checker has refused it.
    return;
  std::vector<Frame> &Frames = Open.Now.Frames;
  auto Matches = [&](const Frame &F) {
    return F.Owner && F.Owner->kind() == End.kind();
  };
  DirectiveRef Skipped;
  for (Frame *Top; (Top = Open.top()) && Top->IsDone && !Matches(*Top);
       Open.finish()) {
    Skipped = Top->Owner;
    Open.Now.NumOptionalEnds += Top->IsUnsure;
  }
  if (Open.top() && Matches(*Open.top()))
    return pair(End);
  if (Open.Now.NumOptionalEnds != 0) {
    --Open.Now.NumOptionalEnds;
    return;
  }

  auto Opener = std::find_if(Frames.rbegin(), Frames.rend(), Matches);
  if (Opener != Frames.rend() &&
      std::all_of(Frames.rbegin(), Opener,
                  [](const Frame &F) { return F.Owner != nullptr; })) {
    while (!Matches(*Open.top()))
      abandonConstruct();
    return pair(End);
  }

  // Several compilers take "end parallel" for "end parallel loop".
  if (Skipped && Skipped->kind().isValid() && !detail::isOpenMP(End.root()) &&
      detail::leavesOf(Skipped->root()).front() == End.kind()) {
    S.report(Severity::Warning, DiagKind::UnmatchedEnd, End.nameRange(),
             {End.name(), " should be ", endOf(*Skipped)});
    return;
  }

  Frame *Top = Open.top();
  if (Opener != Frames.rend()) {
    if (Open.isCompiledTogether(*Opener))
      S.error(DiagKind::UnmatchedEnd, End.nameRange(),
              {End.name(), " is inside a Fortran construct that began after ",
               Opener->Owner->name()})
          .Notes.push_back({Opener->Owner->nameRange(), "it is opened here"});
  } else if (Span<DirectiveId>(EndedByBlock).contains(End.kind())) {
    S.report(S.version() == AnyVersion ? Severity::Warning : Severity::Error,
             DiagKind::UnmatchedEnd, End.nameRange(),
             {End.name(), " has nothing to end: since OpenMP 5.1, a construct "
                          "that starts with BLOCK ends with it"});
    return;
  } else if (!Open.Now.IsLost && !S.Options.IsHeader) {
    Diagnostic &Diag = S.error(DiagKind::UnmatchedEnd, End.nameRange(),
                               {End.name(), " has nothing to end"});
    const Directive *Meant = Skipped ? Skipped.get()
                             : Top   ? Top->Owner.get()
                                     : nullptr;
    if (Meant)
      Diag.Notes.push_back(
          {Meant->nameRange(), "the nearest construct is " + Meant->name()});
    // If it was meant for that one, the lack of an end is the same fault.
    if (Top && Top->Owner && !Skipped)
      Top->IsUnsure = true;
    return;
  }
  Open.loseTrack();
}

/// Ends the top construct with \p End.
void FortranStatements::pair(const Directive &End) {
  Frame &F = *Open.top();
  const Directive &Opener = *F.Owner;
  // It might as well belong to a construct of that name further out.
  if (F.IsUnsure && !F.TakesOne && Open.Now.IsLost)
    Open.loseTrack();
  if (Open.isCompiledTogether(F)) {
    checkTogether(S, Opener, End);
    if (Opener.isOpenMP(omp::OMPD_critical) && !Opener.IsIncomplete &&
        !End.IsIncomplete && !detail::haveSameName(Opener.root(), End.root()) &&
        !hasMacro(S, Opener) && !hasMacro(S, End))
      S.error(
           DiagKind::UnmatchedEnd, End.Map.locate(End.root().range()),
           {"the name on ", End.name(), " must be the one on ", Opener.name()})
          .Notes.push_back(
              {Opener.Map.locate(Opener.root().range()), "it is opened here"});

    std::optional<ParsedClause> NoWait = End.root().find(omp::OMPC_nowait);
    if ((F.Seen & SawCancel) != 0 && NoWait && NoWait->arguments().empty() &&
        !End.HasErrors)
      S.error(DiagKind::MisplacedCancel, Opener.LastTeamsOrCancel,
              {"a ", Opener.name(),
               " construct with 'nowait' may not be cancelled"})
          .Notes.push_back(
              {End.Map.locate(NoWait->range()), "'nowait' is here"});
  }
  Open.finish();
}

} // namespace frond::syntax::source

//===- CStatements.cpp - Statements from the tokens of C and C++ ----------===//

#include "Source/CStatements.h"

#include "frond/OpenMP/OMP.h"

namespace frond::syntax::source {

/// The simple statement that is being read, if any.
Frame *CStatements::findSimple() {
  Frame *Top = Open.top();
  return Top && Top->Kind == FrameKind::Simple ? Top : nullptr;
}

void CStatements::startSimple(Stage From, Offset At) {
  Open.push(FrameKind::Simple, /*TakesOne=*/false, At).Stage = From;
}

void CStatements::endSimple() {
  Frame &F = *Open.top();
  if (F.Stage == Header) {
    Open.Now.Frames.pop_back();
    return;
  }
  F.IsUnsure |=
      (F.Stage == AfterName || F.Stage == AfterCall) && S.mayBeMacro(FirstWord);
  Open.finish();
}

/// What was read of the simple statement is a macro, and another one follows.
void CStatements::makePrefix() {
  std::vector<Frame> &Frames = Open.Now.Frames;
  Frames.pop_back();
  if (Frames.empty() || Frames.back().Kind != FrameKind::Construct ||
      Frames.back().Owner)
    Open.push(FrameKind::Construct, /*TakesOne=*/true, 0).IsUnsure = true;
}

void CStatements::makeLabel() {
  std::vector<Frame> &Frames = Open.Now.Frames;
  Frames.pop_back();
  if (Frames.empty() || Frames.back().Kind != FrameKind::Label)
    Open.push(FrameKind::Label, /*TakesOne=*/true, 0);
}

/// \p F starts with two names. In C, what does so is no statement.
void CStatements::checkDeclaration(const Frame &F) {
  if (S.Options.Host != HostLanguage::C || &F == Open.Now.Frames.data() ||
      FirstWord == "asm" || FirstWord == "sizeof" || startsWith(FirstWord, "_"))
    return;
  // Outside a function, the directive has a worse fault.
  if (const Frame &Below = (&F)[-1];
      Open.isCompiledTogether(Below) && isInFunction() &&
      !Below.Owner->takesLoops() && !Below.Owner->HasErrors)
    S.error(DiagKind::MissingStatement, Below.Owner->nameRange(),
            {Below.Owner->name(), " must be followed by a statement, not a "
                                  "declaration"});
}

bool CStatements::isInFunction() const {
  const std::vector<Frame> &Frames = Open.Now.Frames;
  return !Open.Now.AreBracesLost &&
         std::any_of(Frames.begin(), Frames.end(), [](const Frame &F) {
           return F.Kind == FrameKind::Body && F.Stage == AfterCall;
         });
}

static bool isStatementKeyword(std::string_view Word) {
  return Word == "for" || Word == "if" || Word == "while" || Word == "do" ||
         Word == "switch" || Word == "else" || Word == "try";
}

void CStatements::addWord(std::string_view Word, Range Where) {
  LastToken = 0;
  if (Frame *F = findSimple()) {
    if (F->Count != 0 || F->Stage == Plain || F->Stage == Header ||
        F->Stage == CaseLabel)
      return;
    if (F->Stage == AfterBody || Word == "else") {
      F->IsUnsure = F->Stage != AfterBody;
      Open.finish();
    } else if (F->Stage == AfterCall || isStatementKeyword(Word) ||
               S.mayBeMacro(FirstWord)) {
      makePrefix();
    } else {
      F->Stage = Plain;
      return checkDeclaration(*F);
    }
  }

  if (Word == "else" || Word == "catch") {
    Frame *Top;
    while ((Top = Open.top()) && Top->IsDone && Top->Kind != FrameKind::If)
      Open.finish();
    if (!Top || !Top->IsDone) {
      Top = &Open.push(FrameKind::If, /*TakesOne=*/true, Where.Begin);
      Top->IsUnsure = true;
    }
    Top->IsDone = false;
    if (Word == "else")
      Top->Kind = FrameKind::Else;
    else
      startSimple(Header, Where.Begin);
    return;
  }
  Open.settle();
  if (!startKeyword(Word, Where)) {
    startSimple(AfterName, Where.Begin);
    FirstWord = Word;
  }
}

bool CStatements::startKeyword(std::string_view Word, Range Where) {
  auto Start = [&](FrameKind Kind, bool HasHeader) {
    Open.push(Kind, /*TakesOne=*/true, Where.Begin);
    if (HasHeader)
      startSimple(Header, Where.Begin);
    return true;
  };
  auto StartJump = [&](Jump Kind) {
    Open.addJump(Kind, Where, Word);
    startSimple(Plain, Where.Begin);
    return true;
  };
  if (Word == "if") {
    // A chain of "else if" does not grow deeper.
    Frame *Top = Open.top();
    if (!Top || Top->Kind != FrameKind::Else)
      return Start(FrameKind::If, true);
    Top->Kind = FrameKind::If;
    startSimple(Header, Where.Begin);
    return true;
  }
  if (Word == "for")
    return Start(FrameKind::CountedLoop, true);
  if (Word == "while") {
    // The loop's body is over, and its condition is all that is left.
    Frame *Top = Open.top();
    if (!Top || Top->Kind != FrameKind::DoWhile || Top->Content.Statements == 0)
      return Start(FrameKind::OtherLoop, true);
    *Top = Frame{FrameKind::Simple};
    return true;
  }
  if (Word == "do") {
    Open.push(FrameKind::DoWhile, /*TakesOne=*/false, Where.Begin);
    return true;
  }
  if (Word == "switch")
    return Start(FrameKind::Switch, true);
  if (Word == "try")
    return Start(FrameKind::If, false);
  if (Word == "case") {
    startSimple(CaseLabel, Where.Begin);
    return true;
  }
  if (Word == "return")
    return StartJump(Jump::Return);
  if (Word == "break")
    return StartJump(Jump::Break);
  if (Word == "continue")
    return StartJump(Jump::Continue);
  return Word == "goto" && StartJump(Jump::Elsewhere);
}

void CStatements::addToken(char Token, Offset At) {
  if (Token == '}') {
    closeBrace();
  } else if (Frame *F = findSimple()) {
    continueSimple(*F, Token, At);
  } else {
    Open.settle();
    if (Token == '{') {
      Open.push(FrameKind::Block, /*TakesOne=*/false, At);
    } else if (Token == ';') {
      Frame *Top = Open.top();
      Open.addStatement(Top && Top->Kind == FrameKind::DoWhile
                            ? Summary::statement()
                            : Summary());
    } else {
      startSimple(Plain, At);
      Open.top()->Count = Token == '(';
    }
  }
  LastToken = Token;
}

void CStatements::continueSimple(Frame &F, char Token, Offset At) {
  if (Token == '{' && F.Count == 0 && F.Stage != Plain) {
    F.Stage == AfterName || F.Stage == AfterCall ? makePrefix() : endSimple();
    addToken(Token, At);
  } else if (Token == '{') {
    // In parentheses it may be a macro's argument, and stand anywhere.
    bool IsArgument = F.Count != 0;
    bool IsFunction =
        !IsArgument && LastToken == ')' && FirstWord != "namespace";
    HasFunction |= IsFunction;
    Frame &Body = Open.push(FrameKind::Body, /*TakesOne=*/false, At);
    Body.IsUnsure = IsArgument;
    Body.Stage = IsFunction ? AfterCall : Plain;
  } else if (Token == '(') {
    if (F.Count++ == 0 && F.Stage != Header && F.Stage != CaseLabel)
      F.Stage = F.Stage == AfterName ? AfterCall : Plain;
  } else if (F.Count != 0) {
    if (Token == ')' && --F.Count == 0 && F.Stage == Header)
      endSimple();
  } else if (Token == ';') {
    endSimple();
  } else if (Token == ':' && (F.Stage == AfterName || F.Stage == CaseLabel)) {
    makeLabel();
  } else if (F.Stage != Header && F.Stage != CaseLabel) {
    F.Stage = Plain;
  }
}

void CStatements::closeBrace() {
  if (Frame *F = findSimple()) {
    F->IsUnsure |= F->Stage != AfterBody;
    endSimple();
  }
  Frame *Top;
  while ((Top = Open.top()) && Top->Kind != FrameKind::Block &&
         Top->Kind != FrameKind::Body)
    Open.finish();
  if (!Top) {
    Open.Now.AreBracesLost = true;
    return;
  }
  if (Top->Kind == FrameKind::Block)
    return Open.finish();
  Open.Now.Frames.pop_back();
  if (Frame *F = findSimple(); F && F->Count == 0)
    F->Stage = AfterBody;
}

void CStatements::addDirective(const DirectiveRef &D) {
  bool IsStatement = D->IsUnsure || D->takesBody() || D->isExecutable() ||
                     D->isMetadirective() ||
                     D->AppliesTo == Association::Separating;
  if (Frame *F = findSimple()) {
    if (F->Stage == AfterBody) {
      Open.finish();
    } else if (IsStatement && F->Count == 0) {
      makePrefix();
    } else {
      if (D->AppliesTo == Association::Delimited)
        Open.addDirective(D);
      return;
    }
  }
  Open.settle();
  if (!Open.top() && !D->IsUnsure && D->isExecutable() && !D->HasErrors &&
      !Open.Now.AreBracesLost && !S.Options.IsHeader)
    Reporter(Strays).error(DiagKind::MisplacedDirective, D->nameRange(),
                           {D->name(), " must be inside a function"});
  if (!D->IsUnsure && D->isOpenMP(omp::OMPD_requires) && isInFunction())
    S.error(DiagKind::MisplacedDirective, D->nameRange(),
            {D->name(), " may not be inside a function"});
  Open.addDirective(D);
}

/// The included file may hold any statements.
void CStatements::addInclude() {
  if (findSimple())
    return;
  Open.settle();
  Open.addStatement(Summary::unknown());
}

void CStatements::endFile() {
  if (Frame *F = findSimple()) {
    F->IsUnsure = true;
    endSimple();
  }
  Open.settle();
  Open.reportOpenRanges();
  if (HasFunction)
    S.Diags.insert(S.Diags.end(), Strays.begin(), Strays.end());
}

} // namespace frond::syntax::source

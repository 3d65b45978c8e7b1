//===- Lookahead.cpp - Changing tokens before they are parsed -------------===//

#include "Lex/Lookahead.h"

#include "llvm/ADT/SetVector.h"

namespace frond::cc {
namespace {

/// Reads one statement, as far as its extent and its labels go.
class StatementReader {
public:
  explicit StatementReader(Preprocessor &PP) : PP(PP) {}

  void readStatement(unsigned Level = 0);

  SmallVector<Token, 0> Tokens;
  llvm::SmallSetVector<IdentifierInfo *, 2> Labels;
  /// What was read beyond the statement.
  std::optional<Token> Next;

private:
  const Token &peek() {
    if (!Next)
      PP.Lex(Next.emplace());
    return *Next;
  }
  bool isAtEnd() { return peek().isOneOf(tok::r_brace, tok::eof); }
  void take() {
    Tokens.push_back(peek());
    Next.reset();
  }
  bool take(tok::TokenKind Kind) {
    bool IsNext = peek().is(Kind);
    if (IsNext)
      take();
    return IsNext;
  }
  void readThrough(tok::TokenKind Last, unsigned Level);

  /// Clang gives up long before this.
  static constexpr unsigned MostLevels = 4096;

  Preprocessor &PP;
  /// The labels that the open blocks declare with `__label__`.
  SmallVector<IdentifierInfo *, 2> LocalLabels;
};

} // namespace

/// Reads up to and including a \p Last that is outside all brackets.
void StatementReader::readThrough(tok::TokenKind Last, unsigned Level) {
  for (int Open = 0; Open > 0 ? peek().isNot(tok::eof) : !isAtEnd();) {
    take();
    const Token &Tok = Tokens.back();
    Open += Tok.isOneOf(tok::l_paren, tok::l_brace, tok::l_square) -
            Tok.isOneOf(tok::r_paren, tok::r_brace, tok::r_square);
    if (Open <= 0 && Tok.is(Last))
      return;
    // A statement expression may have labels too.
    if (Tok.is(tok::l_paren) && Level != MostLevels && peek().is(tok::l_brace))
      readStatement(Level + 1);
  }
}

void StatementReader::readStatement(unsigned Level) {
  while (peek().isAnnotation())
    take();
  if (isAtEnd())
    return;
  if (Level == MostLevels)
    return readThrough(tok::semi, Level);
  Token First = peek();
  if (take(tok::l_brace)) {
    std::size_t NumOuter = LocalLabels.size();
    while (!isAtEnd())
      readStatement(Level + 1);
    take(tok::r_brace);
    LocalLabels.truncate(NumOuter);
  } else if (take(tok::kw___label__)) {
    for (; take(tok::identifier); take(tok::comma))
      LocalLabels.push_back(Tokens.back().getIdentifierInfo());
    take(tok::semi);
  } else if (First.isOneOf(tok::kw_if, tok::kw_for, tok::kw_while,
                           tok::kw_switch)) {
    readThrough(tok::r_paren, Level);
    readStatement(Level + 1);
    if (First.is(tok::kw_if) && take(tok::kw_else))
      readStatement(Level + 1);
  } else if (First.isOneOf(tok::l_square, tok::kw___attribute)) {
    readThrough(First.is(tok::l_square) ? tok::r_square : tok::r_paren, Level);
    readStatement(Level + 1);
  } else if (First.isOneOf(tok::kw_case, tok::kw_default)) {
    readThrough(tok::colon, Level);
    readStatement(Level + 1);
  } else if (take(tok::identifier) && take(tok::colon)) {
    if (!llvm::is_contained(LocalLabels, First.getIdentifierInfo()))
      Labels.insert(First.getIdentifierInfo());
    readStatement(Level + 1);
  } else {
    if (First.is(tok::kw_do) && take(tok::kw_do))
      readStatement(Level + 1);
    readThrough(tok::semi, Level);
  }
}

Token makeToken(Preprocessor &PP, tok::TokenKind Kind, SourceLocation Loc) {
  Token Tok;
  Tok.startToken();
  Tok.setKind(Kind);
  Tok.setLocation(Loc);
  // The other spelling is not a keyword in every dialect.
  if (const char *Word =
          Kind == tok::kw_typeof ? "__typeof__" : tok::getKeywordSpelling(Kind))
    Tok.setIdentifierInfo(PP.getIdentifierInfo(Word));
  return Tok;
}

void pushTokens(Preprocessor &PP, ArrayRef<Token> Tokens, bool AreSeen) {
  auto Copy = std::make_unique<Token[]>(Tokens.size());
  llvm::copy(Tokens, Copy.get());
  PP.EnterTokenStream(std::move(Copy), Tokens.size(),
                      /*DisableMacroExpansion=*/true, /*IsReinject=*/AreSeen);
}

/// One more than the number of conditions that may turn out not to be constant.
static unsigned countAlternatives(const Directive &Meta) {
  return 1 + llvm::count_if(Meta.operands(), [&](const Operand &Op) {
           return llvm::any_of(Meta.tokens(Op.Where), [](const Token &Tok) {
             return Tok.is(tok::identifier);
           });
         });
}

/// Turns S into `{ { __label__ ...; S } { __label__ ...; S } ... }`.
void Lookahead::repeatStatement(Directive &Meta) {
  // Metadirectives inside each other multiply their statements.
  constexpr std::size_t MostTokens = 1 << 20;
  StatementReader Reader(PP);
  Reader.readStatement();
  if (Reader.Next)
    pushTokens(PP, *Reader.Next, /*AreSeen=*/true);
  if (Reader.Tokens.empty())
    return;
  Meta.NumCopies = countAlternatives(Meta);
  if (Reader.Tokens.size() * Meta.NumCopies > MostTokens) {
    report(PP.getDiagnostics(), DiagnosticsEngine::Fatal, Meta.locate({}),
           "the variants of this metadirective make too much code");
    Meta.NumCopies = 1;
  }

  SmallVector<Token, 0> All;
  auto Add = [&](tok::TokenKind Kind) -> Token & {
    return All.emplace_back(makeToken(PP, Kind, Meta.location()));
  };
  Add(tok::l_brace);
  for (unsigned Copy = 0; Copy != Meta.NumCopies; ++Copy) {
    Add(tok::l_brace);
    for (IdentifierInfo *Label : Reader.Labels) {
      Add(tok::kw___label__);
      Add(tok::identifier).setIdentifierInfo(Label);
      Add(tok::semi);
    }
    // The directives in each copy are its own, and are known by their location.
    DenseMap<const Directive *, SourceLocation> Moved;
    for (Token Tok : Reader.Tokens) {
      if (Directive *Inner = Table.find(Tok.getLocation());
          Inner && Inner != &Meta) {
        SourceLocation &Loc = Moved[Inner];
        if (Loc.isInvalid()) {
          Loc = PP.getSourceManager().createMacroArgExpansionLoc(
              Tok.getLocation(), Tok.getLocation(), 1);
          Directive Twin = *Inner;
          Twin.relocate(Loc);
          // Only the first copy is sure to be used.
          Twin.IsDone = std::exchange(Inner->IsDone, true);
          Table.add(std::move(Twin));
        }
        Tok.setLocation(Loc);
      }
      All.push_back(Tok);
    }
    Add(tok::r_brace);
  }
  Add(tok::r_brace);
  pushTokens(PP, All, /*AreSeen=*/true);
}

/// Reads the head of the declaration whose first token has just passed. A
/// function's name is the first that parameters follow, outside all parentheses
/// but those of a result such as `T (*f(int))[2]`.
void Lookahead::renameDefinition() {
  const Directive &Begin = *Range;
  SmallVector<Token, 32> Head;
  std::optional<std::size_t> Name;
  int Open = 0, Transparent = 0;
  do {
    PP.Lex(Head.emplace_back());
    const Token &Tok = Head.back();
    std::size_t Size = Head.size();
    auto Before = [&](std::size_t N, tok::TokenKind Kind) {
      return Size > N && Head[Size - 1 - N].is(Kind);
    };
    if (Before(1, tok::l_paren) && Open == Transparent + 1) {
      if (Tok.is(tok::star))
        ++Transparent;
      else if (!Name && Before(2, tok::identifier))
        Name = Size - 3;
    }
    Open += Tok.is(tok::l_paren) - Tok.is(tok::r_paren);
  } while (!Head.back().isOneOf(tok::semi, tok::eof) &&
           (Open > 0 || !Head.back().isOneOf(tok::l_brace, tok::equal)));

  if (Name && Head.back().is(tok::l_brace))
    Head[*Name].setIdentifierInfo(
        Variants.nameVariant(Head[*Name].getIdentifierInfo(), Begin));
  pushTokens(PP, Head, /*AreSeen=*/true);
}

void Lookahead::elide() {
  Token Tok;
  NumElided = 1;
  do
    PP.Lex(Tok);
  while (NumElided != 0 && Tok.isNot(tok::eof));
  if (NumElided == 0)
    Range = Range->Outer;
  else
    pushTokens(PP, Tok, /*AreSeen=*/true);
}

bool Lookahead::skips(ArrayRef<Token> Line) {
  if (NumElided == 0)
    return false;
  std::string Words;
  for (const Token &Tok : Line.take_front(3))
    if (Tok.is(tok::identifier))
      Words += (Tok.getIdentifierInfo()->getName() + "_").str();
  NumElided += StringRef(Words).starts_with("begin_declare_variant_");
  NumElided -= StringRef(Words).starts_with("end_declare_variant_");
  // elide() waits for one more token.
  if (NumElided == 0)
    pushTokens(PP, makeToken(PP, tok::semi, Line.front().getLocation()),
               /*AreSeen=*/true);
  return true;
}

void Lookahead::see(const Token &Tok) {
  // For coverage, Clang shows the tokens of macros and directives too. It does
  // not count those.
  if (std::exchange(NumTokens, PP.getTokenCount()) == PP.getTokenCount() ||
      NumElided != 0 || Tok.isAnnotation())
    return;
  Depth += Tok.is(tok::l_brace) - Tok.is(tok::r_brace);
  bool IsFirst = std::exchange(
      IsAtStart, Depth == 0 && Tok.isOneOf(tok::semi, tok::r_brace));
  if (Pending && Tok.getLocation() == Pending->location() &&
      Tok.is(Pending->isMeta() ? tok::colon : tok::semi)) {
    Directive &D = *std::exchange(Pending, nullptr);
    D.isMeta() ? repeatStatement(D) : elide();
  } else if (IsFirst && Range && !IsAtStart && Tok.isNot(tok::eof)) {
    renameDefinition();
  }
}

void Lookahead::see(Directive &D) {
  D.Outer = Range;
  if (D.kind() == omp::OMPD_begin_metadirective)
    MetaDepths.push_back(Depth + 1);
  if (D.kind() == omp::OMPD_begin_declare_variant)
    Range = &D;
  if (Range == &D ? Variants.isElided(D)
                  : D.isMeta() && D.hasBody() && countAlternatives(D) > 1)
    Pending = &D;
}

void Lookahead::close(const Directive &End) {
  if (End.isMeta() ? MetaDepths.empty() || MetaDepths.back() != Depth
                   : !Range || Depth != 0) {
    End.error("this has no 'begin' in the same block");
  } else if (End.isMeta()) {
    MetaDepths.pop_back();
    pushTokens(PP, makeToken(PP, tok::r_brace, End.location()),
               /*AreSeen=*/false);
  } else {
    Range = Range->Outer;
  }
}

void Lookahead::checkAllClosed() const {
  if (Range)
    Range->error(Range->quoted() + " has no end");
}

} // namespace frond::cc

//===- Pragma.cpp - From `#pragma omp` to a placeholder -------------------===//

#include "Pragma.h"

#include "frond/IR/Lower.h"
#include "frond/Syntax/Splitter.h"

namespace frond::cc {
namespace {

constexpr omp::Clause MemoryOrders[] = {omp::OMPC_acq_rel, omp::OMPC_acquire,
                                        omp::OMPC_relaxed, omp::OMPC_release,
                                        omp::OMPC_seq_cst};

/// Writes the tokens of one directive's placeholder.
class Placeholder {
public:
  Placeholder(Preprocessor &PP, Builder &Build, const Directive &D)
      : PP(PP), Build(Build), D(D) {}

  void writeStatement() {
    write(tok::kw_switch, tok::l_paren);
    writeOperands();
    write(tok::r_paren, tok::kw_default, tok::colon);
    if (!D.hasBody())
      write(tok::semi);
  }

  /// void name(typeof(operands));
  void writeDeclaration() {
    writeName(0);
    write(tok::l_paren, tok::kw_typeof, tok::l_paren);
    writeOperands();
    write(tok::r_paren, tok::r_paren, tok::semi);
  }

  /// For each type T:
  ///   void name(T omp_out, T omp_in, typeof(combiner),
  ///             T omp_priv, T omp_orig, typeof(initializer));
  void writeReduction() {
    ParsedClause Argument = *D.syntax().argument();
    std::optional<ParsedClause> Clause = D.syntax().find(omp::OMPC_combiner);
    Item Combiner =
        Clause ? Clause->items().front() : *Argument.find(omp::OMPW_combiner);
    unsigned Index = 0;
    for (Item Type : Argument.arguments()) {
      writeName(Index++);
      write(tok::l_paren);
      writeHook(Type, "omp_out", "omp_in", D.tokens(Combiner.range()));
      if (auto Initializer = D.syntax().find(omp::OMPC_initializer)) {
        write(tok::comma);
        writeHook(Type, "omp_priv", "omp_orig",
                  D.tokens(Initializer->items().front().range()));
      }
      write(tok::r_paren, tok::semi);
    }
  }

  void inject() {
    auto Copy = std::make_unique<Token[]>(Tokens.size());
    llvm::copy(Tokens, Copy.get());
    PP.EnterTokenStream(std::move(Copy), Tokens.size(),
                        /*DisableMacroExpansion=*/true, /*IsReinject=*/false);
  }

private:
  template <typename... Parts> void write(Parts... Each) { (add(Each), ...); }

  void add(ArrayRef<Token> Written) { llvm::append_range(Tokens, Written); }
  void add(tok::TokenKind Kind) {
    Token &Tok = Tokens.emplace_back();
    Tok.startToken();
    Tok.setKind(Kind);
    Tok.setLocation(D.location());
    // The other spelling is not a keyword in every dialect.
    if (const char *Word = Kind == tok::kw_typeof
                               ? "__typeof__"
                               : tok::getKeywordSpelling(Kind))
      Tok.setIdentifierInfo(PP.getIdentifierInfo(Word));
  }
  void add(StringRef Name) {
    add(tok::identifier);
    Tokens.back().setIdentifierInfo(PP.getIdentifierInfo(Name));
  }
  void add(Expr *Parsed) {
    add(tok::annot_primary_expr);
    Tokens.back().setAnnotationEndLoc(D.location());
    Tokens.back().setAnnotationValue(Parsed);
  }

  void add(const Operand &Op) {
    std::uint32_t Done = Op.Where.Begin;
    if (Op.Locator)
      for (Item Step : Op.Locator->children()) {
        if (Step.kind() != NodeKind::Section)
          continue;
        add(D.tokens({Done, Step.range().Begin}));
        if (syntax::Range Start = Step.children()[0].range(); Start.empty())
          add(Build.at(D.location()).integer(0, Build.Ctx.IntTy));
        else
          add(D.tokens(Start));
        Done = Step.range().End;
      }
    add(D.tokens({Done, Op.Where.End}));
  }

  void writeName(unsigned Index) {
    write(tok::kw_void,
          StringRef("__frond_declaration_" +
                    std::to_string(D.location().getRawEncoding()) + "_" +
                    std::to_string(Index)));
  }

  template <typename... Parts> void writeOperand(Parts... Each) {
    write(tok::l_paren, tok::kw_void, tok::r_paren, tok::l_paren, Each...,
          tok::r_paren, tok::comma);
  }

  Expr *lastOperand() {
    return Build.at(D.location()).call(Builder::Placeholder, {});
  }

  void writeOperands() {
    for (const Operand &Op : D.operands())
      writeOperand(Op);
    for (const Directive &Variant : D.Variants) {
      Placeholder Part(PP, Build, Variant);
      for (const Operand &Op : Variant.operands())
        Part.writeOperand(Op);
      write(ArrayRef(Part.Tokens));
    }
    write(lastOperand());
  }

  void writeHook(Item Type, StringRef First, StringRef Second,
                 ArrayRef<Token> Body) {
    for (StringRef Name : {First, Second})
      write(tok::kw_typeof, tok::l_paren, D.tokens(Type.range()), tok::r_paren,
            Name, tok::comma);
    write(tok::kw_typeof, tok::l_paren);
    // `omp_priv = {...}` is an expression once the braces have a type.
    if (Body.size() > 2 && Body[1].is(tok::equal) && Body[2].is(tok::l_brace))
      writeOperand(Body.take_front(2), tok::kw___extension__, tok::l_paren,
                   tok::kw_typeof, tok::l_paren, First, tok::r_paren,
                   tok::r_paren, Body.drop_front(2));
    else
      writeOperand(Body);
    write(lastOperand(), tok::r_paren);
  }

  Preprocessor &PP;
  Builder &Build;
  const Directive &D;
  SmallVector<Token, 32> Tokens;
};

} // namespace

OpenMPHandler::OpenMPHandler(Sema &S, Builder &Build, DirectiveTable &Table,
                             Options Opts)
    : PragmaHandler("omp"), S(S), Build(Build), Table(Table), Opts(Opts) {
  // Handlers are removed by name, and without being destroyed. The parser will
  // remove this one in the belief that it is its own.
  S.PP.RemovePragmaHandler(this);
  S.PP.AddPragmaHandler(this);
  S.PP.setTokenWatcher([this](const Token &Tok) { refuseAttribute(Tok); });
}

/// Clang would drop `[[omp::directive(...)]]` with a mere warning.
void OpenMPHandler::refuseAttribute(const Token &Tok) {
  if (Tok.isOneOf(tok::l_square, tok::r_square) && Tok.is(Previous))
    IsInAttribute = Tok.is(tok::l_square);
  if (Namespace.isValid() && Tok.isOneOf(tok::coloncolon, tok::colon))
    error(S.Diags, Namespace,
          "OpenMP attributes are not supported; write '#pragma omp'");
  bool IsNamespace = IsInAttribute && Tok.is(tok::identifier) &&
                     Tok.getIdentifierInfo()->isStr("omp");
  Namespace = IsNamespace ? Tok.getLocation() : SourceLocation();
  Previous = Tok.getKind();
}

/// Cuts \p D down to what it says about SIMD. Returns false if that is nothing.
bool OpenMPHandler::keepSimd(Directive &D) const {
  if (llvm::is_contained({omp::OMPD_simd, omp::OMPD_scan,
                          omp::OMPD_declare_simd, omp::OMPD_declare_reduction},
                         D.kind()))
    return true;
  ArrayRef<Token> Name = D.tokens(D.syntax().nameRange());
  SmallVector<Token> Kept;
  if (auto Simd = D.syntax().find(omp::OMPC_simd)) {
    Kept = {Name.front(), D.tokens(Simd->range()).front()};
    return D.parse(Kept, Opts.Version);
  }

  syntax::SplitDirective Split;
  Split.split(D.syntax(), {Opts.Version, {}});
  std::size_t Last = Split.leaves().size() - 1;
  if (Split.leaves()[Last] != omp::OMPD_simd)
    return false;
  Kept.push_back(Name.back());
  for (const syntax::LeafClause &Clause : Split.clauses(Last))
    if (!Clause.isImplied() &&
        omp::isAllowedClauseForDirective(omp::OMPD_simd,
                                         Clause.Kind.as<omp::Clause>(), ~0U) &&
        !Clause.Source.has(omp::OMPW_task))
      llvm::append_range(Kept, D.tokens(Clause.Source.range()));
  return D.parse(Kept, Opts.Version);
}

/// Gives an `atomic` the memory order that `requires` has made the default.
bool OpenMPHandler::applyDefaultOrder(Directive &D) const {
  for (Directive &Variant : D.Variants)
    if (!applyDefaultOrder(Variant))
      return false;
  if (!DefaultOrder || D.kind() != omp::OMPD_atomic ||
      llvm::any_of(MemoryOrders,
                   [&](omp::Clause Order) { return D.syntax().has(Order); }))
    return true;
  SmallVector<Token> Line(D.tokens(D.syntax().range()));
  Line.push_back(*DefaultOrder);
  return D.parse(Line, syntax::AnyVersion);
}

/// Carries out the directives that leave nothing in the program.
bool OpenMPHandler::isDoneHere(const Directive &D) {
  syntax::ParsedDirective Syntax = D.syntax();
  if (D.kind() == omp::OMPD_nothing)
    return Syntax.clauses().empty();
  if (auto Order = Syntax.find(omp::OMPC_atomic_default_mem_order))
    DefaultOrder = D.tokens(Order->items().front().range()).front();
  // The host meets every requirement, and has no data for a mapper to move. An
  // assumption only permits.
  if (llvm::is_contained({omp::OMPD_requires, omp::OMPD_declare_mapper,
                          omp::OMPD_assumes, omp::OMPD_begin_assumes,
                          omp::OMPD_end_assumes},
                         D.kind()))
    return true;
  // <math.h> offers vector forms of its functions, which no one has to call.
  if (D.kind() == omp::OMPD_declare_simd)
    return S.SourceMgr.isInSystemHeader(D.location());

  return D.reportOwnMessage();
}

static bool isDeclaration(const Directive &D) {
  return llvm::is_contained(
      {omp::OMPD_threadprivate, omp::OMPD_declare_reduction,
       omp::OMPD_declare_target, omp::OMPD_begin_declare_target,
       omp::OMPD_end_declare_target, omp::OMPD_declare_variant},
      D.kind());
}

bool OpenMPHandler::isSupported(const Directive &D) const {
  if (isDeclaration(D))
    return S.TUKind != TU_Prefix ||
           D.error(D.quoted() + " is not supported in a precompiled header");
  omp::Category Category = omp::getDirectiveCategory(D.kind());
  if (Category != omp::Category::Executable &&
      Category != omp::Category::Subsidiary &&
      !llvm::is_contained(
          {omp::OMPD_assume, omp::OMPD_error, omp::OMPD_metadirective},
          D.kind()))
    return D.error(D.quoted() + " is not supported");
  for (ParsedClause Clause : D.clauses())
    if (std::optional<Item> Iterator = Clause.find(omp::OMPW_iterator);
        Iterator && !ir::isMootOnHost(Clause.kind()))
      return D.error(Iterator->range(), "'iterator' is not supported");
  for (ParsedClause Clause : D.clauses())
    if (Clause.kind() == omp::OMPC_uses_allocators &&
        llvm::any_of(Clause.items(),
                     [](Item I) { return StringRef(I.text()).ends_with(")"); }))
      return D.error(Clause.range(),
                     "an allocator with traits is not supported");
  return S.getCurFunctionDecl() ||
         D.error(D.quoted() + " must be inside a function");
}

void OpenMPHandler::HandlePragma(Preprocessor &PP, PragmaIntroducer,
                                 Token &Sentinel) {
  Directive D(PP, Sentinel.getLocation());
  SmallVector<Token, 32> Line;
  Token Tok;
  for (PP.Lex(Tok); !Tok.isOneOf(tok::eod, tok::eof); PP.Lex(Tok))
    if (!Tok.isAnnotation())
      Line.push_back(Tok);

  if (PP.getLangOpts().CPlusPlus) {
    D.error("OpenMP directives are not supported in C++");
    return;
  }
  if (!D.parse(Line, Opts.Version) || (Opts.SimdOnly && !keepSimd(D)) ||
      isDoneHere(D) || !isSupported(D) || !applyDefaultOrder(D))
    return;

  Placeholder Text(PP, Build, D);
  if (D.kind() == omp::OMPD_declare_reduction)
    Text.writeReduction();
  else if (isDeclaration(D))
    Text.writeDeclaration();
  else
    Text.writeStatement();
  Text.inject();
  Table.add(std::move(D));
}

} // namespace frond::cc

//===- Pragma.cpp - From `#pragma omp` to a placeholder -------------------===//

#include "Lex/Pragma.h"

#include "frond/IR/Lower.h"
#include "frond/Syntax/Nesting.h"
#include "frond/Syntax/Splitter.h"

namespace frond::cc {
namespace {

/// From `(T, S)` both types, and from any other type that one twice.
std::pair<ArrayRef<Token>, ArrayRef<Token>> splitTypes(ArrayRef<Token> Text) {
  int Open = 0;
  for (auto [I, Tok] : llvm::enumerate(Text)) {
    Open += Tok.is(tok::l_paren) - Tok.is(tok::r_paren);
    if (Text.front().is(tok::l_paren) && Open == 1 && Tok.is(tok::comma))
      return {Text.take_front(I).drop_front(),
              Text.drop_front(I + 1).drop_back()};
  }
  return {Text, Text};
}

/// Removes the first token from \p Text, and if that opens a bracket, all up to
/// its partner. The directive's parser has checked that they match.
ArrayRef<Token> takeGroup(ArrayRef<Token> &Text) {
  std::size_t Size = 0;
  int Open = 0;
  do {
    const Token &Tok = Text[Size++];
    Open += Tok.isOneOf(tok::l_paren, tok::l_square, tok::l_brace) -
            Tok.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
  } while (Open > 0 && Size != Text.size());
  return std::exchange(Text, Text.drop_front(Size)).take_front(Size);
}

ArrayRef<Token> getInside(ArrayRef<Token> Group) {
  return Group.drop_front().drop_back();
}

/// Whether \p Text has a comma that is in no brackets.
bool hasComma(ArrayRef<Token> Text) {
  while (!Text.empty())
    if (takeGroup(Text).front().is(tok::comma))
      return true;
  return false;
}

/// Splits at the colons that are in no brackets and belong to no `?`.
SmallVector<ArrayRef<Token>, 3> splitAtColons(ArrayRef<Token> Text) {
  SmallVector<ArrayRef<Token>, 3> Parts;
  const Token *Start = Text.begin();
  unsigned Conditionals = 0;
  while (!Text.empty()) {
    const Token &Tok = takeGroup(Text).front();
    if (Tok.is(tok::question)) {
      ++Conditionals;
    } else if (Tok.is(tok::colon) && Conditionals != 0) {
      --Conditionals;
    } else if (Tok.isOneOf(tok::colon, tok::coloncolon)) {
      Parts.emplace_back(Start, &Tok);
      Start = Text.begin();
    }
  }
  Parts.emplace_back(Start, Text.end());
  return Parts;
}

/// Writes the tokens of one directive's placeholder.
class Placeholder {
public:
  Placeholder(Preprocessor &PP, Builder &Build, const Directive &D)
      : PP(PP), Build(Build), D(D) {}

  void writeStatement() {
    write(tok::kw_switch, tok::l_paren);
    writeOperands();
    write(tok::r_paren, tok::kw_default, tok::colon);
    if (D.kind() == omp::OMPD_begin_metadirective)
      write(tok::l_brace);
    else if (!D.hasBody())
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

  /// For each type T, or pair (T, S):
  ///   void name(T omp_var, S omp_step, typeof(inductor),
  ///             long long omp_idx, typeof(collector));
  void writeInduction() {
    auto Text = [&](omp::Clause Kind) {
      return D.tokens(D.syntax().find(Kind)->items().front().range());
    };
    ParsedClause Argument = *D.syntax().argument();
    unsigned Index = 0;
    for (Item Types : Argument.arguments()) {
      auto [Type, Step] = splitTypes(D.tokens(Types.range()));
      writeName(Index++);
      write(tok::l_paren);
      writeParameter(Type, "omp_var");
      writeParameter(Step, "omp_step");
      writeExpression(Text(omp::OMPC_inductor));
      write(tok::comma, tok::kw_long, tok::kw_long, StringRef("omp_idx"),
            tok::comma);
      writeExpression(Text(omp::OMPC_collector));
      write(tok::r_paren, tok::semi);
    }
  }

  void inject() { pushTokens(PP, Tokens, /*AreSeen=*/false); }

private:
  template <typename... Parts> void write(Parts... Each) { (add(Each), ...); }

  void add(ArrayRef<Token> Written) { llvm::append_range(Tokens, Written); }
  void add(tok::TokenKind Kind) {
    Tokens.push_back(makeToken(PP, Kind, D.location()));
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

  /// ({ int i = 0; (void)(operand), (void)(i), ...; })
  void addInScope(Operand Op) {
    write(tok::kw___extension__, tok::l_paren, tok::l_brace);
    Item Iterators = *std::exchange(Op.Iterators, std::nullopt);
    for (Item Iterator : Iterators.children()) {
      if (Item Type = Iterator.children().front();
          Type.kind() == NodeKind::TypeName)
        add(D.tokens(Type.range()));
      else
        add(tok::kw_int);
      write(D.tokens(Iterator.nameRange()), tok::equal, zero(), tok::semi);
    }
    writeOperand(Op);
    for (Item Iterator : Iterators.children())
      writeOperand(D.tokens(Iterator.nameRange()));
    write(lastOperand(), tok::semi, tok::r_brace, tok::r_paren);
  }

  void add(const Operand &Op) {
    if (Op.Iterators)
      return addInScope(Op);
    if (Op.IsLocator)
      addLocator(D.tokens(Op.Where));
    else
      add(D.tokens(Op.Where));
  }

  /// Writes C for the first element of the storage that \p Text names.
  void addLocator(ArrayRef<Token> Text) {
    while (!Text.empty()) {
      if (Text.size() > 1 && Text[0].is(tok::l_paren) &&
          Text[1].is(tok::l_square))
        return addShaped(Text);
      ArrayRef<Token> Group = takeGroup(Text);
      if (Group.size() == 1) {
        add(Group);
        continue;
      }
      add(Group.take_front());
      if (Group.front().is(tok::l_square))
        addSubscript(getInside(Group));
      else
        addLocator(getInside(Group));
      add(Group.take_back());
    }
  }

  /// `lower : length : stride` becomes `((void)(length), (void)(stride),
  /// lower)`.
  void addSubscript(ArrayRef<Token> Text) {
    SmallVector<ArrayRef<Token>, 3> Parts = splitAtColons(Text);
    if (Parts.size() == 1)
      return add(Text);
    add(tok::l_paren);
    for (ArrayRef<Token> Part : llvm::drop_begin(Parts))
      if (!Part.empty())
        writeOperand(Part);
    if (Parts.front().empty())
      add(zero());
    write(Parts.front(), tok::r_paren);
  }

  /// `([a][b])p` becomes `(*((void)(a), (typeof(*(p))(*)[][b])(p)))`.
  void addShaped(ArrayRef<Token> Text) {
    ArrayRef<Token> Shape = getInside(takeGroup(Text));
    write(tok::l_paren, tok::star, tok::l_paren);
    writeOperand(getInside(takeGroup(Shape)));
    write(tok::l_paren, tok::kw_typeof, tok::l_paren, tok::star, tok::l_paren,
          Text, tok::r_paren, tok::r_paren);
    write(tok::l_paren, tok::star, tok::r_paren, tok::l_square, tok::r_square,
          Shape, tok::r_paren);
    write(tok::l_paren, Text, tok::r_paren, tok::r_paren, tok::r_paren);
  }

  /// No program can spell the name, and yet it is not a reserved one.
  void writeName(unsigned Index) {
    write(tok::kw_void,
          StringRef("omp.declaration." +
                    std::to_string(D.location().getRawEncoding()) + "." +
                    std::to_string(Index)));
  }

  Expr *zero() { return Build.at(D.location()).integer(0, Build.Ctx.IntTy); }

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

  void writeParameter(ArrayRef<Token> Type, StringRef Name) {
    write(tok::kw_typeof, tok::l_paren, Type, tok::r_paren, Name, tok::comma);
  }

  /// A parameter whose type holds the expression.
  template <typename... Parts> void writeExpression(Parts... Each) {
    write(tok::kw_typeof, tok::l_paren);
    writeOperand(Each...);
    write(lastOperand(), tok::r_paren);
  }

  void writeHook(Item Type, StringRef First, StringRef Second,
                 ArrayRef<Token> Body) {
    for (StringRef Name : {First, Second})
      writeParameter(D.tokens(Type.range()), Name);
    bool Assigns = Body.size() > 2 && Body[1].is(tok::equal) &&
                   Body[0].getIdentifierInfo() == PP.getIdentifierInfo(First);
    // `omp_priv = ...` initialises, so it may have braces and set a const
    // member. It becomes a copy from a compound literal.
    auto Initialise = [&](auto... Literal) {
      writeExpression(StringRef("__builtin_memcpy"), tok::l_paren, tok::amp,
                      First, tok::comma, tok::amp, tok::kw___extension__,
                      tok::l_paren, tok::kw_typeof, tok::l_paren, First,
                      tok::r_paren, Literal..., tok::comma, tok::kw_sizeof,
                      First, tok::r_paren);
    };
    if (Assigns && Body[2].is(tok::l_brace))
      Initialise(tok::r_paren, Body.drop_front(2));
    else if (Assigns && First == "omp_priv" && !hasComma(Body))
      Initialise(tok::l_square, tok::r_square, tok::r_paren, tok::l_brace,
                 Body.drop_front(2), tok::r_brace);
    else
      writeExpression(Body);
  }

  Preprocessor &PP;
  Builder &Build;
  const Directive &D;
  SmallVector<Token, 32> Tokens;
};

} // namespace

OpenMPHandler::OpenMPHandler(Sema &S, Builder &Build, DirectiveTable &Table,
                             VariantTable &Variants, Options Opts)
    : PragmaHandler("omp"), S(S), Build(Build), Table(Table),
      Variants(Variants), Opts(Opts), Ahead(S.PP, Table, Variants) {
  // Handlers are removed by name, and without being destroyed. The parser will
  // remove this one in the belief that it is its own.
  S.PP.RemovePragmaHandler(this);
  S.PP.AddPragmaHandler(this);
  S.PP.setTokenWatcher([this](const Token &Tok) {
    refuseAttribute(Tok);
    Ahead.see(Tok);
  });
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
bool OpenMPHandler::reduceToSimd(Directive &D) const {
  if (omp::getLeafConstructsOrSelf(D.kind()).size() == 1 &&
      omp::hasProperty(D.kind(), omp::Property::SimdSubset))
    return true;
  // A `simd` around a transformation counts on the loops that it generates.
  if (ir::isTransformation(D.kind()))
    return llvm::all_of(D.withApplied(), [](syntax::ParsedDirective Part) {
      return Part.kind() == omp::OMPD_simd || ir::isTransformation(Part.kind());
    });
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
      llvm::any_of(D.clauses(), [](ParsedClause C) {
        return omp::hasProperty(C.kind().as<omp::Clause>(),
                                omp::Property::MemoryOrder);
      }))
    return true;
  SmallVector<Token> Line(D.tokens(D.syntax().range()));
  Line.push_back(*DefaultOrder);
  return D.parse(Line, syntax::AnyVersion);
}

/// Carries out the directives that leave nothing in the program.
bool OpenMPHandler::actOnImmediately(const Directive &D) {
  syntax::ParsedDirective Syntax = D.syntax();
  if (D.kind() == omp::OMPD_nothing)
    return Syntax.clauses().empty();
  if (Syntax.isEnd() &&
      (D.isMeta() || D.kind() == omp::OMPD_begin_declare_variant)) {
    Ahead.close(D);
    return true;
  }
  if (D.kind() == omp::OMPD_requires)
    Variants.addRequirements(D);
  if (auto Order = Syntax.find(omp::OMPC_atomic_default_mem_order))
    DefaultOrder = D.tokens(Order->items().front().range()).front();
  // The host meets every requirement, and has no data for a mapper to move. An
  // assumption only permits, but one with a block is still a construct.
  if ((omp::getDirectiveCategory(D.kind()) == omp::Category::Informational &&
       syntax::getAssociation(Syntax) != syntax::Association::Block) ||
      omp::hasProperty(D.kind(), omp::Property::DataPlacing))
    return true;
  // <math.h> offers vector forms of its functions, which no one has to call.
  if (D.kind() == omp::OMPD_declare_simd)
    return S.SourceMgr.isInSystemHeader(D.location());

  return D.actOnErrorDirective();
}

bool OpenMPHandler::isDeclaration(const Directive &D) const {
  // In a function, its allocator is an expression like any other.
  if (D.kind() == omp::OMPD_allocate)
    return Ahead.isAtFileScope();
  return omp::getDirectiveCategory(D.kind()) == omp::Category::Declarative;
}

/// The selector is parsed in front of the function, so that is what an unknown
/// name in it must be.
static bool checkSelectorNames(Sema &S, const Directive &D) {
  auto Operands = D.operands();
  for (const Operand &Op : llvm::drop_begin(Operands)) {
    bool IsMember = false;
    for (const Token &Tok : D.tokens(Op.Where)) {
      if (Tok.is(tok::identifier) && !IsMember &&
          !Tok.getIdentifierInfo()->getBuiltinID() &&
          S.IdResolver.begin(Tok.getIdentifierInfo()) == S.IdResolver.end())
        return error(S.Diags, Tok.getLocation(),
                     "'" + Tok.getIdentifierInfo()->getName() +
                         "' is not declared, and " + ParameterInSelector);
      IsMember = Tok.isOneOf(tok::period, tok::arrow);
    }
  }
  return true;
}

bool OpenMPHandler::isSupported(const Directive &D) const {
  if (D.kind() == omp::OMPD_groupprivate)
    return D.error(D.quoted() + " is not supported");
  if (D.kind() == omp::OMPD_declare_variant && !checkSelectorNames(S, D))
    return false;
  if (D.kind() == omp::OMPD_begin_declare_variant && !Ahead.isAtFileScope())
    return D.error(D.quoted() + " is not supported inside a function");
  if (isDeclaration(D))
    return S.TUKind != TU_Prefix ||
           D.error(D.quoted() + " is not supported in a precompiled header");
  if (D.isMeta() && Ahead.isAtFileScope())
    return D.error(D.quoted() + " is not supported outside a function");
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

  if (Ahead.skips(Line))
    return;
  if (PP.getLangOpts().CPlusPlus) {
    D.error("OpenMP directives are not supported in C++");
    return;
  }
  if (!D.parse(Line, Opts.Version) || (Opts.SimdOnly && !reduceToSimd(D)) ||
      actOnImmediately(D) || !isSupported(D) || !applyDefaultOrder(D))
    return;

  Placeholder Text(PP, Build, D);
  if (D.kind() == omp::OMPD_declare_reduction)
    Text.writeReduction();
  else if (D.kind() == omp::OMPD_declare_induction)
    Text.writeInduction();
  else if (isDeclaration(D))
    Text.writeDeclaration();
  else
    Text.writeStatement();
  Text.inject();
  Ahead.see(Table.add(std::move(D)));
}

} // namespace frond::cc

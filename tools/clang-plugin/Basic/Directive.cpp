//===- Directive.cpp - A directive of the program -------------------------===//

#include "Basic/Directive.h"

#include "frond/IR/Lower.h"
#include "frond/Syntax/Nesting.h"
#include "frond/Syntax/Parser.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/LiteralSupport.h"

namespace frond::cc {

void report(DiagnosticsEngine &Diags, DiagnosticsEngine::Level Level,
            SourceLocation Loc, const Twine &Message) {
  Diags.Report(Loc, Diags.getCustomDiagID(Level, "%0")) << Message.str();
}

bool Directive::parse(ArrayRef<Token> Line, unsigned Version) {
  Tokens.assign(Line.begin(), Line.end());
  Offsets.clear();
  std::string Text;
  SourceLocation PreviousEnd;
  for (const Token &Tok : Tokens) {
    // Macros can bring together tokens that would otherwise read as one.
    if (!Text.empty() && Tok.getLocation() != PreviousEnd)
      Text += ' ';
    PreviousEnd = Tok.getEndLoc();
    Offsets.push_back(Text.size());
    if (const IdentifierInfo *Name = Tok.getIdentifierInfo())
      Text += Name->getName();
    else if (const char *Punctuator = tok::getPunctuatorSpelling(Tok.getKind()))
      Text += Punctuator;
    else
      Text += PP.getSpelling(Tok);
  }

  syntax::DiagnosticList Diags;
  syntax::parse(syntax::getOpenMPGrammar(), syntax::HostLanguage::C, Text, Tree,
                Diags);
  syntax::check(Tree, Version, Diags);
  for (const syntax::Diagnostic &Diag : Diags) {
    if (Diag.Kind == syntax::DiagKind::ExtensionClause)
      return error(Diag.Where, "a vendor's clause is not supported");
    report(Diag, Version);
  }
  if (syntax::hasErrors(Diags))
    return false;
  for (ParsedClause Clause : syntax().clauses())
    for (Item I : Clause.arguments())
      if (I.kind() == NodeKind::Directive && isMeta() &&
          !Variants.emplace_back(PP, Loc).parse(tokens(I.range()),
                                                syntax::AnyVersion))
        return false;
  return true;
}

bool Directive::hasBody() const {
  if (kind() == omp::OMPD_metadirective)
    return llvm::any_of(Variants, std::mem_fn(&Directive::hasBody));
  syntax::Association AppliesTo = syntax::getAssociation(syntax());
  return AppliesTo != syntax::Association::None &&
         AppliesTo != syntax::Association::Explicit &&
         AppliesTo != syntax::Association::Separating;
}

SmallVector<syntax::ParsedDirective, 1> Directive::withApplied() const {
  SmallVector<syntax::ParsedDirective, 1> All = {syntax()};
  for (std::size_t Next = 0; Next != All.size(); ++Next)
    for (ParsedClause Clause : All[Next].clauses())
      if (Clause.kind() == omp::OMPC_apply)
        for (Item I : Clause.arguments())
          All.push_back(I.asDirective());
  return All;
}

bool Directive::has(omp::Property Property) const {
  for (syntax::ParsedDirective Part : withApplied())
    for (omp::Directive Leaf :
         omp::getLeafConstructsOrSelf(Part.kind().as<omp::Directive>()))
      if (omp::hasProperty(Leaf, Property))
        return true;
  return false;
}

std::string Directive::quoted() const {
  return "'" + std::string(syntax().name()) + "'";
}

SmallVector<ParsedClause> Directive::clauses() const {
  SmallVector<ParsedClause> Result;
  if (std::optional<ParsedClause> Argument = syntax().argument())
    Result.push_back(*Argument);
  for (syntax::ParsedDirective Part : withApplied())
    for (ParsedClause Clause : Part.clauses())
      Result.push_back(Clause);
  return Result;
}

Stmt *Directive::findStatement(Stmt *Associated, unsigned Alternative) const {
  if (NumCopies != 0)
    Associated = cast<CompoundStmt>(
                     cast<CompoundStmt>(Associated)->body_begin()[Alternative])
                     ->body_back();
  // The braces of `begin metadirective` are not the user's.
  if (auto *Block = dyn_cast<CompoundStmt>(Associated);
      kind() == omp::OMPD_begin_metadirective && Block && Block->size() == 1 &&
      !isa<DeclStmt>(Block->body_front()))
    return Block->body_front();
  return Associated;
}

void Directive::relocate(SourceLocation To) {
  Loc = To;
  for (Directive &Variant : Variants)
    Variant.relocate(To);
}

SourceLocation Directive::locate(syntax::Range Where) const {
  std::size_t After = llvm::upper_bound(Offsets, Where.Begin) - Offsets.begin();
  return After == 0 ? Loc : Tokens[After - 1].getLocation();
}

ArrayRef<Token> Directive::tokens(syntax::Range Where) const {
  auto At = [&](std::uint32_t Offset) {
    return Tokens.begin() +
           (llvm::lower_bound(Offsets, Offset) - Offsets.begin());
  };
  return {At(Where.Begin), At(Where.End)};
}

bool Directive::report(const syntax::Diagnostic &Diag, unsigned Version) const {
  bool IsError = Diag.Level == syntax::Severity::Error;
  if (!IsError && Version == syntax::AnyVersion &&
      (Diag.Kind == syntax::DiagKind::Deprecated ||
       Diag.Kind == syntax::DiagKind::Removed))
    return false;
  cc::report(PP.getDiagnostics(),
             IsError ? DiagnosticsEngine::Error : DiagnosticsEngine::Warning,
             locate(Diag.Where), Diag.Message);
  for (const syntax::Diagnostic::Note &Note : Diag.Notes)
    cc::report(PP.getDiagnostics(), DiagnosticsEngine::Note, locate(Note.Where),
               Note.Message);
  return true;
}

bool Directive::actOnErrorDirective() const {
  auto Says = [&](omp::Clause Kind, omp::Word Word) {
    return syntax().has(Kind) && syntax().find(Kind)->has(Word);
  };
  if (kind() != omp::OMPD_error || Says(omp::OMPC_at, omp::OMPW_execution))
    return false;
  std::string Message = "reached an 'error' directive";
  if (auto Clause = syntax().find(omp::OMPC_message)) {
    ArrayRef<Token> Text = tokens(Clause->items().front().range());
    if (!llvm::all_of(Text, [](Token T) { return T.is(tok::string_literal); }))
      return !error(Clause->range(), "the message must be a string literal");
    Message = StringLiteralParser(Text, PP).GetString().str();
  }
  cc::report(PP.getDiagnostics(),
             Says(omp::OMPC_severity, omp::OMPW_warning)
                 ? DiagnosticsEngine::Warning
                 : DiagnosticsEngine::Error,
             locate({}), Message);
  return true;
}

bool hasTrait(ParsedClause Clause, Item I, syntax::OperandSyntax::Trait Trait) {
  if (!Clause.kind().isValid())
    return false;
  const syntax::FormSyntax *Form = Clause.tree().grammar()[Clause.kind()].Form;
  assert(Form && "a clause without parentheses has no items");
  for (auto Operands : {Form->Arguments, Form->Modifiers, Form->PostModifiers})
    for (const syntax::OperandSyntax &Operand : Operands)
      if (Operand.Name == I.role())
        return Operand.is(Trait);
  return false;
}

const char *findSignFault(ParsedClause Clause, Item I,
                          const llvm::APSInt &Value) {
  if (!Value.isStrictlyPositive() &&
      hasTrait(Clause, I, syntax::OperandSyntax::Positive))
    return "must be positive";
  if (Value.isNegative() &&
      hasTrait(Clause, I, syntax::OperandSyntax::NonNegative))
    return "must not be negative";
  return nullptr;
}

bool isLocator(ParsedClause Clause, Item I) {
  if (I.kind() != NodeKind::Variable && I.kind() != NodeKind::Expression)
    return false;
  return ir::takesAddresses(Clause.tree().root().kind(), Clause.kind()) &&
         !Clause.has(omp::OMPW_sink) && I.text() != "omp_all_memory";
}

bool isMappedExpression(ParsedClause Clause, Item I) {
  return ir::isMootOnHost(Clause.kind()) && I.kind() == NodeKind::Expression &&
         I.place() == syntax::Place::Argument;
}

std::pair<syntax::Range, syntax::Range> splitAllocator(Item I) {
  syntax::Range Whole = I.range();
  std::size_t Open = I.text().find('(');
  if (Open == 0 || Open == StringRef::npos || I.text().back() != ')')
    return {Whole, {}};
  std::uint32_t Middle = Whole.Begin + Open;
  return {{Whole.Begin, Middle}, {Middle + 1, Whole.End - 1}};
}

/// Whether \p I may name a parameter of the function that has yet to come.
static bool mayBeParameter(ParsedClause Clause, Item I) {
  return Clause.kind() == omp::OMPC_adjust_args ||
         (Clause.tree().root().kind() == omp::OMPD_declare_simd &&
          (I.kind() == NodeKind::Variable ||
           (Clause.kind() == omp::OMPC_linear &&
            I.kind() == NodeKind::Expression &&
            isValidAsciiIdentifier(I.text(), /*AllowDollar=*/true))));
}

static void collectOperands(ParsedClause Clause, Item I,
                            SmallVectorImpl<Operand> &Found) {
  if (I.keyword() == omp::OMPW_iterator) {
    for (Item Iterator : I.children())
      for (Item Part : Iterator.children())
        for (Item Bound : Part.children())
          Found.push_back({Bound.range(), false});
    return;
  }
  if (I.role() == omp::OMPW_allocator && I.kind() == NodeKind::Expression) {
    auto [Name, Traits] = splitAllocator(I);
    Found.push_back({Name, true});
    if (!Traits.empty())
      Found.push_back({Traits, true});
    return;
  }
  if (mayBeParameter(Clause, I))
    return;
  if (isLocator(Clause, I)) {
    Found.push_back({I.range(), /*IsName=*/false, /*IsLocator=*/true});
    return;
  }

  // These stand where C would, but are OpenMP's own words.
  StringRef Text = I.text();
  if (Text.starts_with("omp_cur_iteration") || Text == "omp_all_memory" ||
      Text == "omp_fill" || I.keyword() == omp::OMPW_prefer_type ||
      Clause.kind() == omp::OMPC_append_args ||
      I.keyword() == omp::OMPW_original)
    return;
  switch (I.kind()) {
  case NodeKind::Expression:
  case NodeKind::Element:
    if (!I.range().empty())
      Found.push_back({I.range(), false});
    return;
  case NodeKind::Variable:
    Found.push_back({I.nameRange(), true});
    [[fallthrough]];
  case NodeKind::Keyword:
  case NodeKind::SelectorSet:
  case NodeKind::Section:
    for (Item Child : I.children())
      collectOperands(Clause, Child, Found);
    return;
  case NodeKind::Trait:
    // Other properties are names that OpenMP defines.
    for (Item Child : I.children())
      if (Child.kind() == NodeKind::Score)
        Found.push_back({Child.nameRange(), false});
      else if (I.keyword() == omp::OMPW_condition ||
               I.keyword() == omp::OMPW_device_num)
        Found.push_back({Child.range(), false});
    return;
  default:
    return;
  }
}

SmallVector<Operand> Directive::operands() const {
  SmallVector<Operand> Found;
  for (ParsedClause Clause : clauses())
    for (Item I : Clause.items()) {
      std::size_t First = Found.size();
      if (isMappedExpression(Clause, I))
        Found.push_back({I.range(), /*IsName=*/false, /*IsLocator=*/true,
                         /*Iterators=*/std::nullopt, /*IsMapped=*/true});
      else
        collectOperands(Clause, I, Found);
      for (Operand &Op : llvm::drop_begin(Found, First)) {
        Op.MustBeConstant =
            hasTrait(Clause, I, syntax::OperandSyntax::Constant);
        if (I.place() == syntax::Place::Argument && !Op.IsName)
          Op.Iterators = Clause.find(omp::OMPW_iterator);
      }
    }
  return Found;
}

SmallVector<Expr *> unpackOperands(Expr *List) {
  SmallVector<Expr *> Parts;
  Expr *Rest = List->IgnoreParenImpCasts();
  while (auto *Comma = dyn_cast<BinaryOperator>(Rest)) {
    Parts.push_back(Comma->getRHS());
    Rest = Comma->getLHS();
  }
  Parts.push_back(Rest);

  SmallVector<Expr *> Operands;
  for (Expr *Part : llvm::reverse(llvm::drop_begin(Parts)))
    Operands.push_back(
        cast<CStyleCastExpr>(Part)->getSubExpr()->IgnoreParenImpCasts());
  return Operands;
}

Expr *unpackIterated(Expr *Scope) {
  Stmt *Last = cast<StmtExpr>(Scope)->getSubStmt()->body_back();
  return unpackOperands(cast<Expr>(Last)).front();
}

void Directive::takeOperands(Expr *List) {
  SmallVector<Expr *> Parsed = unpackOperands(List);
  ArrayRef<Expr *> Rest = Parsed;
  auto Take = [&](Directive &D) {
    for (const Operand &Op : D.operands())
      D.Operands[Op.Where.Begin] = Rest.consume_front();
  };
  Take(*this);
  llvm::for_each(Variants, Take);
  assert(Rest.empty() && "the placeholder has operands that no item claims");
}

Directive &DirectiveTable::addFirstSection(Preprocessor &PP,
                                           SourceLocation Loc) {
  Token Name;
  Name.startToken();
  Name.setKind(tok::identifier);
  Name.setIdentifierInfo(PP.getIdentifierInfo("section"));
  Name.setLocation(Loc);
  Directive &D = All.emplace_back(PP, Loc);
  D.parse(Name, syntax::AnyVersion);
  return D;
}

} // namespace frond::cc

//===- Directive.h - A directive of the program -----------------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_BASIC_DIRECTIVE_H
#define FROND_CLANG_PLUGIN_BASIC_DIRECTIVE_H

#include "frond/OpenMP/OMP.h"
#include "frond/Syntax/Tree.h"
#include "clang/AST/Expr.h"
#include "clang/Lex/Preprocessor.h"

#include <deque>

namespace frond::cc {

using namespace clang;
using llvm::DenseMap;
using syntax::Item;
using syntax::NodeKind;
using syntax::ParsedClause;

struct Options {
  /// 0 accepts what any version allows.
  unsigned Version = 0;
  /// As -fopenmp-simd: directives that need no threads are all that count.
  bool SimdOnly = false;
};

void report(DiagnosticsEngine &Diags, DiagnosticsEngine::Level Level,
            SourceLocation Loc, const Twine &Message);

/// Returns false, so that a check can end in `return error(...)`.
inline bool error(DiagnosticsEngine &Diags, SourceLocation Loc,
                  const Twine &Message) {
  report(Diags, DiagnosticsEngine::Error, Loc, Message);
  return false;
}

/// A part of a directive's text that Clang must parse as an expression.
struct Operand {
  syntax::Range Where;
  /// Whether it names a list item's variable, and so is not evaluated.
  bool IsName;
  /// Whether it names storage, and so may have array sections and shaping.
  bool IsLocator = false;
  /// The `iterator` modifier in whose scope it is. It is then parsed inside a
  /// statement expression that declares those.
  std::optional<Item> Iterators = std::nullopt;
  /// Whether it is an item of a clause that moves no data on the host.
  bool IsMapped = false;
  /// Whether OpenMP requires it to be a constant.
  bool MustBeConstant = false;

  bool isEvaluated() const { return !IsName && !IsMapped; }
};

/// Whether the tables give \p Trait to the operand that \p I, a whole item of
/// \p Clause, fills.
bool hasTrait(ParsedClause Clause, Item I, syntax::OperandSyntax::Trait Trait);

/// How \p Value, that of \p I, breaks the tables' rule for its sign, or null.
/// The parser has applied the rule to literals only.
const char *findSignFault(ParsedClause Clause, Item I,
                          const llvm::APSInt &Value);

/// The two names in an item `allocator(traits)`. The second may be empty.
std::pair<syntax::Range, syntax::Range> splitAllocator(Item I);

/// Whether \p I is storage that \p Clause orders tasks by, or an object
/// that it acts on.
bool isLocator(ParsedClause Clause, Item I);

/// Whether \p I, a whole item of \p Clause, is in `map` or the like and is more
/// than a variable with subscripts and members, as `(p + 1)[0:n]` is.
bool isMappedExpression(ParsedClause Clause, Item I);

/// Frond's tree of a directive, tied to the tokens that it was spelled from
/// and to the expressions that Clang parsed in it.
class Directive {
public:
  Directive(Preprocessor &PP, SourceLocation Loc) : PP(PP), Loc(Loc) {}

  /// Parses and checks \p Line, and reports what is wrong with it.
  bool parse(ArrayRef<Token> Line, unsigned Version);

  syntax::ParsedDirective syntax() const { return Tree.root(); }
  omp::Directive kind() const { return syntax().kind().as<omp::Directive>(); }
  bool isMeta() const {
    return omp::getDirectiveCategory(kind()) == omp::Category::Meta;
  }
  bool hasBody() const;
  /// Itself, and the directives in its `apply` clauses at any depth.
  SmallVector<syntax::ParsedDirective, 1> withApplied() const;
  /// Whether any leaf of those has the property.
  bool has(omp::Property Property) const;
  /// Its name in quotes, for messages.
  std::string quoted() const;
  /// Its own argument, if it has one, and then the clauses of withApplied().
  SmallVector<ParsedClause> clauses() const;

  SourceLocation location() const { return Loc; }
  void relocate(SourceLocation To);
  SourceLocation locate(syntax::Range Where) const;
  ArrayRef<Token> tokens(syntax::Range Where) const;

  /// Returns false for a warning that \p Version does not call for.
  bool report(const syntax::Diagnostic &Diag, unsigned Version) const;
  bool error(syntax::Range Where, const Twine &Message) const {
    return cc::error(PP.getDiagnostics(), locate(Where), Message);
  }
  bool error(const Twine &Message) const { return error({}, Message); }

  /// Returns false unless this is an `error` directive at compilation.
  bool actOnErrorDirective() const;

  SmallVector<Operand> operands() const;
  /// Takes the operands from `((void)(a), (void)(b), ...)`.
  /// Those of its variants follow its own.
  void takeOperands(Expr *List);
  /// Null if \p Where is not one of operands().
  Expr *operand(syntax::Range Where) const {
    return Where.empty() ? nullptr : Operands.lookup(Where.Begin);
  }

  /// For a metadirective, the statement that an alternative applies to, within
  /// the placeholder's associated statement.
  Stmt *findStatement(Stmt *Associated, unsigned Alternative) const;

  /// What the clauses of a metadirective name, in their order.
  std::vector<Directive> Variants;
  /// How often a metadirective's statement is parsed, if it is more than once.
  unsigned NumCopies = 0;
  /// The innermost `begin declare_variant` around it.
  const Directive *Outer = nullptr;
  /// Whether it has been translated, or refused.
  bool IsDone = false;

private:
  Preprocessor &PP;
  SourceLocation Loc;
  syntax::DirectiveTree Tree;
  SmallVector<Token, 0> Tokens;
  /// Where each token starts in the tree's text.
  SmallVector<std::uint32_t, 0> Offsets;
  DenseMap<std::uint32_t, Expr *> Operands;
};

/// The expressions in `((void)(a), (void)(b), last)`, but for the last.
SmallVector<Expr *> unpackOperands(Expr *List);

/// The expression itself, of an operand that was parsed in the scope of
/// iterators.
Expr *unpackIterated(Expr *Scope);

/// The directives of a translation unit. Each stands in Clang's tree as a
/// placeholder, which is known by its location.
class DirectiveTable {
public:
  Directive &add(Directive &&D) {
    All.push_back(std::move(D));
    ByLocation[All.back().location()] = &All.back();
    return All.back();
  }
  /// The `section` that may be left out at the start of `sections`.
  Directive &addFirstSection(Preprocessor &PP, SourceLocation Loc);
  Directive *find(SourceLocation Loc) const { return ByLocation.lookup(Loc); }
  /// The directive that \p S is the placeholder of, or null.
  Directive *find(const Stmt *S) const {
    return isa_and_nonnull<SwitchStmt>(S) ? find(S->getBeginLoc()) : nullptr;
  }

  /// In the order of the source.
  const std::deque<Directive> &all() const { return All; }

private:
  std::deque<Directive> All;
  DenseMap<SourceLocation, Directive *> ByLocation;
};

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_BASIC_DIRECTIVE_H

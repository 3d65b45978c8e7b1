//===- Builder.h - Makes and inspects Clang's nodes -------------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_BASIC_BUILDER_H
#define FROND_CLANG_PLUGIN_BASIC_BUILDER_H

#include "Basic/Directive.h"

#include "clang/Sema/Sema.h"

namespace frond::cc {

class Builder {
public:
  enum Function {
    Placeholder,
    Region,
    Point,
    End,
    Var,
    Cancelled,
    Body,
    Wants,
    Give
  };

  explicit Builder(Sema &S);

  /// Sets the location of the nodes that follow.
  Builder &at(SourceLocation Where) {
    Loc = Where;
    return *this;
  }
  bool error(SourceLocation Where, const Twine &Message) const {
    return cc::error(S.Diags, Where, Message);
  }

  /// \p Type, marked as less aligned if it needs more than \p Alignment.
  QualType limitAlignment(QualType Type, CharUnits Alignment);

  Expr *integer(std::uint64_t Value, QualType Type);
  Expr *string(StringRef Text);
  Expr *null();
  Expr *refer(ValueDecl *D);
  Expr *addressOf(Expr *Object);
  /// `*(Type *)Pointer` and `((Type *)Pointer)[Index]`.
  Expr *dereference(Expr *Pointer, QualType Type);
  Expr *element(Expr *Pointer, QualType Type, std::uint64_t Index);
  /// The object of type \p Type at `__frond_var(Index)`.
  Expr *variable(unsigned Index, QualType Type);
  /// The value of \p E, which may be an object, an array or a function.
  Expr *load(Expr *E);
  Expr *convert(Expr *E, QualType Type);
  /// A literal in place of \p E, if that is an integer with a known value.
  Expr *fold(Expr *E);
  /// Integer arithmetic in \p Type.
  Expr *binary(BinaryOperatorKind Op, Expr *Left, Expr *Right, QualType Type);
  Expr *assign(Expr *Object, Expr *Value);
  /// `sizeof(Type)` as a `long long`, and 1 for `void` as in GNU C.
  Expr *sizeOf(QualType Type);
  /// `({ Statements; Result; })`.
  Expr *valueAfter(ArrayRef<Stmt *> Statements, Expr *Result);
  Expr *choose(Expr *Condition, Expr *Then, Expr *Else);
  Expr *call(Function Callee, ArrayRef<Expr *> Arguments);
  Expr *call(FunctionDecl *Callee, ArrayRef<Expr *> Arguments);

  /// A local variable that debuggers do not see. C has no references, but
  /// Clang generates code for them in any language.
  VarDecl *local(StringRef Name, QualType Type, Expr *Value);
  LabelDecl *label(StringRef Name);
  FunctionDecl *function(StringRef Name, QualType Result,
                         ArrayRef<QualType> Parameters, StorageClass Storage,
                         bool IsVariadic = false);
  /// Hands Clang a static function, whose name starts with \p Stem.
  FunctionDecl *define(StringRef Stem, QualType Result,
                       ArrayRef<QualType> Parameters,
                       llvm::function_ref<Stmt *(FunctionDecl *)> Body);

  Stmt *declare(Decl *D);
  Stmt *block(ArrayRef<Stmt *> Statements, SourceLocation End = {});
  Stmt *ifThen(Expr *Condition, Stmt *Then, Stmt *Else = nullptr);
  /// Runs \p Body for each value of \p Counter, up to \p Limit.
  Stmt *countUp(VarDecl *Counter, Expr *Limit, Stmt *Body);
  Stmt *returnValue(Expr *Result);
  /// `do Body while (0)`, which gives `continue` somewhere to go.
  Stmt *doOnce(Stmt *Body);
  Stmt *goTo(LabelDecl *Label);
  Stmt *labelStatement(LabelDecl *Label, Stmt *Labelled);

  Sema &S;
  ASTContext &Ctx;
  /// The function that new variables and labels belong to.
  DeclContext *Owner = nullptr;

private:
  SourceLocation Loc;
  SmallVector<FunctionDecl *> Functions;
  unsigned NumDefined = 0;
};

/// The widest integer that a marker can pass.
inline constexpr unsigned MaxIntegerBits = 128;

/// \p Type in a form that can be named again. If it is variably modified, each
/// mention of a `typeof` in it would evaluate the operand.
QualType withoutTypeof(QualType Type);
/// For a `_BitInt`, the ordinary integer type with its size and signedness, up
/// to MaxIntegerBits. Any other type is returned as it is.
QualType getStandardInteger(ASTContext &Ctx, QualType Type);
/// Drops the value that Clang has cached for the initializer of \p Var.
void forgetConstantValue(VarDecl *Var);

/// The variable that \p E names, in its first declaration, or null.
VarDecl *getVariable(Expr *E);
/// Calls \p Visit for \p S and for everything in it.
void forEachStatement(Stmt *S, llvm::function_ref<void(Stmt *)> Visit);
/// The same, and for the expressions in the variably modified types that \p S
/// spells. It may visit a node twice.
void forEachStatementAndSize(Stmt *S, llvm::function_ref<void(Stmt *)> Visit);
/// Whether \p E may stand in two places. Clang emits a declaration, or the size
/// of a VLA, only once.
bool isRepeatable(Expr *E);
/// Calls \p Visit for each evaluated mention of a variable in \p E.
void forEachVariable(Stmt *E,
                     llvm::function_ref<void(DeclRefExpr *, VarDecl *)> Visit);

/// The declaration through which code reaches \p Var if it is threadprivate or
/// thread-local, and otherwise null.
VarDecl *getThreadLocal(VarDecl *Var);

/// Readies \p E, which was parsed as an operand of typeof, to be run.
void makeEvaluated(Builder &Build, Expr *E);

/// Null if \p F has no parameter of this name.
ParmVarDecl *findParameter(FunctionDecl *F, StringRef Name);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_BASIC_BUILDER_H

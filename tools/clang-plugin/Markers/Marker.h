//===- Marker.h - One call of a marker function -----------------*- C++ -*-===//
//
// docs/markers.md specifies what is written here.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_CLANG_PLUGIN_MARKERS_MARKER_H
#define FROND_CLANG_PLUGIN_MARKERS_MARKER_H

#include "Loops/Nests.h"

#include "frond/IR/SignatureWriter.h"
#include "llvm/ADT/StringSet.h"

namespace frond::cc {

/// Whether the signature has a word for \p Type, so that the lowering can
/// compute with it.
bool isNamedInSignature(ASTContext &Ctx, QualType Type);

/// Whether \p Type is a scalar that the signature can only describe as bytes.
bool isOpaqueScalar(ASTContext &Ctx, QualType Type);

/// The functions through which the lowering reduces or steps a variable.
struct HookFunctions {
  FunctionDecl *Combine = nullptr;
  FunctionDecl *Identity = nullptr; ///< Null without an `initializer` clause.
  FunctionDecl *Induce = nullptr;
};

class Marker {
public:
  /// A `var` entry.
  struct Variable {
    unsigned Index;
    std::string Name;
    QualType Type;
    CharUnits Alignment;
    Expr *Address;
    /// A clause names a section of what it points to.
    bool IsIndirect = false;
    const HookFunctions *Hooks = nullptr;
  };

  Marker(Builder &Build, const Directive &D) : Build(Build), D(D) {}

  Variable &addVariable(StringRef Name, QualType Type, CharUnits Alignment,
                        Expr *Address);
  /// Returns what stands for \p E in the directive: a literal or a name.
  std::string addValue(Expr *E);
  /// \p NameOf gives the name of a loop variable's entry.
  void addNestPart(const NestPart &Part,
                   llvm::function_ref<StringRef(VarDecl *)> NameOf);
  /// Makes each argument that uses \p E a late one: the body evaluates it when
  /// a leaf needs it.
  void addLateExpr(Expr *E);
  ArrayRef<Expr *> lateExprs() const { return LateExprs; }
  /// Changes a part of the directive's text.
  void replace(syntax::Range Where, std::string Text) {
    Edits.emplace_back(Where, std::move(Text));
  }
  void addClause(const Twine &Text);

  /// The call, or null after reporting that it would not be lowered.
  Expr *finish(Builder::Function Callee);
  /// After finish(): \p Body, behind the code for the late arguments.
  Stmt *prependLateArguments(Stmt *Body);
  /// The two strings in one, for a directive that is about a function.
  std::string annotation();

private:
  /// Entries of the signature, and the arguments that they take.
  using Entries = ir::SignatureWriter<Expr *>;

  using Edit = std::pair<syntax::Range, std::string>;

  void addLoop(const Loop &L, llvm::function_ref<StringRef(VarDecl *)> NameOf);
  void addTransformation(const Directive &Inner);
  void describe(const Variable &V, Entries &Out);
  Entries::Amount foldAmount(Expr *Amount) const;
  static std::string applyEdits(const Directive &D,
                                MutableArrayRef<Edit> Edits);
  bool check(StringRef Text, StringRef Signature) const;
  void extractLateArguments(MutableArrayRef<Expr *> Arguments);

  Builder &Build;
  const Directive &D;
  std::deque<Variable> Variables;
  llvm::StringSet<> Names;
  Entries Values, Loops;
  SmallVector<Edit> Edits;
  SmallVector<const Directive *, 0> Transformations;
  /// The expressions, and the arguments that are made of them, by their
  /// numbers.
  SmallVector<Expr *, 0> LateExprs;
  SmallVector<std::pair<unsigned, Expr *>, 0> LateArguments;
};

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_MARKERS_MARKER_H

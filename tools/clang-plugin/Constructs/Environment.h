//===- Environment.h - The variables of one directive -----------*- C++ -*-===//
//
// A variable that may be privatised gets a shadow in the body, a reference that
// is bound to `__frond_var(N)`, and its uses there are rebound to the shadow.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_CLANG_PLUGIN_CONSTRUCTS_ENVIRONMENT_H
#define FROND_CLANG_PLUGIN_CONSTRUCTS_ENVIRONMENT_H

#include "Declarations/Declarations.h"
#include "Markers/Marker.h"

#include "llvm/ADT/SetVector.h"

namespace frond::cc {

class Environment {
public:
  struct Binding {
    Marker::Variable *Entry = nullptr;
    /// What the body uses: the shadow, or what the enclosing code uses.
    VarDecl *Inner = nullptr;
    bool HasShadow = false;
    /// Whether a clause, or being a loop's variable, says how it is shared.
    bool HasAttribute = false;
  };

  /// What the directive says about the sharing of a variable.
  enum class Sharing {
    Neutral, ///< It says nothing about sharing: `aligned`, `flush`.
    Shared,
    Copied,  ///< Private, with a tie to the original: `reduction`.
    Private, ///< The original is not used.
  };

  /// How the body mentions a variable.
  enum class Mention {
    Privatised, ///< Only as the original of a copy, which needs no clause.
    Unchecked,  ///< In a way that `default(none)` allows.
    Use,
  };

  Environment(Builder &Build, Declarations &Decls, const Directive &D,
              Environment *Outer);

  /// Lists a variable that the directive names at \p Loc.
  Binding &bind(VarDecl *Var, SourceLocation Loc, Sharing How);
  /// Lists a variable that is declared in a loop's head, and initialises it.
  void bindLocal(VarDecl *Var);
  Marker::Variable &entry(VarDecl *Var) {
    Marker::Variable *Entry = Bindings.lookup(Var).Entry;
    assert(Entry && "the variable is not listed");
    return *Entry;
  }
  /// What the nearest marker that lists a variable calls it. \p Seen may be its
  /// shadow.
  StringRef findEntryName(const VarDecl *Seen) const;

  /// Notes that the body declares \p Var. Returns false if that is known.
  bool declare(VarDecl *Var) { return Locals.insert(Var).second; }
  /// The declaration that the body should use for \p Var.
  VarDecl *resolve(VarDecl *Var, SourceLocation Loc, Mention How);
  /// After the body: exempts what it only privatises from `defaultmap(none)`.
  void nameUnusedVariables();
  /// Whether each thread that meets the directive has declared its own \p Var.
  bool isDeclaredByEachThread(VarDecl *Var) const;
  /// Reports a use that `default(none)` forbids.
  void checkDefault(VarDecl *Var, SourceLocation Loc);

  /// The declarations with which the body starts.
  ArrayRef<Stmt *> prologue() const { return Prologue; }

  /// Puts the preamble in front of \p Construct, which may be null.
  Stmt *withPreamble(Stmt *Construct);

  Builder &Build;
  Declarations &Decls;
  const Directive &D;
  Environment *const Outer;
  Marker Call;
  /// What must run before the marker, and last until it is done.
  SmallVector<Stmt *, 0> Preamble;

private:
  VarDecl *resolveInOuter(VarDecl *Var, SourceLocation Loc, Mention How);
  Binding &list(VarDecl *Var, VarDecl *Seen);
  void addShadow(VarDecl *Var, Binding &B);

  DenseMap<VarDecl *, Binding> Bindings;
  llvm::SmallPtrSet<VarDecl *, 8> Locals, Reported;
  /// The variables that are listed only since inner constructs privatise them.
  llvm::SmallSetVector<VarDecl *, 2> Unused;
  SmallVector<Stmt *> Prologue;
  /// The `default(none)` clauses.
  SmallVector<ParsedClause, 1> DefaultNoneClauses;
  /// What happens to a variable that no clause names.
  bool ListsAll, ShadowsAll;
};

/// The address of \p Object, or null after an error about \p I.
Expr *takeAddress(Environment &Env, Item I, Expr *Object);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_CONSTRUCTS_ENVIRONMENT_H

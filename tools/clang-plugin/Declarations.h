//===- Declarations.h - The declarative directives --------------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_DECLARATIONS_H
#define FROND_CLANG_PLUGIN_DECLARATIONS_H

#include "Variants.h"

namespace frond::cc {

struct Reduction {
  StringRef Name;
  QualType Type;
  FunctionDecl *Combine;
  FunctionDecl *Identity; ///< Null without an `initializer` clause.
};

/// The declaration through which code reaches \p Var if it is threadprivate or
/// thread-local, and otherwise null.
VarDecl *getThreadLocal(VarDecl *Var);

class Declarations {
public:
  explicit Declarations(Builder &Build) : Variants(Build), Build(Build) {}

  /// Carries out \p D, whose placeholder is \p Prototype.
  void add(Directive &D, FunctionDecl *Prototype);
  /// Applies the directives so far to a variable at file scope.
  void add(VarDecl *Var);
  /// Whether `declare_target` has given every device its own \p Var.
  bool isOnDevice(VarDecl *Var) const { return OnDevice.contains(Var); }
  bool hasThreadPrivate() const { return HasThreadPrivate; }

  const Reduction *findReduction(StringRef Name, QualType Type) const;

  FunctionVariants Variants;

  /// Forgets the reductions of a block at its end.
  class Block {
  public:
    explicit Block(Declarations &Decls)
        : Decls(Decls), OuterStart(Decls.BlockStart) {
      Decls.BlockStart = Decls.Visible.size();
    }
    ~Block() {
      Decls.Visible.truncate(Decls.BlockStart);
      Decls.BlockStart = OuterStart;
    }

  private:
    Declarations &Decls;
    std::size_t OuterStart;
  };

private:
  bool addThreadPrivate(const Directive &D, Item Name, bool IsInBlock);
  void addTarget(const Directive &D);
  bool addReduction(const Directive &D, FunctionDecl *Prototype);
  FunctionDecl *makeHook(StringRef Kind, ArrayRef<ParmVarDecl *> Parameters);

  Builder &Build;
  std::deque<Reduction> Reductions;
  SmallVector<const Reduction *> Visible;
  llvm::SmallPtrSet<VarDecl *, 8> OnDevice;
  unsigned OpenTargetRanges = 0;
  std::size_t BlockStart = 0;
  unsigned NumHooks = 0;
  bool HasThreadPrivate = false;
};

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_DECLARATIONS_H

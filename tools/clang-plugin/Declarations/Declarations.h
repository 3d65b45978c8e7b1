//===- Declarations.h - The declarative directives --------------*- C++ -*-===//
//
// Allocate.cpp defines allocate(), and Reductions.cpp getBuiltInReduction().
//
//===----------------------------------------------------------------------===//

#ifndef FROND_CLANG_PLUGIN_DECLARATIONS_DECLARATIONS_H
#define FROND_CLANG_PLUGIN_DECLARATIONS_DECLARATIONS_H

#include "Markers/Marker.h"
#include "Variants/Variants.h"

#include <map>

namespace frond::cc {

/// A reduction or an induction that the program declares, for one type.
struct Operation : HookFunctions {
  StringRef Name;
  QualType Type;
  /// What the step of an induction is widened to. Null for a reduction.
  QualType Step;
};

/// The widest type of the kind of \p Step, or null if it is not a real number.
QualType widenStep(ASTContext &Ctx, QualType Step);

class Declarations {
public:
  explicit Declarations(Builder &Build) : Variants(Build), Build(Build) {}

  /// Carries out \p D, whose placeholder is \p Prototype.
  void add(Directive &D, FunctionDecl *Prototype);
  /// Applies the directives so far to a variable at file scope.
  void add(VarDecl *Var);
  /// Applies those that are about the next declaration, which may be null.
  void attachTo(Decl *Next);
  /// Carries out an `allocate` directive, whose placeholder is \p Place in \p
  /// Block, or is at file scope if those are null. Returns the variables that
  /// are then no longer declared in the block.
  SmallVector<VarDecl *> allocate(const Directive &D, CompoundStmt *Block,
                                  Stmt **Place);

  /// The declaration that code should use for \p Var where it is not private.
  VarDecl *findStorage(VarDecl *Var) const;
  bool isAllocated(VarDecl *Var) const { return Allocated.lookup(Var); }
  /// Whether `declare_target` has given every device its own \p Var.
  bool isOnDevice(VarDecl *Var) const { return OnDevice.contains(Var); }
  bool hasThreadPrivate() const { return HasThreadPrivate; }

  const Operation *findOperation(StringRef Name, QualType Type,
                                 QualType Step = {}) const;

  /// Hooks that reduce \p Type by one of OpenMP's own operators, for a type
  /// that the lowering cannot compute with. Null if C does not allow the pair.
  const Operation *getBuiltInReduction(omp::Word Operator, QualType Type);

  VariantTable Variants;

  /// Forgets the operations of a block at its end.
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
  void enter(VarDecl *Var);
  bool addReduction(const Directive &D, FunctionDecl *Prototype);
  bool addInduction(const Directive &D, FunctionDecl *Prototype);
  /// Null after an error.
  Operation *addOperation(const Directive &D, omp::Word Identifier,
                          QualType Type, QualType Step);
  FunctionDecl *makeHook(StringRef Kind, QualType Result,
                         ArrayRef<ParmVarDecl *> Parameters);

  Builder &Build;
  SmallVector<const Directive *> Pending;
  /// For each variable in an `allocate`, a reference to its storage, unless
  /// that is static.
  DenseMap<VarDecl *, VarDecl *> Allocated;
  std::deque<Operation> Operations;
  SmallVector<const Operation *> Visible;
  std::map<std::pair<omp::Word, const Type *>, Operation> BuiltIn;
  llvm::SmallPtrSet<VarDecl *, 8> OnDevice;
  /// Those of them that no `link` clause names.
  llvm::SmallPtrSet<VarDecl *, 8> Entered;
  unsigned OpenTargetRanges = 0;
  std::size_t BlockStart = 0;
  bool HasThreadPrivate = false;
};

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_DECLARATIONS_DECLARATIONS_H

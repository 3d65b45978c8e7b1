//===- Builder.h - Emitting OpenMP through an IRBuilder ---------*- C++ -*-===//
//
//   Builder OMP(IRB);
//   OMP.emit(Construct("parallel for reduction(+: s)").var("s", Sum)
//                .loop("i", Zero, N),
//            [&] { ... OMP.load("i") ... OMP.address("s") ... });
//   ...
//   if (Error Err = OMP.finalize())
//
// There is one rule for insertion points: every call leaves the IRBuilder in an
// open block, ahead of whatever followed the insertion point before. Misuse is
// reported by finalize(), and never by a crash.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_IR_BUILDER_H
#define FROND_IR_BUILDER_H

#include "frond/IR/Construct.h"

#include "llvm/ADT/FunctionExtras.h"

#include <memory>

namespace llvm {
class IRBuilderBase;
} // namespace llvm

namespace frond::ir {

/// Emits a cleanup at the IRBuilder's insertion point, and leaves an open
/// block. It is called anew for each way out that the cleanup is needed on.
using Finalizer = llvm::unique_function<void()>;

class Builder {
public:
  explicit Builder(llvm::IRBuilderBase &IRB);
  ~Builder();
  Builder(const Builder &) = delete;
  Builder &operator=(const Builder &) = delete;

  /// A directive without a body, such as `barrier`, `cancel` or `scan`.
  void emit(const Construct &C);

  /// A construct. \p Body is called once, to emit the serial code of the block
  /// or of one iteration. What it returns, such as an Error, is handed back.
  template <typename Function> auto emit(const Construct &C, Function &&Body) {
    Region Open(*this, C);
    return Body();
  }

  /// The same as a scope, for a front end that does not recurse.
  class Region {
  public:
    Region(Builder &OMP, const Construct &C) : OMP(OMP) { OMP.open(C); }
    ~Region() { OMP.close(); }
    Region(const Region &) = delete;
    Region &operator=(const Region &) = delete;

  private:
    Builder &OMP;
  };

  /// In a construct that has a sequence of loop nests, the body of the one with
  /// this number, counted from 0.
  void body(unsigned Number, llvm::function_ref<void()> Body);

  /// Where the body finds a variable of its construct or of one around that.
  llvm::Value *address(llvm::StringRef Name);
  /// Loads such a variable, or a loop's.
  llvm::Value *load(llvm::StringRef Name);

  /// Adds a cleanup that lasts until the innermost body ends.
  void addFinalizer(Finalizer Cleanup);

  /// A function for Hooks, whose code \p Body emits through the IRBuilder.
  llvm::Value *createHook(llvm::function_ref<void(llvm::Value *)> Body);
  llvm::Value *
  createHook(llvm::function_ref<void(llvm::Value *, llvm::Value *)> Body);
  llvm::Value *createHook(
      llvm::function_ref<void(llvm::Value *, llvm::Value *, llvm::Value *)>
          Body);

  /// Lowers all that was emitted; the functions must be complete. To leave that
  /// to the pass `frond-lower`, call takeError() instead.
  llvm::Error finalize(const LoweringOptions &Options = {});
  llvm::Error takeError();

private:
  friend class FinalizationScope;
  class Impl;

  void open(const Construct &C);
  void close();

  std::unique_ptr<Impl> State;
};

/// Keeps a cleanup on the finalization stack. It is emitted on each exit that a
/// directive opens while the scope lives, and where the scope ends.
class FinalizationScope {
public:
  FinalizationScope(Builder &OMP, Finalizer Cleanup);
  ~FinalizationScope();
  FinalizationScope(const FinalizationScope &) = delete;
  FinalizationScope &operator=(const FinalizationScope &) = delete;

  /// Ends the scope and emits nothing, for a front end that has its own code
  /// for the ordinary way out.
  void dismiss();

private:
  Builder *OMP;
  unsigned Number;
};

} // namespace frond::ir

#endif // FROND_IR_BUILDER_H

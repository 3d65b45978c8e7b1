//===- Runtime.h - libomp's functions and constants in a module -*- C++ -*-===//

#ifndef FROND_LIB_IR_RUNTIME_H
#define FROND_LIB_IR_RUNTIME_H

#include "Signature.h"

#include "frond/IR/Lower.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace frond::ir {

enum class RT : uint8_t {
#define FROND_RUNTIME(Enumerator, Name, Type, Behaviour) Enumerator,
#include "Runtime.def"
  NumFunctions
};

/// What an ident_t tells a profiler about the call that it is passed to.
enum class Purpose : uint16_t {
  Other = 0,
  ExplicitBarrier = 0x20,
  ImplicitBarrier = 0x40,
  SectionsBarrier = 0xC0,
  SingleBarrier = 0x140,
  LoopWork = 0x200,
};

inline constexpr unsigned WarningSeverity = 1, FatalSeverity = 2;

/// Flags of a new task, and the size of the runtime's part of it.
inline constexpr uint32_t TiedTask = 1, FinalTask = 2, TaskDestroys = 8,
                          PrioritizedTask = 32, DetachableTask = 64;
inline constexpr uint64_t TaskHeaderBytes = 40;

/// Declares each thing when it is first asked for.
class Runtime {
public:
  explicit Runtime(Module &M) : M(M) {}

  FunctionCallee get(RT Which);
  static StringRef getName(RT Which);
  /// The letters that Runtime.def gives for its parameters.
  static StringRef getParameters(RT Which);

  /// The address of an i32 that is 0.
  Constant *getZero();
  Constant *getString(StringRef Text);
  Constant *getIdent(SourceLocation Where, StringRef Function, Purpose Why);

  /// Starts a function of the module's own, and points \p B into it.
  Function *createHelper(IRBuilderBase &B, StringRef Name, Type *Result,
                         ArrayRef<Type *> Parameters);
  /// `i64 (ptr Cell, i64 Count, i64 Threads)`: returns what Cell holds once it
  /// has reached Count, in a team of that many threads.
  Function *getAwait();
  /// `void (ptr Ident, i32 GlobalThreadNum, ptr Counter, i64 Threads)`: a
  /// barrier that need not run tasks.
  Function *getBarrier();

private:
  Module &M;
  std::array<FunctionCallee, static_cast<size_t>(RT::NumFunctions)> Functions;
  Constant *Zero = nullptr;
  StringMap<Constant *> Strings;
  DenseMap<std::pair<Constant *, uint16_t>, Constant *> Idents;
  Function *Await = nullptr, *Barrier = nullptr;
};

/// A private constant that may be merged with an equal one.
GlobalVariable *createConstant(Module &M, Constant *Initializer,
                               Align Alignment);

} // namespace frond::ir

#endif // FROND_LIB_IR_RUNTIME_H

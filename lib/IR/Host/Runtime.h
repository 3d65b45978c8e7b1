//===- Runtime.h - libomp's functions and records in a module ---*- C++ -*-===//

#ifndef FROND_LIB_IR_HOST_RUNTIME_H
#define FROND_LIB_IR_HOST_RUNTIME_H

#include "Host/LibraryLinker.h"

#include "llvm/ADT/StringMap.h"

namespace frond::ir {

enum class RT : uint8_t {
#define FROND_RUNTIME(Enumerator, Name, Type, Behaviour) Enumerator,
#include "Host/Runtime.def"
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
  SectionsWork = 0x400,
  DistributeWork = 0x800,
};

/// libomp's records. Each is laid out by the module's data layout.
namespace record {
/// kmp_task_t. What a compiler keeps with a task follows it.
enum TaskField : uint8_t { Shareds, Routine, PartId, Destructor, Priority };
StructType *getTask(LLVMContext &Context);

/// kmp_depend_info_t.
enum DependenceField : uint8_t { BaseAddress, Length, Flags };
StructType *getDependence(const Module &M);

/// kmp_taskred_input_t: the target, what `init` is told, a copy's size, the
/// functions `init`, `fini` and `combine`, and flags.
StructType *getTaskReduction(const Module &M);

/// kmp_dim: the first and last number of a doacross loop, and its step.
StructType *getDimension(LLVMContext &Context);

/// omp_alloctrait_t.
StructType *getAllocatorTrait(const Module &M);
} // namespace record

/// Declares each thing when it is first asked for.
class Runtime {
public:
  explicit Runtime(Module &M) : M(M), Library(M) {}

  FunctionCallee get(RT Which);
  static StringRef getName(RT Which);
  /// The letters that Runtime.def gives for its parameters.
  static StringRef getParameters(RT Which);

  /// The address of an i32 that is 0.
  Constant *getZero();
  Constant *getString(StringRef Text);
  Constant *getIdent(SourceLocation Where, StringRef Function, Purpose Why);

  Module &M;
  LibraryLinker Library;

private:
  std::array<FunctionCallee, static_cast<size_t>(RT::NumFunctions)> Functions;
  Constant *Zero = nullptr;
  StringMap<Constant *> Strings;
  DenseMap<std::pair<Constant *, uint16_t>, Constant *> Idents;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_HOST_RUNTIME_H

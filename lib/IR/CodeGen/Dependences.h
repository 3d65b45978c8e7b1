//===- Dependences.h - The addresses in depend clauses ----------*- C++ -*-===//
//
// A runtime orders only sibling tasks. So a transparent task stands in for its
// children: it depends on all memory, and does not end before they do.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_CODEGEN_DEPENDENCES_H
#define FROND_LIB_IR_CODEGEN_DEPENDENCES_H

#include "CodeGen/Lowering.h"

namespace frond::ir {

/// Emits the code that records one dependence. \p Address is null for all
/// memory, and that of an omp_depend_t for DependenceType::Object.
using DependenceSink = function_ref<void(DependenceType Type, Value *Address)>;

/// What a task must wait for.
class Dependences {
public:
  Dependences(Lowering &L, ArrayRef<DependClause> Clauses)
      : L(L), Clauses(Clauses) {}
  /// Those of the task that \p L generates, and what \p More adds.
  static Dependences ofTask(Lowering &L,
                            function_ref<void(DependenceSink)> More = nullptr);

  bool empty() const { return countAtMost() == 0U; }
  /// Not known if there are iterators or depend objects.
  std::optional<unsigned> countAtMost() const;
  void emit(DependenceSink Sink) const;

private:
  Lowering &L;
  ArrayRef<DependClause> Clauses;
  function_ref<void(DependenceSink)> More;
  bool MayBeTransparent = false;
};

/// The address of what is located, which is not all memory.
Value *locate(Lowering &L, const Locator &Where);

/// Ends a task's code. If it is transparent, it waits for its children.
void exportDependences(Lowering &L);

} // namespace frond::ir

#endif // FROND_LIB_IR_CODEGEN_DEPENDENCES_H

//===- Dependences.cpp - The addresses in depend clauses ------------------===//

#include "CodeGen/Dependences.h"
#include "CodeGen/Elements.h"

namespace frond::ir {

Dependences Dependences::ofTask(Lowering &L,
                                function_ref<void(DependenceSink)> More) {
  Dependences All(L, L.Given.Depend);
  All.More = More;
  All.MayBeTransparent = L.Given.Transparent.has_value();
  return All;
}

std::optional<unsigned> Dependences::countAtMost() const {
  unsigned Count = MayBeTransparent;
  for (const DependClause &C : Clauses) {
    if (!C.Iterators.empty() || C.Type == DependenceType::Object)
      return std::nullopt;
    Count += C.Locators.size();
  }
  return More ? std::nullopt : std::optional(Count);
}

/// \p Iterators has the current value of each.
static Value *locate(Lowering &L, const Locator &Where,
                     ArrayRef<Value *> Iterators) {
  Emitter &B = L.B;
  Type *Ptr = B.getPtrTy();
  Value *Index = nullptr;
  if (Where.Index)
    Index = Where.Index->Is == Operand::Iterator
                ? Iterators[Where.Index->Number]
                : L.value(*Where.Index, B.getInt64Ty());
  switch (Where.Is) {
  case Locator::AllMemory:
    return nullptr;
  case Locator::Address:
    return L.value(*Where.Base, Ptr);
  case Locator::TableEntry:
    return B.CreateLoad(Ptr,
                        B.CreateGEP(Ptr, L.value(*Where.Base, Ptr), Index));
  case Locator::Variable:
    break;
  }
  Value *Whole = L.Addresses[Where.Var->Index];
  if (!Index)
    return Whole;
  return Elements(L, *Where.Var)
      .advance(Where.Var->IsIndirect ? B.CreateLoad(Ptr, Whole) : Whole, Index);
}

Value *locate(Lowering &L, const Locator &Where) {
  assert(Where.Is != Locator::AllMemory && "all memory has no address");
  return locate(L, Where, {});
}

/// Emits a loop for each iterator that has no value yet.
static void emitClause(Lowering &L, const DependClause &C,
                       SmallVector<Value *, 2> Iterators, DependenceSink Sink) {
  Emitter &B = L.B;
  if (Iterators.size() == C.Iterators.size()) {
    for (const Locator &Where : C.Locators)
      Sink(C.Type, locate(L, Where, Iterators));
    return;
  }
  const DependClause::Range &Range = C.Iterators[Iterators.size()];
  Value *Begin = L.value(Range.Begin, B.getInt64Ty());
  Value *End = L.value(Range.End, B.getInt64Ty());
  Value *Step = L.value(Range.Step, B.getInt64Ty());
  Value *Zero = B.getInt64(0), *One = B.getInt64(1);
  Value *GoesDown = B.CreateICmpSLT(Step, Zero);
  Value *Low = B.CreateSelect(GoesDown, End, Begin);
  Value *High = B.CreateSelect(GoesDown, Begin, End);
  Value *Stride =
      B.createUMax(B.CreateSelect(GoesDown, B.CreateNeg(Step), Step), One);
  Value *Steps = B.createCeilDiv(B.CreateSub(High, Low), Stride);
  B.emitCounted(B.CreateSelect(B.CreateICmpSLT(Low, High), Steps, Zero),
                "iterator", [&](Value *Index) {
                  Iterators.push_back(
                      B.CreateAdd(Begin, B.CreateMul(Index, Step)));
                  emitClause(L, C, Iterators, Sink);
                });
}

void Dependences::emit(DependenceSink Sink) const {
  for (const DependClause &C : Clauses)
    emitClause(L, C, {}, Sink);
  if (More)
    More(Sink);
  if (MayBeTransparent)
    L.B.emitIf(L.condition(L.Given.Transparent, /*Absent=*/false), "import",
               [&] { Sink(DependenceType::InOut, nullptr); });
}

void exportDependences(Lowering &L) {
  if (L.Given.Transparent)
    L.B.emitIf(L.condition(L.Given.Transparent, /*Absent=*/false), "export",
               [&] { L.Runtime.emitTaskwait(L); });
}

} // namespace frond::ir

//===- TaskReductions.cpp - Reductions that tasks take part in ------------===//
//
// The runtime keeps a copy for each thread, and calls back to make, combine and
// destroy them. A callback is given only addresses, so each copy starts with a
// header that holds its number of elements.
//
//===----------------------------------------------------------------------===//

#include "TaskReductions.h"

namespace frond::ir {

static constexpr uint64_t HeaderBytes = TaskReductionAlignment;

Error verifyTaskReductions(Region &R, const Unit &U) {
  for (const Private &P : U.Privates)
    if (P.Use == Private::TaskReduction ||
        (P.isReduced() && P.Clause->has(omp::OMPW_task)))
      for (std::optional<unsigned> Hook : P.Var->Hooks)
        if (Hook && !isa<Constant>(R.operand(*Hook)))
          return fault("the hooks of '" + P.Var->Name +
                       "' must be constants for a task reduction");
  return Error::success();
}

/// A `void (ptr, ...)` whose code \p Body emits.
static Function *createCallback(Lowering &L, const Twine &Name,
                                unsigned NumParameters,
                                function_ref<void(Function &)> Body) {
  Emitter &B = L.B;
  SmallVector<Type *, 2> Parameters(NumParameters, B.getPtrTy());
  Function *Fn = Function::Create(
      FunctionType::get(B.getVoidTy(), Parameters, false),
      GlobalValue::InternalLinkage, L.State.Original.getName() + Name,
      L.State.Original.getParent());
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "entry", Fn));
  B.SetCurrentDebugLocation({});
  Body(*Fn);
  B.CreateRetVoid();
  return Fn;
}

/// Adds the words of a kmp_taskred_input_t to \p Words.
static void describe(Lowering &L, const TaskReduction &Item,
                     SmallVectorImpl<Value *> &Words) {
  Emitter &B = L.B;
  Type *Word = B.getInt64Ty();
  syntax::WordId Operator = Item.Plan.getOperator();
  auto ValuesOf = [&](Value *Header) {
    Value *Count = Item.Values.count();
    return Elements(L, *Item.Plan.Var,
                    isa<Constant>(Count) ? Count : B.CreateLoad(Word, Header));
  };
  auto DataOf = [&](Value *Copy) {
    return B.CreatePtrAdd(Copy, B.getInt64(HeaderBytes));
  };

  // What the runtime hands on as the original: the count, and then the target.
  Value *Seed = B.createArray(Word, {Item.Values.count(), Item.Target},
                              "omp.reduction.seed");
  Function *Init =
      createCallback(L, ".omp_reduction_init", 2, [&](Function &Fn) {
        B.CreateStore(B.CreateLoad(Word, Fn.getArg(1)), Fn.getArg(0));
        Value *Original =
            B.CreateLoad(B.getPtrTy(), B.elementAt(Word, Fn.getArg(1), 1));
        ValuesOf(Fn.getArg(0))
            .makeIdentity(Operator, DataOf(Fn.getArg(0)), Original);
      });
  Function *Combine =
      createCallback(L, ".omp_reduction_combine", 2, [&](Function &Fn) {
        ValuesOf(Fn.getArg(1))
            .combine(Operator, Fn.getArg(0), DataOf(Fn.getArg(1)));
      });
  Value *Destroy = B.getInt64(0);
  if (Item.Plan.Var->Hooks[DestroyHook])
    Destroy = createCallback(L, ".omp_reduction_destroy", 1, [&](Function &Fn) {
      ValuesOf(Fn.getArg(0)).destroy(DataOf(Fn.getArg(0)));
    });
  // One byte more, so that even an empty section lies within its copy.
  Value *Size = B.CreateAdd(Item.Values.size(), B.getInt64(HeaderBytes + 1));
  Words.append({Item.Target, Seed, Size, Init, Destroy, Combine,
                /*Flags=*/B.getInt64(0)});
}

void beginTaskgroup(Lowering &L, ArrayRef<TaskReduction> Reductions) {
  Emitter &B = L.B;
  L.call(RT::BeginTaskgroup);
  if (Reductions.empty())
    return;
  SmallVector<Value *> Words;
  for (const TaskReduction &Item : Reductions)
    describe(L, Item, Words);
  L.call(RT::DeclareTaskReductions,
         {B.getInt32(Reductions.size()),
          B.createArray(B.getInt64Ty(), Words, "omp.reductions")});
}

void emitInTaskgroup(Lowering &L, Code Body,
                     ArrayRef<TaskReduction> Reductions) {
  Value *IsGroup =
      L.B.CreateNot(L.condition(omp::OMPC_nogroup, /*Absent=*/false));
  L.B.emitIf(IsGroup, "group", [&] { beginTaskgroup(L, Reductions); });
  Body();
  L.B.emitIf(IsGroup, "group", [&] { L.call(RT::EndTaskgroup); });
}

Value *findTaskReduction(Lowering &L, Value *Address) {
  Emitter &B = L.B;
  // A team of one keeps no copies, and gets its own address back.
  Value *Found = L.call(RT::FindTaskReduction,
                        {Constant::getNullValue(B.getPtrTy()), Address});
  Value *Skip = B.CreateSelect(B.CreateICmpEQ(Found, Address), B.getInt64(0),
                               B.getInt64(HeaderBytes));
  return B.CreatePtrAdd(Found, Skip);
}

} // namespace frond::ir

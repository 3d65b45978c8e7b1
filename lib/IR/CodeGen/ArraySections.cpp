//===- ArraySections.cpp - Private copies of array sections ---------------===//
//
// The body indexes the whole variable, so it is given an address in front of
// the copy, outside any object. A front end's `inbounds` arithmetic on that
// would be poison, and must lose its flags.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/ArraySections.h"
#include "Analysis/Accumulators.h"

namespace frond::ir {

/// Finds the address arithmetic that starts from \p Base, also by way of the
/// pointer in \p Cell. Returns false if there may be more than can be seen.
static bool findArithmetic(Value *Base, Value *Cell,
                           SmallVectorImpl<GetElementPtrInst *> &Found) {
  SmallVector<Value *> Pointers = {Base};
  auto IsOnlyKept = [](const Use &U) {
    return (isa<StoreInst>(U.getUser()) && U.getOperandNo() == 1) ||
           isStoredUnread(U);
  };
  if (Cell)
    for (Use &U : Cell->uses()) {
      if (isa<LoadInst>(U.getUser()))
        Pointers.push_back(U.getUser());
      else if (!IsOnlyKept(U))
        return false;
    }
  while (!Pointers.empty())
    for (Use &U : Pointers.pop_back_val()->uses()) {
      if (auto *Step = dyn_cast<GetElementPtrInst>(U.getUser()))
        Pointers.push_back(Found.emplace_back(Step));
      else if (!isa<LoadInst>(U.getUser()) && !IsOnlyKept(U) &&
               !(Cell && getLoadStorePointerOperand(U.getUser()) == Cell))
        return false;
    }
  return true;
}

static void withdrawBounds(Emitter &B, Instruction &Memory, Value *Base,
                           Value *Cell) {
  if (SmallVector<GetElementPtrInst *> Steps;
      findArithmetic(Base, Cell, Steps)) {
    for (GetElementPtrInst *Step : Steps)
      Step->setNoWrapFlags(GEPNoWrapFlags::none());
    return;
  }
  // Of an object whose bounds are not known, no such claim can be found false.
  B.SetInsertPoint(Memory.getNextNode());
  Value *Hidden = B.createOpaque(&Memory);
  Memory.replaceUsesWithIf(Hidden,
                           [&](Use &U) { return U.getUser() != Hidden; });
}

Value *placeSection(Lowering &L, const PrivateCopy &Copy) {
  Emitter &B = L.B;
  const VarSpec &Var = *Copy.Plan.Var;
  Value *Base =
      Copy.From.Values.advance(Copy.address(), B.CreateNeg(Copy.From.First));
  Value *Cell = Var.IsIndirect ? B.createCell(Base, Var.Name) : nullptr;
  if (Base != Copy.address())
    L.State.Deferred.emplace_back([&B, Memory = Copy.address(), Base, Cell] {
      withdrawBounds(B, *cast<Instruction>(Memory), Base, Cell);
    });
  return Cell ? Cell : Base;
}

} // namespace frond::ir

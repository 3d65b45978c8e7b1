//===- Accumulators.cpp - How a body uses its private copies --------------===//

#include "Analysis/Accumulators.h"
#include "Regions/Copies.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace frond::ir {
namespace {

/// Finds the updates of a reduction's copy, such as `s = a + s + b`: chains of
/// the reduction's own operation that lead from a load of the copy to a store.
class UpdateFinder {
public:
  UpdateFinder(ArrayRef<Value *> Addresses, syntax::WordId Operator);

  /// The arithmetic on all the chains.
  ArrayRef<Instruction *> steps() const { return Steps; }
  /// Whether every value that is loaded goes into updates and nowhere else.
  bool isReadOnlyToUpdate() const;
  bool isWrittenOnlyToUpdate() const { return !HasOtherStore; }

private:
  bool trace(Use &U, unsigned Depth);

  SmallPtrSet<const Value *, 4> Loads;
  syntax::WordId Operator;
  unsigned Width = 0;
  SmallVector<Instruction *> Steps;
  /// The uses of loads at which chains begin.
  SmallVector<const Use *> Starts;
  bool HasOtherStore = false;
};

/// A load or a store of the bytes from Begin up to End of a variable.
struct ByteAccess {
  const Instruction *I;
  int64_t Begin, End;
};

} // namespace

static bool isMultiplyAdd(const Value *V) {
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call && Call->getIntrinsicID() == Intrinsic::fmuladd;
}

bool onlyFlowsBack(const Value *V, const Value *Address) {
  while (V->hasOneUse()) {
    V = V->user_back();
    if (const auto *Store = dyn_cast<StoreInst>(V))
      return Store->getPointerOperand() == Address;
    if (!isa<BinaryOperator, CastInst>(V) && !isMultiplyAdd(V))
      break;
  }
  return false;
}

/// The operands by which a partial result of \p Operator may pass through \p I.
static SmallVector<unsigned, 2> listCarriers(const Instruction &I,
                                             syntax::WordId Operator) {
  bool IsSum = Operator == omp::OMPW_add || Operator == omp::OMPW_subtract;
  auto If = [](bool Holds, std::initializer_list<unsigned> Operands) {
    return Holds ? SmallVector<unsigned, 2>(Operands)
                 : SmallVector<unsigned, 2>();
  };
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::FAdd:
    return If(IsSum, {0, 1});
  case Instruction::Sub:
  case Instruction::FSub:
    return If(IsSum, {0});
  case Instruction::Mul:
  case Instruction::FMul:
    return If(Operator == omp::OMPW_multiply, {0, 1});
  case Instruction::And:
    return If(Operator == omp::OMPW_bit_and, {0, 1});
  case Instruction::Or:
    return If(Operator == omp::OMPW_bit_or, {0, 1});
  case Instruction::Xor:
    return If(Operator == omp::OMPW_bit_xor, {0, 1});
  default:
    return If(IsSum && isMultiplyAdd(&I), {2});
  }
}

UpdateFinder::UpdateFinder(ArrayRef<Value *> Addresses, syntax::WordId Operator)
    : Operator(Operator) {
  SmallVector<StoreInst *> Stores;
  for (Value *Address : Addresses)
    for (Use &U : Address->uses()) {
      auto *Store = dyn_cast<StoreInst>(U.getUser());
      if (isa<LoadInst>(U.getUser()))
        Loads.insert(U.getUser());
      else if (Store && U.getOperandNo() == Store->getPointerOperandIndex())
        Stores.push_back(Store);
    }
  for (StoreInst *Store : Stores) {
    Width = Store->getValueOperand()->getType()->getScalarSizeInBits();
    HasOtherStore |= !trace(Store->getOperandUse(0), 0);
  }
}

/// Whether a chain ends at \p U. If none does, nothing is recorded.
bool UpdateFinder::trace(Use &U, unsigned Depth) {
  if (Loads.contains(U.get())) {
    Starts.push_back(&U);
    return true;
  }
  constexpr unsigned MaxDepth = 256;
  auto *I = dyn_cast<Instruction>(U);
  if (!I || !I->hasOneUse() || Depth == MaxDepth ||
      I->getType()->getScalarSizeInBits() < Width)
    return false;
  auto Trace = [&](Use &Operand) { return trace(Operand, Depth + 1); };
  if (isa<SExtInst, ZExtInst, TruncInst, FPExtInst, FPTruncInst>(I))
    return Trace(I->getOperandUse(0));
  if (isa<PHINode, SelectInst>(I)) {
    size_t NumSteps = Steps.size(), NumStarts = Starts.size();
    if (all_of(drop_begin(I->operands(), isa<SelectInst>(I) ? 1 : 0), Trace))
      return true;
    Steps.truncate(NumSteps);
    Starts.truncate(NumStarts);
    return false;
  }
  for (unsigned Carrier : listCarriers(*I, Operator))
    if (Trace(I->getOperandUse(Carrier))) {
      Steps.push_back(I);
      return true;
    }
  return false;
}

bool UpdateFinder::isReadOnlyToUpdate() const {
  size_t NumUses = 0;
  for (const Value *Load : Loads)
    NumUses += Load->getNumUses();
  return NumUses == Starts.size();
}

bool isStoredUnread(const Use &U) {
  auto OnlyWrites = [](const Use &Other) {
    const auto *I = cast<Instruction>(Other.getUser());
    return I->isLifetimeStartOrEnd() ||
           (isa<StoreInst>(I) &&
            Other.getOperandNo() == StoreInst::getPointerOperandIndex());
  };
  const auto *Store = dyn_cast<StoreInst>(U.getUser());
  return Store && U.getOperandNo() == 0 &&
         isa<AllocaInst>(Store->getPointerOperand()) &&
         all_of(Store->getPointerOperand()->uses(), OnlyWrites);
}

/// Fails if an address is used for anything else, so that some access may be
/// missing from \p Found.
static bool findAccesses(ArrayRef<Value *> Addresses,
                         SmallVectorImpl<ByteAccess> &Found) {
  SmallVector<const Value *> Pointers(Addresses);
  while (!Pointers.empty())
    for (const Use &U : Pointers.pop_back_val()->uses()) {
      const auto *I = cast<Instruction>(U.getUser());
      const auto *Part = dyn_cast<GetElementPtrInst>(I);
      if (Part && Part->hasAllConstantIndices()) {
        Pointers.push_back(Part);
        continue;
      }
      if (isStoredUnread(U))
        continue;
      if (getLoadStorePointerOperand(I) != U ||
          U.getOperandNo() + 1 != I->getNumOperands() ||
          getLoadStoreType(I)->isScalableTy())
        return false;
      const DataLayout &Layout = I->getDataLayout();
      int64_t Begin = 0, Size = Layout.getTypeStoreSize(getLoadStoreType(I));
      GetPointerBaseWithConstantOffset(U.get(), Begin, Layout);
      Found.push_back({I, Begin, Begin + Size});
    }
  return true;
}

/// Whether some path from the start of the body reaches \p Read without passing
/// a store to all of its bytes.
static bool mayReadFirst(const Region &R, const ByteAccess &Read,
                         ArrayRef<ByteAccess> Accesses) {
  const BasicBlock *Own = Read.I->getParent();
  // The search goes backwards, and ends at the blocks in this set.
  SmallPtrSet<const BasicBlock *, 16> Settled;
  for (const ByteAccess &Write : Accesses) {
    if (!isa<StoreInst>(Write.I) || Write.Begin > Read.Begin ||
        Write.End < Read.End)
      continue;
    if (Write.I->getParent() == Own && Write.I->comesBefore(Read.I))
      return false;
    Settled.insert(Write.I->getParent());
  }
  SmallVector<const BasicBlock *> Worklist = {Own};
  while (!Worklist.empty()) {
    const BasicBlock *Block = Worklist.pop_back_val();
    // No edge leads yet to the further copies of a transformed loop's body.
    if (Block == R.Entry || pred_empty(Block))
      return true;
    for (const BasicBlock *Before : predecessors(Block))
      if (Settled.insert(Before).second)
        Worklist.push_back(Before);
  }
  return false;
}

static bool hasBuiltInCombiner(const Private &P) {
  return !P.Var->Hooks[CombineHook];
}

bool carriesState(const Region &R, const Private &P) {
  // A partial result depends on the schedule, which only `static` pins down.
  const std::optional<ScheduleClause> &Schedule = R.innermost().Given.Schedule;
  bool IsPartial =
      P.isReduced() && Schedule && Schedule->Kind == omp::OMP_SCHEDULE_Static;
  if (!IsPartial && !P.CopiesIn && P.Use != Private::Plain)
    return false;

  SmallVector<Value *, 2> Addresses;
  for (CallInst *Address : R.Vars)
    if (readNumber(*Address) == P.Var->Index)
      Addresses.push_back(Address);
  SmallVector<ByteAccess> Accesses;
  if (!findAccesses(Addresses, Accesses))
    return true;
  if (IsPartial) {
    auto IsWhole = [&](const ByteAccess &A) {
      return is_contained(Addresses, getLoadStorePointerOperand(A.I));
    };
    if (!hasBuiltInCombiner(P) || !all_of(Accesses, IsWhole))
      return true;
    UpdateFinder Updates(Addresses, P.Operator);
    return !Updates.isReadOnlyToUpdate() || !Updates.isWrittenOnlyToUpdate();
  }
  return any_of(Accesses, [&](const ByteAccess &A) {
    return P.CopiesIn ? isa<StoreInst>(A.I)
                      : isa<LoadInst>(A.I) && mayReadFirst(R, A, Accesses);
  });
}

// Each SIMD lane has its own copy of a reduction's item, and the copies are
// combined in any order (OpenMP 6.0, 7.6.7). That regroups the updates, and no
// other arithmetic.
void allowReordering(Value *Accumulator, const Private &P) {
  if (!hasBuiltInCombiner(P))
    return;
  UpdateFinder Updates(Accumulator, P.Operator);
  if (Updates.isReadOnlyToUpdate())
    for (Instruction *Step : Updates.steps())
      if (isa<FPMathOperator>(Step))
        Step->setHasAllowReassoc(true);
}

// llvm.fmuladd leaves it open whether the product is rounded.
void unfuseAdditions(Value *Accumulator) {
  UpdateFinder Updates(Accumulator, omp::OMPW_add);
  for (Instruction *Step : Updates.steps()) {
    if (!isMultiplyAdd(Step))
      continue;
    IRBuilder<> B(Step);
    Value *Product =
        B.CreateFMulFMF(Step->getOperand(0), Step->getOperand(1), Step);
    Step->replaceAllUsesWith(
        B.CreateFAddFMF(Step->getOperand(2), Product, Step));
    Step->eraseFromParent();
  }
}

} // namespace frond::ir

//===- Atomic.cpp - The atomic and flush constructs -----------------------===//
//
// The body is the serial statement, and works on a stand-in for the location.
// That serves every form alike: load, run the body, and swap the result in.
// Where the body is one operation, an instruction does the update instead, and
// the body runs once on the old value for the sake of any capture.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Accumulators.h"
#include "CodeGen/Elements.h"
#include "Constructs/Constructs.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

namespace frond::ir {

static AtomicOrdering getOrdering(omp::MemoryOrderKind Kind) {
  switch (Kind) {
  case omp::OMP_MEMORY_ORDER_SeqCst:
    return AtomicOrdering::SequentiallyConsistent;
  case omp::OMP_MEMORY_ORDER_AcqRel:
    return AtomicOrdering::AcquireRelease;
  case omp::OMP_MEMORY_ORDER_Acquire:
    return AtomicOrdering::Acquire;
  case omp::OMP_MEMORY_ORDER_Release:
    return AtomicOrdering::Release;
  default:
    return AtomicOrdering::Monotonic;
  }
}

static AtomicOrdering getOrdering(const Lowering &L, AtomicOrdering Default) {
  for (const auto &[Kind, Condition] : L.Given.MemoryOrders)
    if (L.R.holds(Condition))
      return getOrdering(Kind);
  return Default;
}

namespace {

/// `x = x Op Operand`, and what must be computed to have the operand.
struct Update {
  AtomicRMWInst::BinOp Op = AtomicRMWInst::Xchg;
  Value *Operand = nullptr;
  SmallSetVector<Instruction *, 4> Needs;
};

class AtomicLowering {
public:
  explicit AtomicLowering(Lowering &L)
      : L(L), B(L.B), Location(L.Addresses[0]),
        Values(L, L.R.What->Operands.Vars[0]),
        Order(getOrdering(L, AtomicOrdering::Monotonic)) {}

  void emit();

private:
  bool collect(Value *V, Update &Found, unsigned Depth) const;
  std::optional<Update> matchUpdate() const;
  void emitInstruction(const Update &Found);
  void emitSwapLoop();
  Value *emitLoad(AtomicOrdering Wanted);
  void emitStore();
  /// On failure, \p Seen gets what the location holds.
  Value *emitCompareExchange(Value *Old, Value *New, Value *Seen,
                             AtomicOrdering OnFailure);
  Value *callLibatomic(StringRef Name, Type *Result, ArrayRef<Value *> Buffers,
                       ArrayRef<AtomicOrdering> Orders);

  Lowering &L;
  Emitter &B;
  Value *Location;
  Elements Values;
  AtomicOrdering Order;
  /// An integer or pointer as wide as the location.
  Type *Bits = nullptr;
  AllocaInst *StandIn = nullptr;
  /// LLVM has no atomic instructions for its size or its alignment.
  bool NeedsLibatomic = false;
};

} // namespace

/// Whether \p V can be computed ahead of the body.
bool AtomicLowering::collect(Value *V, Update &Found, unsigned Depth) const {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || I->getParent() != L.R.Entry)
    return V != StandIn;
  if (auto *Load = dyn_cast<LoadInst>(I)) {
    auto Overwrites = [&](Instruction &Other) {
      return isa<StoreInst>(Other) &&
             getUnderlyingObject(Other.getOperand(1)) ==
                 getUnderlyingObject(Load->getPointerOperand());
    };
    if (!Load->isSimple() || any_of(*L.R.Entry, Overwrites))
      return false;
  } else if (!isa<BinaryOperator, UnaryOperator, CastInst, GetElementPtrInst>(
                 I)) {
    return false;
  }
  constexpr unsigned MaxDepth = 6;
  if (Depth == MaxDepth || !all_of(I->operands(), [&](Value *Operand) {
        return collect(Operand, Found, Depth + 1);
      }))
    return false;
  Found.Needs.insert(I);
  return true;
}

std::optional<Update> AtomicLowering::matchUpdate() const {
  using namespace PatternMatch;
  StoreInst *Store = nullptr;
  for (Instruction &I : *L.R.Entry) {
    bool Writes = isa<StoreInst>(I) && I.getOperand(1) == StandIn;
    bool IsOpaque = isa<CallBase>(I) && !I.isLifetimeStartOrEnd() &&
                    classifyMarker(I) != MarkerKind::End;
    if (IsOpaque || (Writes && Store) ||
        (!Writes && !isa<LoadInst>(I) && is_contained(I.operands(), StandIn)))
      return std::nullopt;
    Store = Writes ? cast<StoreInst>(&I) : Store;
  }
  Value *New = Store ? Store->getValueOperand() : nullptr;
  if (L.R.Blocks.size() != 1 || !New || New->getType() != Values.type() ||
      New->getType()->isAggregateType())
    return std::nullopt;
  if (Update Swap; collect(Swap.Operand = New, Swap, 0))
    return Swap;

  // A narrow integer is widened for the arithmetic, which changes no low bit.
  if (auto *Narrowing = dyn_cast<TruncInst>(New))
    New = Narrowing->getOperand(0);
  constexpr std::pair<unsigned, AtomicRMWInst::BinOp> Operations[] = {
      {Instruction::Add, AtomicRMWInst::Add},
      {Instruction::Sub, AtomicRMWInst::Sub},
      {Instruction::And, AtomicRMWInst::And},
      {Instruction::Or, AtomicRMWInst::Or},
      {Instruction::Xor, AtomicRMWInst::Xor},
      {Instruction::FAdd, AtomicRMWInst::FAdd},
      {Instruction::FSub, AtomicRMWInst::FSub}};
  auto *Operation = dyn_cast<BinaryOperator>(New);
  auto IsOld = [&](Value *V) {
    Value *Narrow = V;
    match(V, m_ZExtOrSExt(m_Value(Narrow)));
    return match(Narrow, m_Load(m_Specific(StandIn))) &&
           Narrow->getType() == Values.type();
  };
  for (auto [Opcode, Op] : Operations)
    for (unsigned Side : {0, 1}) {
      if (!Operation || Operation->getOpcode() != Opcode ||
          (Side == 1 && !Operation->isCommutative()) ||
          !IsOld(Operation->getOperand(Side)))
        continue;
      Update Found = {Op, Operation->getOperand(1 - Side), {}};
      if (collect(Found.Operand, Found, 0))
        return Found;
    }
  return std::nullopt;
}

void AtomicLowering::emitInstruction(const Update &Found) {
  for (Instruction *I : Found.Needs)
    I->moveBefore(*B.GetInsertBlock(), B.GetInsertPoint());
  Value *Operand = B.convert(Found.Operand, Values.type(), /*IsSigned=*/false);
  B.CreateStore(
      B.CreateAtomicRMW(Found.Op, Location, Operand, MaybeAlign(), Order),
      StandIn);
  L.emitBody();

  // The body works the update out again, which only a capture has a use for.
  SmallVector<StoreInst *, 2> Stores;
  for (User *U : StandIn->users())
    if (auto *Store = dyn_cast<StoreInst>(U);
        Store && Store->getValueOperand() != StandIn)
      Stores.push_back(Store);
    else if (!isa<LoadInst>(U) || !onlyFlowsBack(U, StandIn))
      return;
  for (StoreInst *Store : Stores) {
    Value *Stored = Store->getValueOperand();
    Store->eraseFromParent();
    L.State.Deferred.emplace_back([Dead = WeakTrackingVH(Stored)] {
      if (Dead)
        RecursivelyDeleteTriviallyDeadInstructions(Dead);
    });
  }
}

/// Clang and GCC call the same functions, so all three exclude each other.
Value *AtomicLowering::callLibatomic(StringRef Name, Type *Result,
                                     ArrayRef<Value *> Buffers,
                                     ArrayRef<AtomicOrdering> Orders) {
  SmallVector<Value *, 6> Arguments = {Values.size(), Location};
  append_range(Arguments, Buffers);
  for (AtomicOrdering Each : Orders)
    Arguments.push_back(B.getInt32(static_cast<int>(toCABI(Each))));
  auto Parameters = map_to_vector(Arguments, std::mem_fn(&Value::getType));
  FunctionCallee Callee = L.State.Original.getParent()->getOrInsertFunction(
      Name, FunctionType::get(Result, Parameters, false));
  return B.CreateCall(Callee, Arguments);
}

Value *AtomicLowering::emitLoad(AtomicOrdering Wanted) {
  Wanted = AtomicCmpXchgInst::getStrongestFailureOrdering(Wanted);
  if (NeedsLibatomic) {
    callLibatomic("__atomic_load", B.getVoidTy(), StandIn, Wanted);
    return B.CreateAlignedLoad(Bits, StandIn, StandIn->getAlign());
  }
  LoadInst *Load = B.CreateAlignedLoad(Bits, Location, StandIn->getAlign());
  Load->setAtomic(Wanted);
  return Load;
}

void AtomicLowering::emitStore() {
  AtomicOrdering Wanted =
      Order == AtomicOrdering::AcquireRelease ? AtomicOrdering::Release
      : Order == AtomicOrdering::Acquire      ? AtomicOrdering::Monotonic
                                              : Order;
  if (NeedsLibatomic)
    callLibatomic("__atomic_store", B.getVoidTy(), StandIn, Wanted);
  else
    B.CreateAlignedStore(B.CreateLoad(Bits, StandIn), Location,
                         StandIn->getAlign())
        ->setAtomic(Wanted);
}

Value *AtomicLowering::emitCompareExchange(Value *Old, Value *New, Value *Seen,
                                           AtomicOrdering OnFailure) {
  if (NeedsLibatomic)
    return B.CreateIsNotNull(callLibatomic("__atomic_compare_exchange",
                                           B.getInt8Ty(), {Seen, StandIn},
                                           {Order, OnFailure}));
  AtomicCmpXchgInst *Result = B.CreateAtomicCmpXchg(
      Location, Old, New, StandIn->getAlign(), Order, OnFailure);
  Result->setWeak(true);
  B.CreateStore(B.CreateExtractValue(Result, 0), Seen);
  return B.CreateExtractValue(Result, 1);
}

void AtomicLowering::emitSwapLoop() {
  AtomicOrdering OnFailure =
      L.R.holds(L.Given.Compare)
          ? AtomicCmpXchgInst::getStrongestFailureOrdering(Order)
          : AtomicOrdering::Monotonic;
  if (L.Given.Fail)
    OnFailure = getOrdering(*L.Given.Fail);
  Value *Seen = B.createCell(emitLoad(OnFailure), "omp.atomic.seen");
  BasicBlock *Retry = B.createBlock("omp.atomic.try"),
             *Done = B.createBlock("omp.atomic.end");
  B.fallInto(Retry);
  Value *Old = B.load(Seen);
  B.CreateAlignedStore(Old, StandIn, StandIn->getAlign());
  L.emitBody();
  Value *New = B.CreateAlignedLoad(Bits, StandIn, StandIn->getAlign());

  // A comparison that fails only reads.
  if (L.R.holds(L.Given.Compare)) {
    BasicBlock *Swap = B.createBlock("omp.atomic.swap");
    B.CreateCondBr(B.CreateICmpEQ(New, Old), Done, Swap);
    B.SetInsertPoint(Swap);
  }
  B.CreateCondBr(emitCompareExchange(Old, New, Seen, OnFailure), Done, Retry);
  B.SetInsertPoint(Done);
}

void AtomicLowering::emit() {
  constexpr uint64_t WidestInstruction = 16;
  uint64_t Size = B.layout().getTypeAllocSize(Values.type());
  NeedsLibatomic = !isPowerOf2_64(Size) || Size > WidestInstruction ||
                   Values.alignment() < Size;
  Bits = Values.type()->isPointerTy() ? Values.type() : B.getIntNTy(Size * 8);
  L.Addresses[0] = StandIn = B.createTemporary(Values.type(), "omp.atomic");
  StandIn->setAlignment(NeedsLibatomic
                            ? std::max(Values.alignment(), StandIn->getAlign())
                            : Align(Size));
  L.bindVariables();
  bool MayHaveInstruction =
      !NeedsLibatomic && Size <= B.layout().getPointerSize();
  if (L.R.holds(L.Given.Read)) {
    B.CreateAlignedStore(emitLoad(Order), StandIn, StandIn->getAlign());
    L.emitBody();
  } else if (L.R.holds(L.Given.Write) && !L.R.holds(L.Given.Capture)) {
    L.emitBody();
    emitStore();
  } else if (std::optional<Update> Found =
                 MayHaveInstruction ? matchUpdate() : std::nullopt) {
    emitInstruction(*Found);
  } else {
    emitSwapLoop();
  }
}

// LLVM sums up a function by the memory that it names, whatever its atomic
// instructions and fences order. A caller would then keep other variables in
// registers across the flush. An opaque access makes it name all memory.
void lowerAtomic(Lowering &L) {
  if (getOrdering(L, AtomicOrdering::Monotonic) != AtomicOrdering::Monotonic)
    L.B.createOpaqueAccess();
  AtomicLowering(L).emit();
}

void lowerFlush(Lowering &L) {
  AtomicOrdering Order = getOrdering(L, AtomicOrdering::SequentiallyConsistent);
  if (Order == AtomicOrdering::Monotonic)
    return;
  L.B.createOpaqueAccess();
  L.B.CreateFence(Order);
}

} // namespace frond::ir

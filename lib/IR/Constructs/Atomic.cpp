//===- Atomic.cpp - The atomic and flush constructs -----------------------===//
//
// The body is the serial statement, and works on a stand-in for the location.
// That serves every form alike: load, run the body, and swap the result in.
// Where the body is one operation, an instruction does the update instead, and
// the body runs once on the old value for the sake of any capture.
//
//===----------------------------------------------------------------------===//

#include "Accumulators.h"
#include "Constructs.h"
#include "Elements.h"
#include "Lowering.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

namespace frond::ir {

static AtomicOrdering getOrdering(StringRef Name) {
  switch (omp::getMemoryOrderKind(Name.lower())) {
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
  for (const LeafClause *C : L.U.Clauses)
    if (auto Kind = C->Kind.as<omp::Clause>();
        omp::hasProperty(Kind, omp::Property::MemoryOrder) &&
        L.R.constant(L.U, Kind) != 0)
      return getOrdering(omp::getOpenMPClauseName(Kind));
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
  bool has(omp::Clause Kind) const { return L.R.constant(L.U, Kind) != 0; }
  bool collect(Value *V, Update &Found, unsigned Depth) const;
  std::optional<Update> matchUpdate() const;
  void emitInstruction(const Update &Found);
  void emitSwapLoop();
  Value *emitLoad(AtomicOrdering Wanted);

  Lowering &L;
  Emitter &B;
  Value *Location;
  Elements Values;
  AtomicOrdering Order;
  /// An integer or pointer as wide as the location.
  Type *Bits = nullptr;
  AllocaInst *StandIn = nullptr;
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

Value *AtomicLowering::emitLoad(AtomicOrdering Wanted) {
  LoadInst *Load = B.CreateAlignedLoad(Bits, Location, StandIn->getAlign());
  Load->setAtomic(AtomicCmpXchgInst::getStrongestFailureOrdering(Wanted));
  return Load;
}

void AtomicLowering::emitSwapLoop() {
  AtomicOrdering OnFailure =
      has(omp::OMPC_compare)
          ? AtomicCmpXchgInst::getStrongestFailureOrdering(Order)
          : AtomicOrdering::Monotonic;
  if (const LeafClause *Fail = L.U.find(omp::OMPC_fail))
    OnFailure = getOrdering(Fail->Arguments.front().text());
  Value *Seen = B.createCell(emitLoad(OnFailure), "omp.atomic.seen");
  BasicBlock *Retry = B.createBlock("omp.atomic.try"),
             *Done = B.createBlock("omp.atomic.end");
  B.fallInto(Retry);
  Value *Old = B.load(Seen);
  B.CreateStore(Old, StandIn);
  L.emitBody();
  Value *New = B.CreateLoad(Bits, StandIn);

  // A comparison that fails only reads.
  if (has(omp::OMPC_compare)) {
    BasicBlock *Swap = B.createBlock("omp.atomic.swap");
    B.CreateCondBr(B.CreateICmpEQ(New, Old), Done, Swap);
    B.SetInsertPoint(Swap);
  }
  AtomicCmpXchgInst *Result = B.CreateAtomicCmpXchg(
      Location, Old, New, StandIn->getAlign(), Order, OnFailure);
  Result->setWeak(true);
  B.CreateStore(B.CreateExtractValue(Result, 0), Seen);
  B.CreateCondBr(B.CreateExtractValue(Result, 1), Done, Retry);
  B.SetInsertPoint(Done);
}

void AtomicLowering::emit() {
  // What no instruction can reach in one piece goes under the runtime's lock.
  uint64_t Size = B.layout().getTypeAllocSize(Values.type());
  if (!isPowerOf2_64(Size) || Size > B.layout().getPointerSize() ||
      Values.alignment() < Size) {
    L.call(RT::LockAtomics);
    L.emitBody();
    L.call(RT::UnlockAtomics);
    if (Order == AtomicOrdering::SequentiallyConsistent)
      B.CreateFence(Order);
    return;
  }

  Bits = Values.type()->isPointerTy() ? Values.type() : B.getIntNTy(Size * 8);
  L.Addresses[0] = StandIn = B.createTemporary(Values.type(), "omp.atomic");
  StandIn->setAlignment(Align(Size));
  L.bindVariables();
  if (has(omp::OMPC_read)) {
    B.CreateStore(emitLoad(Order), StandIn);
    L.emitBody();
  } else if (has(omp::OMPC_write) && !has(omp::OMPC_capture)) {
    L.emitBody();
    bool Acquires = Order == AtomicOrdering::Acquire;
    B.CreateAlignedStore(B.CreateLoad(Bits, StandIn), Location, Align(Size))
        ->setAtomic(Order == AtomicOrdering::AcquireRelease
                        ? AtomicOrdering::Release
                    : Acquires ? AtomicOrdering::Monotonic
                               : Order);
  } else if (std::optional<Update> Found = matchUpdate()) {
    emitInstruction(*Found);
  } else {
    emitSwapLoop();
  }
}

static Error verifyAtomic(Region &R, const Unit &) {
  const std::vector<VarSpec> &Vars = R.What->Operands.Vars;
  if (Vars.empty() || !Vars[0].Count.isOne() || Vars[0].IsIndirect)
    return fault("the first variable of 'atomic' must be its one location");
  if (!R.Children.empty())
    return fault(R.Children.front()->What->name() +
                 " cannot be inside 'atomic'");
  return Error::success();
}

static void lowerAtomic(Lowering &L) { AtomicLowering(L).emit(); }

static void lowerFlush(Lowering &L) {
  AtomicOrdering Order = getOrdering(L, AtomicOrdering::SequentiallyConsistent);
  if (Order != AtomicOrdering::Monotonic)
    L.B.CreateFence(Order);
}

// A hint changes no meaning, and on the host every scope is the whole machine.
constexpr omp::Clause AtomicClauses[] = {omp::OMPC_fail, omp::OMPC_hint,
                                         omp::OMPC_memscope};
constexpr omp::Clause AtomicConstants[] = {
    omp::OMPC_acq_rel, omp::OMPC_acquire, omp::OMPC_capture, omp::OMPC_compare,
    omp::OMPC_read,    omp::OMPC_relaxed, omp::OMPC_release, omp::OMPC_seq_cst,
    omp::OMPC_update,  omp::OMPC_weak,    omp::OMPC_write};
const ConstructInfo AtomicInfo = {lowerAtomic, verifyAtomic, AtomicClauses,
                                  AtomicConstants};
const ConstructInfo FlushInfo = {lowerFlush, nullptr, AtomicClauses,
                                 AtomicConstants};

} // namespace frond::ir

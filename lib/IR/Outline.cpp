//===- Outline.cpp - Giving a body a function of its own ------------------===//

#include "Outline.h"

#include "DebugInfo.h"

#include "llvm/IR/InstIterator.h"

namespace frond::ir {

/// How the code is to be compiled carries over; what the function does, does
/// not.
static AttributeSet inheritAttributes(const Function &Parent) {
  constexpr Attribute::AttrKind Inherited[] = {Attribute::MinSize,
                                               Attribute::NoImplicitFloat,
                                               Attribute::NoRedZone,
                                               Attribute::NullPointerIsValid,
                                               Attribute::OptimizeForSize,
                                               Attribute::OptimizeNone,
                                               Attribute::SafeStack,
                                               Attribute::SanitizeAddress,
                                               Attribute::SanitizeHWAddress,
                                               Attribute::SanitizeMemory,
                                               Attribute::SanitizeThread,
                                               Attribute::ShadowCallStack,
                                               Attribute::StackProtect,
                                               Attribute::StackProtectReq,
                                               Attribute::StackProtectStrong,
                                               Attribute::StrictFP,
                                               Attribute::UWTable,
                                               Attribute::VScaleRange};
  LLVMContext &Context = Parent.getContext();
  AttrBuilder Attributes(Context);
  for (Attribute A : Parent.getAttributes().getFnAttrs())
    if (A.isStringAttribute() || is_contained(Inherited, A.getKindAsEnum()))
      Attributes.addAttribute(A);
  if (Parent.hasOptNone())
    Attributes.addAttribute(Attribute::NoInline);
  // An exception may not leave a region.
  Attributes.addAttribute(Attribute::NoUnwind);

  return AttributeSet::get(Context, Attributes);
}

Frame &createOutlinedFrame(Lowering &L, Frame::Kind Runs) {
  Emitter &B = L.B;
  FunctionState &State = L.State;
  Function &Original = State.Original;
  Type *Ptr = B.getPtrTy();
  bool IsTask = Runs == Frame::Task;
  Function *Fn = Function::Create(
      IsTask ? FunctionType::get(B.getInt32Ty(), {B.getInt32Ty(), Ptr}, false)
             : FunctionType::get(B.getVoidTy(), {Ptr, Ptr, Ptr}, false),
      GlobalValue::InternalLinkage,
      Original.getName() + ".omp_" +
          StringRef(omp::getOpenMPDirectiveName(L.U.kind())) + "." +
          Twine(State.Frames.size()),
      Original.getParent());
  LLVMContext &Context = B.getContext();
  if (!State.Inherited.hasAttributes())
    State.Inherited = inheritAttributes(Original);
  SmallVector<AttributeSet, 3> Unaliased(
      IsTask ? 0 : 3,
      AttributeSet::get(Context, Attribute::get(Context, Attribute::NoAlias)));
  Fn->setAttributes(
      AttributeList::get(Context, State.Inherited, {}, Unaliased));
  if (Original.hasPersonalityFn())
    Fn->setPersonalityFn(Original.getPersonalityFn());
  if (Original.hasGC())
    Fn->setGC(Original.getGC());

  Frame &Inner = State.Frames.emplace_back(Fn, Runs, L.F);
  Inner.Owner = &L.R;
  if (!IsTask)
    Inner.Captures = B.createTemporary(B.getInt8Ty(), "omp.captures");
  return Inner;
}

void emitInFrame(Lowering &L, Frame &Inner, Code Body) {
  Emitter &B = L.B;
  IRBuilderBase::InsertPointGuard Guard(B);
  Frame *Outer = std::exchange(L.F, &Inner);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "entry", Inner.Fn));
  Body();
  B.CreateRet(Inner.Runs == Frame::Task ? B.getInt32(0) : nullptr);
  L.F = Outer;
}

namespace {

class Capturer {
public:
  explicit Capturer(Frame &F)
      : F(F), Layout(F.Fn->getDataLayout()), Inside(F.Fn->getContext()),
        Outside(F.BeforeFork) {}

  void run();

private:
  bool isForeign(const Value *V) const {
    if (const auto *I = dyn_cast<Instruction>(V))
      return I->getFunction() != F.Fn;
    return isa<Argument>(V) && cast<Argument>(V)->getParent() != F.Fn;
  }
  void findCaptures();
  void passInMemory();
  void passAsArguments();
  void fixDebugRecords();

  Frame &F;
  const DataLayout &Layout;
  IRBuilder<> Inside, Outside;
  SmallDenseMap<Value *, Value *, 16> Replacements;
  /// The uses of values from outside, and those of them that must be passed.
  SmallVector<Use *, 16> Uses;
  SmallSetVector<Value *, 16> Captured;
};

} // namespace

void Capturer::findCaptures() {
  SmallVector<Instruction *> Stale;
  for (Instruction &I : instructions(*F.Fn))
    for (Use &U : I.operands()) {
      if (!isForeign(U))
        continue;
      bool IsLocal = F.Owner->Locals.contains(dyn_cast<AllocaInst>(U));
      // Only the owner of a variable can say when it lives.
      if (I.isLifetimeStartOrEnd() && !IsLocal) {
        Stale.push_back(&I);
        continue;
      }
      Uses.push_back(&U);
      if (!IsLocal)
        Captured.insert(U);
    }
  for (Instruction *I : Stale)
    I->eraseFromParent();
  BasicBlock &Entry = F.Fn->getEntryBlock();
  Inside.SetInsertPoint(&Entry, Entry.begin());
  Inside.SetCurrentDebugLocation({});
}

void Capturer::passInMemory() {
  // A task starts with the address of its captures.
  Value *Received = F.Runs == Frame::Task
                        ? Inside.CreateLoad(Inside.getPtrTy(), F.Fn->getArg(1))
                        : static_cast<Value *>(F.Fn->getArg(2));
  // That is all that the runtime promises a task.
  Align Alignment = Layout.getPointerABIAlignment(0);
  uint64_t Size = 0;
  for (Value *V : Captured) {
    uint64_t Offset = alignTo(Size, Alignment);
    Size = Offset + Layout.getTypeAllocSize(V->getType());
    auto FieldOf = [&](IRBuilder<> &B, Value *Start) {
      return Offset == 0 ? Start
                         : B.CreateInBoundsPtrAdd(Start, B.getInt64(Offset));
    };
    Outside.CreateAlignedStore(V, FieldOf(Outside, F.Captures), Alignment);
    Replacements[V] = Inside.CreateAlignedLoad(
        V->getType(), FieldOf(Inside, Received), Alignment, V->getName());
  }
  for (Use *Told : F.CapturesSize)
    Told->set(ConstantInt::get(Told->get()->getType(), Size));
  if (auto *Room = dyn_cast<AllocaInst>(F.Captures)) {
    Room->setAllocatedType(ArrayType::get(Inside.getInt8Ty(), Size));
    Room->setAlignment(Alignment);
  }
}

/// The runtime keeps a fork's arguments, and writes only those that changed. So
/// a worker that repeats a region has them in its cache, unlike our stack.
void Capturer::passAsArguments() {
  Type *Word = Inside.getIntPtrTy(Layout);
  auto BitsOf = [&](Type *T) {
    return Inside.getIntNTy(T->getPrimitiveSizeInBits());
  };
  SmallVector<Value *, 16> Words;
  SmallVector<Type *, 16> Parameters(2, Inside.getPtrTy());
  for (Value *V : Captured) {
    if (!V->getType()->isPointerTy())
      V = Outside.CreateZExt(Outside.CreateBitCast(V, BitsOf(V->getType())),
                             Word);
    Parameters.push_back(Words.emplace_back(V)->getType());
  }

  Function *Old = F.Fn;
  F.Fn =
      Function::Create(FunctionType::get(Inside.getVoidTy(), Parameters, false),
                       Old->getLinkage(), "", Old->getParent());
  F.Fn->copyAttributesFrom(Old);
  F.Fn->removeParamAttr(2, Attribute::NoAlias);
  F.Fn->takeName(Old);
  F.Fn->splice(F.Fn->end(), Old);
  for (unsigned I : {0, 1})
    Old->getArg(I)->replaceAllUsesWith(F.Fn->getArg(I));
  for (auto [V, Parameter] : zip_equal(Captured, drop_begin(F.Fn->args(), 2))) {
    Type *T = V->getType();
    Parameter.setName(V->getName());
    Replacements[V] = T->isPointerTy()
                          ? &Parameter
                          : Inside.CreateBitCast(
                                Inside.CreateTrunc(&Parameter, BitsOf(T)), T);
  }

  // Both a fork and a direct call end with the captures.
  for (User *U : make_early_inc_range(Old->users())) {
    auto *Call = cast<CallInst>(U);
    bool IsDirect = Call->getCalledOperand() == Old;
    SmallVector<Value *, 16> Arguments(drop_end(Call->args()));
    if (!IsDirect) {
      Arguments[1] = Outside.getInt32(Words.size());
      Arguments[2] = F.Fn;
    }
    append_range(Arguments, Words);
    CallInst *New = IRBuilder<>(Call).CreateCall(
        IsDirect ? F.Fn : Call->getCalledFunction(), Arguments);
    New->setAttributes(Call->getAttributes());
    if (F.BeforeFork == Call)
      F.BeforeFork = New;
    Call->eraseFromParent();
  }
  Old->eraseFromParent();
  cast<AllocaInst>(F.Captures)->eraseFromParent();
}

void Capturer::run() {
  // That many can be passed on every platform.
  constexpr size_t MostArguments = 15;
  findCaptures();
  for (AllocaInst *Local : F.Owner->Locals)
    Replacements[Local] = Inside.Insert(Local->clone(), Local->getName());
  auto FitsWord = [&](const Value *V) {
    Type *T = V->getType();
    return T == Inside.getPtrTy() ||
           ((T->isIntegerTy() || T->isFloatingPointTy()) &&
            T->getPrimitiveSizeInBits() <= Layout.getPointerSizeInBits());
  };
  if (F.Runs == Frame::Team && takesShortcuts(*F.Fn) && !Captured.empty() &&
      Captured.size() <= MostArguments && all_of(Captured, FitsWord))
    passAsArguments();
  else
    passInMemory();
  for (Use *U : Uses)
    U->set(Replacements[*U]);
  if (F.BeforeFork->getDebugLoc())
    fixDebugRecords();
}

/// A value is never captured just for the debugger.
void Capturer::fixDebugRecords() {
  for (Instruction &I : instructions(*F.Fn))
    for (DbgVariableRecord &Record :
         make_early_inc_range(filterDbgVars(I.getDbgRecordRange()))) {
      SmallSetVector<Value *, 2> Foreign;
      for (Value *V : Record.location_ops())
        if (V && isForeign(V))
          Foreign.insert(V);
      if (!all_of(Foreign,
                  [&](Value *V) { return Replacements.contains(V); })) {
        Record.eraseFromParent();
        continue;
      }
      for (Value *V : Foreign)
        Record.replaceVariableLocationOp(V, Replacements[V]);
    }
}

void finishOutlining(Frame &F) {
  Capturer(F).run();
  if (const DILocation *Loc = F.BeforeFork->getDebugLoc())
    giveOwnSubprogram(*F.Fn, *Loc);
}

} // namespace frond::ir

//===- Outline.cpp - Giving a body a function of its own ------------------===//

#include "Outline.h"

#include "DebugInfo.h"

#include "frond/IR/Optimize.h"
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
  if (takesShortcuts(Parent))
    Attributes.addAttribute(LoweredAttribute);
  // An exception may not leave a region.
  Attributes.addAttribute(Attribute::NoUnwind);

  return AttributeSet::get(Context, Attributes);
}

// The runtime keeps a fork's arguments, and writes only those that changed. So
// a worker that repeats a region has them in its cache, unlike our stack.
static constexpr unsigned FirstWord = 3, NumWords = 7;

Frame &createOutlinedFrame(Lowering &L, Frame::Kind Runs) {
  Emitter &B = L.B;
  FunctionState &State = L.State;
  Function &Original = State.Original;
  Type *Ptr = B.getPtrTy();
  bool IsTask = Runs == Frame::Task;
  SmallVector<Type *, FirstWord + NumWords> Parameters(FirstWord, Ptr);
  if (Runs == Frame::Team && takesShortcuts(Original))
    Parameters.append(NumWords, Ptr);
  Function *Fn = Function::Create(
      IsTask ? FunctionType::get(B.getInt32Ty(), {B.getInt32Ty(), Ptr}, false)
             : FunctionType::get(B.getVoidTy(), Parameters, false),
      GlobalValue::InternalLinkage,
      Original.getName() + ".omp_" +
          StringRef(omp::getOpenMPDirectiveName(L.U.kind())) + "." +
          Twine(State.Frames.size()),
      Original.getParent());
  LLVMContext &Context = B.getContext();
  if (!State.Inherited.hasAttributes())
    State.Inherited = inheritAttributes(Original);
  SmallVector<AttributeSet, 3> Unaliased(
      IsTask ? 0 : FirstWord,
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
    Inner.Captures = B.createTemporary(B.getInt8Ty(), "");
  return Inner;
}

/// The words are null until the captures are known.
static SmallVector<Value *, 12> listArguments(const Frame &Inner, Value *First,
                                              Value *Second) {
  SmallVector<Value *, 12> Arguments = {First, Second, Inner.Captures};
  Arguments.resize(Inner.Fn->arg_size(),
                   Constant::getNullValue(Inner.Captures->getType()));
  return Arguments;
}

CallInst *callOutlined(Lowering &L, Frame &Inner, RT Fork) {
  Value *Count = L.B.getInt32(Inner.Fn->arg_size() - 2);
  return Inner.Calls.emplace_back(
      L.call(Fork, listArguments(Inner, Count, Inner.Fn)));
}

void callOutlined(Lowering &L, Frame &Inner, Value *GlobalThreadNum) {
  Inner.Calls
      .emplace_back(
          L.B.CreateCall(Inner.Fn, listArguments(Inner, GlobalThreadNum,
                                                 L.State.RTL.getZero())))
      ->setIsNoInline();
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
        Outside(F.BeforeFork) {
    BasicBlock &Entry = F.Fn->getEntryBlock();
    Inside.SetInsertPoint(&Entry, Entry.begin());
    Inside.SetCurrentDebugLocation({});
  }

  void run();

private:
  bool isForeign(const Value *V) const {
    if (const auto *I = dyn_cast<Instruction>(V))
      return I->getFunction() != F.Fn;
    return isa<Argument>(V) && cast<Argument>(V)->getParent() != F.Fn;
  }
  Value *capture(Value *V);
  Value *passAsWord(Value *V);
  void fixDebugRecords();

  Frame &F;
  const DataLayout &Layout;
  IRBuilder<> Inside, Outside;
  SmallDenseMap<Value *, Value *, 16> Replacements;
  Value *Received = nullptr;
  uint64_t Size = 0;
  unsigned NextWord = FirstWord;
};

} // namespace

/// Null if it does not fit in one, or none is left.
Value *Capturer::passAsWord(Value *V) {
  Type *T = V->getType(), *Ptr = Inside.getPtrTy();
  bool IsNumber = (T->isIntegerTy() || T->isFloatingPointTy()) &&
                  T->getPrimitiveSizeInBits() <= Layout.getPointerSizeInBits();
  if (NextWord >= F.Fn->arg_size() || (T != Ptr && !IsNumber))
    return nullptr;
  Value *Word = F.Fn->getArg(NextWord);
  if (auto *Variable = dyn_cast<AllocaInst>(V))
    if (std::optional<TypeSize> Bytes = Variable->getAllocationSize(Layout))
      F.Fn->addParamAttrs(NextWord,
                          AttrBuilder(V->getContext())
                              .addDereferenceableAttr(Bytes->getKnownMinValue())
                              .addAlignmentAttr(Variable->getAlign()));
  if (IsNumber) {
    Type *Bits = Inside.getIntNTy(T->getPrimitiveSizeInBits());
    V = Outside.CreateIntToPtr(Outside.CreateBitCast(V, Bits), Ptr);
    Word = Inside.CreateBitCast(Inside.CreatePtrToInt(Word, Bits), T);
  }
  for (CallInst *Call : F.Calls)
    Call->setArgOperand(Call->arg_size() - F.Fn->arg_size() + NextWord, V);
  ++NextWord;
  return Word;
}

Value *Capturer::capture(Value *V) {
  if (Value *Word = passAsWord(V))
    return Word;
  // That is all that the runtime promises a task.
  Align Alignment = Layout.getPointerABIAlignment(0);
  uint64_t Offset = alignTo(Size, Alignment);
  Size = Offset + Layout.getTypeAllocSize(V->getType());

  auto FieldOf = [&](IRBuilder<> &B, Value *Start) {
    return Offset == 0 ? Start
                       : B.CreateInBoundsPtrAdd(Start, B.getInt64(Offset));
  };
  Outside.CreateAlignedStore(V, FieldOf(Outside, F.Captures), Alignment);
  return Inside.CreateAlignedLoad(V->getType(), FieldOf(Inside, Received),
                                  Alignment, V->getName());
}

void Capturer::run() {
  BasicBlock::iterator Start = Inside.GetInsertPoint();
  // A task starts with the address of its captures.
  Received = F.Runs == Frame::Task
                 ? Inside.CreateLoad(Inside.getPtrTy(), F.Fn->getArg(1))
                 : static_cast<Value *>(F.Fn->getArg(2));
  for (AllocaInst *Local : F.Owner->Locals)
    Replacements[Local] = Inside.Insert(Local->clone(), Local->getName());

  SmallVector<Instruction *> Stale;
  for (BasicBlock &Block : *F.Fn)
    for (Instruction &I :
         make_range(Block.isEntryBlock() ? Start : Block.begin(), Block.end()))
      for (Use &U : I.operands()) {
        if (!isForeign(U))
          continue;
        // Only the owner of a variable can say when it lives.
        if (I.isLifetimeStartOrEnd() &&
            !F.Owner->Locals.contains(dyn_cast<AllocaInst>(U))) {
          Stale.push_back(&I);
          continue;
        }
        Value *&Replacement = Replacements[U];
        if (!Replacement)
          Replacement = capture(U);
        U.set(Replacement);
      }
  for (Instruction *I : Stale)
    I->eraseFromParent();
  for (Use *Told : F.CapturesSize)
    Told->set(ConstantInt::get(Told->get()->getType(), Size));
  auto *Room = dyn_cast<AllocaInst>(F.Captures);
  if (Room && Size == 0 && F.isForked()) {
    Room->replaceAllUsesWith(Constant::getNullValue(Room->getType()));
    Room->eraseFromParent();
  } else if (Room) {
    Room->setName("omp.captures");
    Room->setAllocatedType(ArrayType::get(Inside.getInt8Ty(), Size));
    Room->setAlignment(Layout.getPointerABIAlignment(0));
  }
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

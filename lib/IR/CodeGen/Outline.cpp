//===- Outline.cpp - Giving a body a function of its own ------------------===//

#include "CodeGen/Outline.h"
#include "CodeGen/DebugInfo.h"

#include "frond/IR/Optimize.h"
#include "llvm/IR/InstIterator.h"

namespace frond::ir {

/// How the code is to be compiled carries over; what the function does, does
/// not.
static bool isInherited(Attribute A) {
  constexpr Attribute::AttrKind Inherited[] = {
      Attribute::DisableSanitizerInstrumentation,
      Attribute::FnRetThunkExtern,
      Attribute::MinSize,
      Attribute::NoImplicitFloat,
      Attribute::NoProfile,
      Attribute::NoRedZone,
      Attribute::NoSanitizeBounds,
      Attribute::NoSanitizeCoverage,
      Attribute::NullPointerIsValid,
      Attribute::OptForFuzzing,
      Attribute::OptimizeForDebugging,
      Attribute::OptimizeForSize,
      Attribute::OptimizeNone,
      Attribute::SafeStack,
      Attribute::SanitizeAddress,
      Attribute::SanitizeHWAddress,
      Attribute::SanitizeMemTag,
      Attribute::SanitizeMemory,
      Attribute::SanitizeNumericalStability,
      Attribute::SanitizeThread,
      Attribute::SanitizeType,
      Attribute::ShadowCallStack,
      Attribute::SpeculativeLoadHardening,
      Attribute::StackProtect,
      Attribute::StackProtectReq,
      Attribute::StackProtectStrong,
      Attribute::StrictFP,
      Attribute::UWTable,
      Attribute::VScaleRange};
  // Most strings are options of the target. These are about the function
  // itself.
  constexpr StringLiteral OwnPrefixes[] = {
      "_ZGV",   "aarch64_",  "alloc-",         "dontcall-",
      "frond-", "interrupt", "modular-format", "no_caller_saved_registers",
      "thunk"};
  if (!A.isStringAttribute())
    return is_contained(Inherited, A.getKindAsEnum());
  return none_of(OwnPrefixes, [&](StringRef Prefix) {
    return A.getKindAsString().starts_with(Prefix);
  });
}

static AttributeSet findInherited(const FunctionState &State) {
  const Function &Parent = State.Original;
  LLVMContext &Context = Parent.getContext();
  AttrBuilder Attributes(Context);
  for (Attribute A : Parent.getAttributes().getFnAttrs())
    if (isInherited(A))
      Attributes.addAttribute(A);
  if (Parent.hasOptNone())
    Attributes.addAttribute(Attribute::NoInline);
  if (State.HasFastPaths)
    Attributes.addAttribute(LoweredAttribute);
  // OpenMP lets no exception leave a region.
  Attributes.addAttribute(Attribute::NoUnwind);

  return AttributeSet::get(Context, Attributes);
}

void inheritAttributes(Function &Fn, FunctionState &State) {
  if (!State.Inherited.hasAttributes())
    State.Inherited = findInherited(State);
  Fn.setAttributes(
      AttributeList::get(Fn.getContext(), State.Inherited, {}, {}));
}

Frame &createFrame(Lowering &L, Frame::Kind Runs, FunctionType *T,
                   StringRef Role) {
  FunctionState &State = L.State;
  Function &Original = State.Original;
  if (Role.empty())
    Role = omp::getOpenMPDirectiveName(L.U.kind());
  Function *Fn = Function::Create(T, GlobalValue::InternalLinkage,
                                  Original.getName() + ".omp_" + Role + "." +
                                      Twine(State.Frames.size()),
                                  Original.getParent());
  inheritAttributes(*Fn, State);
  if (Original.hasPersonalityFn())
    Fn->setPersonalityFn(Original.getPersonalityFn());
  if (Original.hasGC())
    Fn->setGC(Original.getGC());

  Frame &Inner = State.Frames.emplace_back(Fn, Runs, L.F, State.Frames.size());
  Inner.Owner = Runs == Frame::Callback ? nullptr : &L.R;
  Inner.IsJoined = Runs != Frame::Task && Runs != Frame::Callback;
  return Inner;
}

void emitInFrame(Lowering &L, Frame &Inner, Code Body) {
  Emitter &B = L.B;
  IRBuilderBase::InsertPointGuard Guard(B);
  Frame *Outer = std::exchange(L.F, &Inner);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "entry", Inner.Fn));
  Body();
  Type *Result = Inner.Fn->getReturnType();
  B.CreateRet(Result->isVoidTy() ? nullptr : Constant::getNullValue(Result));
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
  bool isLocal(Value *V) const {
    return isa<AllocaInst>(V) && F.owns(*cast<AllocaInst>(V));
  }
  Value *replace(Value *V);
  Value *capture(Value *V);
  Value *passAsWord(Value *V);
  void fixDebugRecords();

  Frame &F;
  const DataLayout &Layout;
  IRBuilder<> Inside, Outside;
  SmallDenseMap<Value *, Value *, 16> Replacements;
  Value *Received = nullptr;
  uint64_t Size = 0;
  unsigned NumWordsUsed = 0;
};

} // namespace

/// Null if it does not fit in one, or none is left.
Value *Capturer::passAsWord(Value *V) {
  Type *T = V->getType(), *Ptr = Inside.getPtrTy();
  bool IsNumber = (T->isIntegerTy() || T->isFloatingPointTy()) &&
                  T->getPrimitiveSizeInBits() <= Layout.getPointerSizeInBits();
  if (NumWordsUsed == F.Captures.NumWords || (T != Ptr && !IsNumber))
    return nullptr;
  unsigned NextWord = F.Captures.Parameter + ++NumWordsUsed;
  Value *Word = F.Fn->getArg(NextWord);
  // The parent's frame lasts until the join.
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
  for (CallInst *Call : F.Captures.Calls)
    Call->setArgOperand(Call->arg_size() - F.Fn->arg_size() + NextWord, V);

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
  Outside.CreateAlignedStore(V, FieldOf(Outside, F.Captures.Memory), Alignment);
  return Inside.CreateAlignedLoad(V->getType(), FieldOf(Inside, Received),
                                  Alignment, V->getName());
}

/// A local of the region moves in, and anything else is passed in.
Value *Capturer::replace(Value *V) {
  Value *&Replacement = Replacements[V];
  if (!Replacement)
    Replacement =
        isLocal(V) ? Inside.Insert(cast<AllocaInst>(V)->clone(), V->getName())
                   : capture(V);
  return Replacement;
}

void Capturer::run() {
  assert(F.BeforeFork && F.Captures.Memory && "the back end has made no call");
  BasicBlock::iterator Start = Inside.GetInsertPoint();
  Received = F.Fn->getArg(F.Captures.Parameter);
  if (F.Captures.IsIndirect)
    Received = Inside.CreateLoad(Inside.getPtrTy(), Received);

  SmallVector<Instruction *> Stale;
  for (BasicBlock &Block : *F.Fn)
    for (Instruction &I :
         make_range(Block.isEntryBlock() ? Start : Block.begin(), Block.end()))
      for (Use &U : I.operands()) {
        if (!isForeign(U))
          continue;
        // Only the owner of a variable can say when it lives.
        if (I.isLifetimeStartOrEnd() && !isLocal(U)) {
          Stale.push_back(&I);
          continue;
        }
        U.set(replace(U));
      }
  for (Instruction *I : Stale)
    I->eraseFromParent();
  for (Use *Told : F.Captures.SizeUses)
    Told->set(ConstantInt::get(Told->get()->getType(), Size));
  auto *Room = dyn_cast<AllocaInst>(F.Captures.Memory);
  if (Room && Size == 0 && !F.Captures.IsIndirect) {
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
      if (!all_of(Foreign, [&](Value *V) {
            return Replacements.contains(V) || isLocal(V);
          })) {
        Record.eraseFromParent();
        continue;
      }
      for (Value *V : Foreign)
        Record.replaceVariableLocationOp(V, replace(V));
    }
}

void finishOutlining(Frame &F) {
  Capturer(F).run();
  if (const DILocation *Loc = F.BeforeFork->getDebugLoc())
    giveOwnSubprogram(*F.Fn, *Loc);
}

} // namespace frond::ir

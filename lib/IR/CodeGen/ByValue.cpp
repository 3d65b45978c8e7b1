//===- ByValue.cpp - Passing shared variables that do not change ----------===//
//
// Through a pointer, a shared variable seems to change with every store. If its
// address never escapes, and nothing can write it between a fork and its join,
// the forking thread reads it instead, and the team is passed the value.
//
// Outlining would also lose that two pointers lead to distinct objects, such as
// local arrays, `restrict` parameters and fresh allocations. Alias scopes keep
// that.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/ByValue.h"
#include "CodeGen/DebugInfo.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"

namespace frond::ir {
namespace {

/// Who writes a local variable.
struct Writers {
  bool Escapes = false;
  /// The forks from the variable's own frame in which it is written.
  SmallPtrSet<const Frame *, 2> Forks;
  /// It is written by a task, at a time that nobody knows.
  bool IsInTask = false;
  /// What it is set to, if all of it is set and in only one place.
  Value *OnlyValue = nullptr;
  unsigned Count = 0;
};

class ValuePasser {
public:
  explicit ValuePasser(FunctionState &State) {
    for (Frame &F : State.Frames)
      FrameOf[F.Fn] = &F;
  }

  void passByValue(Frame &F);
  void separateObjects(Frame &F);

private:
  Value *readBeforeFork(Frame &F, LoadInst &Load);
  const Writers &findWriters(AllocaInst &Variable);
  Value *findObject(Frame &F, Value *Pointer);

  SmallDenseMap<const Function *, Frame *> FrameOf;
  DenseMap<const AllocaInst *, Writers> Known;
  DenseMap<std::tuple<Frame *, Value *, int64_t, Type *>, Value *> Reads;
  /// For such a read, the one value that it can give.
  DenseMap<const Value *, Value *> Contents;
};

} // namespace

/// The frame around \p F, or \p F, that is entered from the variable's own.
static Frame *findFork(Frame *F, AllocaInst &Variable) {
  Frame *Inner = nullptr;
  for (; F && !F->owns(Variable); F = F->Parent)
    Inner = F;
  return F ? Inner : nullptr;
}

const Writers &ValuePasser::findWriters(AllocaInst &Variable) {
  auto [Entry, IsNew] = Known.try_emplace(&Variable);
  Writers &Found = Entry->second;
  SmallVector<Value *> Addresses(IsNew, &Variable);
  while (!Addresses.empty() && !Found.Escapes)
    for (Use &U : Addresses.pop_back_val()->uses()) {
      auto *I = cast<Instruction>(U.getUser());
      if (isa<GetElementPtrInst>(I)) {
        Addresses.push_back(I);
        continue;
      }
      bool IsBulk = isa<MemIntrinsic>(I);
      if (isa<LoadInst>(I) || I->isLifetimeStartOrEnd() ||
          (IsBulk && U.getOperandNo() != 0))
        continue;
      auto *Store = dyn_cast<StoreInst>(I);
      Frame *Where = FrameOf.lookup(I->getFunction());
      if (!Where || !(Store ? U.getOperandNo() == 1 : IsBulk)) {
        Found.Escapes = true;
        break;
      }
      bool IsOnly = Found.Count++ == 0 && Store && U == &Variable;
      Value *Given = IsOnly ? Store->getValueOperand() : nullptr;
      // Nothing else is of use, and a load may soon be erased.
      bool Lasts = Given && (isa<ConstantData>(Given) ||
                             isIdentifiedFunctionLocal(Given));
      Found.OnlyValue = Lasts ? Given : nullptr;
      if (const Frame *Fork = findFork(Where, Variable)) {
        Found.Forks.insert(Fork);
        Found.IsInTask |= !Fork->IsJoined;
      }
    }
  return Found;
}

Value *ValuePasser::readBeforeFork(Frame &F, LoadInst &Load) {
  const DataLayout &Layout = F.Fn->getDataLayout();
  Type *T = Load.getType();
  int64_t Offset = 0;
  auto *Variable = dyn_cast<AllocaInst>(GetPointerBaseWithConstantOffset(
      Load.getPointerOperand(), Offset, Layout));
  Frame *Fork = Variable ? findFork(&F, *Variable) : nullptr;
  if (!Fork || !Fork->IsJoined || !Load.isSimple() || T->isScalableTy())
    return nullptr;
  // The original read may be one that never runs.
  std::optional<TypeSize> Size = Variable->getAllocationSize(Layout);
  if (!Size || Size->isScalable() || Offset < 0 ||
      Offset + Layout.getTypeStoreSize(T) > *Size)
    return nullptr;
  const Writers &Who = findWriters(*Variable);
  if (Who.Escapes || Who.IsInTask || Who.Forks.contains(Fork))
    return nullptr;

  Value *Only = Offset == 0 && Who.OnlyValue && Who.OnlyValue->getType() == T
                    ? Who.OnlyValue
                    : nullptr;
  if (isa_and_nonnull<ConstantData>(Only))
    return Only;
  Value *&Read = Reads[{Fork, Variable, Offset, T}];
  if (!Read) {
    IRBuilder<> B(Fork->BeforeFork);
    Read = B.CreateAlignedLoad(
        T, Offset ? B.CreatePtrAdd(Variable, B.getInt64(Offset)) : Variable,
        commonAlignment(Variable->getAlign(), Offset), Variable->getName());
    if (Only)
      Contents[Read] = Only;
  }
  return Read;
}

void ValuePasser::passByValue(Frame &F) {
  SmallVector<Instruction *> Unused;
  for (Instruction &I : instructions(*F.Fn))
    if (auto *Load = dyn_cast<LoadInst>(&I))
      if (Value *Read = readBeforeFork(F, *Load)) {
        describeByValue(*Load, Read);
        Load->replaceAllUsesWith(Read);
        Unused.push_back(Load);
      }
  // What is left would have the address passed in all the same.
  while (!Unused.empty()) {
    Instruction *I = Unused.pop_back_val();
    auto *Address = dyn_cast<GetElementPtrInst>(I->getOperand(0));
    I->eraseFromParent();
    if (Address && Address->use_empty())
      Unused.push_back(Address);
  }
}

/// The distinct object from outside \p F that \p Pointer leads to, if known.
Value *ValuePasser::findObject(Frame &F, Value *Pointer) {
  Value *Object = getUnderlyingObject(Pointer);
  if (Value *Held = Contents.lookup(Object))
    return Held;
  if (auto *Variable = dyn_cast<AllocaInst>(Object))
    return findFork(&F, *Variable) ? Variable : nullptr;
  auto *Call = dyn_cast<Instruction>(Object);
  return isIdentifiedFunctionLocal(Object) &&
                 (!Call || Call->getFunction() != F.Fn)
             ? Object
             : nullptr;
}

void ValuePasser::separateObjects(Frame &F) {
  // Each access lists all the other objects.
  constexpr size_t MostObjects = 24;
  SmallMapVector<Value *, SmallVector<Instruction *, 4>, 4> Accesses;
  for (Instruction &I : instructions(*F.Fn))
    if (Value *Pointer = getLoadStorePointerOperand(&I))
      if (Value *Object = findObject(F, Pointer))
        if (Accesses.size() < MostObjects || Accesses.contains(Object))
          Accesses[Object].push_back(&I);
  if (Accesses.size() < 2)
    return;

  LLVMContext &Context = F.Fn->getContext();
  MDBuilder Nodes(Context);
  MDNode *Domain = Nodes.createAnonymousAliasScopeDomain();
  SmallVector<Metadata *> Scopes;
  while (Scopes.size() != Accesses.size())
    Scopes.push_back(Nodes.createAnonymousAliasScope(Domain));
  IRBuilder<> B(&F.Fn->getEntryBlock().front());
  for (auto [Scope, Entry] : zip_equal(Scopes, Accesses)) {
    // It holds for this call only, should the function be inlined.
    B.CreateNoAliasScopeDeclaration(MDNode::get(Context, Scope));
    SmallVector<Metadata *> Rest(Scopes);
    erase(Rest, Scope);
    for (auto [Kind, List] :
         {std::pair(LLVMContext::MD_alias_scope, MDNode::get(Context, Scope)),
          std::pair(LLVMContext::MD_noalias, MDNode::get(Context, Rest))})
      for (Instruction *I : Entry.second)
        I->setMetadata(Kind, MDNode::concatenate(I->getMetadata(Kind), List));
  }
}

void passByValue(FunctionState &State) {
  if (State.Frames.size() == 1 || !State.HasFastPaths)
    return;
  ValuePasser Passer(State);
  for (Frame &F : drop_begin(State.Frames)) {
    Passer.passByValue(F);
    // A task may outlive the function, and with it a promise of `restrict`.
    bool IsJoined = true;
    for (const Frame *Around = &F; Around->Parent; Around = Around->Parent)
      IsJoined &= Around->IsJoined;
    if (IsJoined)
      Passer.separateObjects(F);
  }
}

} // namespace frond::ir

//===- TaskReductions.cpp - Reductions that tasks take part in ------------===//
//
// libomp keeps a copy for each thread, and calls back to make, combine and
// destroy them. The elements are at the start of each copy, where the tasks of
// another compiler look for them.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Outline.h"
#include "Host/Host.h"
#include "Host/Library/Library.h"

namespace frond::ir {

/// Null if libomp's copies, which start on a cache line, are aligned enough.
/// Only a type can ask for more; the body does not know a variable's alignment.
static MaybeAlign findExtraAlignment(const VarSpec &Var) {
  bool IsMore = Var.Element.Kind == ElementType::Bytes &&
                Var.Alignment.valueOrOne() > library::CacheLine &&
                Var.Element.Size % Var.Alignment->value() == 0;
  return IsMore ? Var.Alignment : std::nullopt;
}

static Value *findElements(Emitter &B, const VarSpec &Var, Value *Copy) {
  MaybeAlign Extra = findExtraAlignment(Var);
  if (!Extra)
    return Copy;
  Value *Gap = B.CreateAnd(B.CreateNeg(B.CreatePtrToInt(Copy, B.getInt64Ty())),
                           Extra->value() - 1);
  return B.CreatePtrAdd(Copy, Gap);
}

namespace {

/// Writes the records for one reduction.
class ReductionWriter {
public:
  ReductionWriter(Lowering &L, const TaskReduction &Item,
                  SmallVectorImpl<Value *> &Records)
      : L(L), B(L.B), Item(Item), Var(*Item.Plan.Var), Records(Records) {}

  void writeConstantSize();
  void writeVariableSize();

private:
  /// A `void (ptr, ptr)`, or with \p IsUnary a `void (ptr)`.
  Function *createCallback(const Twine &Role,
                           function_ref<void(Value *, Value *)> Body,
                           bool IsUnary = false);
  /// The offset of the first word after elements of so many \p Bytes.
  Value *findLink(Value *Bytes) {
    return B.CreateAnd(
        B.CreateAdd(
            Bytes,
            B.getInt64(7 + findExtraAlignment(Var).valueOrOne().value() - 1)),
        ~uint64_t{7});
  }
  void add(Value *Target, Value *Seed, Value *Bytes, Function *Init,
           Function *Destroy, Function *Combine);

  Lowering &L;
  Emitter &B;
  const TaskReduction &Item;
  const VarSpec &Var;
  SmallVectorImpl<Value *> &Records;
};

} // namespace

Function *
ReductionWriter::createCallback(const Twine &Role,
                                function_ref<void(Value *, Value *)> Body,
                                bool IsUnary) {
  Function &Original = L.State.Original;
  SmallVector<Type *, 2> Parameters(IsUnary ? 1 : 2, B.getPtrTy());
  Function *Fn = Function::Create(
      FunctionType::get(B.getVoidTy(), Parameters, false),
      GlobalValue::InternalLinkage,
      Original.getName() + ".omp_reduction_" + Role, Original.getParent());
  inheritAttributes(*Fn, L.State);
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "entry", Fn));
  B.SetCurrentDebugLocation({});
  Body(Fn->getArg(0), IsUnary ? nullptr : Fn->getArg(1));
  B.CreateRetVoid();
  return Fn;
}

void ReductionWriter::add(Value *Target, Value *Seed, Value *Bytes,
                          Function *Init, Function *Destroy,
                          Function *Combine) {
  Value *Null = Constant::getNullValue(B.getPtrTy());
  Records.push_back(
      B.createStruct(record::getTaskReduction(*L.State.Original.getParent()),
                     {Target, Seed, Bytes, Init ? Init : Null,
                      Destroy ? Destroy : Null, Combine, B.getInt32(0)}));
}

void ReductionWriter::writeConstantSize() {
  const Elements &Values = Item.Values;
  syntax::WordId Operator = Item.Plan.Operator;
  Function *Init = createCallback("init", [&](Value *Copy, Value *Original) {
    Values.makeIdentity(Operator, findElements(B, Var, Copy), Original);
  });
  Function *Combine =
      createCallback("combine", [&](Value *Target, Value *Copy) {
        Values.combine(Operator, Target, findElements(B, Var, Copy));
      });
  Function *Destroy = nullptr;
  if (Var.Hooks[DestroyHook])
    Destroy = createCallback(
        "destroy",
        [&](Value *Copy, Value *) {
          Values.destroy(findElements(B, Var, Copy));
        },
        /*IsUnary=*/true);
  // Even an empty section must lie within its copy.
  add(Item.Target, Item.Target,
      B.CreateAdd(findLink(Values.size()), B.getInt64(1)), Init, Destroy,
      Combine);
}

// libomp tells `combine` nothing but two addresses, so it could not know the
// length. Instead `init` strings the copies on a list, whose head has the
// length. That head is the target of a second reduction, whose `combine` is
// called as often as there are copies, and takes one off each time.
void ReductionWriter::writeVariableSize() {
  enum Field : uint8_t { Count, Target, Last };
  Type *Ptr = B.getPtrTy();
  auto *HeadType = StructType::get(B.getInt64Ty(), Ptr, Ptr);
  Value *Head =
      B.createCell(B.createStruct(HeadType, {Item.Values.count(), Item.Target,
                                             Constant::getNullValue(Ptr)}),
                   "omp.reduction.copies");
  auto At = [&](Value *List, Field Which) {
    return B.CreateStructGEP(HeadType, List, Which);
  };
  auto Load = [&](Value *List, Field Which) {
    return B.CreateLoad(HeadType->getElementType(Which), At(List, Which));
  };
  syntax::WordId Operator = Item.Plan.Operator;

  Function *Init = createCallback("init", [&](Value *Copy, Value *List) {
    Elements Values(L, Var, Load(List, Count));
    Values.makeIdentity(Operator, findElements(B, Var, Copy),
                        Load(List, Target));
    Value *Link = B.CreatePtrAdd(Copy, findLink(Values.size()));
    B.CreateStore(Load(List, Last), Link);
    B.CreateStore(Copy, At(List, Last));
  });
  Function *CombineOne = createCallback("combine", [&](Value *List, Value *) {
    Elements Values(L, Var, Load(List, Count));
    Value *Copy = Load(List, Last), *First = findElements(B, Var, Copy);
    Values.combine(Operator, Load(List, Target), First);
    Values.destroy(First);
    Value *Link = B.CreatePtrAdd(Copy, findLink(Values.size()));
    B.CreateStore(B.CreateLoad(Ptr, Link), At(List, Last));
  });
  // libomp ends them in this order, and frees each one's copies as it does.
  add(Head, Head, B.getInt64(1), nullptr, nullptr, CombineOne);
  add(Item.Target, Head,
      B.CreateAdd(findLink(Item.Values.size()),
                  B.getInt64(B.layout().getPointerSize())),
      Init, nullptr, createCallback("skip", [](Value *, Value *) {}));
}

void Host::beginTaskgroup(Lowering &L, ArrayRef<TaskReduction> Reductions) {
  Emitter &B = L.B;
  call(L, RT::BeginTaskgroup);
  if (Reductions.empty())
    return;
  SmallVector<Value *> Records;
  for (const TaskReduction &Item : Reductions) {
    ReductionWriter Writer(L, Item, Records);
    if (isa<Constant>(Item.Values.count()))
      Writer.writeConstantSize();
    else
      Writer.writeVariableSize();
  }
  call(L, RT::DeclareTaskReductions,
       {B.getInt32(Records.size()),
        B.createArray(Records.front()->getType(), Records, "omp.reductions")});
}

// A team of one keeps no copies, and gets its own address back.
Value *Host::findTaskReduction(Lowering &L, const VarSpec &Var,
                               Value *Address) {
  return findElements(L.B, Var,
                      call(L, RT::FindTaskReduction,
                           {Constant::getNullValue(L.B.getPtrTy()), Address}));
}

} // namespace frond::ir

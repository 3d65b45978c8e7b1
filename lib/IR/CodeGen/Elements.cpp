//===- Elements.cpp - Making, copying and combining values ----------------===//

#include "CodeGen/Elements.h"
#include "CodeGen/Lowering.h"

namespace frond::ir {

/// The number 0 or 1 in any arithmetic type.
static Value *fromFlag(Emitter &B, Value *Flag, Type *T) {
  if (!T->isArrayTy())
    return B.convert(Flag, T, /*IsSigned=*/false);
  return B.CreateInsertValue(Constant::getNullValue(T),
                             fromFlag(B, Flag, T->getArrayElementType()), 0);
}

static Value *toFlag(Emitter &B, Value *V) {
  Type *T = V->getType();
  if (!T->isArrayTy())
    return T->isIntegerTy() ? B.CreateIsNotNull(V)
                            : B.CreateFCmpUNE(V, ConstantFP::getZero(T));
  Value *Real = toFlag(B, B.CreateExtractValue(V, 0));
  return B.CreateOr(Real, toFlag(B, B.CreateExtractValue(V, 1)));
}

static Value *findIdentity(Emitter &B, omp::Word Op, const ElementType &Element,
                           Type *T) {
  switch (Op) {
  case omp::OMPW_multiply:
  case omp::OMPW_logical_and:
  case omp::OMPW_equivalent:
    return fromFlag(B, B.getTrue(), T);
  case omp::OMPW_bit_and:
    return Constant::getAllOnesValue(T);
  case omp::OMPW_min:
  case omp::OMPW_max: {
    bool IsMax = Op == omp::OMPW_max;
    // Fast-math code may not meet an infinity.
    if (Element.Kind == ElementType::Real)
      return B.function()->getFnAttribute("no-infs-fp-math").getValueAsBool()
                 ? ConstantFP::get(
                       T, APFloat::getLargest(T->getFltSemantics(), IsMax))
                 : ConstantFP::getInfinity(T, IsMax);
    APInt Greatest = Element.Kind == ElementType::Signed
                         ? APInt::getSignedMaxValue(Element.Size)
                         : APInt::getMaxValue(Element.Size);
    return B.getInt(IsMax ? ~Greatest : Greatest);
  }
  default:
    return Constant::getNullValue(T);
  }
}

static Value *combineComplex(Emitter &B, omp::Word Op, Value *X, Value *Y) {
  Value *XRe = B.CreateExtractValue(X, 0), *XIm = B.CreateExtractValue(X, 1);
  Value *YRe = B.CreateExtractValue(Y, 0), *YIm = B.CreateExtractValue(Y, 1);
  if (Op == omp::OMPW_add) {
    X = B.CreateInsertValue(X, B.CreateFAdd(XRe, YRe), 0);
    return B.CreateInsertValue(X, B.CreateFAdd(XIm, YIm), 1);
  }
  Value *ReRe = B.CreateFMul(XRe, YRe), *ImIm = B.CreateFMul(XIm, YIm);
  Value *ReIm = B.CreateFMul(XRe, YIm), *ImRe = B.CreateFMul(XIm, YRe);
  X = B.CreateInsertValue(X, B.CreateFSub(ReRe, ImIm), 0);
  return B.CreateInsertValue(X, B.CreateFAdd(ReIm, ImRe), 1);
}

static Value *combineValues(Emitter &B, omp::Word Op,
                            const ElementType &Element, Value *X, Value *Y) {
  bool IsReal = Element.Kind == ElementType::Real;
  switch (Op) {
  case omp::OMPW_add:
  case omp::OMPW_multiply:
    if (Element.Kind == ElementType::Complex)
      return combineComplex(B, Op, X, Y);
    if (Op == omp::OMPW_add)
      return IsReal ? B.CreateFAdd(X, Y) : B.CreateAdd(X, Y);
    return IsReal ? B.CreateFMul(X, Y) : B.CreateMul(X, Y);
  case omp::OMPW_bit_and:
    return B.CreateAnd(X, Y);
  case omp::OMPW_bit_or:
    return B.CreateOr(X, Y);
  case omp::OMPW_bit_xor:
    return B.CreateXor(X, Y);
  case omp::OMPW_min:
  case omp::OMPW_max: {
    auto Less = IsReal                                ? CmpInst::FCMP_OLT
                : Element.Kind == ElementType::Signed ? CmpInst::ICMP_SLT
                                                      : CmpInst::ICMP_ULT;
    Value *TakesY =
        Op == omp::OMPW_min ? B.CreateCmp(Less, Y, X) : B.CreateCmp(Less, X, Y);
    return B.CreateSelect(TakesY, Y, X);
  }
  default:
    break;
  }
  Value *P = toFlag(B, X), *Q = toFlag(B, Y);
  Value *Result = Op == omp::OMPW_logical_and  ? B.CreateAnd(P, Q)
                  : Op == omp::OMPW_logical_or ? B.CreateOr(P, Q)
                  : Op == omp::OMPW_equivalent ? B.CreateICmpEQ(P, Q)
                                               : B.CreateICmpNE(P, Q);
  return fromFlag(B, Result, X->getType());
}

Elements::Elements(Lowering &L, const VarSpec &Var, Value *Count)
    : L(L), Var(Var), Element(Var.Element.get(L.B.getContext())),
      Count(Count ? Count : L.quantity(Var.Count)),
      Alignment(
          Var.Alignment.value_or(Var.Element.Kind == ElementType::Bytes
                                     ? Align(16)
                                     : L.B.layout().getABITypeAlign(Element))) {
}

Value *Elements::size() const {
  return L.B.CreateMul(Count,
                       L.B.getInt64(L.B.layout().getTypeAllocSize(Element)));
}

Value *Elements::advance(Value *Start, Value *Index) const {
  return isZero(Index) ? Start : L.B.CreateGEP(Element, Start, Index);
}

Align Elements::elementAlignment() const {
  return std::min(Alignment, L.B.layout().getABITypeAlign(Element));
}

void Elements::forEach(ArrayRef<Value *> Starts,
                       function_ref<void(ArrayRef<Value *>)> Body) const {
  L.B.emitCounted(Count, "element", [&](Value *Index) {
    SmallVector<Value *, 2> Addresses;
    for (Value *Start : Starts)
      Addresses.push_back(advance(Start, Index));
    Body(Addresses);
  });
}

bool Elements::callHook(Hook Which, ArrayRef<Value *> Starts) const {
  if (!Var.Hooks[Which])
    return false;
  SmallVector<Type *, 2> Parameters(Starts.size(), L.B.getPtrTy());
  FunctionCallee Callee(FunctionType::get(L.B.getVoidTy(), Parameters, false),
                        L.operand(*Var.Hooks[Which]));
  forEach(Starts, [&](ArrayRef<Value *> At) {
    CallInst *Call = L.B.CreateCall(Callee, At);
    if (const Function *Known = Call->getCalledFunction())
      Call->setCallingConv(Known->getCallingConv());
  });
  return true;
}

void Elements::initialize(Value *New) const { callHook(InitHook, New); }
void Elements::destroy(Value *Old) const { callHook(DestroyHook, Old); }

void Elements::copy(Value *New, Value *From) const {
  if (callHook(CopyHook, {New, From}))
    return;
  initialize(New);
  assign(New, From);
}

void Elements::assign(Value *To, Value *From) const {
  Emitter &B = L.B;
  Align Known = elementAlignment();
  if (callHook(AssignHook, {To, From}))
    return;
  if (isOne(Count) && Var.Element.Kind != ElementType::Bytes)
    B.CreateAlignedStore(B.CreateAlignedLoad(Element, From, Known), To, Known);
  else
    B.CreateMemCpy(To, Known, From, Known, size());
}

bool Elements::canVectorize(syntax::WordId Operator) const {
  constexpr omp::Word Lanewise[] = {
      omp::OMPW_add,     omp::OMPW_multiply, omp::OMPW_min,    omp::OMPW_max,
      omp::OMPW_bit_and, omp::OMPW_bit_or,   omp::OMPW_bit_xor};
  const ElementType &Type = Var.Element;
  return isOne(Count) && !Var.hasHooks() &&
         isBuiltInReduction(Operator, Type) &&
         (Type.isInteger() || Type.Kind == ElementType::Real) &&
         is_contained({8U, 16U, 32U, 64U}, Element->getScalarSizeInBits()) &&
         is_contained(Lanewise, normalizeOperator(Operator, Type));
}

Value *Elements::getIdentity(syntax::WordId Operator) const {
  return findIdentity(L.B, normalizeOperator(Operator, Var.Element),
                      Var.Element, Element);
}

Value *Elements::apply(syntax::WordId Operator, Value *X, Value *Y) const {
  return combineValues(L.B, normalizeOperator(Operator, Var.Element),
                       Var.Element, X, Y);
}

void Elements::makeIdentity(syntax::WordId Operator, Value *New,
                            Value *Original) const {
  Emitter &B = L.B;
  if (callHook(IdentityHook, {New, Original}))
    return;
  if (isBuiltInReduction(Operator, Var.Element)) {
    Value *Identity = getIdentity(Operator);
    forEach(New, [&](ArrayRef<Value *> At) {
      B.CreateAlignedStore(Identity, At[0], elementAlignment());
    });
  } else if (!callHook(InitHook, New)) {
    B.CreateMemSet(New, B.getInt8(0), size(), elementAlignment());
  }
}

void Elements::combine(syntax::WordId Operator, Value *Out, Value *In) const {
  Emitter &B = L.B;
  if (callHook(CombineHook, {Out, In}))
    return;
  forEach({Out, In}, [&](ArrayRef<Value *> At) {
    Align Known = elementAlignment();
    Value *X = B.CreateAlignedLoad(Element, At[0], Known);
    Value *Y = B.CreateAlignedLoad(Element, At[1], Known);
    B.CreateAlignedStore(apply(Operator, X, Y), At[0], Known);
  });
}

void Elements::combineShared(syntax::WordId Operator, Value *Out,
                             Value *In) const {
  if (std::optional<AtomicRMWInst::BinOp> Op = findAtomic(Operator))
    L.B.CreateAtomicRMW(*Op, Out, L.B.CreateLoad(Element, In), MaybeAlign(),
                        AtomicOrdering::Monotonic);
  else
    combine(Operator, Out, In);
}

std::optional<AtomicRMWInst::BinOp>
Elements::findAtomic(syntax::WordId Operator) const {
  uint64_t Size = L.B.layout().getTypeAllocSize(Element);
  if (Var.Hooks[CombineHook] || !isOne(Count) ||
      Size > L.B.layout().getPointerSize() || Alignment < Size)
    return std::nullopt;
  omp::Word Op = normalizeOperator(Operator, Var.Element);
  if (Var.Element.Kind == ElementType::Real && Op == omp::OMPW_add && Size >= 4)
    return AtomicRMWInst::FAdd;
  if (!Var.Element.isInteger())
    return std::nullopt;
  bool IsSigned = Var.Element.Kind == ElementType::Signed;
  switch (Op) {
  case omp::OMPW_add:
    return AtomicRMWInst::Add;
  case omp::OMPW_bit_and:
    return AtomicRMWInst::And;
  case omp::OMPW_bit_or:
    return AtomicRMWInst::Or;
  case omp::OMPW_bit_xor:
    return AtomicRMWInst::Xor;
  case omp::OMPW_min:
    return IsSigned ? AtomicRMWInst::Min : AtomicRMWInst::UMin;
  case omp::OMPW_max:
    return IsSigned ? AtomicRMWInst::Max : AtomicRMWInst::UMax;
  default:
    return std::nullopt;
  }
}

Storage::Storage(Lowering &L, const Elements &Of, const Twine &Name,
                 const std::optional<Allocation> &Allocate,
                 uint64_t StackLimit) {
  Emitter &B = L.B;
  Value *Size = Of.size();
  if (auto *Known = dyn_cast<ConstantInt>(Size);
      Known && Known->getZExtValue() <= StackLimit && !Allocate) {
    uint64_t Count = cast<ConstantInt>(Of.count())->getZExtValue();
    AllocaInst *Alloca = B.createTemporary(
        Count == 1 ? Of.type() : ArrayType::get(Of.type(), Count), Name);
    Alloca->setAlignment(std::max(Alloca->getAlign(), Of.alignment()));
    Address = Alloca;
    return;
  }

  allocate(L, Size, Of.alignment(), Allocate);
  Address->setName(Name);
}

Storage::Storage(Lowering &L, const Elements &Of,
                 const std::optional<Allocation> &Allocate, Align Alignment,
                 Value *Offset) {
  Value *Padding = L.B.CreateAnd(Offset, Alignment.value() - 1);
  allocate(L, L.B.CreateAdd(Of.size(), Padding), Alignment, Allocate);
  Address = L.B.CreatePtrAdd(OnHeap, Padding);
}

void Storage::allocate(Lowering &L, Value *Size, Align Least,
                       const std::optional<Allocation> &Allocate) {
  Emitter &B = L.B;
  // On a cache line of its own, since it is one thread's.
  Value *Alignment = B.getInt64(std::max<uint64_t>(Least.value(), 64));
  if (Allocate) {
    // A null allocator is the default one.
    Allocator = L.value(Allocate->Allocator, B.getPtrTy(), /*Absent=*/0);
    Alignment = B.createUMax(
        Alignment, L.value(Allocate->Alignment, B.getInt64Ty(), /*Absent=*/1));
  }
  Address = OnHeap = L.Runtime.allocate(L, Size, Alignment, Allocator);
}

void Storage::release(Lowering &L) const {
  if (OnHeap)
    L.Runtime.deallocate(L, OnHeap, Allocator);
}

} // namespace frond::ir

//===- VectorVariants.cpp - The x86-64 vector function ABI ----------------===//
//
// A variant is a loop over its lanes around a call of the scalar function,
// which LLVM inlines and vectorises if it can. Where the ABI's text leaves a
// choice, such as for the result that needs several registers, GCC's is made.
//
//===----------------------------------------------------------------------===//

#include "VectorABI/VectorVariants.h"
#include "Support/Emitter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/VFABIDemangler.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace frond::ir {
namespace {

struct InstructionSet {
  char Letter;
  StringLiteral Feature;
  unsigned IntegerBits, RealBits;

  bool hasMaskRegisters() const { return RealBits == 512; }
};

/// The best comes first.
constexpr InstructionSet InstructionSets[] = {{'e', "+avx512f", 512, 512},
                                              {'d', "+avx2", 256, 256},
                                              {'c', "+avx", 128, 256},
                                              {'b', "+sse2", 128, 128}};

/// On a scalar function, those of its variants that a loop can call.
constexpr StringLiteral CallableVariants = "frond-vector-variants";

/// How the values of all lanes are passed: as some pieces of one type.
struct Pieces {
  Type *Lane, *Piece;
  unsigned Count;
};

class Variant {
public:
  Variant(const SimdDeclaration &D, const InstructionSet &Set, bool IsMasked);

  void add();

private:
  using Parameter = SimdDeclaration::Parameter;

  unsigned bitsOf(Type *T) const;
  unsigned lanesPerRegister(Type *T) const;
  Pieces divide(Type *T) const;
  Pieces divideMask() const;
  std::string mangle() const;
  Function *declare(const std::string &Name);
  void define(Function &Fn);
  Value *gather(const Pieces &Of, Argument *&Next);
  Value *isActive(Value *Mask, Value *Lane);
  Value *advance(const Parameter &P, Value *First, ArrayRef<Value *> All,
                 Value *Lane);

  const SimdDeclaration &D;
  Function &Scalar;
  const InstructionSet &Set;
  bool IsMasked;
  Emitter B;
  /// The type that sets the default number of lanes, and that of a mask's.
  Type *Characteristic;
  unsigned Lanes;
  std::optional<Pieces> Result;
  /// Whether its type is the one that LLVM's vectoriser expects of it.
  bool IsCallable;
};

} // namespace

Variant::Variant(const SimdDeclaration &D, const InstructionSet &Set,
                 bool IsMasked)
    : D(D), Scalar(*D.Scalar), Set(Set), IsMasked(IsMasked),
      B(Scalar.getContext()), Characteristic(Scalar.getReturnType()),
      // How 512 bits are passed depends on what else the caller does.
      IsCallable(!IsMasked && !Set.hasMaskRegisters()) {
  for (auto [P, Each] : zip_equal(D.Parameters, Scalar.args()))
    if (Characteristic->isVoidTy() && P.Is == Parameter::Varying)
      Characteristic = Each.getType();
  if (Characteristic->isVoidTy())
    Characteristic = B.getInt32Ty();
  Lanes = D.Lanes != 0 ? D.Lanes : lanesPerRegister(Characteristic);
  if (!Scalar.getReturnType()->isVoidTy())
    Result = divide(Scalar.getReturnType());
}

unsigned Variant::bitsOf(Type *T) const {
  return Scalar.getDataLayout().getTypeStoreSizeInBits(T);
}

unsigned Variant::lanesPerRegister(Type *T) const {
  return (T->isFloatingPointTy() ? Set.RealBits : Set.IntegerBits) / bitsOf(T);
}

Pieces Variant::divide(Type *T) const {
  LLVMContext &Context = Scalar.getContext();
  Type *Lane = T->isIntegerTy(1) ? Type::getInt8Ty(Context) : T;
  unsigned Each = std::min(Lanes, lanesPerRegister(T)), Bits = Each * bitsOf(T);
  // A short vector is passed as the scalar of its size.
  Type *Piece = Bits < 64    ? Type::getIntNTy(Context, Bits)
                : Bits == 64 ? Type::getDoubleTy(Context)
                             : FixedVectorType::get(Lane, Each);
  return {Lane, Piece, Lanes / Each};
}

/// A lane is active if its element, or with mask registers its bit, is not 0.
Pieces Variant::divideMask() const {
  Pieces Mask = divide(Characteristic);
  unsigned Bits = bitsOf(Characteristic);
  if (Set.hasMaskRegisters())
    Mask.Piece = Type::getIntNTy(Scalar.getContext(), Bits == 8 ? 64 : 32);
  Mask.Lane = Set.hasMaskRegisters()
                  ? Mask.Piece
                  : Type::getIntNTy(Scalar.getContext(), Bits);
  return Mask;
}

std::string Variant::mangle() const {
  std::string Name;
  raw_string_ostream OS(Name);
  OS << "_ZGV" << Set.Letter << (IsMasked ? 'M' : 'N') << Lanes;
  for (const Parameter &P : D.Parameters) {
    OS << (P.Is == Parameter::Varying   ? 'v'
           : P.Is == Parameter::Uniform ? 'u'
                                        : 'l');
    if (P.StepParameter)
      OS << 's' << *P.StepParameter;
    else if (P.Step != 1)
      OS << (P.Step < 0 ? "n" : "") << AbsoluteValue(P.Step);
    if (P.Alignment != 0)
      OS << 'a' << P.Alignment;
  }
  OS << '_' << GlobalValue::dropLLVMManglingEscape(Scalar.getName());
  return Name;
}

/// Other attributes, such as `noalias` or `nonnull`, hold for one call. They
/// need not hold across the lanes, or when the first lane is masked off.
static AttributeSet keepPassingConvention(const Argument &Parameter) {
  AttrBuilder Kept(Parameter.getContext());
  for (Attribute::AttrKind Kind :
       {Attribute::SExt, Attribute::ZExt, Attribute::InReg, Attribute::ByVal})
    if (Parameter.hasAttribute(Kind))
      Kept.addAttribute(Parameter.getAttribute(Kind));
  return AttributeSet::get(Parameter.getContext(), Kept);
}

Function *Variant::declare(const std::string &Name) {
  LLVMContext &Context = B.getContext();
  SmallVector<Type *> Types;
  SmallVector<AttributeSet> Attributes;
  auto Append = [&](Type *T, unsigned Count, AttributeSet Each = {}) {
    Types.append(Count, T);
    Attributes.append(Count, Each);
  };
  auto IsWhole = [&](Type *T) {
    return divide(T).Piece == FixedVectorType::get(T, Lanes);
  };
  bool ReturnsInMemory = Result && Result->Count > 1;
  if (ReturnsInMemory)
    Append(B.getPtrTy(), 1,
           AttributeSet::get(
               Context, Attribute::getWithStructRetType(
                            Context, ArrayType::get(Result->Lane, Lanes))));
  IsCallable &= !Result || IsWhole(Scalar.getReturnType());
  for (auto [P, Each] : zip_equal(D.Parameters, Scalar.args())) {
    if (P.Is == Parameter::Varying) {
      Pieces Parts = divide(Each.getType());
      Append(Parts.Piece, Parts.Count);
      IsCallable &= IsWhole(Each.getType());
    } else {
      Append(Each.getType(), 1, keepPassingConvention(Each));
    }
  }
  if (IsMasked)
    Append(divideMask().Piece, divideMask().Count);

  AttrBuilder Own(Context, Scalar.getAttributes().getFnAttrs());
  // A variant may return its results in memory, and may have no active lane.
  for (Attribute::AttrKind Kind :
       {Attribute::AlwaysInline, Attribute::Memory, Attribute::Speculatable,
        Attribute::AllocKind, Attribute::AllocSize, Attribute::NoReturn,
        Attribute::Naked})
    Own.removeAttribute(Kind);
  Own.removeAttribute(CallableVariants);
  StringRef Features =
      Scalar.getFnAttribute("target-features").getValueAsString();
  Own.addAttribute(
      "target-features",
      (Features + (Features.empty() ? "" : ",") + Set.Feature).str());
  Own.addAttribute("min-legal-vector-width", utostr(Set.RealBits));
  Function *Fn = Function::Create(
      FunctionType::get(Result && !ReturnsInMemory ? Result->Piece
                                                   : B.getVoidTy(),
                        Types, /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, Name, Scalar.getParent());
  Fn->setAttributes(AttributeList::get(Context, AttributeSet::get(Context, Own),
                                       {}, Attributes));
  return Fn;
}

/// Stores the next arguments side by side, so that they can be indexed by lane.
Value *Variant::gather(const Pieces &Of, Argument *&Next) {
  Value *Array = B.createTemporary(ArrayType::get(Of.Piece, Of.Count), "lanes");
  for (unsigned I = 0; I != Of.Count; ++I)
    B.CreateStore(Next++, B.elementAt(Of.Piece, Array, I));
  return Array;
}

Value *Variant::isActive(Value *Mask, Value *Lane) {
  Pieces Parts = divideMask();
  auto At = [&](Value *Index) {
    return B.CreateLoad(Parts.Lane,
                        B.CreateInBoundsGEP(Parts.Lane, Mask, Index));
  };
  if (!Set.hasMaskRegisters())
    return B.CreateIsNotNull(At(Lane));
  Value *Each = B.getInt64(Lanes / Parts.Count);
  Value *Bit = B.CreateTrunc(B.CreateURem(Lane, Each), Parts.Lane);
  return B.CreateTrunc(B.CreateLShr(At(B.CreateUDiv(Lane, Each)), Bit),
                       B.getInt1Ty());
}

Value *Variant::advance(const Parameter &P, Value *First, ArrayRef<Value *> All,
                        Value *Lane) {
  Value *Distance = B.CreateMul(Lane, B.getInt64(P.Step));
  if (P.StepParameter)
    Distance = B.CreateMul(Distance, B.convert(All[*P.StepParameter],
                                               B.getInt64Ty(), P.StepIsSigned));
  return First->getType()->isPointerTy()
             ? B.CreatePtrAdd(First, Distance)
             : B.CreateAdd(First, B.CreateTrunc(Distance, First->getType()));
}

void Variant::define(Function &Fn) {
  Fn.setLinkage(Scalar.getLinkage());
  Fn.setVisibility(Scalar.getVisibility());
  Fn.setDSOLocal(Scalar.isDSOLocal());
  if (Scalar.hasComdat())
    Fn.setComdat(Fn.getParent()->getOrInsertComdat(Fn.getName()));
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "entry", &Fn));

  Argument *Next = Fn.arg_begin();
  Value *Out = nullptr;
  if (Result && Result->Count > 1)
    Out = Next++;
  else if (Result)
    Out = B.createCell(Constant::getNullValue(Result->Piece), "result");
  SmallVector<Value *> Given;
  for (auto [P, Each] : zip_equal(D.Parameters, Scalar.args()))
    Given.push_back(P.Is == Parameter::Varying
                        ? gather(divide(Each.getType()), Next)
                        : Next++);
  Value *Mask = IsMasked ? gather(divideMask(), Next) : nullptr;

  auto Call = [&](Value *Lane) {
    SmallVector<Value *> Arguments;
    for (auto [P, Each, V] : zip_equal(D.Parameters, Scalar.args(), Given))
      if (Type *T = Each.getType(); P.Is == Parameter::Varying)
        Arguments.push_back(B.CreateTrunc(
            B.CreateLoad(divide(T).Lane,
                         B.CreateInBoundsGEP(divide(T).Lane, V, Lane)),
            T));
      else
        Arguments.push_back(
            P.Is == Parameter::Linear ? advance(P, V, Given, Lane) : V);
    CallInst *One = B.CreateCall(&Scalar, Arguments);
    One->setCallingConv(Scalar.getCallingConv());
    One->setAttributes(
        Scalar.getAttributes().removeFnAttributes(B.getContext()));
    if (!Scalar.hasFnAttribute(Attribute::NoInline) && !Scalar.isInterposable())
      One->addFnAttr(Attribute::AlwaysInline);
    if (Out)
      B.CreateStore(B.CreateZExt(One, Result->Lane),
                    B.CreateInBoundsGEP(Result->Lane, Out, Lane));
  };
  BranchInst *Latch =
      B.emitCounted(B.getInt64(Lanes), "lane", [&](Value *Lane) {
        B.emitIf(Mask ? isActive(Mask, Lane) : B.getTrue(), "active",
                 [&] { Call(Lane); });
      });
  addLoopHint(Latch, "llvm.loop.unroll.disable");
  addLoopHint(Latch, "llvm.loop.vectorize.width",
              ConstantAsMetadata::get(B.getInt32(Lanes)));
  B.CreateRet(Fn.getReturnType()->isVoidTy() ? nullptr : B.load(Out));
}

void Variant::add() {
  std::string Name = mangle();
  // Another directive may ask for the same, or the program have its own.
  if (Scalar.getParent()->getNamedValue(Name))
    return;
  Function *Fn = declare(Name);
  if (!Scalar.isDeclarationForLinker())
    define(*Fn);
  if (IsCallable)
    Scalar.addFnAttr(
        CallableVariants,
        (Scalar.getFnAttribute(CallableVariants).getValueAsString() + Name +
         ",")
            .str());
}

void addVectorVariants(const SimdDeclaration &D) {
  constexpr uint64_t MostLanes = 1024;
  if (D.Scalar->getParent()->getTargetTriple().getArch() != Triple::x86_64 ||
      (D.Lanes != 0 &&
       (D.Lanes < 2 || D.Lanes > MostLanes || !isPowerOf2_64(D.Lanes))))
    return;
  for (const InstructionSet &Set : InstructionSets)
    for (bool IsMasked : {false, true})
      if (IsMasked ? D.WantsMasked : D.WantsUnmasked)
        Variant(D, Set, IsMasked).add();
}

void offerVectorVariants(CallInst &Call) {
  Function *Scalar = Call.getCalledFunction();
  if (!Scalar || !Scalar->hasFnAttribute(CallableVariants))
    return;
  StringRef Features =
      Call.getFunction()->getFnAttribute("target-features").getValueAsString();
  Module &M = *Scalar->getParent();
  SmallVector<std::string> Names;
  // Being used also keeps the optimiser from changing their types.
  SmallVector<GlobalValue *> Used;
  for (const InstructionSet &Set : InstructionSets)
    for (StringRef Name : split(
             Scalar->getFnAttribute(CallableVariants).getValueAsString(), ','))
      if (Function *Fn = M.getFunction(Name);
          Fn && Name.starts_with(std::string("_ZGV") + Set.Letter) &&
          is_contained(split(Features, ','), Set.Feature)) {
        Names.push_back(Name.str());
        Used.push_back(Fn);
      }
  if (Names.empty())
    return;
  if (Scalar->hasLocalLinkage())
    Used.push_back(Scalar);
  appendToCompilerUsed(M, Used);
  VFABI::setVectorVariantNames(&Call, Names);
}

bool isOfferedVectorVariants(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->hasFnAttr(VFABI::MappingsAttrName) &&
         Call->hasFnAttr(CallableVariants);
}

} // namespace frond::ir

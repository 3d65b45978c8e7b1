//===- DeclareSimd.cpp - Reading the declare_simd directive ---------------===//

#include "Recipe/Reading.h"
#include "VectorABI/VectorVariants.h"

#include "frond/IR/Lower.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace frond::ir {

using SimdParameter = SimdDeclaration::Parameter;

static Expected<int64_t> readConstant(Item I) {
  if (std::optional<int64_t> Number = parseLiteral(I.text()))
    return *Number;
  return fault(ErrorKind::BadSimdDeclaration,
               "'" + StringRef(I.text()) + "' must be an integer literal");
}

static Error readStep(const Signature &Operands, syntax::ParsedClause C,
                      const VarSpec &Var, SimdParameter &P) {
  if (C.has(omp::OMPW_ref) || C.has(omp::OMPW_uval))
    return fault(ErrorKind::BadSimdDeclaration,
                 "'ref' and 'uval' in 'linear' are not supported");
  if (Var.Stride.Argument)
    return fault(ErrorKind::BadSimdDeclaration,
                 "'" + Var.Name + "' needs a constant stride to be linear");
  P.Is = SimdParameter::Linear;
  std::optional<Item> Step = C.find(omp::OMPW_linear_step);
  if (std::optional<Item> Call = C.find(omp::OMPW_step))
    Step = Call->children().front();
  if (const VarSpec *By = Step ? Operands.findVar(Step->text()) : nullptr) {
    P.StepParameter = By->Index;
    P.StepIsSigned = By->Element.Kind == ElementType::Signed;
  } else if (Step) {
    if (Error Err = readConstant(*Step).moveInto(P.Step))
      return Err;
  }
  return MulOverflow<int64_t>(P.Step, Var.Stride.Fixed, P.Step)
             ? fault(ErrorKind::BadSimdDeclaration,
                     "the step of '" + Var.Name + "' is too large")
             : Error::success();
}

static Error readClause(const Signature &Operands, syntax::ParsedClause C,
                        SimdDeclaration &D) {
  if (C.kind() == omp::OMPC_simdlen)
    return readConstant(C.arguments().front()).moveInto(D.Lanes);
  if (C.kind() == omp::OMPC_inbranch || C.kind() == omp::OMPC_notinbranch) {
    int64_t Applies = 1;
    if (!C.arguments().empty())
      if (Error Err = readConstant(C.arguments().front()).moveInto(Applies))
        return Err;
    (C.kind() == omp::OMPC_inbranch ? D.WantsUnmasked : D.WantsMasked) =
        Applies == 0;
    return Error::success();
  }
  for (Item I : C.arguments()) {
    const VarSpec *Var = Operands.findVar(I.name());
    if (!Var)
      return fault(ErrorKind::BadSimdDeclaration,
                   "'" + StringRef(I.name()) + "' is not a parameter");
    SimdParameter &P = D.Parameters[Var->Index];
    if (C.kind() == omp::OMPC_uniform) {
      P.Is = SimdParameter::Uniform;
    } else if (C.kind() == omp::OMPC_linear) {
      if (Error Err = readStep(Operands, C, *Var, P))
        return Err;
    } else if (!Var->holdsPointer()) {
      return fault(ErrorKind::BadSimdDeclaration,
                   "'" + Var->Name + "' must be a pointer to be aligned");
    } else if (std::optional<Item> Given = C.find(omp::OMPW_alignment)) {
      if (Error Err = readConstant(*Given).moveInto(P.Alignment))
        return Err;
    }
  }
  return Error::success();
}

static bool fitsInLane(Type *T) {
  return T->isPointerTy() || T->isFloatTy() || T->isDoubleTy() ||
         (T->isIntegerTy() &&
          is_contained({1U, 8U, 16U, 32U, 64U}, T->getIntegerBitWidth()));
}

static Error checkParameter(const SimdDeclaration &D, const VarSpec &Var) {
  const SimdParameter &P = D.Parameters[Var.Index];
  Type *T = D.Scalar->getArg(Var.Index)->getType();
  if (P.Is != SimdParameter::Uniform && !fitsInLane(T))
    return fault(ErrorKind::BadSimdDeclaration,
                 "'" + Var.Name + "' has a type that no vector can hold");
  if (P.Is == SimdParameter::Linear && !T->isIntOrPtrTy())
    return fault(ErrorKind::BadSimdDeclaration,
                 "'" + Var.Name +
                     "' must be an integer or a pointer to be linear");
  if (P.StepParameter &&
      (D.Parameters[*P.StepParameter].Is != SimdParameter::Uniform ||
       !D.Scalar->getArg(*P.StepParameter)->getType()->isIntegerTy()))
    return fault(ErrorKind::BadSimdDeclaration,
                 "the step of '" + Var.Name +
                     "' must be a constant or a uniform integer");
  return Error::success();
}

static Expected<SimdDeclaration> readDeclaration(Function &F,
                                                 const Recipe &What) {
  const Signature &Operands = What.Operands;
  if (What.kind() != omp::OMPD_declare_simd)
    return fault(ErrorKind::BadSimdDeclaration,
                 What.name() + " cannot be applied to a function");
  if (F.isVarArg() || F.arg_size() != Operands.Vars.size())
    return fault(ErrorKind::BadSimdDeclaration,
                 "'declare simd' needs a variable for each parameter");
  if (!F.getReturnType()->isVoidTy() && !fitsInLane(F.getReturnType()))
    return fault(ErrorKind::BadSimdDeclaration,
                 "the result has a type that no vector can hold");
  SimdDeclaration D;
  D.Scalar = &F;
  D.Parameters.resize(F.arg_size());
  for (syntax::ParsedClause C : What.Tree.root().clauses())
    if (Error Err = readClause(Operands, C, D))
      return Err;
  for (const VarSpec &Var : Operands.Vars)
    if (Error Err = checkParameter(D, Var))
      return Err;
  return D;
}

Expected<SimdDeclaration> SimdDeclaration::read(Function &F,
                                                StringRef Directive,
                                                StringRef SignatureText) {
  Expected<std::unique_ptr<Recipe>> What =
      Recipe::parse(Directive, SignatureText);
  Expected<SimdDeclaration> D =
      What ? readDeclaration(F, **What) : What.takeError();
  if (D)
    return D;
  return placeFault(D.takeError(), {}, F.getName());
}

Error declareSimd(Function &F, StringRef Directive, StringRef Signature) {
  Expected<SimdDeclaration> D = SimdDeclaration::read(F, Directive, Signature);
  if (D)
    addVectorVariants(*D);
  return D.takeError();
}

//===-- Annotations -------------------------------------------------------===//

static ConstantArray *findAnnotations(GlobalVariable *List) {
  return List && List->hasInitializer()
             ? dyn_cast<ConstantArray>(List->getInitializer())
             : nullptr;
}

static constexpr StringLiteral AnnotationList = "llvm.global.annotations";

/// The text of an entry that is meant for Frond, without its prefix.
static std::optional<StringRef> readAnnotation(const Value *Entry) {
  const auto *Fields = dyn_cast<ConstantStruct>(Entry);
  StringRef Text;
  if (Fields && Fields->getNumOperands() >= 2 &&
      isa<Function>(Fields->getOperand(0)) &&
      getConstantStringInfo(Fields->getOperand(1), Text) &&
      Text.consume_front(AnnotationPrefix))
    return Text;
  return std::nullopt;
}

Expected<std::vector<SimdDeclaration>> readAnnotations(Module &M) {
  std::vector<SimdDeclaration> All;
  ConstantArray *Entries = findAnnotations(M.getNamedGlobal(AnnotationList));
  if (!Entries)
    return All;
  for (Value *Entry : Entries->operands())
    if (std::optional<StringRef> Text = readAnnotation(Entry)) {
      auto [Directive, Operands] = Text->split(';');
      auto *F = cast<Function>(cast<Constant>(Entry)->getOperand(0));
      if (Error Err = SimdDeclaration::read(*F, Directive, Operands)
                          .moveInto(All.emplace_back()))
        return Err;
    }
  return All;
}

// They would keep every such function alive, and be applied by each lowering.
void eraseAnnotations(Module &M) {
  GlobalVariable *List = M.getNamedGlobal(AnnotationList);
  ConstantArray *Entries = findAnnotations(List);
  if (!Entries)
    return;
  SmallVector<Constant *> Kept;
  for (Value *Entry : Entries->operands())
    if (!readAnnotation(Entry))
      Kept.push_back(cast<Constant>(Entry));
  if (Kept.empty() && List->use_empty())
    List->eraseFromParent();
  else
    List->replaceInitializer(ConstantArray::get(
        ArrayType::get(Entries->getType()->getElementType(), Kept.size()),
        Kept));
}

} // namespace frond::ir

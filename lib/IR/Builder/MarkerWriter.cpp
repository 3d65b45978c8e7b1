//===- MarkerWriter.cpp - From a Construct to a marker's operands ---------===//

#include "Builder/MarkerWriter.h"

namespace frond::ir {

void MarkerWriter::begin(StringRef Kind, StringRef Name) {
  Entry = Name;
  if (!isValidName(Name) && Fault.empty())
    Fault = ("'" + Name + "' is not a name").str();
  OS << (Text.empty() ? "" : "; ") << Kind << ' ' << Name;
}

void MarkerWriter::addArgument(Value *V) {
  if (V)
    Arguments.push_back(V);
  else if (Fault.empty())
    Fault = ("a null pointer is given for '" + Entry + "'").str();
}

/// The two parts' type, if \p T has the layout of a complex number.
static Type *getComplexPart(Type *T) {
  if (auto *Struct = dyn_cast<StructType>(T))
    return Struct->getNumElements() == 2 && Struct->containsHomogeneousTypes()
               ? Struct->getElementType(0)
               : nullptr;
  return T->isArrayTy() && T->getArrayNumElements() == 2
             ? T->getArrayElementType()
             : nullptr;
}

void MarkerWriter::addElementType(Type *T, Variable::Reading ReadAs) {
  const DataLayout &Layout = IRB.GetInsertBlock()->getDataLayout();
  Type *Part = ReadAs == Variable::Complex ? getComplexPart(T) : nullptr;
  for (auto [Name, Format] : RealFormats)
    if ((Part ? Part : T)->getTypeID() == Format) {
      OS << (Part ? "c" : Name.take_front()) << Name.drop_front();
      return;
    }
  unsigned Width = T->isIntegerTy() ? T->getIntegerBitWidth() : 0;
  if (Width == 1 || (Width == 8 && ReadAs == Variable::Bool))
    OS << "bool";
  else if (isPowerOf2_32(Width) && Width >= 8 && Width <= 128)
    OS << (ReadAs == Variable::Plain ? 'i' : 'u') << Width;
  else if (T->isPointerTy() && T->getPointerAddressSpace() == 0)
    OS << "ptr";
  else
    OS << "bytes=" << Layout.getTypeAllocSize(T).getFixedValue();
}

void MarkerWriter::addVar(StringRef Name, const Variable &Var,
                          bool IsSectioned) {
  begin("var", Name);
  addArgument(Var.Address);
  bool IsIndirect = IsSectioned && Var.Pointee;
  Type *Element = IsIndirect ? Var.Pointee : Var.Type;
  auto HasSize = [](Type *T) {
    return T && T->isSized() && !T->isScalableTy();
  };
  if (!HasSize(Element) || (Var.Pointee && !HasSize(Var.Pointee))) {
    Fault = ("'" + Name + "' has no type of a fixed size").str();
    return;
  }

  uint64_t Count = 1;
  while (Element->isArrayTy() &&
         (Var.ReadAs != Variable::Complex ||
          Element->getArrayElementType()->isAggregateType())) {
    Count *= Element->getArrayNumElements();
    Element = Element->getArrayElementType();
  }
  if (Type *Part = getComplexPart(Element);
      Var.ReadAs == Variable::Complex && !(Part && Part->isFloatingPointTy())) {
    Fault = ("'" + Name + "' does not have the type of a complex number").str();
    return;
  }
  OS << ' ';
  addElementType(Element, Var.ReadAs);

  const DataLayout &Layout = IRB.GetInsertBlock()->getDataLayout();
  Align Natural = Layout.getABITypeAlign(Element);
  OS << " align="
     << (IsIndirect ? Natural : Var.Alignment.value_or(Natural)).value();
  if (Var.Count && Var.Count->getType()->isIntegerTy()) {
    OS << " count=?";
    Value *Objects = IRB.CreateZExtOrTrunc(Var.Count, IRB.getInt64Ty());
    addArgument(Count == 1 ? Objects
                           : IRB.CreateMul(Objects, IRB.getInt64(Count)));
  } else if (Var.Count) {
    Fault = ("the count of '" + Name + "' is not an integer").str();
  } else if (Count != 1) {
    OS << " count=" << Count;
  } else if (!IsIndirect && Element != Var.Type) {
    OS << " count=?"; // Or the array would pass for a scalar.
    addArgument(IRB.getInt64(1));
  }
  if (IsIndirect)
    OS << " indirect";
  else if (Var.Pointee)
    OS << " stride=" << Layout.getTypeAllocSize(Var.Pointee).getFixedValue();

  const Hooks &H = Var.Calls;
  Value *const Functions[NumHooks] = {
      H.Init, H.Copy, H.Assign, H.Destroy, H.Combine, H.Identity, H.Induce};
  for (auto [HookName, Function] : zip_equal(HookNames, Functions))
    if (Function) {
      OS << ' ' << HookName;
      addArgument(Function);
    }
}

void MarkerWriter::addLoop(const Construct::Loop &Loop) {
  begin("loop", Loop.Name);
  constexpr CmpInst::Predicate Tests[] = {CmpInst::ICMP_SLT, CmpInst::ICMP_SLE,
                                          CmpInst::ICMP_SGT, CmpInst::ICMP_SGE,
                                          CmpInst::ICMP_NE};
  bool IsUnsigned = CmpInst::isUnsigned(Loop.Test);
  const auto *Test = find(
      Tests, IsUnsigned ? ICmpInst::getSignedPredicate(Loop.Test) : Loop.Test);
  if (Test == std::end(Tests)) {
    Fault =
        "the loop over '" + Loop.Name + "' must test with <, <=, >, >= or !=";
    return;
  }
  OS << ' ' << ComparisonNames[Test - Tests];
  if (Loop.Test != CmpInst::ICMP_NE)
    OS << (IsUnsigned ? " unsigned" : " signed");
  addArgument(Loop.First.Offset);
  addArgument(Loop.Limit.Offset);
  addArgument(Loop.Step ? Loop.Step : IRB.getInt64(1));
  for (auto [Key, End] :
       {std::pair("lower", &Loop.First), std::pair("upper", &Loop.Limit)})
    if (!End->Outer.empty()) {
      if (!isValidName(End->Outer))
        Fault = "'" + End->Outer + "' is not a name";
      OS << ' ' << Key << '=' << End->Outer;
      addArgument(End->Coefficient);
    }
}

void MarkerWriter::addRest(const Construct &C) {
  for (const Construct::NamedValue &V : C.Values) {
    begin("value", V.Name);
    OS << (V.IsUnsigned ? " unsigned" : "");
    addArgument(V.V);
  }
  ArrayRef<Construct::Step> Steps = C.Steps;
  for (size_t Place = 0; Place <= C.Loops.size(); ++Place) {
    while (!Steps.empty() && Steps.front().Place == Place)
      OS << (Text.empty() ? "" : "; ") << Steps.consume_front().Text;
    if (Place != C.Loops.size())
      addLoop(C.Loops[Place]);
  }
  if (C.IsFortran)
    OS << (Text.empty() ? "" : "; ") << "fortran";
}

} // namespace frond::ir

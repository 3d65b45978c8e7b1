//===- MarkerWriter.cpp - From a Construct to a marker's operands ---------===//

#include "Builder/MarkerWriter.h"

namespace frond::ir {

void MarkerWriter::check(StringRef Name, ArrayRef<Value *> Needed) {
  if (Fault.empty() && !isValidName(Name))
    Fault = ("'" + Name + "' is not a name").str();
  if (Fault.empty() && is_contained(Needed, nullptr))
    Fault = ("a null pointer is given for '" + Name + "'").str();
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

std::string MarkerWriter::describe(Type *T, Variable::Reading ReadAs) const {
  const DataLayout &Layout = IRB.GetInsertBlock()->getDataLayout();
  Type *Part = ReadAs == Variable::Complex ? getComplexPart(T) : nullptr;
  for (auto [Name, Format] : RealFormats)
    if ((Part ? Part : T)->getTypeID() == Format)
      return ((Part ? "c" : Name.take_front()) + Name.drop_front()).str();
  unsigned Width = T->isIntegerTy() ? T->getIntegerBitWidth() : 0;
  if (Width == 1 || (Width == 8 && ReadAs == Variable::Bool))
    return "bool";
  if (isPowerOf2_32(Width) && Width >= 8 && Width <= 128)
    return (ReadAs == Variable::Plain ? "i" : "u") + std::to_string(Width);
  if (T->isPointerTy() && T->getPointerAddressSpace() == 0)
    return "ptr";
  return "bytes=" + std::to_string(Layout.getTypeAllocSize(T).getFixedValue());
}

void MarkerWriter::addVar(StringRef Name, const Variable &Var,
                          bool IsSectioned) {
  check(Name, Var.Address);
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
  SignatureWriter<Value *>::Var Entry;
  Entry.Name = Name;
  Entry.Address = Var.Address;
  Entry.Type = describe(Element, Var.ReadAs);
  Entry.IsIndirect = IsIndirect;

  const DataLayout &Layout = IRB.GetInsertBlock()->getDataLayout();
  Align Natural = Layout.getABITypeAlign(Element);
  Entry.Alignment =
      (IsIndirect ? Natural : Var.Alignment.value_or(Natural)).value();
  Entry.Count.Fixed = Count;
  if (Var.Count && Var.Count->getType()->isIntegerTy()) {
    Value *Objects = IRB.CreateZExtOrTrunc(Var.Count, IRB.getInt64Ty());
    Entry.Count.Given =
        Count == 1 ? Objects : IRB.CreateMul(Objects, IRB.getInt64(Count));
  } else if (Var.Count) {
    Fault = ("the count of '" + Name + "' is not an integer").str();
  } else if (Count == 1 && !IsIndirect && Element != Var.Type) {
    Entry.Count.Given = IRB.getInt64(1); // The array would pass for a scalar.
  }
  if (!IsIndirect && Var.Pointee)
    Entry.Stride.Fixed = Layout.getTypeAllocSize(Var.Pointee).getFixedValue();

  const Hooks &H = Var.Calls;
  std::tie(Entry.Init, Entry.Copy, Entry.Assign, Entry.Destroy, Entry.Combine,
           Entry.Identity, Entry.Induce) =
      std::tie(H.Init, H.Copy, H.Assign, H.Destroy, H.Combine, H.Identity,
               H.Induce);
  Entries.addVar(Entry);
}

void MarkerWriter::addLoop(const Construct::Loop &Loop) {
  check(Loop.Name, {Loop.First.Offset, Loop.Limit.Offset});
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
  auto Describe = [&](const auto &End) {
    if (!End.Outer.empty())
      check(End.Outer, End.Coefficient);
    return SignatureWriter<Value *>::Bound{End.Offset, End.Outer,
                                           End.Coefficient};
  };
  Entries.addLoop(Loop.Name, ComparisonNames[Test - Tests],
                  Loop.Test == CmpInst::ICMP_NE ? std::nullopt
                                                : std::optional(!IsUnsigned),
                  Describe(Loop.First), Describe(Loop.Limit),
                  Loop.Step ? Loop.Step : IRB.getInt64(1));
}

void MarkerWriter::addRest(const Construct &C) {
  for (const Construct::NamedValue &V : C.Values) {
    check(V.Name, V.V);
    Entries.addValue(V.Name, V.V, V.IsUnsigned);
  }
  ArrayRef<Construct::Step> Steps = C.Steps;
  for (size_t Place = 0; Place <= C.Loops.size(); ++Place) {
    while (!Steps.empty() && Steps.front().Place == Place)
      Entries.addEntry(Steps.consume_front().Text);
    if (Place != C.Loops.size())
      addLoop(C.Loops[Place]);
  }
  if (C.IsFortran)
    Entries.addEntry("fortran");
}

} // namespace frond::ir

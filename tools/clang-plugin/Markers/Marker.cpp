//===- Marker.cpp - One call of a marker function -------------------------===//

#include "Markers/Marker.h"

#include "frond/IR/Lower.h"
#include "llvm/ADT/StringExtras.h"

namespace frond::cc {

Marker::Variable &Marker::addVariable(StringRef Name, QualType Type,
                                      CharUnits Alignment, Expr *Address) {
  std::string Unique = Name.str();
  // GNU C allows `$1` as a variable's name, but here that is a value's.
  if (Name.size() > 1 && Name[0] == '$' && llvm::isDigit(Name[1]))
    Unique += '$';
  while (!Names.insert(Unique).second)
    Unique += '$';
  unsigned Index = Variables.size();
  return Variables.emplace_back(
      Variable{Index, std::move(Unique), Type, Alignment, Address});
}

std::string Marker::addValue(Expr *E) {
  E = Build.load(E);
  E = Build.fold(Build.convert(E, getStandardInteger(Build.Ctx, E->getType())));
  bool IsInteger = E->getType()->isIntegerType();
  Expr::EvalResult Result;
  if (IsInteger && E->EvaluateAsInt(Result, Build.Ctx) &&
      Result.Val.getInt().isNonNegative() && Result.Val.getInt().isIntN(31))
    return llvm::toString(Result.Val.getInt(), 10);

  std::string Name = "$" + std::to_string(Values.Arguments.size());
  Values.addValue(Name, E, E->getType()->isUnsignedIntegerType());
  return Name;
}

void Marker::addLoop(const Loop &L,
                     llvm::function_ref<StringRef(VarDecl *)> NameOf) {
  std::optional<bool> IsSigned;
  if (L.IsSignedTest != L.Var->getType()->isSignedIntegerOrEnumerationType())
    IsSigned = L.IsSignedTest;
  auto Describe = [&](const auto &B) {
    return Entries::Bound{B.Offset, B.Outer ? NameOf(B.Outer) : "",
                          B.Coefficient};
  };
  Loops.addLoop(NameOf(L.Var), BinaryOperator::getOpcodeStr(L.Test), IsSigned,
                Describe(L.First), Describe(L.Limit), L.Step);
}

static PresumedLoc getPresumedLoc(ASTContext &Ctx, const Directive &D) {
  return Ctx.getSourceManager().getPresumedLoc(D.locate({}));
}

void Marker::addTransformation(const Directive &Inner) {
  SmallVector<Edit> Names;
  for (const Operand &Op : Inner.operands())
    Names.emplace_back(Op.Where, addValue(Inner.operand(Op.Where)));
  PresumedLoc Where = getPresumedLoc(Build.Ctx, Inner);
  Loops.addTransformation(Where.getLine(), Where.getColumn(),
                          applyEdits(Inner, Names));
  Transformations.push_back(&Inner);
}

void Marker::addNestPart(const NestPart &Part,
                         llvm::function_ref<StringRef(VarDecl *)> NameOf) {
  if (Part.Is == NestPart::For)
    addLoop(Part.Head, NameOf);
  else if (Part.Is == NestPart::Transform)
    addTransformation(*Part.Transformation);
  else if (Part.Is != NestPart::Skipped)
    Loops.addEntry(Part.Is == NestPart::Sequence ? "sequence"
                   : Part.Is == NestPart::Next   ? "next"
                                                 : "end");
}

void Marker::addClause(const Twine &Text) {
  std::uint32_t End = D.syntax().tree().text().size();
  replace({End, End}, (" " + Text).str());
}

void Marker::addLateExpr(Expr *E) {
  if (E && !llvm::is_contained(LateExprs, E))
    LateExprs.push_back(E);
}

/// The signature's word for exactly this type, or "".
static std::string getExactWord(ASTContext &Ctx, QualType Type) {
  if (Type->isBooleanType())
    return "bool";
  if (Type->isPointerType())
    return "ptr";
  if (Type->isIntegerType()) {
    unsigned Bits = Ctx.getIntWidth(Type);
    if (Bits != Ctx.getTypeSize(Type) || !llvm::isPowerOf2_32(Bits) ||
        Bits > MaxIntegerBits)
      return "";
    return (Type->isSignedIntegerOrEnumerationType() ? "i" : "u") +
           std::to_string(Bits);
  }
  if (Type->isBFloat16Type())
    return "bf16";
  const auto *Complex = Type->getAs<ComplexType>();
  QualType Part = Complex ? Complex->getElementType() : Type;
  if (!Part->isRealFloatingType())
    return "";
  const llvm::fltSemantics &Format = Ctx.getFloatTypeSemantics(Part);
  unsigned Bits = llvm::APFloat::getSizeInBits(Format);
  if ((Complex && Bits == 16) || &Format == &llvm::APFloat::PPCDoubleDouble())
    return "";
  return (Complex ? "c" : "f") + std::to_string(Bits);
}

bool isNamedInSignature(ASTContext &Ctx, QualType Type) {
  return !getExactWord(Ctx, Type).empty();
}

/// Any other scalar is described as an integer of its size, if there is one, so
/// that the rules for scalars apply. Clang ignores the padding of a `_BitInt`
/// when it loads one, so the lowering can also count in such an integer.
static std::string getStorageWord(ASTContext &Ctx, QualType Type) {
  QualType Integer = Ctx.getIntTypeForBitwidth(
      Ctx.getTypeSize(Type), Type->isSignedIntegerOrEnumerationType());
  if (Type.getAtomicUnqualifiedType()->isScalarType() && !Integer.isNull())
    return getExactWord(Ctx, Integer);
  return "bytes=" + std::to_string(Ctx.getTypeSizeInChars(Type).getQuantity());
}

bool isOpaqueScalar(ASTContext &Ctx, QualType Type) {
  return Type.getAtomicUnqualifiedType()->isScalarType() &&
         !Type->isIncompleteType() && !isNamedInSignature(Ctx, Type) &&
         StringRef(getStorageWord(Ctx, Type)).starts_with("bytes=");
}

Marker::Entries::Amount Marker::foldAmount(Expr *Amount) const {
  Expr::EvalResult Result;
  if (Amount->EvaluateAsInt(Result, Build.Ctx))
    return {Result.Val.getInt().getZExtValue(), nullptr};
  return {0, Amount};
}

void Marker::describe(const Variable &V, Entries &Out) {
  ASTContext &Ctx = Build.Ctx;
  Entries::Var Entry;
  Entry.Name = V.Name;
  Entry.Address = V.Address;
  QualType Whole = V.IsIndirect ? V.Type->getPointeeType() : V.Type;
  QualType Element = Ctx.getBaseElementType(Whole);
  // Such a variable can only be shared, and has nothing to copy.
  if (Element->isIncompleteType() || Ctx.getTypeSize(Element) == 0) {
    Entry.Type = "u8";
    Entry.Count.Fixed = 0;
    return Out.addVar(Entry);
  }

  CharUnits Natural = Ctx.getTypeAlignInChars(Element.getCanonicalType());
  CharUnits Alignment =
      V.IsIndirect ? std::min(Natural, Ctx.getTypeAlignInChars(Element))
                   : V.Alignment;
  std::string Word = getExactWord(Ctx, Element);
  Entry.Type = Word.empty() ? getStorageWord(Ctx, Element) : Word;
  // A `_BitInt(128)` may be less aligned than LLVM's i128.
  if (Word.empty() || Element->isBitIntType() || Alignment != Natural)
    Entry.Alignment = Alignment.getQuantity();
  Entry.IsIndirect = V.IsIndirect;
  if (!V.IsIndirect && Whole->isIncompleteArrayType()) {
    // Only a section of it can be copied, and it must not pass for a scalar.
    Entry.Count.Fixed = 0;
  } else if (!V.IsIndirect && Whole->isArrayType()) {
    Expr *Count = Build.binary(BO_Div, Build.sizeOf(Whole),
                               Build.sizeOf(Element), Ctx.LongLongTy);
    Entry.Count = foldAmount(Count);
    if (Entry.Count.Fixed == 1) // The array would pass for a scalar.
      Entry.Count.Given = Count;
  } else if (!V.IsIndirect && Whole->isPointerType()) {
    Entry.Stride = foldAmount(Build.sizeOf(Whole->getPointeeType()));
  }

  if (V.Hooks)
    for (auto [Field, Hook] : {std::pair(&Entry.Combine, V.Hooks->Combine),
                               {&Entry.Identity, V.Hooks->Identity},
                               {&Entry.Induce, V.Hooks->Induce}})
      *Field = Hook ? Build.load(Build.refer(Hook)) : nullptr;
  Out.addVar(Entry);
}

std::string Marker::applyEdits(const Directive &D,
                               MutableArrayRef<Edit> Edits) {
  llvm::sort(Edits, [](const auto &A, const auto &B) {
    return A.first.Begin < B.first.Begin;
  });
  StringRef Written = D.syntax().tree().text();
  std::string Text;
  std::uint32_t Done = 0;
  for (const auto &[Where, Replacement] : Edits) {
    assert(Done <= Where.Begin && "two edits overlap");
    Text += Written.slice(Done, Where.Begin);
    Text += Replacement;
    Done = Where.End;
  }
  return Text += Written.drop_front(Done);
}

std::string Marker::annotation() {
  Entries All;
  for (const Variable &V : Variables)
    describe(V, All);
  return (ir::AnnotationPrefix + applyEdits(D, Edits) + "; " + All.Text).str();
}

bool Marker::check(StringRef Text, StringRef Signature) const {
  llvm::Error Faults = ir::checkMarker(Text, Signature);
  if (!Faults)
    return true;
  llvm::handleAllErrors(std::move(Faults), [&](const ir::LoweringError &E) {
    const auto *Inner = llvm::find_if(Transformations, [&](const Directive *T) {
      PresumedLoc Where = getPresumedLoc(Build.Ctx, *T);
      return Where.getLine() == E.Line && Where.getColumn() == E.Column;
    });
    (Inner == Transformations.end() ? D : **Inner).error(E.Message);
  });
  return false;
}

/// Calls \p Visit for each part of \p S until it returns true. The size of an
/// array belongs to the type, and so to no one expression.
static bool anyPart(Stmt *S, llvm::function_ref<bool(Stmt *)> Visit) {
  auto *Size = dyn_cast_or_null<UnaryExprOrTypeTraitExpr>(S);
  return S && (Visit(S) || (!(Size && Size->isArgumentType()) &&
                            llvm::any_of(S->children(), [&](Stmt *Child) {
                              return anyPart(Child, Visit);
                            })));
}

void Marker::extractLateArguments(MutableArrayRef<Expr *> Arguments) {
  llvm::SmallPtrSet<Stmt *, 8> Late;
  for (Expr *E : LateExprs)
    anyPart(E, [&](Stmt *Part) {
      Late.insert(Part);
      return false;
    });
  for (auto [Number, E] : llvm::enumerate(Arguments)) {
    if (!anyPart(E, [&](Stmt *Part) { return Late.contains(Part); }))
      continue;
    if (E = Build.fold(E); isa<IntegerLiteral>(E))
      continue;
    // The stand-in must not evaluate the sizes in a type.
    if (E->getType()->isVariablyModifiedType())
      E = Build.convert(E, Build.Ctx.VoidPtrTy);
    LateArguments.emplace_back(Number, E);
    E = Build.convert(Build.integer(0, Build.Ctx.IntTy), E->getType());
  }
}

Stmt *Marker::prependLateArguments(Stmt *Body) {
  Build.at(D.location());
  for (auto [Argument, E] : llvm::reverse(LateArguments)) {
    Expr *Number = Build.integer(Argument, Build.Ctx.IntTy);
    Body = Build.ifThen(Build.call(Builder::Wants, Number),
                        Build.call(Builder::Give, {Number, E}), Body);
  }
  return Body;
}

Expr *Marker::finish(Builder::Function Callee) {
  Build.at(D.location());
  Entries All = std::move(Values);
  for (const Variable &V : Variables)
    describe(V, All);
  std::string Text = applyEdits(D, Edits);
  All.append(Loops);
  All.addEntry("locals");
  if (!check(Text, All.Text))
    return nullptr;

  ASTContext &Ctx = Build.Ctx;
  PresumedLoc Where = getPresumedLoc(Ctx, D);
  SmallString<128> File(Where.getFilename());
  Ctx.getLangOpts().remapPathPrefix(File);
  SmallVector<Expr *> Arguments = {Build.integer(ir::MarkerVersion, Ctx.IntTy),
                                   Build.string(Text),
                                   Build.string(All.Text),
                                   Build.string(File),
                                   Build.integer(Where.getLine(), Ctx.IntTy),
                                   Build.integer(Where.getColumn(), Ctx.IntTy)};

  if (!LateExprs.empty())
    extractLateArguments(All.Arguments);
  Arguments.append(All.Arguments);
  return Build.call(Callee, Arguments);
}

} // namespace frond::cc

//===- Marker.cpp - One call of a marker function -------------------------===//

#include "Marker.h"

#include "frond/IR/Lower.h"
#include "llvm/ADT/StringExtras.h"

namespace frond::cc {

Marker::Variable &Marker::addVariable(StringRef Name, QualType Type,
                                      CharUnits Alignment, Expr *Address) {
  std::string Unique = Name.str();
  while (!Names.insert(Unique).second)
    Unique += '$';
  unsigned Index = Variables.size();
  return Variables.emplace_back(
      Variable{Index, std::move(Unique), Type, Alignment, Address});
}

std::string Marker::addValue(Expr *E) {
  E = Build.load(E);
  bool IsInteger = E->getType()->isIntegerType();
  Expr::EvalResult Result;
  if (IsInteger && E->EvaluateAsInt(Result, Build.Ctx) &&
      Result.Val.getInt().isNonNegative() && Result.Val.getInt().isIntN(31))
    return llvm::toString(Result.Val.getInt(), 10);

  std::string Name = "$" + std::to_string(Values.Arguments.size());
  Values.Text += "value " + Name;
  Values.Text += E->getType()->isUnsignedIntegerType() ? " unsigned; " : "; ";
  Values.Arguments.push_back(E);
  return Name;
}

void Marker::addLoop(const Loop &L,
                     llvm::function_ref<StringRef(VarDecl *)> NameOf) {
  llvm::raw_string_ostream OS(Loops.Text);
  OS << "loop " << NameOf(L.Var) << ' ' << BinaryOperator::getOpcodeStr(L.Test);
  if (L.IsSignedTest != L.Var->getType()->isSignedIntegerOrEnumerationType())
    OS << (L.IsSignedTest ? " signed" : " unsigned");
  Loops.Arguments.append({L.First.Offset, L.Limit.Offset, L.Step});
  for (auto [Word, B] : {std::pair("lower", L.First), {"upper", L.Limit}}) {
    if (!B.Outer)
      continue;
    OS << ' ' << Word << '=' << NameOf(B.Outer);
    Loops.Arguments.push_back(B.Coefficient);
  }
  OS << "; ";
}

/// The signature's word for a type that Frond can compute with, or "".
static std::string getTypeWord(ASTContext &Ctx, QualType Type) {
  if (Type->isBooleanType())
    return "bool";
  if (Type->isPointerType())
    return "ptr";
  if (Type->isIntegerType()) {
    unsigned Bits = Ctx.getIntWidth(Type);
    if (Bits != Ctx.getTypeSize(Type) || !llvm::isPowerOf2_32(Bits) ||
        Bits > 128)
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
  unsigned Bits = llvm::APFloat::getSizeInBits(Ctx.getFloatTypeSemantics(Part));
  if (Complex && Bits == 16)
    return "";
  return (Complex ? "c" : "f") + std::to_string(Bits);
}

/// Adds `count=N` or the like. A count of 1 is an argument, or the array would
/// pass for a scalar.
void Marker::addAmount(StringRef Attribute, Expr *Amount, Entries &Out) {
  Expr::EvalResult Result;
  std::string Text = "?";
  if (Amount->EvaluateAsInt(Result, Build.Ctx) &&
      (Attribute != "count" || !Result.Val.getInt().isOne()))
    Text = llvm::toString(Result.Val.getInt(), 10);
  else
    Out.Arguments.push_back(Amount);
  if (Text != "1")
    Out.Text += (" " + Attribute + "=" + Text).str();
}

void Marker::describe(const Variable &V, Entries &Out) {
  ASTContext &Ctx = Build.Ctx;
  Out.Text += "var " + V.Name + " ";
  Out.Arguments.push_back(V.Address);
  QualType Whole = V.IsIndirect ? V.Type->getPointeeType() : V.Type;
  QualType Element = Ctx.getBaseElementType(Whole);
  // Such a variable can only be shared, and has nothing to copy.
  if (Element->isIncompleteType() || Ctx.getTypeSize(Element) == 0) {
    Out.Text += "u8 count=0; ";
    return;
  }

  CharUnits Natural = Ctx.getTypeAlignInChars(Element.getCanonicalType());
  CharUnits Alignment = V.IsIndirect ? Natural : V.Alignment;
  std::string Word = getTypeWord(Ctx, Element);
  Out.Text += Word.empty()
                  ? "bytes=" + std::to_string(Ctx.getTypeSize(Element) / 8)
                  : Word;
  if (Word.empty() || Alignment != Natural)
    Out.Text += " align=" + std::to_string(Alignment.getQuantity());
  if (V.IsIndirect)
    Out.Text += " indirect";
  else if (Whole->isArrayType() && !Whole->isIncompleteType())
    addAmount("count",
              Build.binary(BO_Div, Build.sizeOf(Whole), Build.sizeOf(Element),
                           Ctx.LongLongTy),
              Out);
  else if (Whole->isPointerType())
    addAmount("stride", Build.sizeOf(Whole->getPointeeType()), Out);

  if (V.Hooks) {
    Out.Text += V.Hooks->Identity ? " combine identity" : " combine";
    for (FunctionDecl *Hook : {V.Hooks->Combine, V.Hooks->Identity})
      if (Hook)
        Out.Arguments.push_back(Build.load(Build.refer(Hook)));
  }
  Out.Text += "; ";
}

std::string Marker::directiveText() {
  llvm::sort(Edits, [](const auto &A, const auto &B) {
    return A.first.Begin < B.first.Begin;
  });
  StringRef Written = D.syntax().tree().text();
  std::string Text;
  std::uint32_t Done = 0;
  for (const auto &[Where, Replacement] : Edits) {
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
  return (ir::AnnotationPrefix + directiveText() + "; " + All.Text).str();
}

Expr *Marker::finish(Builder::Function Callee) {
  Build.at(D.location());
  Entries All = std::move(Values);
  for (const Variable &V : Variables)
    describe(V, All);
  std::string Text = directiveText();
  std::string Signature = All.Text + Loops.Text + "locals";
  if (llvm::Error Faults = ir::checkMarker(Text, Signature)) {
    llvm::handleAllErrors(std::move(Faults), [&](const ir::LoweringError &E) {
      D.error(E.Message);
    });
    return nullptr;
  }

  ASTContext &Ctx = Build.Ctx;
  PresumedLoc Where = Ctx.getSourceManager().getPresumedLoc(D.locate({}));
  SmallString<128> File(Where.getFilename());
  Ctx.getLangOpts().remapPathPrefix(File);
  SmallVector<Expr *> Arguments = {Build.integer(ir::MarkerVersion, Ctx.IntTy),
                                   Build.string(Text),
                                   Build.string(Signature),
                                   Build.string(File),
                                   Build.integer(Where.getLine(), Ctx.IntTy),
                                   Build.integer(Where.getColumn(), Ctx.IntTy)};
  Arguments.append(All.Arguments);
  Arguments.append(Loops.Arguments);
  return Build.call(Callee, Arguments);
}

} // namespace frond::cc

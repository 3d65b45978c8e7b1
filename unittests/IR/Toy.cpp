//===- Toy.cpp - A small front end for the tests --------------------------===//

#include "Toy.h"

#include "ToyExpressions.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

#include <list>

namespace toy {
namespace {

struct LoopHeader {
  std::string Name;
  Bound First, Limit;
  Value *Step;
  CmpInst::Predicate Test;
};

class Toy : ExpressionParser {
public:
  using ExpressionParser::ExpressionParser;

  void run() {
    IsFortran = accept("fortran");
    parseBlock("");
    IRB.CreateRetVoid();
  }

private:
  Type *findType(StringRef Name);
  Hooks makeHooks(bool Combines);
  Symbol &parseDeclarator();
  void parseBlock(StringRef End);
  void parseStatement();
  void parseOrphan();
  void emitWhile(function_ref<Value *()> Condition, function_ref<void()> Body);
  LoopHeader parseLoopHeader(ArrayRef<LoopHeader> Around);
  void parseDirective();
  BasicBlock *createBlock() {
    return BasicBlock::Create(P.Context, "", IRB.GetInsertBlock()->getParent());
  }

  bool IsFortran = false;
};

} // namespace

Type *Toy::findType(StringRef Name) {
  if (unsigned Width = 0; (Name.starts_with("i") || Name.starts_with("u")) &&
                          !Name.drop_front().getAsInteger(10, Width))
    return IRB.getIntNTy(Width);
  return StringSwitch<Type *>(Name)
      .Case("bool", IRB.getInt1Ty())
      .Cases({"obj", "sum"}, IRB.getInt64Ty())
      .Cases({"f32", "c32"}, IRB.getFloatTy())
      .Cases({"f64", "c64"}, IRB.getDoubleTy())
      .Case("f80", Type::getX86_FP80Ty(P.Context))
      .Case("f128", Type::getFP128Ty(P.Context))
      .Default(nullptr);
}

Hooks Toy::makeHooks(bool Combines) {
  auto Unary = [&](StringRef Name) {
    return OMP->createHook([&](Value *A) { P.call(Name, IRB.getVoidTy(), A); });
  };
  auto Binary = [&](StringRef Name) {
    return OMP->createHook(
        [&](Value *A, Value *B) { P.call(Name, IRB.getVoidTy(), {A, B}); });
  };
  return {Unary("toyInit"),
          Binary("toyCopy"),
          Binary("toyAssign"),
          Unary("toyDestroy"),
          Combines ? Binary("toyCombine") : nullptr,
          Combines ? Binary("toyIdentity") : nullptr};
}

// declarator := ['tls'] type ['*'] name ['[' expression ']']
Symbol &Toy::parseDeclarator() {
  bool IsThreadLocal = accept("tls");
  StringRef TypeName = next();
  Type *Element = findType(TypeName);
  bool IsPointer = accept("*"), IsComplex = TypeName.starts_with("c");
  Type *T = IsPointer   ? IRB.getPtrTy()
            : IsComplex ? ArrayType::get(Element, 2)
                        : Element;
  StringRef Name = next();
  Value *Count = nullptr;
  if (accept("[")) {
    Count = convert(parseExpression(), IRB.getInt64Ty());
    expect("]");
    if (auto *Known = dyn_cast<ConstantInt>(Count)) {
      T = ArrayType::get(T, Known->getZExtValue());
      Count = nullptr;
    }
  }

  // What is large would not fit on the stack of the thread that tests.
  uint64_t Size = P.M.getDataLayout().getTypeAllocSize(T);
  BasicBlock &Entry = IRB.GetInsertBlock()->getParent()->getEntryBlock();
  Variable Var = IsThreadLocal || Size > 1 << 20
                     ? Variable(new GlobalVariable(
                           P.M, T, false, GlobalValue::InternalLinkage,
                           Constant::getNullValue(T), Name, nullptr,
                           IsThreadLocal ? GlobalValue::GeneralDynamicTLSModel
                                         : GlobalValue::NotThreadLocal))
                     : Variable(Count ? IRB.CreateAlloca(T, Count, Name)
                                      : IRBuilder<>(&Entry, Entry.begin())
                                            .CreateAlloca(T, nullptr, Name));
  // Emulated thread-local storage gives no more than it is asked for.
  if (auto *Global = dyn_cast<GlobalVariable>(Var.Address))
    Global->setAlignment(Align(16));
  if (TypeName.starts_with("u"))
    Var.asUnsigned();
  if (IsComplex)
    Var.asComplex();
  if (IsPointer)
    Var.pointsTo(Element);
  if (OMP && (TypeName == "obj" || TypeName == "sum"))
    Var.with(makeHooks(TypeName == "sum"));
  return Symbols.emplace_back(Symbol{Name.str(), Var, Element});
}

// Every variable starts as zero bytes, unless it is given a value.
void Toy::parseBlock(StringRef End) {
  size_t NumOuter = Symbols.size();
  std::list<FinalizationScope> Objects;
  while (!accept(End)) {
    if (accept("value")) {
      StringRef Name = next();
      expect("=");
      Symbols.push_back(
          {Name.str(), {parseExpression().V, nullptr}, nullptr, false, true});
    } else if (peek() == "tls" || findType(peek())) {
      Symbol S = parseDeclarator();
      Value *Address = S.Var.Address;
      Value *Size = IRB.CreateMul(S.Var.Count ? S.Var.Count : IRB.getInt64(1),
                                  ConstantExpr::getSizeOf(S.Var.Type));
      IRB.CreateMemSet(Address, IRB.getInt8(0), Size, Align(1));
      if (S.Var.Calls.Init) {
        P.call("toyEnter", IRB.getVoidTy(), {Address, Size});
        Objects.emplace_back(*OMP, [this, Address, Size] {
          P.call("toyLeave", IRB.getVoidTy(), {Address, Size});
        });
      }
      if (accept("="))
        IRB.CreateStore(convert(parseExpression(), S.Var.Type), Address);
    } else {
      parseStatement();
      continue;
    }
    expect(";");
  }
  while (!Objects.empty())
    Objects.pop_back();
  Symbols.erase(Symbols.begin() + NumOuter, Symbols.end());
}

void Toy::emitWhile(function_ref<Value *()> Condition,
                    function_ref<void()> Body) {
  BasicBlock *Test = createBlock(), *Inside = createBlock();
  BasicBlock *Done = createBlock();
  IRB.CreateBr(Test);
  IRB.SetInsertPoint(Test);
  IRB.CreateCondBr(Condition(), Inside, Done);
  IRB.SetInsertPoint(Inside);
  Body();
  IRB.CreateBr(Test);
  IRB.SetInsertPoint(Done);
}

// header := 'for' '(' [type] name '=' bound ';' name test bound ';'
//           name '+=' expression ')'
// bound  := number '*' outer '+' expression | expression
LoopHeader Toy::parseLoopHeader(ArrayRef<LoopHeader> Around) {
  expect("for");
  expect("(");
  Symbol S = findType(peek()) ? parseDeclarator() : *find(next());
  auto ParseBound = [&]() -> Bound {
    StringRef Start = Rest;
    if (int Factor = 0;
        !(Rest = Rest.ltrim()).consumeInteger(10, Factor) && accept("*"))
      for (const LoopHeader &Outer : Around)
        if (accept(Outer.Name) && accept("+"))
          return {IRB.getInt64(Factor), Outer.Name,
                  convert(parseExpression(), S.Var.Type)};
    Rest = Start;
    return convert(parseExpression(), S.Var.Type);
  };
  expect("=");
  Bound First = ParseBound();
  expect(";");
  expect(S.Name);
  auto Test = StringSwitch<CmpInst::Predicate>(next())
                  .Case("<", CmpInst::ICMP_SLT)
                  .Case("<=", CmpInst::ICMP_SLE)
                  .Case(">", CmpInst::ICMP_SGT)
                  .Case(">=", CmpInst::ICMP_SGE)
                  .Default(CmpInst::ICMP_NE);
  if (S.Var.ReadAs == Variable::Unsigned || S.Var.Pointee)
    Test = ICmpInst::getUnsignedPredicate(Test);
  Bound Limit = ParseBound();
  for (StringRef Token : {StringRef(";"), StringRef(S.Name), StringRef("+=")})
    expect(Token);
  Value *Step = convert(parseExpression(), IRB.getInt64Ty());
  expect(")");
  if (S.Var.Pointee)
    Step = IRB.CreateMul(Step,
                         IRB.getInt64(S.Element->getPrimitiveSizeInBits() / 8));
  return {S.Name, First, Limit, Step, Test};
}

// The function is emitted while the constructs around its call are open.
void Toy::parseOrphan() {
  std::vector<Symbol> Outer = Symbols;
  erase_if(Symbols, [](Symbol &S) { return S.IsValue || S.Var.Count; });
  SmallVector<Value *> Arguments;
  for (const Symbol &S : Symbols)
    Arguments.push_back(addressOf(S));
  SmallVector<Type *> Parameters(Arguments.size(), IRB.getPtrTy());
  Function *Fn =
      Function::Create(FunctionType::get(IRB.getVoidTy(), Parameters, false),
                       GlobalValue::InternalLinkage, "orphan", P.M);
  IRB.CreateCall(Fn, Arguments);
  for (auto [S, Argument] : zip_equal(Symbols, Fn->args())) {
    S.Var.Address = &Argument;
    S.IsListed = false;
  }
  IRBuilderBase::InsertPointGuard Guard(IRB);
  IRB.SetInsertPoint(BasicBlock::Create(P.Context, "entry", Fn));
  parseStatement();
  IRB.CreateRetVoid();
  Symbols = Outer;
}

static bool isTransformation(StringRef Directive) {
  static const Regex Names(
      "^(fuse|interchange|reverse|split|stripe|tile|unroll)",
      Regex::IgnoreCase);
  return Names.match(Directive);
}

void Toy::parseDirective() {
  unsigned Line = line();
  StringRef Text = Rest.take_until([](char C) { return C == '\n'; });
  Rest = Rest.drop_front(Text.size());
  static const Regex Point(
      "^(barrier|flush|cancel|scan|task(wait|yield|_iteration)|"
      "ordered (doacross|depend))");
  static const Regex Loop("^([a-z]+ )*(for|do|simd|taskloop)");
  static const Regex Depth("(collapse|ordered)\\(([0-9])\\)[^#]*$");
  bool IsPoint = Point.match(Text);
  if (!OMP)
    return IsPoint ? void() : parseStatement();

  size_t NumOuter = Symbols.size();
  SmallVector<StringRef> Groups;
  size_t NumLoops = Depth.match(Text, &Groups) ? Groups[2][0] - '0' : 1;
  std::vector<LoopHeader> Loops;
  Construct C(Text);
  bool IsTransformed = isTransformation(Text);
  while (IsTransformed || Loop.match(Text)) {
    StringRef Next = Rest.ltrim().take_until([](char X) { return X == '\n'; });
    if (Next.starts_with("#") && isTransformation(Next.drop_front())) {
      expect("#");
      C.transform(Next.drop_front(), line(), 1);
      Rest = Rest.drop_front(Next.size() - 1);
      IsTransformed = true;
    } else if (peek() == "for" && (IsTransformed || Loops.size() != NumLoops)) {
      const LoopHeader &L = Loops.emplace_back(parseLoopHeader(Loops));
      C.loop(L.Name, L.First, L.Limit, L.Step, L.Test);
    } else {
      break;
    }
  }

  C.at({"toy", Line, 1});
  if (IsFortran)
    C.inFortran();
  std::vector<Symbol> Outer(Symbols.begin(), Symbols.begin() + NumOuter);
  for (bool IsFirst : {true, false})
    for (Symbol &S : Symbols) {
      if ((S.Name == "x") != IsFirst || find(S.Name) != &S)
        continue;
      if (S.IsValue)
        C.value(S.Name, S.Var.Address);
      else if (!IsPoint && std::exchange(S.IsListed, true))
        C.var(S.Name);
      else if (!IsPoint)
        C.var(S.Name, S.Var);
    }
  if (IsPoint)
    OMP->emit(C);
  else
    OMP->emit(C, [&] { parseStatement(); });
  Symbols = Outer;
}

void Toy::parseStatement() {
  if (accept("#"))
    return parseDirective();
  if (accept("{"))
    return parseBlock("}");
  if (accept("orphan"))
    return parseOrphan();
  if (accept("while"))
    return emitWhile([&] { return parseCondition(); },
                     [&] { parseStatement(); });
  if (accept("if")) {
    BasicBlock *Then = createBlock(), *Done = createBlock();
    IRB.CreateCondBr(parseCondition(), Then, Done);
    IRB.SetInsertPoint(Then);
    parseStatement();
    IRB.CreateBr(Done);
    return IRB.SetInsertPoint(Done);
  }
  if (peek() == "for") {
    std::vector<Symbol> Outer = Symbols;
    LoopHeader L = parseLoopHeader({});
    Value *Address = addressOf(*find(L.Name));
    Type *T = L.First.Offset->getType();
    IRB.CreateStore(L.First.Offset, Address);
    emitWhile(
        [&] {
          return IRB.CreateICmp(L.Test, IRB.CreateLoad(T, Address),
                                L.Limit.Offset);
        },
        [&] {
          parseStatement();
          Value *Old = IRB.CreateLoad(T, Address);
          IRB.CreateStore(T->isPointerTy()
                              ? IRB.CreatePtrAdd(Old, L.Step)
                              : IRB.CreateAdd(Old, convert({L.Step}, T)),
                          Address);
        });
    Symbols = Outer;
    return;
  }
  if (accept("return")) {
    IRB.CreateRetVoid();
    IRB.SetInsertPoint(createBlock());
  } else if (StringRef Name = next(); accept("(")) {
    parseCall(Name);
  } else {
    Operand Place = parsePlace(Name);
    StringRef Op = next().drop_back();
    Operand X = parseExpression();
    if (!Op.empty())
      X = apply(Op, load(Place), X);
    IRB.CreateStore(convert(X, Place.Pointee), Place.V);
  }
  expect(";");
}

} // namespace toy

void emitToy(Program &P, frond::ir::Builder *OMP, llvm::StringRef Source) {
  toy::Toy(P, OMP, Source).run();
}

//===- ToyExpressions.cpp - The toy's tokens and expressions --------------===//

#include "ToyExpressions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace toy {

StringRef ExpressionParser::peek() {
  Rest = Rest.ltrim();
  StringRef Word = Rest.take_while(
      [](char C) { return isAlnum(C) || C == '.' || C == '_'; });
  if (!Word.empty())
    return Word;
  bool IsPair = is_contained(
      {"<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "^=", "<<"},
      Rest.take_front(2));
  return Rest.take_front(IsPair ? 2 : 1);
}

Symbol *ExpressionParser::find(StringRef Name) {
  for (Symbol &S : reverse(Symbols))
    if (S.Name == Name)
      return &S;
  return nullptr;
}

Value *ExpressionParser::addressOf(const Symbol &S) {
  return S.IsListed ? OMP->address(S.Name) : S.Var.Address;
}

Value *ExpressionParser::convert(Operand X, Type *To) {
  bool IsSigned = !X.IsUnsigned && !X.V->getType()->isIntegerTy(1);
  if (To->isIntegerTy(1) && X.V->getType() != To)
    return apply("!=", X, {IRB.getInt64(0)}).V;
  return IRB.CreateCast(CastInst::getCastOpcode(X.V, IsSigned, To, true), X.V,
                        To);
}

Operand ExpressionParser::load(Operand Place) {
  return {IRB.CreateLoad(Place.Pointee, Place.V), Place.IsUnsigned};
}

Operand ExpressionParser::apply(StringRef Op, Operand X, Operand Y) {
  if (X.Pointee && !Y.Pointee) {
    X.V = IRB.CreateGEP(X.Pointee, X.V, convert(Y, IRB.getInt64Ty()));
    return X;
  }
  if (Op == "&&" || Op == "||")
    return {IRB.CreateBinOp(Op == "&&" ? Instruction::And : Instruction::Or,
                            convert(X, IRB.getInt1Ty()),
                            convert(Y, IRB.getInt1Ty()))};
  Type *T = IRB.getInt64Ty();
  for (Type *Own : {X.V->getType(), Y.V->getType()})
    if (Own->isFloatingPointTy() || Own->isIntegerTy(128))
      T = T->isFloatingPointTy() ? T : Own;
  bool IsReal = T->isFloatingPointTy();
  bool IsUnsigned = (X.IsUnsigned && X.V->getType() == T) ||
                    (Y.IsUnsigned && Y.V->getType() == T);
  Value *A = convert(X, T), *B = convert(Y, T);

  constexpr std::tuple<StringLiteral, CmpInst::Predicate, CmpInst::Predicate>
      Tests[] = {{"<", CmpInst::ICMP_SLT, CmpInst::FCMP_OLT},
                 {"<=", CmpInst::ICMP_SLE, CmpInst::FCMP_OLE},
                 {">", CmpInst::ICMP_SGT, CmpInst::FCMP_OGT},
                 {">=", CmpInst::ICMP_SGE, CmpInst::FCMP_OGE},
                 {"==", CmpInst::ICMP_EQ, CmpInst::FCMP_OEQ},
                 {"!=", CmpInst::ICMP_NE, CmpInst::FCMP_UNE}};
  for (auto [Name, OfIntegers, OfReals] : Tests)
    if (Op == Name)
      return {IRB.CreateCmp(IsReal ? OfReals
                            : IsUnsigned
                                ? ICmpInst::getUnsignedPredicate(OfIntegers)
                                : OfIntegers,
                            A, B)};
  auto Opcode = StringSwitch<Instruction::BinaryOps>(Op)
                    .Case("+", IsReal ? Instruction::FAdd : Instruction::Add)
                    .Case("-", IsReal ? Instruction::FSub : Instruction::Sub)
                    .Case("*", IsReal ? Instruction::FMul : Instruction::Mul)
                    .Case("/", IsReal ? Instruction::FDiv : Instruction::SDiv)
                    .Case("%", Instruction::SRem)
                    .Case("<<", Instruction::Shl)
                    .Case("&", Instruction::And)
                    .Case("|", Instruction::Or)
                    .Default(Instruction::Xor);
  return {IRB.CreateBinOp(Opcode, A, B), IsUnsigned};
}

Operand ExpressionParser::parseCall(StringRef Name) {
  if (accept(")"))
    return {P.call(StringSwitch<StringRef>(Name)
                       .Case("thread", "omp_get_thread_num")
                       .Case("threads", "omp_get_num_threads")
                       .Case("cancellation", "omp_get_cancellation")
                       .Default("sched_yield"),
                   IRB.getInt32Ty())};
  Symbol *Array = find(peek());
  Operand X = parseExpression();
  expect(")");
  Type *Void = IRB.getVoidTy(), *Word = IRB.getInt64Ty();
  if (Name == "check")
    return {P.call(
        "toyCheck", Void,
        {convert({convert(X, IRB.getInt1Ty())}, Word), IRB.getInt64(line())})};
  if (X.Pointee)
    return {P.call(
        "toyPrintBytes", Void,
        {X.V,
         IRB.CreateMul(Array->Var.Count ? Array->Var.Count : IRB.getInt64(1),
                       ConstantExpr::getSizeOf(Array->Var.Type))})};
  if (X.V->getType()->isFloatingPointTy())
    return {P.call("toyPrintReal", Void, convert(X, IRB.getDoubleTy()))};
  return {P.call("toyPrint", Void, convert(X, Word))};
}

// place := name ['[' expression ']']
Operand ExpressionParser::parsePlace(StringRef Name) {
  Symbol *S = find(Name);
  if (!S)
    reportFatalUsageError("unknown name '" + Name + "'");
  Operand Place = {addressOf(*S), S->Var.ReadAs == Variable::Unsigned,
                   S->Var.Pointee ? S->Var.Type : S->Element};
  if (!accept("["))
    return Place;
  if (S->Var.Pointee)
    Place = {load(Place).V, Place.IsUnsigned, S->Element};
  Place = apply("+", Place, parseExpression());
  expect("]");
  return Place;
}

Operand ExpressionParser::parsePrimary() {
  StringRef Token = next();
  if (Token == "(") {
    Operand X = parseExpression();
    expect(")");
    return X;
  }
  if (Token == "-")
    return apply("-", {IRB.getInt64(0)}, parsePrimary());
  if (uint64_t Number = 0; !Token.getAsInteger(0, Number))
    return {IRB.getInt64(Number)};
  if (isDigit(Token.front()))
    return {ConstantFP::get(IRB.getDoubleTy(), Token)};
  if (accept("("))
    return parseCall(Token);
  Symbol *S = find(Token);
  if (S && S->IsValue)
    return {S->Var.Address};
  bool IsWhole = peek() != "[";
  Operand Place = parsePlace(Token);
  if (IsWhole && (S->Var.Count || S->Var.Type->isArrayTy()))
    return Place;
  Operand X = load(Place);
  X.Pointee = IsWhole ? S->Var.Pointee : nullptr;
  return X;
}

Operand ExpressionParser::parseExpression(unsigned Level) {
  static const std::vector<StringRef> Levels[] = {
      {"&&", "||"},
      {"<", "<=", ">", ">=", "==", "!="},
      {"&", "|", "^", "<<"},
      {"+", "-"},
      {"*", "/", "%"}};
  if (Level == std::size(Levels))
    return parsePrimary();
  Operand X = parseExpression(Level + 1);
  while (is_contained(Levels[Level], peek())) {
    StringRef Op = next();
    X = apply(Op, X, parseExpression(Level + 1));
  }
  return X;
}

Value *ExpressionParser::parseCondition() {
  return convert(parsePrimary(), IRB.getInt1Ty());
}

} // namespace toy

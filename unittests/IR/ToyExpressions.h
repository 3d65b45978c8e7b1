//===- ToyExpressions.h - The toy's tokens and expressions ------*- C++ -*-===//

#ifndef FROND_UNITTESTS_IR_TOYEXPRESSIONS_H
#define FROND_UNITTESTS_IR_TOYEXPRESSIONS_H

#include "Program.h"

#include "frond/IR/Builder.h"

namespace toy {

using namespace llvm;
using namespace frond::ir;

struct Symbol {
  std::string Name;
  Variable Var;
  Type *Element;
  bool IsListed = false, IsValue = false;
};

/// A value, and for a pointer what it points to.
struct Operand {
  Value *V;
  bool IsUnsigned = false;
  Type *Pointee = nullptr;
};

/// Integers are widened to 64 bits for arithmetic.
class ExpressionParser {
public:
  ExpressionParser(Program &P, Builder *OMP, StringRef Source)
      : P(P), IRB(P.IRB), OMP(OMP), Source(Source), Rest(Source) {}

protected:
  StringRef peek();
  StringRef next() {
    StringRef Token = peek();
    Rest = Rest.drop_front(Token.size());
    return Token;
  }
  bool accept(StringRef Token) { return peek() == Token && (next(), true); }
  void expect(StringRef Token) {
    if (!accept(Token))
      reportFatalUsageError("expected '" + Token + "' at: " + Rest);
  }
  unsigned line() const {
    return Source.drop_back(Rest.size()).count('\n') + 1;
  }

  Symbol *find(StringRef Name);
  Value *addressOf(const Symbol &S);
  Value *convert(Operand X, Type *To);
  Operand load(Operand Place);
  Operand apply(StringRef Op, Operand X, Operand Y);
  Operand parseCall(StringRef Name);
  Operand parsePlace(StringRef Name);
  Operand parsePrimary();
  Operand parseExpression(unsigned Level = 0);
  Value *parseCondition();

  Program &P;
  IRBuilder<> &IRB;
  Builder *OMP;
  StringRef Source, Rest;
  std::vector<Symbol> Symbols;
};

} // namespace toy

#endif // FROND_UNITTESTS_IR_TOYEXPRESSIONS_H

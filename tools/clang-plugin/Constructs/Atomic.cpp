//===- Atomic.cpp - The statement of an atomic construct (6.0, 6.3.3) -----===//

#include "Constructs/Atomic.h"

#include "Constructs/AtomicLocation.h"

namespace frond::cc {
namespace {

/// Looks through braces around one statement, and parentheses.
Stmt *unwrap(Stmt *S) {
  for (CompoundStmt *Block;
       (Block = dyn_cast_or_null<CompoundStmt>(S)) && Block->size() == 1;)
    S = Block->body_front();
  auto *E = dyn_cast_or_null<Expr>(S);
  return E ? E->IgnoreParenImpCasts() : S;
}

BinaryOperator *asAssignment(Stmt *S) {
  auto *Assign = dyn_cast_or_null<BinaryOperator>(unwrap(S));
  return Assign && Assign->getOpcode() == BO_Assign ? Assign : nullptr;
}

bool isUpdateOperator(BinaryOperatorKind Op) {
  return llvm::is_contained(
      {BO_Add, BO_Sub, BO_Mul, BO_Div, BO_And, BO_Or, BO_Xor, BO_Shl, BO_Shr},
      Op);
}

/// Each method matches one of the specification's forms, and notes its parts.
class AtomicForm {
public:
  explicit AtomicForm(ASTContext &Ctx) : Ctx(&Ctx) {}

  bool matchRead(Stmt *S);
  bool matchWrite(Stmt *S);
  bool matchUpdate(Stmt *S);
  bool matchCompare(Stmt *S);
  bool matchCapture(Stmt *S, bool (AtomicForm::*Change)(Stmt *));
  bool matchFailureCapture(Stmt *S);

  bool isSame(const Expr *A, const Expr *B) const {
    llvm::FoldingSetNodeID First, Second;
    A->Profile(First, *Ctx, /*Canonical=*/true);
    B->Profile(Second, *Ctx, /*Canonical=*/true);
    return First == Second;
  }
  bool accessesLocation(Stmt *S) const;

  /// The specification's x.
  Expr *Location = nullptr;
  /// Its expr, e and d, and its v and r.
  SmallVector<Expr *, 4> Values, Results;

private:
  /// Keeps nothing of a match that fails.
  template <typename Matcher> bool attempt(Matcher Match) {
    AtomicForm Saved = *this;
    if (Match())
      return true;
    *this = std::move(Saved);
    return false;
  }

  bool isLocation(Expr *E) const {
    return isSame(E->IgnoreParenImpCasts(), Location);
  }
  bool location(Expr *E) {
    E = E->IgnoreParenImpCasts();
    if (!Location && E->isLValue())
      Location = E;
    return Location && isLocation(E);
  }
  bool value(Expr *E) {
    Values.push_back(E);
    return true;
  }
  bool result(Expr *E) {
    Results.push_back(E->IgnoreParens());
    return true;
  }

  bool matchOperation(Expr *E);
  bool matchTest(Expr *Condition, Expr *Stored);

  ASTContext *Ctx;
};

// read := v '=' x
bool AtomicForm::matchRead(Stmt *S) {
  BinaryOperator *Assign = asAssignment(S);
  return Assign && location(Assign->getRHS()) && result(Assign->getLHS());
}

// write := x '=' expr
bool AtomicForm::matchWrite(Stmt *S) {
  BinaryOperator *Assign = asAssignment(S);
  return Assign && location(Assign->getLHS()) && value(Assign->getRHS());
}

// operation := x binop expr | expr binop x
// Here `x + a - b` counts as `x + (a - b)`, and likewise `x * a * b`.
bool AtomicForm::matchOperation(Expr *E) {
  auto *Op = dyn_cast<BinaryOperator>(E->IgnoreParenImpCasts());
  if (!Op || !isUpdateOperator(Op->getOpcode()))
    return false;
  if (isLocation(Op->getRHS()))
    return value(Op->getLHS());
  if (isLocation(Op->getLHS()))
    return value(Op->getRHS());
  auto *Left = dyn_cast<BinaryOperator>(Op->getLHS()->IgnoreParenImpCasts());
  bool Regroups =
      Left && (Op->isAdditiveOp()
                   ? Left->isAdditiveOp()
                   : Left->getOpcode() == Op->getOpcode() &&
                         (Op->isBitwiseOp() || Op->getOpcode() == BO_Mul));
  return Regroups && matchOperation(Left) && value(Op->getRHS());
}

// update := x '++' | x '--' | x binop'=' expr | x '=' operation
bool AtomicForm::matchUpdate(Stmt *S) {
  S = unwrap(S);
  if (auto *Unary = dyn_cast<UnaryOperator>(S))
    return Unary->isIncrementDecrementOp() && location(Unary->getSubExpr());
  if (auto *Op = dyn_cast<CompoundAssignOperator>(S))
    return isUpdateOperator(Op->getOpForCompoundAssignment(Op->getOpcode())) &&
           location(Op->getLHS()) && value(Op->getRHS());
  BinaryOperator *Assign = asAssignment(S);
  return Assign && location(Assign->getLHS()) &&
         matchOperation(Assign->getRHS());
}

// test := x ordop expr | expr ordop x | x '==' e | e '==' x
// After an ordop, what is stored must be expr.
bool AtomicForm::matchTest(Expr *Condition, Expr *Stored) {
  auto *Test = dyn_cast<BinaryOperator>(Condition->IgnoreParenImpCasts());
  if (!Test || !llvm::is_contained({BO_LT, BO_GT, BO_EQ}, Test->getOpcode()))
    return false;
  bool IsOnLeft = isLocation(Test->getLHS());
  Expr *Other = IsOnLeft ? Test->getRHS() : Test->getLHS();
  return (IsOnLeft || isLocation(Test->getRHS())) && value(Other) &&
         value(Stored) &&
         (Test->isEqualityOp() ||
          isSame(Other->IgnoreParenImpCasts(), Stored->IgnoreParenImpCasts()));
}

// compare := x '=' test '?' stored ':' x | 'if' '(' test ')' x '=' stored
bool AtomicForm::matchCompare(Stmt *S) {
  auto *If = dyn_cast<IfStmt>(unwrap(S));
  BinaryOperator *Assign = asAssignment(If ? If->getThen() : S);
  if (!Assign || !location(Assign->getLHS()))
    return false;
  if (If)
    return !If->getElse() && matchTest(If->getCond(), Assign->getRHS());
  auto *Choice =
      dyn_cast<ConditionalOperator>(Assign->getRHS()->IgnoreParenImpCasts());
  return Choice && isLocation(Choice->getFalseExpr()) &&
         matchTest(Choice->getCond(), Choice->getTrueExpr());
}

// capture := v '=' change | '{' read change '}' | '{' change read '}'
bool AtomicForm::matchCapture(Stmt *S, bool (AtomicForm::*Change)(Stmt *)) {
  if (BinaryOperator *Assign = asAssignment(S))
    return attempt([&] {
      return (this->*Change)(Assign->getRHS()) && result(Assign->getLHS());
    });
  auto *Block = dyn_cast<CompoundStmt>(unwrap(S));
  if (!Block || Block->size() != 2)
    return false;
  Stmt *First = Block->body_front(), *Second = Block->body_back();
  return attempt([&] { return matchRead(First) && (this->*Change)(Second); }) ||
         attempt([&] { return (this->*Change)(First) && matchRead(Second); });
}

// failure := 'if' '(' x '==' e ')' x '=' d 'else' read
//          | '{' r '=' x '==' e ';' 'if' '(' r ')' x '=' d ['else' read] '}'
bool AtomicForm::matchFailureCapture(Stmt *S) {
  BinaryOperator *Flag = nullptr;
  if (auto *Block = dyn_cast<CompoundStmt>(unwrap(S))) {
    if (Block->size() != 2 || !(Flag = asAssignment(Block->body_front())))
      return false;
    S = Block->body_back();
  }
  auto *If = dyn_cast<IfStmt>(unwrap(S));
  BinaryOperator *Assign = If ? asAssignment(If->getThen()) : nullptr;
  if (!Assign || !location(Assign->getLHS()))
    return false;
  if (Flag && !(isSame(Flag->getLHS()->IgnoreParens(),
                       If->getCond()->IgnoreParenImpCasts()) &&
                result(Flag->getLHS())))
    return false;
  auto *Test =
      dyn_cast<BinaryOperator>(unwrap(Flag ? Flag->getRHS() : If->getCond()));
  return Test && Test->getOpcode() == BO_EQ &&
         matchTest(Test, Assign->getRHS()) &&
         (If->getElse() ? matchRead(If->getElse()) : Flag != nullptr);
}

/// Taking its address is no access, nor is naming it where C evaluates nothing.
bool AtomicForm::accessesLocation(Stmt *S) const {
  auto *E = dyn_cast_or_null<Expr>(S);
  if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
    return false;
  if (auto *Call = dyn_cast<CallExpr>(S);
      Call && Call->isUnevaluatedBuiltinCall(*Ctx))
    return false;
  // This also passes to the chosen operand of `_Generic`.
  if (E && E->IgnoreParens() != E)
    return accessesLocation(E->IgnoreParens());
  if (auto *Unary = dyn_cast<UnaryOperator>(S);
      Unary && Unary->getOpcode() == UO_AddrOf)
    S = Unary->getSubExpr()->IgnoreParens();
  else if (E && E->getStmtClass() == Location->getStmtClass() &&
           isSame(E, Location))
    return true;
  return llvm::any_of(S->children(),
                      [&](Stmt *Child) { return accessesLocation(Child); });
}

/// A clause whose argument is false counts as absent.
bool isInEffect(ASTContext &Ctx, const Directive &D, omp::Clause Kind) {
  std::optional<ParsedClause> Clause = D.syntax().find(Kind);
  if (!Clause || Clause->items().empty())
    return Clause.has_value();
  Expr *Argument = D.operand(Clause->items().front().range());
  bool Holds = true;
  return !Argument || !Argument->EvaluateAsBooleanCondition(Holds, Ctx) ||
         Holds;
}

/// Returns null, or an example of what the directive asks for.
const char *match(ASTContext &Ctx, const Directive &D, Stmt *S,
                  AtomicForm &Form) {
  bool Captures = isInEffect(Ctx, D, omp::OMPC_capture);
  if (isInEffect(Ctx, D, omp::OMPC_compare)) {
    if (!Captures)
      return Form.matchCompare(S) ? nullptr : "if (x < expr) { x = expr; }";
    return Form.matchCapture(S, &AtomicForm::matchCompare) ||
                   Form.matchFailureCapture(S)
               ? nullptr
               : "{ v = x; if (x == e) { x = d; } }";
  }
  if (Captures)
    return Form.matchCapture(S, &AtomicForm::matchUpdate) ||
                   Form.matchCapture(S, &AtomicForm::matchWrite)
               ? nullptr
               : "{ v = x; x += expr; }";
  if (isInEffect(Ctx, D, omp::OMPC_read))
    return Form.matchRead(S) ? nullptr : "v = x;";
  if (isInEffect(Ctx, D, omp::OMPC_write))
    return Form.matchWrite(S) ? nullptr : "x = expr;";
  return Form.matchUpdate(S) ? nullptr : "x += expr;";
}

bool check(Builder &Build, const AtomicForm &Form) {
  Expr *Location = Form.Location;
  auto Refuse = [&](Expr *At, const char *Why) {
    return Build.error(At->getBeginLoc(), Why);
  };
  if (!Location->isOrdinaryOrBitFieldObject() &&
      !isa<ArraySubscriptExpr>(Location))
    return Refuse(Location, "'atomic' is not supported on a named part of a "
                            "vector or on part of a matrix");
  if (!Location->getType()->isScalarType())
    return Refuse(Location, "the location of 'atomic' must have a scalar type");
  for (Expr *Value : Form.Values)
    if (Form.accessesLocation(Value))
      return Refuse(Value, "this must not use the location of 'atomic'");
  for (Expr *Result : Form.Results)
    if (Form.accessesLocation(Result))
      return Refuse(Result, "this must not use the location of 'atomic'");
  return true;
}

/// Replaces the parts of a statement that has been matched.
class AtomicRewriter {
public:
  AtomicRewriter(Builder &Build, const AtomicForm &Form, Expr *Location,
                 SmallVectorImpl<Stmt *> &Before)
      : Build(Build), Form(Form), Location(Location), Before(Before) {}

  void rewrite(Stmt *&S) {
    auto *E = dyn_cast_or_null<Expr>(S);
    auto IsResult = [&](Expr *Result) { return Form.isSame(E, Result); };
    if (E && llvm::is_contained(Form.Values, E)) {
      S = keepValue(E);
    } else if (E && llvm::any_of(Form.Results, IsResult)) {
      S = keepPlace(E);
    } else if (E && Form.isSame(E, Form.Location)) {
      S = Location;
    } else if (S) {
      for (Stmt *&Child : S->children())
        rewrite(Child);
    }
  }

private:
  Expr *keepValue(Expr *E) {
    return E->isEvaluatable(Build.Ctx)
               ? E
               : Build.load(evaluateOnce(E, E->getType()));
  }

  /// Evaluates only the pointers and subscripts in \p Object. A bit-field or a
  /// packed member could not be reached through a reference.
  Expr *keepPlace(Expr *Object) {
    Object = Object->IgnoreParens();
    if (auto *Member = dyn_cast<MemberExpr>(Object))
      Member->setBase(keepBase(Member->getBase()));
    else if (auto *Element = dyn_cast<ArraySubscriptExpr>(Object))
      for (Stmt *&Part : Element->children())
        Part = keepBase(cast<Expr>(Part));
    else if (!getVariable(Object) && Object->getObjectKind() == OK_Ordinary)
      return evaluateOnce(Object,
                          Build.Ctx.getLValueReferenceType(Object->getType()));
    return Object;
  }

  Expr *keepBase(Expr *E) {
    auto *Decay = dyn_cast<ImplicitCastExpr>(E);
    if (!Decay || Decay->getCastKind() != CK_ArrayToPointerDecay)
      return E->isLValue() ? keepPlace(E) : keepValue(E);
    Decay->setSubExpr(keepPlace(Decay->getSubExpr()));
    return Decay;
  }

  Expr *evaluateOnce(Expr *E, QualType Type) {
    Build.at(E->getBeginLoc());
    for (VarDecl *Earlier : Temporaries)
      if (Form.isSame(Earlier->getInit(), E) && !E->HasSideEffects(Build.Ctx))
        return Build.refer(Earlier);
    Temporaries.push_back(Build.local("atomic.operand", Type, E));
    Before.push_back(Build.declare(Temporaries.back()));
    return Build.refer(Temporaries.back());
  }

  Builder &Build;
  const AtomicForm &Form;
  /// What the body accesses in place of x.
  Expr *Location;
  SmallVectorImpl<Stmt *> &Before;
  SmallVector<VarDecl *, 4> Temporaries;
};

} // namespace

bool bindAtomic(Environment &Env, Stmt *&Body,
                SmallVectorImpl<Stmt *> &Before) {
  Builder &Build = Env.Build;
  AtomicForm Form(Build.Ctx);
  if (const char *Example = match(Build.Ctx, Env.D, Body, Form))
    return Build.error(Body->getBeginLoc(),
                       "this 'atomic' needs a statement like '" +
                           StringRef(Example) + "'");
  if (!check(Build, Form))
    return false;
  Build.at(Form.Location->getBeginLoc());
  Expr *InBody = bindAtomicLocation(Env, Form.Location);
  AtomicRewriter(Build, Form, InBody, Before).rewrite(Body);
  return true;
}

} // namespace frond::cc

//===- Iterators.cpp - Iterators in a depend clause -----------------------===//
//
// A locator may be any expression of the iterators, so its addresses are put in
// a table in front of the marker:
//
//   void *table[count];
//   for (k = 0; k < count; ++k) { int i = begin + k * step; table[k] = &a[i]; }
//   depend(iterator($k = 0:count), in: *table[$k])
//
//===----------------------------------------------------------------------===//

#include "Constructs/Iterators.h"

namespace frond::cc {
namespace {

class IteratorBinder {
public:
  explicit IteratorBinder(Environment &Env)
      : Env(Env), Build(Env.Build), Wide(Build.Ctx.LongLongTy) {}

  /// \p Scope is where any one locator was parsed.
  bool readRanges(Item Modifier, CompoundStmt *Scope);
  bool bind(Item Locator, CompoundStmt *Scope);
  Expr *count() { return use(Total); }

private:
  /// Pointers are counted in bytes.
  struct Range {
    VarDecl *Begin, *Step, *Count;
  };

  bool readRange(Item Section, QualType Type);

  VarDecl *keep(Expr *Value) {
    VarDecl *Var = Build.local("omp.range", Wide, Build.convert(Value, Wide));
    Env.Preamble.push_back(Build.declare(Var));
    return Var;
  }
  Expr *use(VarDecl *Var) { return Build.load(Build.refer(Var)); }
  Expr *number(int Value) { return Build.integer(Value, Wide); }
  Expr *apply(Expr *Left, BinaryOperatorKind Op, Expr *Right) {
    return Build.binary(Op, Left, Right, Wide);
  }

  Environment &Env;
  Builder &Build;
  QualType Wide;
  SmallVector<Range, 2> Ranges;
  VarDecl *Total = nullptr;
};

} // namespace

static VarDecl *getIterator(CompoundStmt *Scope, unsigned Index) {
  return cast<VarDecl>(
      cast<DeclStmt>(Scope->body_begin()[Index])->getSingleDecl());
}

bool IteratorBinder::readRange(Item Section, QualType Type) {
  const Directive &D = Env.D;
  if (!Type->isIntegerType() && !Type->isPointerType())
    return D.error(Section.range(),
                   "an iterator must be an integer or a pointer");
  Expr *Parts[] = {nullptr, nullptr, number(1)};
  unsigned Next = 0;
  for (Item Part : Section.children()) {
    Expr *E = Parts[Next++] = Build.load(D.operand(Part.range()));
    QualType Has = E->getType();
    if (Next == 3 ? !Has->isIntegerType()
                  : !Has->isScalarType() ||
                        Has->isPointerType() != Type->isPointerType())
      return D.error(Part.range(), "'" + StringRef(Part.text()) +
                                       "' has the wrong type for this range");
  }
  if (auto Step = Parts[2]->getIntegerConstantExpr(Build.Ctx);
      Step && Step->isZero())
    return D.error(Section.range(), "an iterator's step must not be 0");

  VarDecl *Begin = keep(Build.convert(Parts[0], Type));
  VarDecl *Step =
      keep(Type->isPointerType()
               ? apply(Parts[2], BO_Mul, Build.sizeOf(Type->getPointeeType()))
               : Parts[2]);
  // The distance, rounded up to whole steps.
  Expr *Unit = Build.choose(apply(use(Step), BO_GT, number(0)), number(1),
                            apply(number(0), BO_Sub, number(1)));
  Expr *Distance = apply(Build.convert(Parts[1], Type), BO_Sub, use(Begin));
  VarDecl *Steps =
      keep(apply(apply(Distance, BO_Add, apply(use(Step), BO_Sub, Unit)),
                 BO_Div, use(Step)));
  VarDecl *Count = keep(
      Build.choose(apply(use(Steps), BO_GT, number(0)), use(Steps), number(0)));
  Ranges.push_back({Begin, Step, Count});
  Total = Total ? keep(apply(use(Total), BO_Mul, use(Count))) : Count;
  return true;
}

bool IteratorBinder::readRanges(Item Modifier, CompoundStmt *Scope) {
  for (Item Iterator : Modifier.children())
    if (!readRange(Iterator.children()[Iterator.children().size() - 1],
                   getIterator(Scope, Ranges.size())->getType()))
      return false;
  return true;
}

bool IteratorBinder::bind(Item Locator, CompoundStmt *Scope) {
  ASTContext &Ctx = Build.Ctx;
  Expr *Address =
      takeAddress(Env, Locator, unpackIterated(Env.D.operand(Locator.range())));
  if (!Address)
    return false;
  VarDecl *Table = Build.local(
      "omp.addresses",
      Ctx.getVariableArrayType(Ctx.VoidPtrTy, apply(count(), BO_Add, number(1)),
                               ArraySizeModifier::Normal, 0),
      nullptr);
  VarDecl *Index = Build.local("omp.index", Wide, number(0));

  // The index has a digit for each iterator.
  SmallVector<Stmt *> Body;
  Expr *Rest = use(Index);
  for (auto [I, R] : llvm::enumerate(Ranges)) {
    VarDecl *Iterator = getIterator(Scope, I);
    Expr *Offset =
        apply(apply(Rest, BO_Rem, use(R.Count)), BO_Mul, use(R.Step));
    Iterator->setInit(Build.convert(apply(use(R.Begin), BO_Add, Offset),
                                    Iterator->getType()));
    Body.push_back(Build.declare(Iterator));
    Rest = apply(Rest, BO_Div, use(R.Count));
  }
  Expr *Entry =
      new (Ctx) ArraySubscriptExpr(use(Table), use(Index), Ctx.VoidPtrTy,
                                   VK_LValue, OK_Ordinary, Env.D.location());
  Body.push_back(Build.assign(Entry, Build.convert(Address, Ctx.VoidPtrTy)));
  Env.Preamble.append(
      {Build.declare(Table), Build.countUp(Index, count(), Build.block(Body))});
  Env.Call.replace(Locator.range(),
                   "*" + Env.Call.addValue(use(Table)) + "[$k]");
  return true;
}

bool bindIterators(Environment &Env, ParsedClause Clause) {
  Env.Build.at(Env.D.location());
  Item Modifier = *Clause.find(omp::OMPW_iterator);
  IteratorBinder Binder(Env);
  std::string Count;
  for (Item I : Clause.arguments()) {
    if (!isLocator(Clause, I))
      continue;
    CompoundStmt *Scope =
        cast<StmtExpr>(Env.D.operand(I.range()))->getSubStmt();
    if (Count.empty()) {
      if (!Binder.readRanges(Modifier, Scope))
        return false;
      Count = Env.Call.addValue(Binder.count());
    }
    if (!Binder.bind(I, Scope))
      return false;
  }
  Env.Call.replace(Modifier.range(),
                   "iterator($k = 0:" + (Count.empty() ? "1" : Count) + ")");
  return true;
}

} // namespace frond::cc

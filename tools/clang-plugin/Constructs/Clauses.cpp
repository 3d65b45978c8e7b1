//===- Clauses.cpp - From the items of clauses to a marker's entries ------===//

#include "Constructs/Clauses.h"

#include "Constructs/Iterators.h"

#include "frond/IR/Lower.h"
#include "frond/Syntax/Checker.h"

namespace frond::cc {
namespace {

class ClauseBinder {
public:
  ClauseBinder(Environment &Env, ParsedClause Clause, Item Whole)
      : Env(Env), Build(Env.Build), Ctx(Build.Ctx), D(Env.D), Clause(Clause),
        Whole(Whole) {}

  bool bind(Item I);

private:
  bool is(omp::Clause Kind) const { return Clause.kind() == Kind; }
  bool has(syntax::OperandSyntax::Trait Trait) const {
    return hasTrait(Clause, Whole, Trait);
  }
  bool refuse(Item I, const Twine &Why) const {
    return D.error(I.range(), "'" + StringRef(I.text()) + "' " + Why);
  }

  Environment::Sharing getSharing() const;
  bool bindValue(Item I, Expr *E);
  bool bindSink(Item I, Expr *E);
  bool bindLocator(Item I);
  bool bindBase(Item I);
  bool bindBaseOfExpression(Item I, Expr *E);
  bool bindAllocator(Item I);
  bool bindAllocatorPart(syntax::Range Where, Environment::Sharing How);
  bool isOwnAllocator(VarDecl *Var) const;
  bool bindVariable(Item I);
  const Operation *findInduction(Item I) const;
  bool checkVariable(Item I, VarDecl *Var) const;
  bool bindSubscripts(Item I, Marker::Variable &Entry, QualType &Element);
  bool readSubscript(Item Step, QualType Type, bool IsAlone, Expr *&Start,
                     Expr *&Length);

  Environment &Env;
  Builder &Build;
  ASTContext &Ctx;
  const Directive &D;

  ParsedClause Clause;
  /// The item of the clause that is being bound, itself or in its parts.
  Item Whole;
};

} // namespace

bool ClauseBinder::bind(Item I) {
  Build.at(D.location());
  if (I.keyword() == omp::OMPW_prefer_type)
    return true;
  if (isLocator(Clause, I))
    return bindLocator(I);
  if (isMappedExpression(Clause, I))
    return bindBaseOfExpression(I, D.operand(I.range()));
  if (ir::isMootOnHost(Clause.kind()))
    return I.kind() != NodeKind::Variable || bindBase(I);
  if (I.keyword() == omp::OMPW_traits)
    return bindAllocatorPart(I.children().front().range(),
                             Environment::Sharing::Shared);
  if (is(omp::OMPC_uses_allocators) && I.role() == omp::OMPW_allocator)
    return bindAllocator(I);
  if (I.kind() == NodeKind::Keyword)
    return llvm::all_of(I.children(), [&](Item Child) { return bind(Child); });
  if (I.kind() == NodeKind::Variable)
    return !D.operand(I.nameRange()) || bindVariable(I);
  Expr *E = I.kind() == NodeKind::Expression ? D.operand(I.range()) : nullptr;
  if (!E)
    return true;
  return Clause.has(omp::OMPW_sink) ? bindSink(I, E) : bindValue(I, E);
}

bool ClauseBinder::bindValue(Item I, Expr *E) {
  // Such an allocator does not exist in front of the marker.
  if (is(omp::OMPC_allocate) && isOwnAllocator(getVariable(E)))
    return bindAllocatorPart(I.range(), Environment::Sharing::Private);
  E = Build.load(E);
  QualType Type = E->getType();
  if (has(syntax::OperandSyntax::Logical)) {
    if (!Type->isScalarType())
      return refuse(I, "is not a condition");
    E = Build.convert(Build.convert(E, Ctx.BoolTy), Ctx.IntTy);
  } else if (has(syntax::OperandSyntax::String)) {
    if (!Type->isPointerType())
      return refuse(I, "is not a string");
  } else if (Type->isIntegerType()) {
    if (std::optional<llvm::APSInt> Value = E->getIntegerConstantExpr(Ctx))
      if (const char *Fault = findSignFault(Clause, Whole, *Value))
        return refuse(I, Fault);
  } else if (!has(syntax::OperandSyntax::Numeric) ||
             !Type->isRealFloatingType()) {
    return refuse(I, "is not an integer");
  }
  // An assumption is not evaluated in any way that the program could see.
  if (is(omp::OMPC_holds) && E->HasSideEffects(Ctx))
    E = Build.integer(1, Ctx.IntTy);
  if (is(omp::OMPC_induction) && llvm::any_of(Clause.arguments(), [&](Item V) {
        return findInduction(V);
      }))
    E = Build.convert(E, widenStep(Ctx, Type));
  // These are evaluated where the function is chosen.
  bool IsApplied = is(omp::OMPC_nocontext) || is(omp::OMPC_novariants);
  Env.Call.replace(I.range(), IsApplied ? "0" : Env.Call.addValue(E));
  return true;
}

// sink := variable [('+' | '-') distance]
bool ClauseBinder::bindSink(Item I, Expr *E) {
  auto *Sum = dyn_cast<BinaryOperator>(E);
  VarDecl *Var = getVariable(Sum ? Sum->getLHS() : E);
  if (!Var || (Sum && (!Sum->isAdditiveOp() ||
                       !Sum->getRHS()->getType()->isIntegerType())))
    return refuse(I, "is not a loop's variable, plus or minus an integer");
  std::string Text = Env.findEntryName(Var).str();
  if (Sum)
    Text += (" " + Sum->getOpcodeStr() + " " +
             Env.Call.addValue(Sum->getRHS()->IgnoreImpCasts()))
                .str();
  Env.Call.replace(I.range(), Text);
  return true;
}

bool ClauseBinder::bindLocator(Item I) {
  Expr *Object = D.operand(I.range());
  bool IsHandle = !is(omp::OMPC_depend) &&
                  I.place() == syntax::Place::Argument && I.role().isValid();
  if (IsHandle && !Object->getType()->isPointerType())
    return refuse(I, D.kind() == omp::OMPD_depobj
                         ? "is not an 'omp_depend_t'"
                         : "is not an 'omp_interop_t'");
  Expr *Address = takeAddress(Env, I, Object);
  if (Address)
    Env.Call.replace(I.range(), Env.Call.addValue(Address));
  return Address;
}

bool ClauseBinder::isOwnAllocator(VarDecl *Var) const {
  for (ParsedClause Other : D.clauses())
    if (Var && Other.kind() == omp::OMPC_uses_allocators)
      for (Item I : Other.arguments())
        if (getVariable(D.operand(splitAllocator(I).first)) == Var)
          return true;
  return false;
}

bool ClauseBinder::bindAllocatorPart(syntax::Range Where,
                                     Environment::Sharing How) {
  VarDecl *Var = getVariable(D.operand(Where));
  if (!Var || (How == Environment::Sharing::Shared &&
               !Var->getMostRecentDecl()->getType()->isConstantArrayType()))
    return D.error(Where, "expected a variable, and an array for its traits");
  Env.Call.replace(Where, Env.bind(Var, D.locate(Where), How).Entry->Name);
  return true;
}

bool ClauseBinder::bindAllocator(Item I) {
  auto [Name, Traits] = splitAllocator(I);
  if (Traits.empty() && !getVariable(D.operand(Name)))
    return bindValue(I, D.operand(Name));
  return bindAllocatorPart(Name, Environment::Sharing::Private) &&
         (Traits.empty() ||
          bindAllocatorPart(Traits, Environment::Sharing::Shared));
}

/// No data moves, so all that counts is which variable \p I is a part of.
bool ClauseBinder::bindBase(Item I) {
  Expr *Name = D.operand(I.nameRange());
  if (!Name)
    return true;
  VarDecl *Var = getVariable(Name);
  if (!Var)
    return refuse(I, "is not a variable");
  if (!checkVariable(I, Var))
    return false;
  Env.Call.replace(I.nameRange(), Env.bind(Var, D.locate(I.range()),
                                           Environment::Sharing::Neutral)
                                      .Entry->Name);
  return true;
}

/// The variable that \p E is a part of, or is reached through, or null.
static VarDecl *findBase(Expr *E) {
  E = E->IgnoreParenCasts();
  if (auto *Member = dyn_cast<MemberExpr>(E))
    return findBase(Member->getBase());
  if (auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return findBase(Element->getBase());
  if (auto *Unary = dyn_cast<UnaryOperator>(E))
    return findBase(Unary->getSubExpr());
  if (auto *Binary = dyn_cast<BinaryOperator>(E))
    return findBase(Binary->getRHS()->getType()->isPointerType()
                        ? Binary->getRHS()
                        : Binary->getLHS());
  return getVariable(E);
}

/// The same for an item such as `(x)` or `(a + 1)[0:n]`, which is written
/// again as a variable or as some element of one.
bool ClauseBinder::bindBaseOfExpression(Item I, Expr *E) {
  if (Clause.has(omp::OMPW_iterator))
    E = unpackIterated(E);
  if (!E->isLValue())
    return refuse(I, "has no address");
  VarDecl *Var = findBase(E);
  if (!Var || !Build.S.SourceMgr.isBeforeInTranslationUnit(Var->getLocation(),
                                                           D.location()))
    return true;
  if (!checkVariable(I, Var))
    return false;
  std::string Text =
      Env.bind(Var, D.locate(I.range()), Environment::Sharing::Neutral)
          .Entry->Name;
  // Each part gets its own subscript, so that none seems to be listed twice.
  if (!getVariable(E))
    Text += "[" + std::to_string(I.range().Begin) + "]";
  Env.Call.replace(I.range(), Text);
  return true;
}

Environment::Sharing ClauseBinder::getSharing() const {
  using Sharing = Environment::Sharing;
  if (!Clause.kind().isValid())
    return Sharing::Neutral;
  auto Kind = Clause.kind().as<omp::Clause>();
  if (Kind == omp::OMPC_private)
    return Sharing::Private;
  if (Clause.tree().grammar()[Clause.kind()].IsPrivatizing ||
      omp::hasProperty(Kind, omp::Property::DataMapping))
    return Sharing::Copied;
  return omp::hasProperty(Kind, omp::Property::DataSharing) ? Sharing::Shared
                                                            : Sharing::Neutral;
}

bool ClauseBinder::checkVariable(Item I, VarDecl *Var) const {
  using Sharing = Environment::Sharing;
  if (is(omp::OMPC_copyin) && !Var->getTLSKind())
    return refuse(I, "is not threadprivate");
  Sharing How = getSharing();
  if (How != Sharing::Neutral && Var->getTLSKind())
    return refuse(I, "is threadprivate, so it cannot be in '" +
                         StringRef(Clause.name()) + "'");
  if (How == Sharing::Neutral || How == Sharing::Shared ||
      !I.children().empty())
    return true;
  QualType Type = Var->getMostRecentDecl()->getType();
  if (Type->isIncompleteType())
    return refuse(I, "has an incomplete type");
  bool IsWritten = is(omp::OMPC_private) || is(omp::OMPC_lastprivate) ||
                   is(omp::OMPC_linear) ||
                   Clause.has(omp::OMPW_reduction_identifier);
  return !IsWritten || !Ctx.getBaseElementType(Type).isConstQualified() ||
         refuse(I, "is const, so it cannot be in '" + StringRef(Clause.name()) +
                       "'");
}

/// Null unless one is declared for the list item \p I and the clause's step.
const Operation *ClauseBinder::findInduction(Item I) const {
  VarDecl *Var = getVariable(D.operand(I.nameRange()));
  Expr *Step =
      D.operand(Clause.find(omp::OMPW_step)->children().front().range());
  QualType Wide = widenStep(Ctx, Step->getType());
  if (!Var || Wide.isNull())
    return nullptr;
  return Env.Decls.findOperation(
      Clause.find(omp::OMPW_induction_identifier)->text(), Var->getType(),
      Wide);
}

bool ClauseBinder::bindVariable(Item I) {
  VarDecl *Var = getVariable(D.operand(I.nameRange()));
  if (!Var)
    return refuse(I, "is not a variable");
  if (!checkVariable(I, Var))
    return false;
  Marker::Variable &Entry =
      *Env.bind(Var, D.locate(I.range()), getSharing()).Entry;
  QualType Element = Entry.Type;
  if (I.children().empty())
    Env.Call.replace(I.range(), Entry.Name);
  else if (!bindSubscripts(I, Entry, Element))
    return false;

  Element = Ctx.getBaseElementType(Element);
  if (is(omp::OMPC_induction))
    Entry.Hooks = findInduction(I);
  // The lowering would take such a scalar for an integer.
  bool IsUnnamedScalar = Element.getAtomicUnqualifiedType()->isScalarType() &&
                         !isNamedInSignature(Ctx, Element);
  if ((is(omp::OMPC_linear) || is(omp::OMPC_induction)) && IsUnnamedScalar &&
      !Entry.Hooks && !Element.getAtomicUnqualifiedType()->isIntegerType())
    return refuse(I, "has the type '" + Element.getAsString() +
                         "', which is not supported in '" +
                         StringRef(Clause.name()) + "'");

  std::optional<Item> Operator = Clause.find(omp::OMPW_reduction_identifier);
  if (!Operator)
    return true;
  Entry.Hooks = Env.Decls.findOperation(Operator->text(), Element);
  bool IsBuiltIn = !Entry.Hooks && Operator->kind() == NodeKind::Keyword &&
                   Element->isScalarType();
  if (IsBuiltIn && IsUnnamedScalar)
    Entry.Hooks = Env.Decls.getBuiltInReduction(
        Operator->keyword().as<omp::Word>(), Element);
  if (Entry.Hooks || (IsBuiltIn && !IsUnnamedScalar))
    return true;
  return refuse(I, "has the type '" + Element.getAsString() +
                       "', for which no reduction '" +
                       StringRef(Operator->text()) + "' is declared");
}

/// Reads one subscript into something of type \p Type. If it \p IsAlone, \p
/// Length may stay null for the rest of the array.
bool ClauseBinder::readSubscript(Item Step, QualType Type, bool IsAlone,
                                 Expr *&Start, Expr *&Length) {
  QualType Wide = Ctx.LongLongTy;
  if (Step.kind() == NodeKind::Element) {
    Start = D.operand(Step.range());
    Length = Build.integer(1, Wide);
  } else {
    if (Step.children().size() > 2 && !Step.children()[2].range().empty())
      return refuse(Step, "has a stride, which is not supported");
    Start = D.operand(Step.children()[0].range());
    Length = D.operand(Step.children()[1].range());
  }
  for (Expr *E : {Start, Length})
    if (E && !E->getType().getAtomicUnqualifiedType()->isIntegerType())
      return Build.error(E->getBeginLoc(), "the subscript is not an integer");
  if (!Start)
    Start = Build.integer(0, Wide);
  if (Length)
    return true;
  if (!Type->isArrayType() || Type->isIncompleteType())
    return refuse(Step, "needs a length, since the array's is not known");
  // The length would evaluate the start a second time.
  if (Start = Build.fold(Start); !isa<IntegerLiteral>(Start)) {
    if (IsAlone)
      return true;
    if (!llvm::is_contained(Env.Call.lateExprs(), Start)) {
      VarDecl *Kept =
          Build.local("omp.start", Wide, Build.convert(Start, Wide));
      Env.Preamble.push_back(Build.declare(Kept));
      Start = Build.refer(Kept);
    } else if (!isRepeatable(Start)) {
      return refuse(Step, "needs a length, since such a start is not supported "
                          "on an inner leaf without one");
    }
  }
  Expr *Extent = Build.binary(
      BO_Div, Build.sizeOf(Type),
      Build.sizeOf(Ctx.getAsArrayType(Type)->getElementType()), Wide);
  Length = Build.binary(BO_Sub, Extent, Start, Wide);
  return true;
}

/// Turns the subscripts of \p I into one that counts the innermost elements.
/// A section is contiguous, so its length is the product of its extents.
bool ClauseBinder::bindSubscripts(Item I, Marker::Variable &Entry,
                                  QualType &Element) {
  QualType Wide = Ctx.LongLongTy;
  Expr *First = nullptr, *Count = nullptr;
  Entry.IsIndirect = Element->isPointerType();
  for (Item Step : I.children()) {
    if (Step.kind() == NodeKind::Member)
      return refuse(I, "is a member of a structure, which is not supported");
    const ArrayType *Array = Ctx.getAsArrayType(Element);
    if (!Array && (First || !Entry.IsIndirect))
      return refuse(I, "is not a part of one array");
    Expr *Start = nullptr, *Length = nullptr;
    if (!readSubscript(Step, Element, I.children().size() == 1, Start, Length))
      return false;
    Element = Array ? Array->getElementType() : Element->getPointeeType();
    if (Element->isIncompleteType() || Element->isFunctionType())
      return refuse(I, "has an incomplete type");

    auto InElements = [&](Expr *Rows) {
      if (!Rows || !Element->isArrayType())
        return Rows;
      Expr *Bytes = Build.binary(BO_Mul, Rows, Build.sizeOf(Element), Wide);
      return Build.binary(BO_Div, Bytes,
                          Build.sizeOf(Ctx.getBaseElementType(Element)), Wide);
    };
    Start = InElements(Start);
    First = First ? Build.binary(BO_Add, First, Start, Wide) : Start;
    if (Step.range().End == I.children()[I.children().size() - 1].range().End)
      Length = InElements(Length);
    Count = Count ? Build.binary(BO_Mul, Count, Length, Wide) : Length;
  }
  std::string Text = Entry.Name + "[" + Env.Call.addValue(First) + ":";
  Env.Call.replace(I.range(),
                   Text + (Count ? Env.Call.addValue(Count) : "") + "]");
  return true;
}

/// Before OpenMP 5.0 every schedule is monotonic unless it says otherwise. A
/// marker has no version, so it must spell that out.
static void addMonotonic(Environment &Env, ParsedClause Schedule) {
  if (Schedule.has(omp::OMPW_ordering_modifier) ||
      Schedule.has(omp::OMPW_static))
    return;
  Item First = Schedule.items().front();
  Env.Call.replace(First.range(),
                   (First.place() == syntax::Place::Modifier ? "monotonic, "
                                                             : "monotonic: ") +
                       std::string(First.text()));
}

/// The lowering cannot tell that the memory of a variable in an `allocate`
/// directive is one thread's. A modifier says so, in a clause for each item.
static void markPrivateOriginals(Environment &Env, ParsedClause Reduction) {
  auto IsPrivate = [&](Item I) {
    VarDecl *Var = getVariable(Env.D.operand(I.nameRange()));
    return Var && Env.Decls.isAllocated(Var) && !Env.entry(Var).IsIndirect &&
           Env.isDeclaredByEachThread(Var);
  };
  if (Reduction.has(omp::OMPW_original) ||
      llvm::none_of(Reduction.arguments(), IsPrivate))
    return;
  std::uint32_t Begin = Reduction.items().front().range().Begin, Done = Begin;
  StringRef Modifiers =
      StringRef(Reduction.tree().text())
          .slice(Begin, Reduction.arguments().front().range().Begin);
  for (Item I : Reduction.arguments()) {
    Env.Call.replace({Done, I.range().Begin},
                     (Twine(Done == Begin ? "" : ") reduction(") +
                      (IsPrivate(I) ? "original(private), " : "") + Modifiers)
                         .str());
    Done = I.range().End;
  }
}

bool bindClauses(Environment &Env, unsigned Version) {
  bool IsValid = true;
  for (ParsedClause Clause : Env.D.clauses()) {
    if (Clause.kind() == omp::OMPC_schedule && Version != syntax::AnyVersion &&
        Version < 50)
      addMonotonic(Env, Clause);
    if (Clause.kind() == omp::OMPC_depend && Clause.has(omp::OMPW_iterator)) {
      IsValid &= bindIterators(Env, Clause);
      continue;
    }
    for (Item I : Clause.items())
      IsValid &= ClauseBinder(Env, Clause, I).bind(I);
    if (IsValid && Clause.kind() == omp::OMPC_reduction)
      markPrivateOriginals(Env, Clause);
  }
  return IsValid;
}

} // namespace frond::cc

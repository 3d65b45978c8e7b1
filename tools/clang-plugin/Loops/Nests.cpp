//===- Nests.cpp - Nests and sequences of loops (OpenMP 6.0, 6.4) ---------===//

#include "Loops/Nests.h"

#include "Jumps/Jumps.h"

#include "frond/IR/Lower.h"
#include "frond/Syntax/Nesting.h"

namespace frond::cc {
namespace {

/// How many more loops are needed, and by which directive.
struct Demand {
  const Directive *By;
  unsigned Depth;
  /// How many of them may have no code between them, and whether that goes for
  /// the way to the first as well.
  unsigned Perfect;
  bool IsDirect = true;
};

class NestReader {
public:
  NestReader(Builder &Build, DirectiveTable &Table, VariantTable &Variants,
             ConstructSet Constructs)
      : Build(Build), Table(Table), Variants(Variants), Constructs(Constructs),
        Loops(Build) {}

  bool readConstruct(const Directive &D, Stmt *&Body);

  SmallVector<NestPart> Parts;

private:
  bool isTransformed(const Stmt *S) const;
  Stmt *findLoops(Stmt *&S, SmallVectorImpl<Stmt **> &Found);
  bool readNest(Stmt *&Within, Demand Need);
  bool readLoop(Stmt *&Slot, Demand Need);
  bool readPlaceholder(Stmt *&Slot, Demand Need);
  bool checkTransformation(const Directive &D) const;
  bool readTransformed(const Directive &D, Stmt *&Within, Demand Need);
  bool readSequence(const Directive &D, Stmt *&Within);

  Builder &Build;
  DirectiveTable &Table;
  VariantTable &Variants;
  ConstructSet Constructs;
  LoopReader Loops;
  unsigned NumBodies = 0, Total = 0;
};

} // namespace

bool NestReader::isTransformed(const Stmt *S) const {
  auto Transforms = [](const Directive &D) {
    return D.hasBody() && ir::isTransformation(D.kind());
  };
  const Directive *D = Table.find(S);
  return D && (Transforms(*D) || llvm::any_of(D->Variants, Transforms));
}

/// Returns the first statement that is no loop, or null.
Stmt *NestReader::findLoops(Stmt *&S, SmallVectorImpl<Stmt **> &Found) {
  Stmt *Other = nullptr;
  if (isa<ForStmt>(S) || isTransformed(S)) {
    Found.push_back(&S);
  } else if (auto *Label = dyn_cast<LabelStmt>(S)) {
    Other = findLoops(*Label->child_begin(), Found);
  } else if (auto *Hinted = dyn_cast<AttributedStmt>(S);
             Hinted && !isa<NullStmt>(Hinted->getSubStmt())) {
    // Hints such as `#pragma unroll` go with the loop that is taken apart, or
    // they would pass to a loop in its body.
    std::size_t Before = Found.size();
    Other = findLoops(*Hinted->child_begin(), Found);
    if (Found.size() != Before) {
      S = Hinted->getSubStmt();
      std::replace(Found.begin(), Found.end(), &*Hinted->child_begin(), &S);
    }
  } else if (auto *Block = dyn_cast<CompoundStmt>(S)) {
    for (Stmt *&Child : Block->body())
      if (Stmt *Inside = findLoops(Child, Found); !Other)
        Other = Inside;
  } else if (!isa<NullStmt>(S)) {
    Other = S;
    if (auto *Declared = dyn_cast<DeclStmt>(S))
      Loops.Varying.insert_range(Declared->decls());
  }
  return Other;
}

bool NestReader::readConstruct(const Directive &D, Stmt *&Body) {
  if (ir::isTransformation(D.kind()))
    return readTransformed(D, Body, {&D, 0, 0});
  bool IsValid = true;
  auto Evaluate = [&](Item I) -> std::optional<std::int64_t> {
    auto Count = D.operand(I.range())->getIntegerConstantExpr(Build.Ctx);
    if (Count && Count->isStrictlyPositive())
      return Count->getLimitedValue(INT32_MAX);
    if (std::exchange(IsValid, false))
      D.error(I.range(), "the number of loops must be a positive constant");
    return std::nullopt;
  };
  // Code between the loops is accepted in every version.
  syntax::LoopDemand Own =
      syntax::getLoopDemand(D.syntax(), syntax::AnyVersion, Evaluate);
  Total = Own.Depth;
  return IsValid && readNest(Body, {&D, Own.Depth, Own.PerfectDepth});
}

bool NestReader::readNest(Stmt *&Within, Demand Need) {
  SmallVector<Stmt **> Found;
  bool IsPerfect = !findLoops(Within, Found);
  SourceLocation Loc = Within->getBeginLoc();
  if (Need.IsDirect && (Found.size() != 1 || !IsPerfect))
    return Build.error(Loc, "expected a 'for' loop after " + Need.By->quoted());
  if (Found.size() != 1)
    return Build.error(Loc, "expected one 'for' loop here, since " +
                                Need.By->quoted() + " applies to " +
                                Twine(Total));
  if (Need.Perfect != 0 && !IsPerfect)
    return Build.error(Loc, "no code may stand between these loops");
  return readLoop(*Found.front(), Need);
}

bool NestReader::readLoop(Stmt *&Slot, Demand Need) {
  assert(Need.Depth != 0 && "no loop is needed");
  auto *For = dyn_cast<ForStmt>(Slot);
  if (!For)
    return readPlaceholder(Slot, Need);
  if (!Loops.enter(For) || !checkJumpsToLoop(Build, For, Need.Depth == 1))
    return false;
  Parts.push_back({NestPart::For, &Slot, Loops.current()});
  if (Need.Depth == 1)
    Parts.back().Body = NumBodies++;
  else if (!readNest(*llvm::find(For->children(), For->getBody()),
                     {Need.By, Need.Depth - 1, std::max(Need.Perfect, 1U) - 1,
                      /*IsDirect=*/false}))
    return false;
  Loops.leave();
  return true;
}

static Stmt *&getAssociatedStmt(Stmt *Placeholder) {
  return *cast<SwitchStmt>(Placeholder)->getBody()->child_begin();
}

bool NestReader::readPlaceholder(Stmt *&Slot, Demand Need) {
  Directive *D = Table.find(Slot);
  assert(D && "findLoops() finds only loops and placeholders");
  D->IsDone = true;
  D->takeOperands(cast<SwitchStmt>(Slot)->getCond());
  if (D->isMeta()) {
    auto Alternatives = Variants.selectDirectives(*D, Constructs);
    if (Alternatives.size() > 1)
      return D->error("choosing at run time is not supported among the loops "
                      "of another directive");
    getAssociatedStmt(Slot) = D->findStatement(getAssociatedStmt(Slot), 0);
    D = Alternatives.front().Chosen;
  }
  Parts.push_back({D ? NestPart::Transform : NestPart::Skipped, &Slot, {}, D});
  if (!D)
    return readNest(getAssociatedStmt(Slot), Need);
  return checkTransformation(*D) &&
         readTransformed(*D, getAssociatedStmt(Slot), Need);
}

/// Checks one that another directive applies to.
bool NestReader::checkTransformation(const Directive &D) const {
  for (syntax::ParsedDirective Part : D.withApplied())
    if (!ir::isTransformation(Part.kind()))
      return D.error(Part.nameRange(),
                     "'" + StringRef(Part.name()) +
                         "' leaves no loop for the directive around it");
  for (const Operand &Op : D.operands()) {
    Expr *E = D.operand(Op.Where);
    if (!E->getType()->isIntegerType())
      return D.error(Op.Where, "'" +
                                   StringRef(D.syntax().tree().text(Op.Where)) +
                                   "' is not an integer");
    if (DeclRefExpr *Ref = Loops.findVarying(E))
      return Build.error(Ref->getLocation(),
                         D.quoted() + " cannot use '" +
                             Ref->getDecl()->getName() +
                             "', which varies in the loops around it");
  }
  return true;
}

bool NestReader::readTransformed(const Directive &D, Stmt *&Within,
                                 Demand Need) {
  if (D.kind() == omp::OMPD_fuse)
    return readSequence(D, Within);
  auto Evaluate = [&](Item I) -> std::optional<std::int64_t> {
    Expr::EvalResult Result;
    if (!D.operand(I.range())->EvaluateAsInt(Result, Build.Ctx))
      return std::nullopt;
    return Result.Val.getInt().tryExtValue();
  };
  auto Cover = [&](unsigned Wanted) {
    return ir::countCoveredLoops(D.syntax(), Wanted, Evaluate);
  };
  // Loops beyond its own are for the directive around it to ask for.
  unsigned Depth = Cover(Need.Depth);
  if (Depth == Cover(0)) {
    Need.By = &D;
    Total = Depth;
  }
  return readNest(Within, {Need.By, Depth, Cover(Need.Perfect)});
}

bool NestReader::readSequence(const Directive &D, Stmt *&Within) {
  SmallVector<Stmt **> Found;
  if (Stmt *Other = findLoops(Within, Found); Other || Found.empty())
    return Build.error((Other ? Other : Within)->getBeginLoc(),
                       "expected a sequence of 'for' loops after " +
                           D.quoted());
  for (Stmt **Slot : Found) {
    Parts.push_back({Slot == Found[0] ? NestPart::Sequence : NestPart::Next});
    if (!readLoop(*Slot, {&D, 1, 1}))
      return false;
  }
  Parts.push_back({NestPart::End});
  return true;
}

SmallVector<NestPart> readLoopNest(Builder &Build, DirectiveTable &Table,
                                   VariantTable &Variants, const Directive &D,
                                   ConstructSet Constructs, Stmt *&Body) {
  NestReader Reader(Build, Table, Variants, Constructs);
  if (!Reader.readConstruct(D, Body))
    return {};
  return std::move(Reader.Parts);
}

void removeLoops(Builder &Build, const DirectiveTable &Table,
                 ArrayRef<NestPart> Parts) {
  bool HasSeveralBodies = llvm::any_of(
      Parts, [](const NestPart &Part) { return Part.Is == NestPart::Next; });
  for (const NestPart &Part : llvm::reverse(Parts)) {
    if (Part.Is != NestPart::For) {
      if (Part.Slot)
        *Part.Slot = getAssociatedStmt(*Part.Slot);
      continue;
    }
    auto *For = cast<ForStmt>(*Part.Slot);
    Stmt *Body = For->getBody();
    // Like the loop, this is no place for a directive that has no body.
    if (Part.Body)
      Body = catchContinues(Build, For, /*Always=*/Table.find(Body));
    Build.at(For->getForLoc());
    if (Part.Head.DeclaresVar)
      Body = Build.block({For->getInit(), Body}, For->getEndLoc());
    if (Part.Body && HasSeveralBodies)
      Body = Build.ifThen(
          Build.call(Builder::Body, Build.integer(*Part.Body, Build.Ctx.IntTy)),
          Body);
    *Part.Slot = Body;
  }
}

} // namespace frond::cc

//===- Verify.cpp - All that could make the lowering go wrong -------------===//

#include "Regions/Copies.h"
#include "Regions/LateArguments.h"
#include "Regions/Steps.h"

#include "frond/Syntax/Nesting.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"

namespace frond::ir {
namespace {

class Verifier {
public:
  explicit Verifier(RegionTree &Tree) : Tree(Tree) {}

  Error run();

private:
  Error checkDirective(Region &R);
  Error checkUses(Region &R);
  Error checkCapture(Region &R, const Region &Origin, const Value &V);
  Error checkAlloca(Region &R, AllocaInst &Alloca);
  Expected<bool> checkExits(Region &R, bool TeamIsCancelled);

  RegionTree &Tree;
  /// The addresses that each region lists, and which of them it makes private.
  DenseMap<std::pair<const Region *, const Value *>, const VarSpec *> Listed;
  /// For each unlisted alloca, the first home that was seen to use it.
  DenseMap<const AllocaInst *, Region *> HomeOf;
};

} // namespace

static bool encloses(const Region *Outer, const Region *Inner) {
  while (Inner->Depth > Outer->Depth)
    Inner = Inner->Parent;
  return Inner == Outer;
}

static bool canBeStored(Type *T) { return T->isSized() && !T->isScalableTy(); }

Error Verifier::checkAlloca(Region &R, AllocaInst &Alloca) {
  for (const Region *Outer = &R; !Outer->isRoot(); Outer = Outer->Parent)
    if (const VarSpec *Var = Listed.lookup({Outer, &Alloca}))
      return Tree.error(
          *Outer, ErrorKind::CrossingValue,
          "'" + Var->Name + "' is private in " + Outer->What->name() +
              ", but the body uses the original; ask for the copy's address");
  if (!Alloca.isStaticAlloca() || Listed.contains({R.Home, &Alloca}))
    return Error::success();

  Region *First = HomeOf.try_emplace(&Alloca, R.Home).first->second;
  Region *Inner = First->Depth > R.Home->Depth ? First : R.Home;
  if (First != R.Home && !Inner->What->Operands.HasOwnLocals)
    return Tree.error(*Inner, ErrorKind::CrossingValue,
                      describe(Alloca) + " is used inside and outside " +
                          Inner->What->name() +
                          ", but is not among its variables");
  if (!R.Home->isRoot())
    R.Home->Locals.insert(&Alloca);
  return Error::success();
}

Error Verifier::checkCapture(Region &R, const Region &Origin, const Value &V) {
  if (Origin.Home == R.Home || canBeStored(V.getType()))
    return Error::success();
  return Tree.error(*R.Home, ErrorKind::CrossingValue,
                    describe(V) + " has a type that cannot be passed into " +
                        R.Home->What->name());
}

Error Verifier::checkUses(Region &R) {
  for (BasicBlock *Block : R.Blocks)
    for (Instruction &I : *Block)
      for (Use &U : I.operands()) {
        if (isa<VAStartInst>(I) && !R.Home->isRoot())
          return Tree.error(*R.Home, ErrorKind::Unsupported,
                            "'va_start' is not supported in " +
                                R.Home->What->name());
        if (auto *Parameter = dyn_cast<Argument>(U))
          if (Error Err = Parameter->getParent() == Tree.Fn
                              ? checkCapture(R, Tree.root(), *Parameter)
                              : Tree.error(R, ErrorKind::CrossingValue,
                                           describe(*Parameter) +
                                               " belongs to another function"))
            return Err;
        auto *Def = dyn_cast<Instruction>(U);
        if (!Def)
          continue;
        if (auto *Alloca = dyn_cast<AllocaInst>(Def);
            Alloca && !I.isLifetimeStartOrEnd())
          if (Error Err = checkAlloca(R, *Alloca))
            return Err;
        auto *Phi = dyn_cast<PHINode>(&I);
        if (Def->getParent() == Block ||
            (Phi && !Tree.Owner.contains(Phi->getIncomingBlock(U))))
          continue;
        const Region *Origin = Tree.Owner.lookup(Def->getParent());
        if (!Origin)
          return Tree.error(R, ErrorKind::CrossingValue,
                            describe(*Def) + " is used, but never computed");
        if (!encloses(Origin, &R))
          return Tree.error(*Origin, ErrorKind::CrossingValue,
                            describe(*Def) + " is computed inside " +
                                Origin->What->name() + ", but used outside");
        if (Error Err = checkCapture(R, *Origin, *Def))
          return Err;
      }
  return Error::success();
}

/// Whether the first marker after \p R, with no way around it, is a check. An
/// end will do, if the check would have nothing to skip.
static bool isFollowedByCheck(const Region &R) {
  const Instruction *I = R.Exit ? &R.Exit->front() : R.Marker->getNextNode();
  SmallPtrSet<const Instruction *, 4> Jumps;
  bool PassesCode = false;
  while (classifyMarker(*I) == MarkerKind::None) {
    if (I->isTerminator() &&
        (I->getNumSuccessors() != 1 || !Jumps.insert(I).second))
      return false;
    PassesCode |= !I->isTerminator();
    I = I->isTerminator() ? &I->getSuccessor(0)->front() : I->getNextNode();
  }
  return classifyMarker(*I) == MarkerKind::Cancelled ||
         (classifyMarker(*I) == MarkerKind::End && !PassesCode);
}

/// Returns whether the thread may have to leave the region around \p R.
Expected<bool> Verifier::checkExits(Region &R, bool TeamIsCancelled) {
  bool MeetsCancelledTeam = TeamIsCancelled && mayWaitForTeam(R.What->kind());
  if (R.Home == &R)
    TeamIsCancelled = R.IsCancelled && R.is(omp::OMPD_parallel);
  bool IsLeft = false;
  for (Region *Child : R.Children) {
    Expected<bool> Leaves = checkExits(*Child, TeamIsCancelled);
    if (!Leaves)
      return Leaves;
    // An iteration of `sections` runs one section, so nothing else is skipped.
    if (*Leaves && !Child->is(omp::OMPD_section) && !isFollowedByCheck(*Child))
      return Tree.error(*Child, ErrorKind::MissingCancelCheck,
                        "cancellation may take effect at " +
                            Child->What->name() + ", so " + CancelledMarker +
                            " must follow it");
    IsLeft |= *Leaves;
  }
  if (R.Home == &R)
    return MeetsCancelledTeam;
  if (R.is(omp::OMPD_cancel) || R.is(omp::OMPD_cancellation_point))
    return R.cancelTarget().IsCancelled;
  return MeetsCancelledTeam || (IsLeft && !R.IsCancelled);
}

/// Only a variable that is private, and starts from nothing, can do without.
static Error checkAddress(const Region &R, const VarSpec &Var) {
  if (!isa<ConstantData>(R.operand(Var.Address)))
    return Error::success();
  for (const Unit &U : R.What->Units)
    for (const Private &P : U.Privates)
      if (P.Var == &Var &&
          (P.Use == Private::LoopVariable ||
           (P.Use == Private::Plain && !P.CopiesIn && !P.IsConditional)))
        return Error::success();
  return fault(ErrorKind::BadListItem, "'" + Var.Name + "' has no address");
}

static Error checkPlacement(const Region &R) {
  SmallVector<syntax::ParsedDirective, 8> Around;
  // A late argument runs between leaves, and is checked like a called function.
  for (const Region *Inner = &R;
       !Inner->IsInLateArgument && !Inner->Parent->isRoot();
       Inner = Inner->Parent)
    if (!Inner->Parent->is(omp::OMPD_section)) // It only separates.
      Around.push_back(Inner->Parent->What->Tree.root());
  std::reverse(Around.begin(), Around.end());
  std::optional<syntax::NestingFault> Fault =
      syntax::checkNesting({Around}, R.What->Tree.root());
  if (Fault && Fault->Diag.Level == syntax::Severity::Error)
    return fault(ErrorKind::BadNesting, Fault->Diag.Message);
  return Error::success();
}

Error Verifier::checkDirective(Region &R) {
  if (Error Err = checkPlacement(R))
    return Err;
  if (Error Err = findLateArguments(R))
    return Err;
  for (const VarSpec &Var : R.What->Operands.Vars) {
    if (Error Err = checkAddress(R, Var))
      return Err;
    Listed[{&R, R.operand(Var.Address)}] = nullptr;
  }
  for (const Unit &U : R.What->Units) {
    for (const Private &P : U.Privates)
      Listed[{&R, R.operand(P.Var->Address)}] = P.Var;
    if (Error Err = checkConstruct(R, U))
      return Err;
  }
  if (R.What->isTransformed())
    if (Error Err = planLoops(Tree, R))
      return Err;
  return verifyChoices(R);
}

Error Verifier::run() {
  for (Region &R : drop_begin(Tree.Regions))
    if (Error Err = checkDirective(R))
      return Tree.place(R, std::move(Err));
  for (Region &R : Tree.Regions)
    if (Error Err = checkUses(R))
      return Err;
  return checkExits(Tree.root(), false).takeError();
}

Error verifyRegions(RegionTree &Tree) { return Verifier(Tree).run(); }

} // namespace frond::ir

//===- ComputedGotos.cpp - `goto *` in a function that has regions --------===//
//
// Clang sends every computed `goto` of a function through one block, which
// branches to every label whose address is taken. That would join regions. So
// the labels inside regions are numbered instead:
//
//   &&label      becomes   &places[N]
//   goto *next;  becomes   switch (next - places) { case N: goto label; ... }
//
// `places` is an array of char, so differences of such addresses still work.
//
//===----------------------------------------------------------------------===//

#include "Jumps/ComputedGotos.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace frond::cc {
namespace {

class ComputedGotos {
public:
  ComputedGotos(Builder &Build, const RegionBodies &Bodies)
      : Build(Build), Ctx(Build.Ctx), Bodies(Bodies) {}

  /// \p Region is the body around \p S, or null.
  void collect(Stmt *&S, const Stmt *Region);
  bool joinRegions() const;
  void separate();

private:
  Stmt *makeSwitch(IndirectGotoStmt *Jump, const Stmt *Region);

  Builder &Build;
  ASTContext &Ctx;
  const RegionBodies &Bodies;
  DenseMap<LabelDecl *, const Stmt *> RegionOf;
  /// Where each `&&label` is held, and each `goto *` with its region.
  llvm::SetVector<Stmt **> Addresses;
  llvm::MapVector<Stmt **, const Stmt *> Jumps;
  /// The variables whose initializers may hold an address.
  SmallVector<VarDecl *> Variables;
  llvm::MapVector<LabelDecl *, unsigned> Numbers;
  VarDecl *Places = nullptr;
};

} // namespace

void ComputedGotos::collect(Stmt *&S, const Stmt *Region) {
  if (!S)
    return;
  if (Bodies.contains(S))
    Region = S;
  auto *Asm = dyn_cast<GCCAsmStmt>(S);
  std::size_t Before = Addresses.size();
  for (Stmt *&Child : S->children())
    // The labels of an `asm goto` are branched to directly.
    if (!Asm || !llvm::is_contained(Asm->labels(), Child))
      collect(Child, Region);

  if (auto *Label = dyn_cast<LabelStmt>(S))
    RegionOf[Label->getDecl()] = Region;
  else if (isa<AddrLabelExpr>(S))
    Addresses.insert(&S);
  else if (isa<IndirectGotoStmt>(S))
    Jumps[&S] = Region;
  else if (auto *Group = dyn_cast<DeclStmt>(S);
           Group && Addresses.size() != Before)
    for (Decl *D : Group->decls())
      if (auto *Var = dyn_cast<VarDecl>(D))
        Variables.push_back(Var);
}

static LabelDecl *getLabel(Stmt **Address) {
  return cast<AddrLabelExpr>(*Address)->getLabel();
}

/// If all are in one region, Clang's own code is right, and is the fastest.
bool ComputedGotos::joinRegions() const {
  llvm::SmallPtrSet<const Stmt *, 4> Regions;
  Regions.insert_range(llvm::make_second_range(Jumps));
  for (Stmt **Address : Addresses)
    Regions.insert(RegionOf.lookup(getLabel(Address)));
  return !Jumps.empty() && Regions.size() > 1;
}

Stmt *ComputedGotos::makeSwitch(IndirectGotoStmt *Jump, const Stmt *Region) {
  SourceLocation Loc = Jump->getGotoLoc();
  QualType Wide = Ctx.LongLongTy;
  Expr *Number = Build.at(Loc).binary(BO_Sub, Jump->getTarget(),
                                      Build.refer(Places), Wide);
  auto *Switch = SwitchStmt::Create(Ctx, nullptr, nullptr, Number, Loc, Loc);
  SmallVector<Stmt *> Cases;
  for (auto [Label, Index] : Numbers) {
    if (RegionOf.lookup(Label) != Region)
      continue;
    // No other value is valid, so the first label can take them all.
    SwitchCase *Case = nullptr;
    if (Cases.empty()) {
      Case = new (Ctx) DefaultStmt(Loc, Loc, Build.goTo(Label));
    } else {
      auto *Numbered = CaseStmt::Create(Ctx, Build.integer(Index, Wide),
                                        nullptr, Loc, {}, Loc);
      Numbered->setSubStmt(Build.goTo(Label));
      Case = Numbered;
    }
    Switch->addSwitchCase(Case);
    Cases.push_back(Case);
  }
  Switch->setBody(Build.block(Cases), Loc);
  return Switch;
}

void ComputedGotos::separate() {
  for (Stmt **Address : Addresses)
    if (RegionOf.lookup(getLabel(Address)))
      Numbers.try_emplace(getLabel(Address), Numbers.size());
  Places = Build.local(
      "omp.places",
      Ctx.getConstantArrayType(Ctx.CharTy, llvm::APInt(64, Numbers.size()),
                               nullptr, ArraySizeModifier::Normal, 0),
      nullptr);
  Places->setStorageClass(SC_Static);
  Places->markUsed(Ctx);

  for (Stmt **Address : Addresses)
    if (auto *Found = Numbers.find(getLabel(Address)); Found != Numbers.end()) {
      Expr *Place =
          Build.at((*Address)->getBeginLoc())
              .element(Build.refer(Places), Ctx.CharTy, Found->second);
      *Address = Build.convert(Build.addressOf(Place), Ctx.VoidPtrTy);
    }
  llvm::for_each(Variables, forgetConstantValue);
  for (auto [Jump, Region] : Jumps)
    if (Region)
      *Jump = makeSwitch(cast<IndirectGotoStmt>(*Jump), Region);
}

void separateComputedGotos(Builder &Build, Stmt *Function,
                           const RegionBodies &Bodies) {
  ComputedGotos Gotos(Build, Bodies);
  Gotos.collect(Function, nullptr);
  if (Gotos.joinRegions())
    Gotos.separate();
}

} // namespace frond::cc

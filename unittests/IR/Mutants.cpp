//===- Mutants.cpp - Valid IR whose markers may not be --------------------===//

#include "Harness.h"
#include "Toy.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <random>

using namespace llvm;

/// Changes an edge or an operand, or moves, repeats or erases an instruction.
static void mutate(Module &M, std::mt19937 &Random) {
  std::vector<Instruction *> All;
  auto Gather = [&](Function &Fn) {
    for (Instruction &I : instructions(Fn))
      All.push_back(&I);
  };
  for_each(M, Gather);
  Instruction *I = All[Random() % All.size()];
  All.clear();
  Gather(*I->getFunction());
  Instruction *Other = All[Random() % All.size()];

  if (I->isTerminator()) {
    if (unsigned Count = I->getNumSuccessors())
      I->setSuccessor(Random() % Count, Other->getParent());
    return;
  }
  switch (Random() % 4) {
  case 0:
    if (I != Other)
      I->moveBefore(Other->getIterator());
    break;
  case 1:
    I->clone()->insertBefore(Other->getIterator());
    break;
  case 2:
    if (!I->use_empty())
      I->replaceAllUsesWith(Constant::getNullValue(I->getType()));
    I->eraseFromParent();
    break;
  default:
    for (Use &U : I->operands())
      if (U->getType() == Other->getType() && Random() % 2)
        return U.set(Other);
  }
}

Verdicts lowerMutants(const std::string &Source, unsigned Seed,
                      unsigned Count) {
  Program P;
  frond::ir::Builder OMP(P.IRB);
  emitToy(P, &OMP, Source);
  EXPECT_EQ(toString(OMP.takeError()), "");

  Verdicts Seen;
  std::mt19937 Random(Seed);
  while (Count-- != 0) {
    std::unique_ptr<Module> Mutant = CloneModule(P.M);
    for (unsigned Left = 1 + Random() % 2; Left != 0; --Left)
      mutate(*Mutant, Random);
    if (verifyModule(*Mutant))
      continue;
    std::unique_ptr<Module> Before = CloneModule(*Mutant);
    bool IsRefused = errorToBool(frond::ir::lowerMarkers(*Mutant));
    ++(IsRefused ? Seen.Refused : Seen.Lowered);
    if (verifyModule(*Mutant, &errs())) {
      ADD_FAILURE() << formatv("{0}", *Before).str();
      break;
    }
  }
  return Seen;
}

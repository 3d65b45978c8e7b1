//===- ScopExpanderTest.cpp - SCEVs expanded outside their nest -----------===//

#include "frond/Polyhedral/ScopExpander.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

#include "gtest/gtest.h"

using namespace llvm;
using frond::polyhedral::ScopExpander;

namespace {

constexpr const char *Source = R"(
define void @f(i32 %a, i32 %b, i32 %n, ptr %p) {
entry:
  br label %earlier
earlier:
  %e = phi i32 [ 5, %entry ], [ %e.next, %earlier ]
  %e.next = add i32 %e, 3
  %again = load volatile i1, ptr %p
  br i1 %again, label %earlier, label %before
before:
  br label %nest
nest:
  %i = phi i32 [ 0, %before ], [ %i.next, %nest ]
  %quotient = sdiv i32 %a, %b
  %remainder = srem i32 %a, %b
  %unsigned = udiv i32 %a, %b
  %sum = add nsw i32 %quotient, 100
  %nested = sdiv i32 %sum, %remainder
  %loaded = load i32, ptr %p
  %of.load = sdiv i32 %loaded, %b
  %times = mul i32 %i, %a
  %varying = srem i32 %times, 7
  %late = add i32 %e, %a
  %i.next = add nsw i32 %i, 1
  %more = icmp slt i32 %i.next, %n
  br i1 %more, label %nest, label %exit
exit:
  ret void
})";

class ScopExpanderTest : public testing::Test {
protected:
  void TearDown() override {
    EXPECT_FALSE(verifyFunction(F, &errs()));
    EXPECT_TRUE(DT.verify());
  }

  Value *find(StringRef Name) { return F.getValueSymbolTable()->lookup(Name); }
  BasicBlock *block(StringRef Name) { return cast<BasicBlock>(find(Name)); }
  const SCEV *scev(StringRef Name) { return SE.getSCEV(find(Name)); }
  bool isInvariant(StringRef Name) {
    return ScopExpander::canExpand(SE, Nest, scev(Name), nullptr);
  }

  /// Runs the code in front of the nest. Any phi is the earlier loop's counter.
  int64_t run(Value *Result, int A, int B, int Counter = 0) {
    DenseMap<Value *, Constant *> Known;
    Known[find("a")] = number(A);
    Known[find("b")] = number(B);
    for (PHINode &Phi : block("earlier")->phis())
      Known[&Phi] = ConstantInt::get(Phi.getType(), Counter);
    for (Instruction &I : drop_end(*block("before"))) {
      SmallVector<Constant *> Operands;
      for (Value *V : I.operands())
        Operands.push_back(isa<Constant>(V) ? cast<Constant>(V) : Known.at(V));
      Known[&I] = ConstantFoldInstOperands(&I, Operands, F.getDataLayout());
      // Folding makes poison of a division that would trap.
      if (!isa_and_present<ConstantInt>(Known[&I])) {
        ADD_FAILURE() << I.getOpcodeName() << " has no value";
        return 0;
      }
    }
    return cast<ConstantInt>(Known.at(Result))->getSExtValue();
  }
  Constant *number(int N) {
    return ConstantInt::getSigned(Type::getInt32Ty(Context), N);
  }

  LLVMContext Context;
  SMDiagnostic Fault;
  std::unique_ptr<Module> M = parseAssemblyString(Source, Fault, Context);
  Function &F = *M->getFunction("f");
  TargetLibraryInfoImpl Library{Triple()};
  TargetLibraryInfo TLI{Library};
  AssumptionCache Assumptions{F};
  DominatorTree DT{F};
  LoopInfo LI{DT};
  ScalarEvolution SE{F, TLI, Assumptions, DT, LI};
  Loop &Nest = *LI.getLoopFor(block("nest"));
  ScopExpander Expander{SE, Nest, block("before")->getTerminator()};
};

TEST_F(ScopExpanderTest, KnowsWhatIsInvariant) {
  for (StringRef Name : {"quotient", "unsigned", "nested", "late"})
    EXPECT_TRUE(isInvariant(Name)) << Name.str();
  // The last of these has a known value after the loop, but not before it.
  for (StringRef Name : {"i", "loaded", "of.load", "varying"})
    EXPECT_FALSE(isInvariant(Name)) << Name.str();
}

TEST_F(ScopExpanderTest, RebuildsAnInstructionWithItsOperands) {
  Value *Nested = Expander.expand(scev("nested"));
  EXPECT_EQ(run(Nested, 47, 5), (47 / 5 + 100) / (47 % 5));
  EXPECT_EQ(run(Nested, -47, 5), (-47 / 5 + 100) / (-47 % 5));
}

TEST_F(ScopExpanderTest, HoistedDivisionsNeverTrap) {
  Value *Quotient = Expander.expand(scev("quotient"));
  Value *Remainder = Expander.expand(scev("remainder"));
  Value *Unsigned = Expander.expand(scev("unsigned"));
  run(Quotient, 9, 0);
  run(Quotient, INT32_MIN, -1);
  EXPECT_EQ(run(Quotient, 9, -1), -9);
  EXPECT_EQ(run(Quotient, INT32_MIN, 2), INT32_MIN / 2);
  EXPECT_EQ(run(Remainder, -9, 4), -1);
  EXPECT_EQ(run(Unsigned, -2, 2), INT32_MAX);
}

TEST_F(ScopExpanderTest, UsesTheGivenIteration) {
  ASSERT_TRUE(ScopExpander::canExpand(SE, Nest, scev("varying"), &Nest));
  ScopExpander::Iterations Current;
  Current[&Nest] = number(6);
  Value *Varying = Expander.expand(scev("varying"),
                                   block("before")->getTerminator(), Current);
  EXPECT_EQ(run(Varying, 11, 1), 6 * 11 % 7);
}

TEST_F(ScopExpanderTest, CountsAnEarlierLoopOnlyWhereThatIsUsed) {
  auto CountPhis = [&] { return range_size(block("earlier")->phis()); };
  Expander.expand(scev("quotient"));
  EXPECT_EQ(CountPhis(), 1U);
  Value *Late = Expander.expand(scev("late"));
  Expander.expand(scev("e.next"));
  EXPECT_EQ(CountPhis(), 2U);
  EXPECT_EQ(run(Late, 1000, 1, /*Counter=*/4), 5 + 3 * 4 + 1000);
}

} // namespace

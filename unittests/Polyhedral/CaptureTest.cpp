//===- CaptureTest.cpp - What a parallel loop's subfunction is given ------===//

#include "Program.h"

#include "frond/Polyhedral/Parallelize.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

#include "gtest/gtest.h"

using namespace llvm;

namespace {

constexpr int64_t Size = 37, Argument = 11, Steps = 3;

/// In each of a few steps, out[1 + i][j] = out[0][0] + %v, and then out[0][0] =
/// out[1][0]. So the loop over %t stays in the parent. The holes are the
/// code before the nest, which ends in the block %before, and that for %v.
constexpr const char *Kernel = R"(
@table = global [4 x i64] [i64 2, i64 3, i64 5, i64 7]
declare i64 @labs(i64)
define void @kernel(ptr %out, i64 %n, i64 %a) {{
entry:
  {0}
  br label %time
time:
  %t = phi i64 [ 0, %before ], [ %t.next, %time.end ]
  br label %row
row:
  %i = phi i64 [ 0, %time ], [ %i.next, %row.end ]
  %i.next = add nsw i64 %i, 1
  br label %column
column:
  %j = phi i64 [ 0, %row ], [ %j.next, %column ]
  {1}
  %first = load i64, ptr %out
  %sum = add i64 %first, %v
  %to = getelementptr inbounds [64 x i64], ptr %out, i64 %i.next, i64 %j
  store i64 %sum, ptr %to
  %j.next = add nsw i64 %j, 1
  %j.more = icmp slt i64 %j.next, %n
  br i1 %j.more, label %column, label %row.end
row.end:
  %i.more = icmp slt i64 %i.next, %n
  br i1 %i.more, label %row, label %time.end
time.end:
  %from = getelementptr inbounds [64 x i64], ptr %out, i64 1, i64 0
  %second = load i64, ptr %from
  store i64 %second, ptr %out
  %t.next = add nsw i64 %t, 1
  %t.more = icmp slt i64 %t.next, {2}
  br i1 %t.more, label %time, label %exit
exit:
  ret void
})";

class CaptureTest : public testing::Test {
protected:
  using Formula = function_ref<int64_t(int64_t T, int64_t I, int64_t J)>;

  CaptureTest() {
    Passes.registerModuleAnalyses(ModuleAnalyses);
    Passes.registerFunctionAnalyses(Analyses);
    Passes.crossRegisterProxies(LoopAnalyses, Analyses, CallAnalyses,
                                ModuleAnalyses);
  }

  /// \p V says what \p Body computes.
  void check(StringRef Before, StringRef Body, Formula V) {
    SMDiagnostic Fault;
    std::string Text = formatv(Kernel, Before, Body, Steps);
    ASSERT_FALSE(parseAssemblyInto({Text, "kernel"}, &P.M, nullptr, Fault))
        << Fault.getMessage().str();
    Function &Parent = *P.M.getFunction("kernel");
    Value *Address = P.IRB.CreateIntToPtr(
        P.IRB.getInt64(reinterpret_cast<uintptr_t>(&Out)), P.IRB.getPtrTy());
    P.IRB.CreateCall(&Parent,
                     {Address, P.IRB.getInt64(Size), P.IRB.getInt64(Argument)});
    P.IRB.CreateRetVoid();

    parallelize(Parent);
    ASSERT_TRUE(Subfunction);
    // Were the check to fail, the original loops would hide any fault.
    for (Instruction &I : *findBlock(Parent, "column"))
      if (auto *Store = dyn_cast<StoreInst>(&I))
        Store->setOperand(0, P.IRB.getInt64(-1));
    cantFail(P.compile(/*Optimize=*/false))();

    int64_t First = 0;
    for (int64_t T = 0; T != Steps - 1; ++T)
      First += V(T, 0, 0);
    for (int64_t I = 0; I != Size; ++I)
      for (int64_t J = 0; J != Size; ++J)
        ASSERT_EQ(Out[I + 1][J], First + V(Steps - 1, I, J)) << I << ' ' << J;
  }

  /// Ends with a loop that counts %e = 5, 8, ... up to 20.
  static constexpr const char *EarlierLoop = R"(
    br label %earlier
  earlier:
    %e = phi i64 [ 5, %entry ], [ %e.next, %earlier ]
    %e.next = add nsw i64 %e, 3
    %opaque = call i64 @labs(i64 %e)
    %again = icmp ult i64 %opaque, 20
    br i1 %again, label %earlier, label %before
  before:)";
  static constexpr const char *Nothing = "br label %before\nbefore:";

  static BasicBlock *findBlock(Function &F, StringRef Name) {
    return &*find_if(F, [&](BasicBlock &B) { return B.getName() == Name; });
  }

  Program P;
  Function *Subfunction = nullptr;

private:
  /// The analyses that a later pass gets must be those of the parent alone.
  void parallelize(Function &Parent) {
    Analyses.getResult<LoopAnalysis>(Parent);
    ModulePassManager Pipeline;
    Pipeline.addPass(frond::polyhedral::ParallelizePass({/*MinWork=*/0}));
    Pipeline.run(P.M, ModuleAnalyses);

    DominatorTree &DT = Analyses.getResult<DominatorTreeAnalysis>(Parent);
    EXPECT_TRUE(DT.verify(DominatorTree::VerificationLevel::Full));
    LoopInfo &LI = Analyses.getResult<LoopAnalysis>(Parent);
    LoopInfo Fresh(DT);
    for (BasicBlock &Block : Parent)
      EXPECT_EQ(LI.getLoopDepth(&Block), Fresh.getLoopDepth(&Block));
    for (Function &F : P.M) {
      if (!F.hasLocalLinkage() || F.hasComdat())
        continue;
      Subfunction = &F;
      for (const Loop *L : LI)
        for (BasicBlock &Block : F)
          EXPECT_FALSE(L->contains(&Block));
    }
  }

  PassBuilder Passes;
  LoopAnalysisManager LoopAnalyses;
  FunctionAnalysisManager Analyses;
  CGSCCAnalysisManager CallAnalyses;
  ModuleAnalysisManager ModuleAnalyses;
  std::array<std::array<int64_t, 64>, 64> Out = {};
};

TEST_F(CaptureTest, AnArgument) {
  check(Nothing, "%v = mul i64 %a, %j",
        [](auto, auto, auto J) { return Argument * J; });
}

TEST_F(CaptureTest, AnInstructionOfAnotherType) {
  check(std::string(Nothing) + "%f = sitofp i64 %a to float",
        "%g = uitofp i64 %i to float\n%h = fmul float %f, %g\n"
        "%v = fptosi float %h to i64",
        [](auto, auto I, auto) { return Argument * I; });
}

TEST_F(CaptureTest, AnAllocaStaysShared) {
  check("%local = alloca i64\nstore i64 %a, ptr %local\n" +
            std::string(Nothing),
        "%v = load i64, ptr %local", [](auto...) { return Argument; });
}

TEST_F(CaptureTest, AGlobalIsUsedInPlace) {
  check(Nothing,
        "%k = and i64 %j, 3\n%p = getelementptr i64, ptr @table, i64 %k\n"
        "%v = load i64, ptr %p",
        [](auto, auto, auto J) { return std::array{2, 3, 5, 7}[J % 4]; });
  EXPECT_TRUE(any_of(P.M.getNamedGlobal("table")->users(), [&](User *U) {
    auto *I = dyn_cast<Instruction>(U);
    return I && I->getFunction() == Subfunction;
  }));
}

TEST_F(CaptureTest, TheOperandsOfAnExpandedRecurrence) {
  check(Nothing,
        "%v = phi i64 [ %n, %row ], [ %v.next, %column ]\n"
        "%v.next = add i64 %v, %a",
        [](auto, auto, auto J) { return Size + Argument * J; });
}

TEST_F(CaptureTest, AnEnclosingGeneratedIterator) {
  check(Nothing, "%u = add i64 %t, 1\n%w = add i64 %i, 1\n%v = mul i64 %u, %w",
        [](auto T, auto I, auto) { return (T + 1) * (I + 1); });
}

TEST_F(CaptureTest, TheIterationOfAnEarlierLoop) {
  check(EarlierLoop,
        "%v = phi i64 [ %e, %row ], [ %v.next, %column ]\n"
        "%v.next = add i64 %v, 1",
        [](auto, auto, auto J) { return 20 + J; });
  EXPECT_EQ(
      range_size(findBlock(*P.M.getFunction("kernel"), "earlier")->phis()), 2U);
}

TEST_F(CaptureTest, AnEarlierLoopIsNotCountedInVain) {
  check(EarlierLoop, "%v = add i64 %i, %j",
        [](auto, auto I, auto J) { return I + J; });
  EXPECT_EQ(
      range_size(findBlock(*P.M.getFunction("kernel"), "earlier")->phis()), 1U);
}

TEST_F(CaptureTest, ADivisionFromInsideTheNest) {
  check(Nothing,
        "%q = sdiv i64 %n, %a\n%p = getelementptr i64, ptr @table, i64 %q\n"
        "%v = load i64, ptr %p",
        [](auto...) { return 7; });
}

TEST_F(CaptureTest, ALoadFromInsideTheNest) {
  check(Nothing,
        "%k = load i64, ptr @table\n"
        "%p = getelementptr i64, ptr @table, i64 %k\n%v = load i64, ptr %p",
        [](auto...) { return 5; });
}

} // namespace

//===- BuilderTest.cpp - The builder's interface, used and misused --------===//

#include "Harness.h"
#include "Program.h"

#include "frond/IR/Builder.h"
#include "frond/OpenMP/OMP.h"
#include "frond/Syntax/Builder.h"
#include "llvm/IR/Verifier.h"

using namespace frond::ir;
using llvm::AllocaInst;
using llvm::BasicBlock;
using llvm::Value;

struct BuilderTest : testing::Test, Program {
  Builder OMP{IRB};
  AllocaInst *Sum = IRB.CreateAlloca(IRB.getInt64Ty(), nullptr, "sum");
  Value *Zero = IRB.getInt64(0), *Ten = IRB.getInt64(10);

  BuilderTest() { IRB.CreateStore(Zero, Sum); }

  void show(Value *V) { call("toyPrint", IRB.getVoidTy(), V); }
  void show(int Number) { show(IRB.getInt64(Number)); }
  void showSum() { show(IRB.CreateLoad(IRB.getInt64Ty(), Sum)); }
  /// Adds 45 to the sum.
  void emitSum(Construct C = "parallel for reduction(+: s)") {
    OMP.emit(C.var("s", Sum).loop("i", Zero, Ten), [&] {
      Value *Old = OMP.load("s");
      IRB.CreateStore(IRB.CreateAdd(Old, OMP.load("i")), OMP.address("s"));
    });
  }
  std::string finalize() {
    IRB.CreateRetVoid();
    return toString(OMP.finalize());
  }
  void expectPrints(const std::string &Expected) {
    ASSERT_EQ(finalize(), "");
    expectOutput(*this, Expected);
  }
  /// The error that \p C alone draws.
  std::string refuse(const Construct &C) {
    OMP.emit(C, [] {});
    return substitute(toString(OMP.takeError()), "in function 'run': ", "");
  }
};

TEST_F(BuilderTest, DeclaresVectorVariants) {
  M.setTargetTriple(llvm::Triple("x86_64-linux-gnu"));
  llvm::Function *F = llvm::Function::Create(
      llvm::FunctionType::get(IRB.getDoubleTy(),
                              {IRB.getPtrTy(), IRB.getFloatTy()}, false),
      llvm::Function::ExternalLinkage, "f", M);
  auto Declare = [&](const char *Directive,
                     const char *Signature = "var p ptr stride=4; var x f32") {
    return substitute(toString(declareSimd(*F, Directive, Signature)),
                      "in function 'f': ", "");
  };
  EXPECT_EQ(Declare("parallel"), "'parallel' cannot be applied to a function");
  EXPECT_EQ(Declare("declare simd", "var p ptr"),
            "'declare simd' needs a variable for each parameter");
  EXPECT_EQ(Declare("declare simd uniform(q)"), "'q' is not a parameter");
  EXPECT_EQ(Declare("declare simd linear(x)"),
            "'x' must be an integer or a pointer to be linear");
  EXPECT_EQ(Declare("declare simd linear(p: x)"),
            "the step of 'p' must be a constant or a uniform integer");
  EXPECT_EQ(M.size(), 2U);

  EXPECT_EQ(Declare("declare simd linear(p: -2) notinbranch"), "");
  EXPECT_EQ(M.size(), 6U);
  const llvm::Function *Variant = M.getFunction("_ZGVdN4ln8v_f");
  ASSERT_TRUE(Variant && Variant->isDeclaration());
  EXPECT_EQ(Variant->getReturnType(),
            llvm::FixedVectorType::get(IRB.getDoubleTy(), 4));
}

TEST_F(BuilderTest, TakesTypedClauses) {
  using namespace frond::omp;
  emitSum(frond::syntax::DirectiveBuilder(frond::syntax::getOpenMPGrammar(),
                                          OMPD_parallel_for)
              .add(OMPC_reduction, {OMPW_add}, {"s"})
              .add(OMPC_schedule, {OMPW_dynamic, "4"}));
  showSum();
  expectPrints("45");
}

TEST_F(BuilderTest, FusesNestsThatEachHaveABody) {
  Construct Loops("loop bind(thread)");
  Loops.transform("fuse").beginSequence().loop("i", Zero, IRB.getInt64(3));
  Loops.nextNest().transform("reverse").loop("i", Ten, IRB.getInt64(12));
  OMP.emit(Loops.endSequence(), [&] {
    OMP.body(0, [&] { show(OMP.load("i")); });
    OMP.body(1, [&] {
      OMP.emit("parallel num_threads(1)",
               [&] { show(IRB.CreateNeg(OMP.load("i"))); });
    });
  });
  expectPrints("0 -11 1 -10 2");
}

TEST_F(BuilderTest, KeepsATransformationInItsEntry) {
  EXPECT_EQ(refuse(Construct("for").transform("reverse; end")),
            "'reverse; end' is not a directive");
}

TEST_F(BuilderTest, InsertsInTheMiddleOfABlock) {
  BasicBlock *Entry = IRB.GetInsertBlock();
  showSum();
  llvm::Instruction *Rest = IRB.CreateLoad(IRB.getInt64Ty(), Sum);
  BasicBlock *Next = BasicBlock::Create(Context, "next", Entry->getParent());
  IRB.CreateBr(Next);
  IRB.SetInsertPoint(Next);
  llvm::PHINode *Phi = IRB.CreatePHI(IRB.getInt64Ty(), 1);
  Phi->addIncoming(Rest, Entry);
  show(Phi);

  IRB.SetInsertPoint(Rest);
  emitSum();
  showSum();
  OMP.emit("barrier");
  emitSum();
  EXPECT_EQ(&*IRB.GetInsertPoint(), Rest);
  IRB.SetInsertPoint(Next);
  expectPrints("0 45 90");
}

TEST_F(BuilderTest, HandsBackWhatTheBodyReturns) {
  llvm::Error Err = OMP.emit("parallel", [&]() -> llvm::Error {
    FinalizationScope Scope(OMP,
                            [&] { call("sched_yield", IRB.getInt32Ty()); });
    return llvm::createStringError("the front end's own");
  });
  EXPECT_EQ(toString(std::move(Err)), "the front end's own");
  show(1);
  expectPrints("1");
}

TEST_F(BuilderTest, FinalizersRunInnermostFirst) {
  {
    Builder::Region Team(OMP, "parallel masked");
    OMP.addFinalizer([&] { show(5); });
    FinalizationScope Outer(OMP, [&] { show(4); });
    FinalizationScope Dismissed(OMP, [&] { show(-1); });
    FinalizationScope Empty(OMP, nullptr);
    OMP.emit("critical", [&] {
      OMP.addFinalizer([&] { show(2); });
      OMP.addFinalizer(nullptr);
      OMP.addFinalizer([&] { show(1); });
    });
    Dismissed.dismiss();
    show(3);
  }
  show(6);
  expectPrints("1 2 3 4 5 6");
}

TEST_F(BuilderTest, AFinalizerMayEmitDirectives) {
  OMP.emit("parallel num_threads(1)", [&] {
    OMP.addFinalizer([&] { show(3); });
    OMP.addFinalizer([&] { OMP.emit("critical", [&] { show(2); }); });
    show(1);
    OMP.emit("cancel parallel");
  });
  expectPrints("1 2 3");
}

TEST_F(BuilderTest, AHookMayHoldConstructs) {
  OMP.emit(Construct("parallel masked").var("s", Sum), [&] {
    OMP.addFinalizer([&] { show(2); });
    Hooks Calls;
    Calls.Init = OMP.createHook([&](Value *) {
      OMP.emit("parallel single", [&] { show(1); });
      OMP.emit("single nowait", [] {});
    });
    Variable Own(OMP.address("s"), IRB.getInt64Ty());
    OMP.emit(Construct("parallel if(0) private(t)").var("t", Own.with(Calls)),
             [] {});
  });
  expectPrints("1 2");
}

TEST_F(BuilderTest, MissingHooksHaveDefaults) {
  auto *Pair = llvm::StructType::get(IRB.getInt64Ty(), IRB.getInt8Ty());
  Variable Both = IRB.CreateAlloca(Pair);
  auto Get = [&](Value *At) { return IRB.CreateLoad(IRB.getInt64Ty(), At); };
  IRB.CreateStore(Ten, Both.Address);
  Hooks Calls;
  Calls.Combine = OMP.createHook([&](Value *Out, Value *In) {
    IRB.CreateStore(IRB.CreateAdd(Get(Out), Get(In)), Out);
  });
  auto Show = [&](const char *Directive) {
    OMP.emit(Construct(Directive).var("p", Both.with(Calls)),
             [&] { show(Get(OMP.address("p"))); });
  };
  Show("parallel masked reduction(merge: p)");
  Calls.Init = OMP.createHook(
      [&](Value *New) { IRB.CreateStore(IRB.getInt64(7), New); });
  Show("single firstprivate(p)");
  Show("scope reduction(merge: p)");
  show(Get(Both.Address));
  expectPrints("0 10 7 17");
}

TEST_F(BuilderTest, AHookTakesAnInductionOn) {
  Variable Count = IRB.CreateAlloca(IRB.getInt64Ty());
  auto Get = [&](Value *At) { return IRB.CreateLoad(IRB.getInt64Ty(), At); };
  IRB.CreateStore(Ten, Count.Address);
  Hooks Calls;
  Calls.Induce = OMP.createHook([&](Value *At, Value *Step, Value *Steps) {
    IRB.CreateStore(
        IRB.CreateSub(Get(At), IRB.CreateMul(Get(Step), Get(Steps))), At);
  });
  OMP.emit(Construct("simd induction(step(3), down: n)")
               .var("n", Count.with(Calls))
               .loop("i", IRB.getInt64(0), IRB.getInt64(3)),
           [&] { show(Get(OMP.address("n"))); });
  expectPrints("10 7 4");
}

TEST_F(BuilderTest, DeadCodeIsDropped) {
  show(1);
  IRB.CreateRetVoid();
  emitSum();
  OMP.emit(Construct("parallel").var("s", Sum), [&] {
    IRB.CreateUnreachable();
    show(OMP.load("s"));
    OMP.emit("barrier");
  });
  expectPrints("1");
}

TEST_F(BuilderTest, ABodyNeedNotFinish) {
  BasicBlock *Never = BasicBlock::Create(Context, "", M.getFunction("run"));
  BasicBlock *Done = BasicBlock::Create(Context, "", M.getFunction("run"));
  IRB.CreateCondBr(IRB.getFalse(), Never, Done);
  IRB.SetInsertPoint(Never);
  for (const char *Directive : {"parallel for", "simd", "for ordered(1)"})
    OMP.emit(Construct(Directive).loop("i", Zero, Ten),
             [&] { IRB.CreateUnreachable(); });
  IRB.CreateBr(Done);
  IRB.SetInsertPoint(Done);
  show(1);
  expectPrints("1");
}

TEST_F(BuilderTest, OutlivesALowering) {
  for (bool ByThePass : {true, false, true}) {
    emitSum();
    showSum();
    llvm::Instruction *Return = IRB.CreateRetVoid();
    ASSERT_EQ(toString(ByThePass ? lowerMarkers(M) : OMP.finalize()), "");
    IRB.SetInsertPoint(Return->getParent());
    Return->eraseFromParent();
  }
  expectPrints("45 90 135");
}

TEST_F(BuilderTest, OutlivesAModule) {
  {
    llvm::Module Other("other", Context);
    llvm::IRBuilderBase::InsertPointGuard Guard(IRB);
    IRB.SetInsertPoint(BasicBlock::Create(
        Context, "",
        llvm::Function::Create(M.getFunction("run")->getFunctionType(),
                               llvm::Function::ExternalLinkage, "f", Other)));
    OMP.emit("parallel for reduction(+: s)");
  }
  emitSum();
  showSum();
  expectPrints("45");
}

TEST_F(BuilderTest, RefusesWhatItCannotWrite) {
  llvm::Type *Opaque = llvm::StructType::create(Context, "opaque");
  Value *Half = llvm::ConstantFP::get(IRB.getFloatTy(), 0.5);
  auto WithVar = [](const Variable &Var) {
    return Construct("parallel").var("s", Var);
  };
  const std::pair<Construct, const char *> Cases[] = {
      {WithVar({nullptr, IRB.getInt8Ty()}), "a null pointer is given for 's'"},
      {WithVar({Sum, nullptr}), "'s' has no type of a fixed size"},
      {WithVar({Sum, Opaque}), "'s' has no type of a fixed size"},
      {WithVar(Variable(Sum).count(Half)),
       "the count of 's' is not an integer"},
      {WithVar(Variable(Sum).asComplex()),
       "'s' does not have the type of a complex number"},
      {Construct("parallel").var("s; t", Sum), "'s; t' is not a name"},
      {Construct("parallel").var("s"),
       "no construct around this one has a variable 's'"},
      {Construct("parallel").value("n", nullptr),
       "a null pointer is given for 'n'"},
      {Construct("for").loop("i", nullptr, Ten),
       "a null pointer is given for 'i'"},
      {Construct("for").loop("i", Zero, {Ten, "a b", Ten}),
       "'a b' is not a name"},
      {Construct("for").loop("i", Zero, Ten, nullptr, llvm::CmpInst::ICMP_EQ),
       "the loop over 'i' must test with <, <=, >, >= or !="},
      {Construct("parallel").var("s").at({"a.c", 3, 4}),
       "a.c:3:4: no construct around this one has a variable 's'"}};
  for (const auto &[C, Message] : Cases)
    EXPECT_EQ(refuse(C), Message);

  frond::syntax::DirectiveBuilder Typed(frond::syntax::getOpenMPGrammar(),
                                        frond::omp::OMPD_parallel);
  EXPECT_NE(refuse(Typed.add(frond::omp::OMPC_if, {"1) private(s"})), "");
  show(1);
  expectPrints("1");
}

TEST_F(BuilderTest, ReportsCallsOutOfPlace) {
  auto TakeError = [&] {
    return substitute(toString(OMP.takeError()), "in function 'run': ", "");
  };
  OMP.load("s");
  EXPECT_EQ(TakeError(), "no open construct has a variable 's'");
  OMP.addFinalizer([] {});
  EXPECT_EQ(TakeError(), "a finalizer is added outside every construct");
  OMP.emit("parallel", [&] {
    EXPECT_EQ(toString(OMP.finalize()),
              "in function 'run': a construct is still open");
    IRB.SetInsertPoint(Sum);
  });
  EXPECT_EQ(
      TakeError(),
      "a body must leave the insertion point at the end of its last block");

  IRB.ClearInsertionPoint();
  OMP.emit(Construct("parallel").var("s", Sum), [&] { OMP.emit("barrier"); });
  const std::string Nowhere =
      "the insertion point is not in a function of the builder's module";
  EXPECT_EQ(TakeError(), Nowhere + "\n" + Nowhere);
  EXPECT_EQ(OMP.createHook([](Value *) {}), nullptr);
  EXPECT_EQ(TakeError(),
            "a hook needs an insertion point, to tell its module by");
}

TEST_F(BuilderTest, RefusesAnUnfinishedFunction) {
  emitSum();
  EXPECT_EQ(toString(OMP.finalize()),
            "in function 'run': the block 'omp.after' has no terminator");
}

TEST_F(BuilderTest, RefusesAValueThatLeavesItsBody) {
  show(OMP.emit(Construct("single").var("s", Sum).at({"a.c", 3, 4}),
                [&] { return IRB.CreateNeg(OMP.load("s"), "minus"); }));
  EXPECT_EQ(finalize(),
            "a.c:3:4: '%minus' is computed inside 'single', but used outside");
}

TEST_F(BuilderTest, RefusesValuesOfOtherFunctions) {
  Value *Parameter = nullptr, *Loaded = nullptr;
  OMP.createHook([&](Value *At) {
    Loaded = IRB.CreateLoad(IRB.getInt64Ty(), Parameter = At, "loaded");
  });
  OMP.createHook([&](Value *) { OMP.emit("parallel", [&] { show(Loaded); }); });
  OMP.emit(Construct("parallel").var("s", {Parameter, IRB.getInt8Ty()}), [] {});
  EXPECT_EQ(finalize(),
            "in function 'run': an unnamed value belongs to another function\n"
            "in function 'omp.hook.1': '%loaded' is used, but never computed");
}

TEST_F(BuilderTest, RefusesADirectiveWithANullByte) {
  OMP.emit(std::string("barrier\0x", 9));
  EXPECT_EQ(finalize(), "in function 'run': a marker's directive and signature "
                        "must be constant C strings");
}

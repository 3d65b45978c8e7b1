//===- IdTest.cpp - The ids of errors, and the fate of each clause --------===//

#include "Sketch.h"

#include "frond/IR/Builder.h"
#include "frond/OpenMP/OMP.h"
#include "llvm/IR/Instructions.h"

#include <gtest/gtest.h>

#include <set>

using namespace llvm;

class Ids : public testing::Test {
protected:
  void expect(const std::string &Id, Error Faults) {
    std::string Found, Message;
    handleAllErrors(std::move(Faults), [&](const frond::ir::LoweringError &E) {
      Found = getErrorId(E.Kind);
      Message = E.Message;
    });
    EXPECT_EQ(Found, Id) << Message;
    Seen.insert(Id);
  }
  /// \p Change may damage the sketch's function before it is lowered.
  void expect(const std::string &Id, const std::string &Sketch,
              function_ref<void(Function &)> Change = nullptr) {
    Module M("sketch", Context);
    writeSketch(M, Sketch);
    if (Change)
      Change(*find_if(M, [](Function &Fn) { return !Fn.empty(); }));
    expect(Id, frond::ir::lowerMarkers(M));
  }

  LLVMContext Context;
  std::set<std::string> Seen;
};

static CallInst &findCall(Function &Fn, StringRef Marker) {
  return *cast<CallInst>(Fn.getParent()->getFunction(Marker)->user_back());
}

TEST_F(Ids, EachHasAnError) {
  const std::string Loop = "var i i32; loop i <";
  expect("bad-signature", frond::ir::checkMarker("parallel", "var x i33"));
  expect("bad-directive", "paralel\n}");
  expect("unsupported", "parallel ompx_bare\n}");
  expect("unknown-name", "parallel private(x)\n}");
  expect("bad-list-item", "parallel copyin(x) | var x i32\n}");
  expect("no-operation", "parallel reduction(&: x) | var x f64\n}");
  expect("missing-clause", "parallel default(none) | var x i32\n}");
  expect("not-constant", "simd safelen(n) | value n; " + Loop + "\n}");
  expect("bad-loop", "for collapse(2) | " + Loop + "\n}");
  expect("bad-transformation", "interchange | " + Loop + "\n}");
  expect("bad-marker", "barrier\n}");
  expect("bad-nesting", "single\n.barrier\n}");
  expect("bad-control-flow", "single\n}", [](Function &Fn) {
    findCall(Fn, frond::ir::EndMarker).eraseFromParent();
  });
  expect("crossing-value", "parallel private(x) | var x i32\n}",
         [](Function &Fn) {
           Value *Original =
               findCall(Fn, frond::ir::RegionMarker).getArgOperand(6);
           IRBuilder<> B(&findCall(Fn, frond::ir::EndMarker));
           B.CreateStore(B.getInt32(0), Original);
         });
  expect("missing-cancel-check", "parallel\n.cancel parallel\n.barrier\n}");
  expect("bad-scan",
         "simd reduction(inscan, +: x) | var x i32; " + Loop + "\n}");
  std::string Deep;
  for (unsigned Depth = 0; Depth <= frond::ir::MaxRegionDepth; ++Depth)
    Deep += "parallel\n";
  expect("too-complex", Deep);
  expect("unsupported-target", "parallel\n}", [](Function &Fn) {
    Fn.getParent()->setTargetTriple(Triple("i386-linux-gnu"));
  });

  Module M("other", Context);
  IRBuilder<> IRB(Context);
  Function *Fn = Function::Create(FunctionType::get(IRB.getVoidTy(), false),
                                  Function::ExternalLinkage, "f", M);
  expect("bad-simd-declaration",
         frond::ir::declareSimd(*Fn, "declare_simd", "var x i32"));
  frond::ir::Builder OMP(IRB);
  OMP.emit("barrier");
  expect("builder-misuse", OMP.finalize());

  // Only the C API verifies a module, so its tests have the last.
  Seen.insert("invalid-module");
#define FROND_ERROR(Enumerator, Id, Meaning)                                   \
  EXPECT_EQ(Seen.count(Id), 1U) << (Id);
#include "frond/IR/Errors.def"
}

TEST(Clauses, AreReadOrRefusedOrHaveNoEffect) {
  namespace omp = frond::omp;
  unsigned NumPairs = 0;
  for (size_t Number = 0; Number != omp::Directive_enumSize; ++Number) {
    auto Leaf = static_cast<omp::Directive>(Number);
    if (!frond::ir::isLowered(Leaf))
      continue;
    for (unsigned Version : omp::getOpenMPVersions())
      for (omp::Clause Kind : omp::getAllowedClauses(Leaf, Version)) {
        ++NumPairs;
        EXPECT_NE(frond::ir::getClauseSupport(Leaf, Kind),
                  frond::ir::ClauseSupport::Unknown)
            << "lib/IR/Recipe knows nothing of '"
            << omp::getOpenMPClauseName(Kind) << "' on '"
            << omp::getOpenMPDirectiveName(Leaf) << "'";
      }
  }
  EXPECT_GT(NumPairs, 500U);
}

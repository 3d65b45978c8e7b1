//===- IRTest.cpp - Lowering markers from C -------------------------------===//

#include "Client.h"

#include "llvm-c/Analysis.h"

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(CIR, Lowers) {
  MarkedModule M(readFile("examples/ir/markers.ll"));
  EXPECT_EQ(FrondLowerMarkers(M.Module, nullptr), FrondSuccess);
  EXPECT_FALSE(LLVMVerifyModule(M.Module, LLVMPrintMessageAction, nullptr));
  EXPECT_THAT(M.text(), HasSubstr("@__kmpc_fork_call"));
  EXPECT_THAT(M.text(), Not(HasSubstr("__frond")));
  EXPECT_EQ(FrondGetMarkerVersion(), 1U);
}

TEST(CIR, LowersWithoutFastPaths) {
  for (unsigned Flags : {0U, unsigned{FrondLowerNoFastPaths}}) {
    MarkedModule M(readFile("examples/ir/markers.ll"));
    EXPECT_EQ(FrondLowerMarkersWithFlags(M.Module, 2, nullptr),
              FrondBadArgument);
    EXPECT_EQ(FrondLowerMarkersWithFlags(M.Module, Flags, nullptr),
              FrondSuccess);
    EXPECT_EQ(M.text().find("@__kmpc_dispatch_init") != std::string::npos,
              Flags != 0);
  }
}

TEST(CIR, AFaultLeavesTheModuleAlone) {
  std::string Text = readFile("examples/ir/markers.ll");
  MarkedModule M(Text.replace(Text.rfind("(+: sum)"), 8, "(+: oum)"));
  std::string Before = M.text();
  Diagnostics Diags;
  EXPECT_EQ(FrondLowerMarkers(M.Module, nullptr), FrondFaultyInput);
  EXPECT_EQ(FrondLowerMarkers(M.Module, Diags.get()), FrondFaultyInput);
  EXPECT_THAT(Diags.places(), ElementsAre("sum.c:2:1 unknown-name"));
  EXPECT_STREQ(FrondGetDiagnosticFunction(Diags[0]), "main");
  EXPECT_THAT(FrondGetDiagnosticMessage(Diags[0]), HasSubstr("'oum'"));
  EXPECT_EQ(M.text(), Before);
}

TEST(CIR, RefusesInvalidIR) {
  MarkedModule M(readFile("examples/ir/markers.ll"));
  LLVMInstructionEraseFromParent(LLVMGetLastInstruction(
      LLVMGetLastBasicBlock(LLVMGetNamedFunction(M.Module, "main"))));
  Diagnostics Diags;
  EXPECT_EQ(FrondLowerMarkers(M.Module, Diags.get()), FrondFaultyInput);
  EXPECT_THAT(Diags.places(), ElementsAre(":0:0 invalid-module"));
  EXPECT_THAT(FrondGetDiagnosticMessage(Diags[0]), HasSubstr("terminator"));
}

TEST(CIR, ChecksOneMarker) {
  Diagnostics Diags;
  auto Check = [&](std::string_view Directive, std::string_view Signature) {
    return FrondCheckMarker(Directive.data(), Directive.size(),
                            Signature.data(), Signature.size(), Diags.get());
  };
  EXPECT_EQ(Check("parallel private(x)", "var x i32"), FrondSuccess);
  EXPECT_EQ(Check("barrier", {}), FrondSuccess);
  EXPECT_EQ(Check("parallel private(x)", "var x i33"), FrondFaultyInput);
  EXPECT_THAT(FrondGetDiagnosticMessage(Diags[0]), HasSubstr("i33"));
}

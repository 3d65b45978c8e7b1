//===- KernelNameTest.cpp - The names of offloaded regions ----------------===//

#include "frond/OpenMP/KernelName.h"

#include <gtest/gtest.h>

#include <random>

using namespace frond::omp;

namespace {

std::string kernel(const std::string &Rest) {
  return "__omp_offloading_fe01_2a4c7_" + Rest;
}

void expectKernel(const std::string &Name, const std::string &Function,
                  unsigned Line) {
  SCOPED_TRACE(Name);
  unsigned LineNo = 0;
  EXPECT_EQ(deconstructOpenMPKernelName(Name, LineNo), Function);
  EXPECT_EQ(LineNo, Line);
  std::string Pretty = "omp target in " + Function + " @ " +
                       std::to_string(Line) + " (" + Name + ")";
  EXPECT_EQ(prettifyFunctionName(Name), Pretty);
  EXPECT_EQ(unprettifyFunctionName(Pretty), Name);
  EXPECT_EQ(
      constructOpenMPKernelName(parseKernelName(Name).value_or(KernelName())),
      Name);
}

TEST(KernelName, SplitsIntoParts) {
  KernelName Parts =
      parseKernelName(kernel("_Z1fv_l12_debug__")).value_or(KernelName());
  EXPECT_EQ(Parts.Device, 0xfe01U);
  EXPECT_EQ(Parts.File, 0x2a4c7U);
  EXPECT_EQ(Parts.Function, "_Z1fv");
  EXPECT_EQ(Parts.Line, 12U);
  EXPECT_EQ(Parts.Suffix, "_debug__");
}

TEST(KernelName, DemanglesOnlyCxx) {
  expectKernel(kernel("main_l5"), "main", 5);
  expectKernel(kernel("f_l5"), "f", 5);
  expectKernel(kernel("_Z5saxpyifPfS__l7"), "saxpy(int, float, float*, float*)",
               7);
  expectKernel(kernel("_ZN2ns1S3runIiEEvT__l20"), "void ns::S::run<int>(int)",
               20);
  expectKernel(kernel("_Zbroken_l3"), "_Zbroken", 3);
  expectKernel(kernel("_QMmPs_l9"), "_QMmPs", 9);
  expectKernel(kernel("_QQmain_l4"), "_QQmain", 4);
}

TEST(KernelName, FunctionMayLookLikeTheRest) {
  expectKernel(kernel("solve_l2_l31"), "solve_l2", 31);
  expectKernel(kernel("a_b_c_l1"), "a_b_c", 1);
  expectKernel(kernel("my_loop_l8_1"), "my_loop", 8);
  expectKernel(kernel("f_debug___l8"), "f_debug__", 8);
}

TEST(KernelName, TakesTheSuffixesOfClangAndFlang) {
  for (const char *Suffix :
       {"_1", ".1", "_debug__", "_1_debug__", "_debug__.2.omp_outlined",
        "_debug___omp_outlined_debug__", "_omp_outlined_omp_outlined_wrapper",
        ".omp_outlined_debug__.omp.reduction.reduction_func",
        "_omp_outlined_omp$reduction$reduction_func", "_kernel_environment",
        "_dynamic_environment", "_exec_mode", ".region_id", "..omp_par.1",
        ".kd"})
    expectKernel(kernel("_Z1gi_l42") + Suffix, "g(int)", 42);
}

TEST(KernelName, LeavesAnythingElseAlone) {
  for (const std::string &Name : {std::string(),
                                  std::string("main"),
                                  std::string("_Z1fv"),
                                  std::string("__omp_offloading_"),
                                  std::string("__omp_offloading_1_2_"),
                                  std::string("__omp_offloading_xyz_2_f_l1"),
                                  std::string("__omp_offloading_1_f_l1"),
                                  "x" + kernel("f_l1"),
                                  kernel("_l1"),
                                  kernel("f"),
                                  kernel("f_l"),
                                  kernel("f_l-1"),
                                  kernel("f_l1x"),
                                  kernel("f_l1_"),
                                  kernel("f_l1_other"),
                                  kernel("f_l1 "),
                                  kernel("f g_l1"),
                                  kernel("f_l1."),
                                  kernel("f_l99999999999"),
                                  std::string("omp target in f @ 1 (f)"),
                                  std::string("("),
                                  std::string("()")}) {
    SCOPED_TRACE(Name);
    unsigned Line = 7;
    EXPECT_EQ(deconstructOpenMPKernelName(Name, Line), "");
    EXPECT_EQ(Line, 0U);
    EXPECT_EQ(prettifyFunctionName(Name), Name);
    EXPECT_EQ(unprettifyFunctionName(Name), Name);
  }
}

TEST(KernelName, RandomPartsSurviveARoundTrip) {
  const char *Pieces[] = {"f", "_", "_l", "7", "_debug__", "$", "_l3_1"};
  std::mt19937_64 Random(1);
  for (int I = 0; I != 2000; ++I) {
    KernelName Parts{Random(), Random() % 4096, "g",
                     static_cast<unsigned>(Random()), I % 2 ? "_2.kd" : ""};
    for (auto N = Random() % 5; N != 0; --N)
      Parts.Function += Pieces[Random() % std::size(Pieces)];
    expectKernel(constructOpenMPKernelName(Parts), Parts.Function, Parts.Line);
  }
}

} // namespace

//===- SeedTest.cpp - The fuzzer starts from markers that are right -------===//

#include "Sketch.h"

#include "frond/IR/Lower.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gtest/gtest.h>

using namespace llvm;

// A seed that is refused would leave the lowering itself unfuzzed.
TEST(Seeds, AreLowered) {
  unsigned Count = 0;
  std::error_code Failure;
  for (sys::fs::directory_iterator File(FROND_TEST_DIR "/Seeds", Failure), End;
       File != End; File.increment(Failure), ++Count) {
    LLVMContext Context;
    Module M("seed", Context);
    writeSketch(M, MemoryBuffer::getFile(File->path()).get()->getBuffer());
    EXPECT_EQ(toString(frond::ir::lowerMarkers(M)), "") << File->path();
    EXPECT_FALSE(verifyModule(M, &errs())) << File->path();
  }
  EXPECT_GE(Count, 6U);
}

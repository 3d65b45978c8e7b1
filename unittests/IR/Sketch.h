//===- Sketch.h - Lines that stand for marked IR ----------------*- C++ -*-===//
//
// IR text that a fuzzer has changed would seldom parse. These lines always do:
//
//   DIRECTIVE | SIGNATURE | ARGUMENTS    opens a region
//   .DIRECTIVE | SIGNATURE | ARGUMENTS   is a point
//   }                                    ends the innermost region
//   ?                                    leaves it if it is cancelled
//   =N                                   changes its Nth variable
//   <N                                   calls a function in its Nth loop nest
//   >N                                   gives its Nth argument late
//
// An empty signature is the one before. The arguments fit the signature, but
// for those that the last field replaces by a letter; see makeArgument.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_UNITTESTS_IR_SKETCH_H
#define FROND_UNITTESTS_IR_SKETCH_H

#include "llvm/IR/Module.h"

/// Adds a function to \p M. It is valid IR, whatever the bytes of \p Text.
void writeSketch(llvm::Module &M, llvm::StringRef Text);

#endif // FROND_UNITTESTS_IR_SKETCH_H

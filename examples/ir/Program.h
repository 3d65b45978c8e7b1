//===- Program.h - A function to build and then run -------------*- C++ -*-===//
//
// What the examples share. Nothing here knows of OpenMP.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_EXAMPLES_IR_PROGRAM_H
#define FROND_EXAMPLES_IR_PROGRAM_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

#include <functional>

/// A module with `void run()`, at whose start the IRBuilder stands.
struct Program {
  Program();

  /// Emits a call to a function of this process.
  llvm::Value *call(llvm::StringRef Name, llvm::Type *Result,
                    llvm::ArrayRef<llvm::Value *> Arguments = {});
  void print(llvm::StringRef Format, llvm::Value *V);

  /// Verifies the module and compiles a copy of it. The result calls `run`.
  llvm::Expected<std::function<void()>> compile(bool Optimize = true) const;

  llvm::LLVMContext Context;
  llvm::Module M{"program", Context};
  llvm::IRBuilder<> IRB{Context};
};

#endif // FROND_EXAMPLES_IR_PROGRAM_H

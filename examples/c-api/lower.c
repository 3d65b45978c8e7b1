// Reads marked IR from standard input, and prints it with calls to libomp.

#include "frond-c/IR.h"
#include "llvm-c/Core.h"
#include "llvm-c/IRReader.h"

#include <stdio.h>

static bool lower(LLVMModuleRef Module) {
  FrondDiagnosticsRef Diags = FrondCreateDiagnostics();
  FrondStatus Status = FrondLowerMarkers(Module, Diags);
  for (size_t I = 0; I != FrondGetNumDiagnostics(Diags); ++I) {
    FrondDiagnosticRef D = FrondGetDiagnostic(Diags, I);
    fprintf(stderr, "%s:%u:%u: error: %s\n", FrondGetDiagnosticFile(D),
            FrondGetDiagnosticLine(D), FrondGetDiagnosticColumn(D),
            FrondGetDiagnosticMessage(D));
  }
  FrondDisposeDiagnostics(Diags);
  return Status == FrondSuccess;
}

int main(void) {
  LLVMContextRef Context = LLVMContextCreate();
  LLVMMemoryBufferRef Input = NULL;
  LLVMModuleRef Module = NULL;
  char *Message = NULL;
  bool Failed = LLVMCreateMemoryBufferWithSTDIN(&Input, &Message) ||
                LLVMParseIRInContext2(Context, Input, &Module, &Message) ||
                !lower(Module) || LLVMPrintModuleToFile(Module, "-", &Message);
  if (Message)
    fprintf(stderr, "%s\n", Message);
  LLVMDisposeMessage(Message);
  LLVMDisposeMemoryBuffer(Input);
  LLVMContextDispose(Context); // This frees its modules too.
  return Failed;
}

// Gives standard input to the C API, as Tables.cpp and Libraries.cpp do to C++.
//
// frond-drive-c tables|directives|source NAME|lower

#include "frond-c/IR.h"
#include "frond-c/Syntax.h"
#include "llvm-c/Core.h"
#include "llvm-c/IRReader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool ask(const char *Name, size_t Length) {
  FrondLanguageRef L = FrondGetOpenMP();
  FrondDirective Parts[16], D = FrondFindDirective(L, Name, Length);
  size_t Count = FrondGetLeafOrCompositeConstructs(L, D, Parts, 16);
  return FrondGetCompoundConstruct(L, Parts, Count) == D &&
         !FrondIsAllowedClause(L, D, FrondFindClause(L, "sizes", 5), 50) &&
         strncmp(FrondGetDirectiveName(L, D, 60), Name, Length) == 0;
}

static bool split(const char *Text, size_t Length) {
  FrondTreeRef Tree = NULL;
  FrondSplitRef Split = NULL;
  FrondParseDirective(FrondGetOpenMP(), FrondHostC, Text, Length, &Tree, NULL);
  bool Failed = FrondCheckDirective(Tree, 60, NULL, NULL) ||
                FrondSplitDirective(FrondGetRoot(Tree), 60, NULL, 0, &Split);
  for (size_t Leaf = 0; Leaf != FrondGetNumLeaves(Split); ++Leaf)
    for (size_t I = 0; I != FrondGetNumLeafClauses(Split, Leaf); ++I)
      FrondDisposeString(
          FrondPrintLeafClause(FrondGetLeafClause(Split, Leaf, I)));
  FrondDisposeSplit(Split);
  FrondDisposeTree(Tree);
  return !Failed;
}

static bool drive(const char *Mode, const char *Name,
                  LLVMMemoryBufferRef Input) {
  const char *Text = LLVMGetBufferStart(Input);
  if (strcmp(Mode, "source") == 0) {
    FrondDiagnosticsRef Diags = FrondCreateDiagnostics();
    FrondStatus Status =
        FrondCheckSource(Name, Text, LLVMGetBufferSize(Input), 0, 0, Diags);
    FrondDisposeDiagnostics(Diags);
    return Status == FrondSuccess;
  }
  LLVMContextRef Context = LLVMContextCreate();
  LLVMModuleRef Module = NULL;
  LLVMParseIRInContext2(Context, Input, &Module, NULL);
  FrondStatus Status = FrondLowerMarkers(Module, NULL);
  LLVMContextDispose(Context);
  return Status == FrondSuccess;
}

static bool forEachLine(bool (*Take)(const char *, size_t)) {
  char *Line = NULL;
  size_t Room = 0;
  bool Passed = true;
  for (ssize_t Size; Passed && (Size = getline(&Line, &Room, stdin)) > 0;)
    Passed = Take(Line, Size - 1);
  free(Line);
  return Passed;
}

int main(int Argc, char **Argv) {
  if (Argc < 2)
    return 2;
  if (strcmp(Argv[1], "tables") == 0)
    return !forEachLine(ask);
  if (strcmp(Argv[1], "directives") == 0)
    return !forEachLine(split);
  LLVMMemoryBufferRef Input = NULL;
  char *Message = NULL;
  if (LLVMCreateMemoryBufferWithSTDIN(&Input, &Message))
    return 2;
  bool Passed = drive(Argv[1], Argv[2], Input);
  LLVMDisposeMemoryBuffer(Input);
  return !Passed;
}

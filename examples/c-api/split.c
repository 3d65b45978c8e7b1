// Checks the OpenMP directive that it is given, and prints its leaves' clauses.

#include "frond-c/Syntax.h"

#include <stdio.h>
#include <string.h>

static void printLeaves(FrondSplitRef Split) {
  for (size_t Leaf = 0; Leaf != FrondGetNumLeaves(Split); ++Leaf) {
    FrondDirective Kind = FrondGetLeaf(Split, Leaf);
    printf("%s:", FrondGetDirectiveName(FrondGetOpenMP(), Kind, 0));
    for (size_t I = 0; I != FrondGetNumLeafClauses(Split, Leaf); ++I) {
      char *Text = FrondPrintLeafClause(FrondGetLeafClause(Split, Leaf, I));
      printf(" %s", Text);
      FrondDisposeString(Text);
    }
    printf("\n");
  }
}

int main(int Argc, char **Argv) {
  const char *Text = Argc > 1 ? Argv[1] : "";
  FrondDiagnosticsRef Diags = FrondCreateDiagnostics();
  FrondTreeRef Tree = NULL;
  FrondSplitRef Split = NULL;

  FrondStatus Status = FrondParseDirective(FrondGetOpenMP(), FrondHostC, Text,
                                           strlen(Text), &Tree, Diags);
  if (Status == FrondSuccess)
    Status = FrondCheckDirective(Tree, 52, NULL, Diags);
  if (Status == FrondSuccess)
    Status = FrondSplitDirective(FrondGetRoot(Tree), 52, NULL, 0, &Split);
  printLeaves(Split);

  for (size_t I = 0; I != FrondGetNumDiagnostics(Diags); ++I) {
    FrondDiagnosticRef D = FrondGetDiagnostic(Diags, I);
    fprintf(stderr, "byte %u: %s [%s]\n", FrondGetDiagnosticRange(D).Begin,
            FrondGetDiagnosticMessage(D), FrondGetDiagnosticId(D));
  }
  FrondDisposeSplit(Split);
  FrondDisposeTree(Tree);
  FrondDisposeDiagnostics(Diags);
  return Status != FrondSuccess;
}

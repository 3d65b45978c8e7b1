//===- Source.cpp - frond-c/Syntax.h: a whole file ------------------------===//

#include "Handles.h"

#include "frond/Syntax/Source.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/ConvertUTF.h"

using namespace frond;
using namespace frond::capi;

static void locate(FrondOpaqueDiagnostic &D, const char *FileName,
                   syntax::LineTable &Lines) {
  syntax::Position At = Lines.locate(D.Range.Begin);
  D.File = FileName;
  D.Line = At.Line;
  D.Column = At.Column;
  for (FrondOpaqueDiagnostic &Note : D.Notes)
    locate(Note, FileName, Lines);
}

FrondStatus FrondCheckSource(const char *FileName, const char *Text,
                             size_t Length, unsigned OpenMPVersion,
                             unsigned OpenACCVersion,
                             FrondDiagnosticsRef Diags) {
  if (!isText(Text, Length) || llvm::hasUTF16ByteOrderMark({Text, Length}) ||
      !isVersion(syntax::getOpenMPGrammar(), OpenMPVersion) ||
      !isVersion(syntax::getOpenACCGrammar(), OpenACCVersion))
    return FrondBadArgument;
  if (!FileName)
    FileName = "";
  return unlessOutOfMemory(FrondOutOfMemory, [&] {
    std::string Storage;
    std::string_view Source =
        syntax::withLineFeeds({Text ? Text : "", Length}, Storage);
    syntax::SourceOptions Options = syntax::chooseOptions(FileName, Source);
    Options.OpenMPVersion = OpenMPVersion;
    Options.OpenACCVersion = OpenACCVersion;

    size_t First = FrondGetNumDiagnostics(Diags);
    FrondStatus Status = report(checkSource(Source, Options), Diags);
    syntax::LineTable Lines(Source);
    for (size_t I = First; I != FrondGetNumDiagnostics(Diags); ++I)
      locate(Diags->All[I], FileName, Lines);
    return Status;
  });
}

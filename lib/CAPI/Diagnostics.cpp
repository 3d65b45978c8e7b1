//===- Diagnostics.cpp - frond-c/Core.h -----------------------------------===//

#include "Handles.h"

using namespace frond;
using namespace frond::capi;

FrondStatus capi::report(syntax::DiagnosticList &&Found,
                         FrondDiagnosticsRef List) {
  FrondStatus Status = hasErrors(Found) ? FrondFaultyInput : FrondSuccess;
  if (!List)
    return Status;
  for (syntax::Diagnostic &From : Found) {
    FrondOpaqueDiagnostic &To = List->All.emplace_back();
    To.Severity =
        From.Level == syntax::Severity::Error ? FrondError : FrondWarning;
    To.Id = From.id().data();
    To.Message = std::move(From.Message);
    To.Replacement = std::move(From.Replacement);
    To.Range = {From.Where.Begin, From.Where.End};
    for (auto &[Where, Message] : From.Notes) {
      FrondOpaqueDiagnostic &Note = To.Notes.emplace_back();
      Note.Severity = FrondNote;
      Note.Id = To.Id;
      Note.Message = std::move(Message);
      Note.Range = {Where.Begin, Where.End};
    }
  }
  return Status;
}

const char *FrondGetVersion() { return FROND_VERSION; }

void FrondDisposeString(char *String) { delete[] String; }

FrondDiagnosticsRef FrondCreateDiagnostics() {
  return unlessOutOfMemory<FrondDiagnosticsRef>(
      nullptr, [] { return new FrondOpaqueDiagnostics; });
}

void FrondClearDiagnostics(FrondDiagnosticsRef List) {
  if (List)
    List->All.clear();
}

void FrondDisposeDiagnostics(FrondDiagnosticsRef List) { delete List; }

size_t FrondGetNumDiagnostics(FrondDiagnosticsRef List) {
  return List ? List->All.size() : 0;
}

FrondDiagnosticRef FrondGetDiagnostic(FrondDiagnosticsRef List, size_t Index) {
  return Index < FrondGetNumDiagnostics(List) ? &List->All[Index] : nullptr;
}

FrondSeverity FrondGetDiagnosticSeverity(FrondDiagnosticRef D) {
  return D ? D->Severity : FrondNote;
}

const char *FrondGetDiagnosticId(FrondDiagnosticRef D) {
  return D ? D->Id : nullptr;
}

const char *FrondGetDiagnosticMessage(FrondDiagnosticRef D) {
  return D ? D->Message.c_str() : nullptr;
}

FrondRange FrondGetDiagnosticRange(FrondDiagnosticRef D) {
  return D ? D->Range : FrondRange{0, 0};
}

const char *FrondGetDiagnosticReplacement(FrondDiagnosticRef D) {
  return D ? D->Replacement.c_str() : nullptr;
}

const char *FrondGetDiagnosticFile(FrondDiagnosticRef D) {
  return D ? D->File.c_str() : nullptr;
}

unsigned FrondGetDiagnosticLine(FrondDiagnosticRef D) {
  return D ? D->Line : 0;
}

unsigned FrondGetDiagnosticColumn(FrondDiagnosticRef D) {
  return D ? D->Column : 0;
}

const char *FrondGetDiagnosticFunction(FrondDiagnosticRef D) {
  return D ? D->Function.c_str() : nullptr;
}

size_t FrondGetNumNotes(FrondDiagnosticRef D) {
  return D ? D->Notes.size() : 0;
}

FrondDiagnosticRef FrondGetNote(FrondDiagnosticRef D, size_t Index) {
  return Index < FrondGetNumNotes(D) ? &D->Notes[Index] : nullptr;
}

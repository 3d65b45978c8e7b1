//===- Core.h - Statuses, strings and diagnostics -----------------*- C -*-===//
//
// docs/c-api.md describes the whole API. These rules hold throughout:
//
// - A function that can fail returns a FrondStatus. Any other, given a null
//   handle or a number out of range, returns null, FROND_NONE, 0 or false.
// - Text comes in with its length, and may hold any bytes. Names of words and
//   properties, and of files, end in a zero byte.
// - A `const char *` result is borrowed; a `char *` one is the caller's.
// - There is no global state. Threads may share a handle that none changes.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_C_CORE_H
#define FROND_C_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  FrondSuccess = 0,
  /// The text or the module has an error, which the diagnostics explain.
  FrondFaultyInput = 1,
  /// A pointer is null, or a number is out of range. Nothing was done.
  FrondBadArgument = 2,
  FrondOutOfMemory = 3
} FrondStatus;

/// The library's release, such as "0.1.0".
const char *FrondGetVersion(void);

void FrondDisposeString(char *String);

/// The bytes from Begin up to End.
typedef struct {
  uint32_t Begin, End;
} FrondRange;

//===-- Diagnostics -------------------------------------------------------===//

/// Functions add to such a list. Pass null for it to get only their status.
typedef struct FrondOpaqueDiagnostics *FrondDiagnosticsRef;
/// Valid, like its strings, until its list is cleared or disposed of.
typedef const struct FrondOpaqueDiagnostic *FrondDiagnosticRef;

typedef enum { FrondNote = 0, FrondWarning = 1, FrondError = 2 } FrondSeverity;

/// Null if there is no memory.
FrondDiagnosticsRef FrondCreateDiagnostics(void);
void FrondClearDiagnostics(FrondDiagnosticsRef List);
void FrondDisposeDiagnostics(FrondDiagnosticsRef List);

size_t FrondGetNumDiagnostics(FrondDiagnosticsRef List);
FrondDiagnosticRef FrondGetDiagnostic(FrondDiagnosticsRef List, size_t Index);

FrondSeverity FrondGetDiagnosticSeverity(FrondDiagnosticRef D);
/// Such as "unknown-clause"; it stays the same from release to release.
const char *FrondGetDiagnosticId(FrondDiagnosticRef D);
const char *FrondGetDiagnosticMessage(FrondDiagnosticRef D);

/// Its place in the text that was given. Empty for a fault in IR.
FrondRange FrondGetDiagnosticRange(FrondDiagnosticRef D);
/// Text that mends the fault in place of that range, or else "".
const char *FrondGetDiagnosticReplacement(FrondDiagnosticRef D);

/// Its place in a source file, or else "" and 0. Both numbers count from 1.
const char *FrondGetDiagnosticFile(FrondDiagnosticRef D);
unsigned FrondGetDiagnosticLine(FrondDiagnosticRef D);
unsigned FrondGetDiagnosticColumn(FrondDiagnosticRef D);
/// For a fault in IR, the function that has it, or else "".
const char *FrondGetDiagnosticFunction(FrondDiagnosticRef D);

size_t FrondGetNumNotes(FrondDiagnosticRef D);
FrondDiagnosticRef FrondGetNote(FrondDiagnosticRef D, size_t Index);

#ifdef __cplusplus
}
#endif

#endif // FROND_C_CORE_H

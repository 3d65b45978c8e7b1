//===- IR.h - From markers to calls of libomp ---------------------*- C -*-===//
//
// docs/markers.md specifies the markers. This is the only header of the C API
// that needs LLVM's.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_C_IR_H
#define FROND_C_IR_H

#include "frond-c/Core.h"
#include "llvm-c/Types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The first argument of a marker.
unsigned FrondGetMarkerVersion(void);

/// Lowers every marker in a module that is not yet optimised. It must come from
/// the shared LLVM that this library links. After FrondFaultyInput it is as it
/// was. docs/markers.md lists the ids.
FrondStatus FrondLowerMarkers(LLVMModuleRef Module, FrondDiagnosticsRef Diags);

enum {
  /// Each construct becomes libomp's own calls for it.
  FrondLowerNoFastPaths = 1
};
/// The same, with any of those flags.
FrondStatus FrondLowerMarkersWithFlags(LLVMModuleRef Module, unsigned Flags,
                                       FrondDiagnosticsRef Diags);

/// Finds the faults that a marker's two strings have by themselves, such as a
/// clause that is not lowered, so that a front end can report them early.
FrondStatus FrondCheckMarker(const char *Directive, size_t DirectiveLength,
                             const char *Signature, size_t SignatureLength,
                             FrondDiagnosticsRef Diags);

#ifdef __cplusplus
}
#endif

#endif // FROND_C_IR_H

// Each function's first fault is reported, at the marker's own location or else
// at its debug location.
// RUN: cd %S && not %{clang} -g -c errors.c -o %t.o -fno-caret-diagnostics 2>&1 |\
// RUN:   FileCheck %s --implicit-check-not=error:
#include "markers.h"

void own(void) {
  // CHECK: errors.c:[[#@LINE+1]]:3: error: 'nowait' is not allowed on 'barrier'
  POINT("barrier nowait");
}

void borrowed(void) {
  // CHECK: errors.c:[[#@LINE+1]]:3: error: 'single' needs a body
  __frond_point(1, "single", "", NONE, 0, 0);
}

void escapes(int n) {
  // CHECK: errors.c:[[#@LINE+1]]:3: error: a branch goes into or out of the body of 'critical'
  REGION("critical", "") {
    if (n)
      return;
    END;
  }
}

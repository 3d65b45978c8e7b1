//===- Toy.h - A small front end for the tests ------------------*- C++ -*-===//
//
// The language looks like C, and `#` starts a directive that ends with its
// line. Each variable in scope is listed on each construct, `x` first.
//
//   i32 n = 4; f64 a[n]; f64 *p = a; tls i64 t; value v = n + 1;
//
// Types are named as in a signature; a complex number is an array of two parts.
// An `obj` is an i64 whose hooks are in Harness.cpp, and a `sum` one that has a
// combiner too. `orphan S` puts S in a function of its own. The functions are
// print(e), check(e), thread(), threads(), cancellation() and yield().
// A nest with a transformation in it takes in all loops that follow at once.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_UNITTESTS_IR_TOY_H
#define FROND_UNITTESTS_IR_TOY_H

#include "Program.h"

#include "frond/IR/Builder.h"

/// Emits \p Source as the whole of \p P's function, from the file "toy". With
/// no \p OMP the directives are skipped. A first line `fortran` says that the
/// directives are in that syntax.
void emitToy(Program &P, frond::ir::Builder *OMP, llvm::StringRef Source);

#endif // FROND_UNITTESTS_IR_TOY_H

//===- DeclareSimd.h - From declare_simd to an annotation -------*- C++ -*-===//

#ifndef FROND_CLANG_PLUGIN_DECLARATIONS_DECLARESIMD_H
#define FROND_CLANG_PLUGIN_DECLARATIONS_DECLARESIMD_H

#include "Basic/Builder.h"

namespace frond::cc {

/// Applies a `declare_simd` to the declaration after it, which may be null.
bool declareSimd(Builder &Build, const Directive &D, Decl *Next);

} // namespace frond::cc

#endif // FROND_CLANG_PLUGIN_DECLARATIONS_DECLARESIMD_H

//===- LibraryLinker.h - Bringing Library/ into a module --------*- C++ -*-===//

#ifndef FROND_LIB_IR_HOST_LIBRARYLINKER_H
#define FROND_LIB_IR_HOST_LIBRARYLINKER_H

#include "Support/Errors.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Module.h"

namespace frond::ir {

/// Reads the library's bitcode only if a function of it is asked for.
class LibraryLinker {
public:
  explicit LibraryLinker(Module &M) : M(M) {}

  /// Declares the function of Library.h that has this name. It is to be
  /// compiled for the sanitizers that \p Caller is.
  Function *declare(StringRef Name, const Function &Caller);

  /// Gives those functions their bodies, and makes them the module's own.
  void link();

private:
  void adaptToModule();

  Module &M;
  std::unique_ptr<Module> Library;
  MapVector<StringRef, Function *> Declared;
  SmallVector<Attribute::AttrKind, 2> Sanitizers;
};

} // namespace frond::ir

#endif // FROND_LIB_IR_HOST_LIBRARYLINKER_H

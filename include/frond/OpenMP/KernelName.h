//===- KernelName.h - The names of offloaded regions ------------*- C++ -*-===//
//
// A target region is compiled to a function named
//
//   __omp_offloading_<device>_<file>_<function>_l<line><suffix>
//
//===----------------------------------------------------------------------===//

#ifndef FROND_OPENMP_KERNELNAME_H
#define FROND_OPENMP_KERNELNAME_H

#include "frond/Directive/Declarations.h"

#include <optional>
#include <string>

namespace frond::omp {

struct KernelName {
  /// Together these identify the source file. They are written in hexadecimal.
  std::uint64_t Device = 0;
  std::uint64_t File = 0;
  /// The function that holds the region, as the linker knows it.
  std::string Function;
  unsigned Line = 0;
  /// What compilers add for a second region on the line or for a part of the
  /// kernel: "_1", "_debug__", ".omp_outlined", ".kd" and the like.
  std::string Suffix;
};

/// Whether a kernel's name may hold \p C, for finding names in other text.
constexpr bool isSymbolCharacter(char C) {
  bool IsUtf8 = static_cast<unsigned char>(C) >= 0x80;
  return (C >= 'a' && C <= 'z') || (C >= 'A' && C <= 'Z') ||
         (C >= '0' && C <= '9') || C == '_' || C == '$' || C == '.' || IsUtf8;
}

inline namespace FROND_LINKAGE {

/// The parts of \p Name, if it names a kernel.
FROND_INLINE std::optional<KernelName> parseKernelName(std::string_view Name);

/// The inverse of parseKernelName.
FROND_INLINE std::string constructOpenMPKernelName(const KernelName &Parts);

/// The demangled function that holds the kernel \p Name, and the region's line.
/// Any other name gives an empty string and line 0.
FROND_INLINE std::string deconstructOpenMPKernelName(std::string_view Name,
                                                     unsigned &LineNo);

/// "omp target in <function> @ <line> (<Name>)" for a kernel, or else \p Name.
FROND_INLINE std::string prettifyFunctionName(std::string_view Name);

/// The inverse of prettifyFunctionName.
FROND_INLINE std::string unprettifyFunctionName(std::string_view Pretty);

} // namespace FROND_LINKAGE
} // namespace frond::omp

#ifdef FROND_HEADER_ONLY
#include "frond/OpenMP/KernelName.cpp"
#endif

#endif // FROND_OPENMP_KERNELNAME_H

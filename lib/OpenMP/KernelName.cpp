//===- KernelName.cpp - The names of offloaded regions --------------------===//

#include "frond/OpenMP/KernelName.h"

#include <charconv>
#include <cstdlib>
#include <cxxabi.h>
#include <memory>

namespace frond::omp {
inline namespace FROND_LINKAGE {
namespace kernel_name {

inline constexpr std::string_view Prefix = "__omp_offloading_";

inline bool consume(std::string_view &Text, std::string_view Expected) {
  if (Text.substr(0, Expected.size()) != Expected)
    return false;
  Text.remove_prefix(Expected.size());
  return true;
}

template <typename T>
bool consumeNumber(std::string_view &Text, T &N, int Base) {
  auto [End, Error] =
      std::from_chars(Text.data(), Text.data() + Text.size(), N, Base);
  Text.remove_prefix(End - Text.data());
  return Error == std::errc();
}

inline bool isSymbol(std::string_view Text) {
  for (char C : Text)
    if (!isSymbolCharacter(C))
      return false;
  return true;
}

inline bool isSuffix(std::string_view Text) {
  constexpr std::string_view Parts[] = {"_debug__",
                                        "_omp_outlined",
                                        "_wrapper",
                                        "_exec_mode",
                                        "_kernel_environment",
                                        "_dynamic_environment",
                                        "_omp$reduction$reduction_func"};
  // No source name holds a dot, so all after one was added by a tool.
  while (!Text.empty() && Text[0] != '.') {
    std::size_t Before = Text.size();
    for (std::string_view Part : Parts)
      consume(Text, Part);
    unsigned Count = 0;
    if (Text.size() == Before &&
        !(consume(Text, "_") && consumeNumber(Text, Count, 10)))
      return false;
  }
  return Text.empty() || Text.back() != '.';
}

inline std::string demangle(const std::string &Name) {
  // The demangler would read a plain "f" as the type float.
  if (Name.rfind("_Z", 0) != 0)
    return Name;
  std::unique_ptr<char, void (*)(void *)> Text(
      abi::__cxa_demangle(Name.c_str(), nullptr, nullptr, nullptr), std::free);
  return Text ? Text.get() : Name;
}

inline std::string toHex(std::uint64_t N) {
  char Digits[16];
  return {Digits, std::to_chars(Digits, Digits + sizeof Digits, N, 16).ptr};
}

} // namespace kernel_name

FROND_INLINE std::optional<KernelName> parseKernelName(std::string_view Name) {
  using namespace kernel_name;
  KernelName Parts;
  if (!consume(Name, Prefix) || !consumeNumber(Name, Parts.Device, 16) ||
      !consume(Name, "_") || !consumeNumber(Name, Parts.File, 16) ||
      !consume(Name, "_") || !isSymbol(Name))
    return std::nullopt;

  // The function's own name may hold "_l12" too, but no suffix does.
  std::string_view Stem = Name.substr(0, Name.find('.'));
  std::size_t Mark = Stem.rfind("_l");
  if (Mark == 0 || Mark == std::string_view::npos)
    return std::nullopt;
  std::string_view Rest = Name.substr(Mark + 2);
  if (!consumeNumber(Rest, Parts.Line, 10) || !isSuffix(Rest))
    return std::nullopt;
  Parts.Function = Name.substr(0, Mark);
  Parts.Suffix = Rest;
  return Parts;
}

FROND_INLINE std::string constructOpenMPKernelName(const KernelName &Parts) {
  using namespace kernel_name;
  return std::string(Prefix) + toHex(Parts.Device) + '_' + toHex(Parts.File) +
         '_' + Parts.Function + "_l" + std::to_string(Parts.Line) +
         Parts.Suffix;
}

FROND_INLINE std::string deconstructOpenMPKernelName(std::string_view Name,
                                                     unsigned &LineNo) {
  std::optional<KernelName> Parts = parseKernelName(Name);
  LineNo = Parts ? Parts->Line : 0;
  return Parts ? kernel_name::demangle(Parts->Function) : "";
}

FROND_INLINE std::string prettifyFunctionName(std::string_view Name) {
  unsigned Line = 0;
  std::string Function = deconstructOpenMPKernelName(Name, Line);
  if (Function.empty())
    return std::string(Name);
  return "omp target in " + Function + " @ " + std::to_string(Line) + " (" +
         std::string(Name) + ')';
}

FROND_INLINE std::string unprettifyFunctionName(std::string_view Pretty) {
  std::size_t Open = Pretty.rfind('(');
  if (Open != std::string_view::npos) {
    std::string_view Name = Pretty.substr(Open + 1, Pretty.size() - Open - 2);
    if (prettifyFunctionName(Name) == Pretty)
      return std::string(Name);
  }
  return std::string(Pretty);
}

} // namespace FROND_LINKAGE
} // namespace frond::omp

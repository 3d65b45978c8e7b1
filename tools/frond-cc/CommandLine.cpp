//===- CommandLine.cpp - What frond-cc is asked to do ---------------------===//
//
// Clang's own table of options divides the command line, so that a value is
// never taken for an option and each alias is known.
//
//===----------------------------------------------------------------------===//

#include "CommandLine.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace frond::driver {

using namespace llvm;
using namespace llvm::opt;
using namespace clang::options;

namespace {

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#define OPTTABLE_VALUES_CODE
#include "clang/Options/Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE
#undef OPTTABLE_VALUES_CODE

constexpr OptTable::Info ClangOptions[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "clang/Options/Options.inc" // NOLINT(readability-duplicate-include)
#undef OPTION
};

struct ClangTable : GenericOptTable {
  ClangTable()
      : GenericOptTable(OptionStrTable, OptionPrefixesTable, ClangOptions) {}
};

constexpr Release Releases[] = {
    {"31", "201107"}, {"40", "201307"}, {"45", "201511"}, {"50", "201811"},
    {"51", "202011"}, {"52", "202111"}, {"60", "202411"}};

class Reader {
public:
  explicit Reader(ArrayRef<const char *> Arguments)
      : Arguments(Arguments), List(Arguments.begin(), Arguments.end()) {}

  Expected<Request> run();

private:
  bool readOwnOption(StringRef Text);
  bool readOpenMPOption(const Arg &A);
  bool readWrappedOption(const char *Text);
  void readClangOption(const Arg &A, ArrayRef<const char *> Words);
  void readInput(StringRef Name);

  ArrayRef<const char *> Arguments;
  InputArgList List;
  ClangTable Table;
  Request R;

  /// The first option that Frond cannot honour, and the first of those that
  /// plain Clang must not get either.
  std::string Unsupported, OtherRuntime;
  std::optional<std::string> Version;
  /// What the last -x has named.
  StringRef Language = "none";
  bool HasCode = false, HasLinkerInput = false, Optimizes = false;
  bool StopsBeforeCode = false, StopsBeforeLink = false;
};

} // namespace

static const Release *findRelease(StringRef Version) {
  const Release *Found = find_if(
      Releases, [&](const Release &Each) { return Each.Version == Version; });
  return Found == std::end(Releases) ? nullptr : Found;
}

/// 5.0 is the newest that FindOpenMP knows in CMake 3.21 to 3.25. With a later
/// date it finds no version at all.
const Release &Request::getClaimed() const {
  return *(Only ? Only : findRelease("50"));
}

template <typename... Ids> static bool isAnyOf(const Arg &A, Ids... Wanted) {
  return (A.getOption().matches(Wanted) || ...);
}

static bool isAboutOpenMP(const Arg &A) {
  StringRef Name = A.getOption().getName();
  return Name.contains("openmp") || Name.contains("omptarget") ||
         Name.contains("offload") || isAnyOf(A, OPT_Xarch_device);
}

/// Whether \p A asks for what Frond does in any case: no offloading, none of
/// Clang's extensions, and thread-local storage for threadprivate.
static bool isAlwaysHonoured(const Arg &A) {
  StringRef Name = A.getOption().getName();
  return Name.starts_with("fno-") || Name.starts_with("no-") ||
         isAnyOf(A, OPT_fopenmp_use_tls, OPT_offload_host_only,
                 OPT_fnoopenmp_relocatable_target);
}

bool Reader::readOwnOption(StringRef Text) {
  if (Text == "-fauto-parallel" || Text == "-fno-auto-parallel")
    R.AutoParallel = Text == "-fauto-parallel";
  else if (Text == "-fopenmp-fast-paths" || Text == "-fno-openmp-fast-paths")
    R.FastPaths = Text == "-fopenmp-fast-paths";
  else if (Text == "--dump-strategies")
    R.DumpsStrategies = true;
  else if (Text == "--emit-markers")
    R.EmitMarkers = StopsBeforeCode = StopsBeforeLink = true;
  else
    return false;
  return true;
}

/// Returns whether Clang must not see \p A.
bool Reader::readOpenMPOption(const Arg &A) {
  auto Note = [&](std::string &First) {
    if (First.empty())
      First = A.getAsString(List);
  };
  if (isAnyOf(A, OPT_fopenmp, OPT_fno_openmp)) {
    R.OpenMP = isAnyOf(A, OPT_fopenmp);
  } else if (isAnyOf(A, OPT_fopenmp_EQ)) {
    R.OpenMP = true;
    if (!A.containsValue("libomp") && !A.containsValue("libiomp5"))
      Note(OtherRuntime);
  } else if (isAnyOf(A, OPT_fopenmp_simd, OPT_fno_openmp_simd)) {
    R.Simd = isAnyOf(A, OPT_fopenmp_simd);
  } else if (isAnyOf(A, OPT_fopenmp_version_EQ)) {
    Version = A.getValue();
  } else {
    if (isAboutOpenMP(A) && !isAlwaysHonoured(A))
      Note(Unsupported);
    // Clang would call such an option unused.
    return A.getOption().getName().contains("openmp") && isAlwaysHonoured(A);
  }
  return true;
}

/// Build systems pass OpenMP's options through -Xclang, -Xpreprocessor and -Wp,
/// as well. They mean the same there.
bool Reader::readWrappedOption(const char *Text) {
  // If the option has a separate value, that is wrapped by itself.
  unsigned Index = List.MakeIndex(Text, "");
  std::unique_ptr<Arg> A =
      Table.ParseOneArg(List, Index, Visibility(ClangOption | CC1Option));
  return A && readOpenMPOption(*A);
}

void Reader::readInput(StringRef Name) {
  StringRef Extension = sys::path::extension(Name);
  if (Language != "none") {
    HasLinkerInput |= !Language.ends_with("-header");
    HasCode |=
        !Language.ends_with("-header") && !Language.starts_with("assembler");
    return;
  }
  HasLinkerInput |=
      !is_contained({".h", ".H", ".hh", ".hpp", ".hxx"}, Extension);
  HasCode |= is_contained(
      {".c", ".i", ".ll", ".bc", ".C", ".cc", ".cpp", ".cxx"}, Extension);
}

static bool isHost(StringRef Name) {
  Triple Target(Triple::normalize(Name)), Host(sys::getProcessTriple());
  return Target.getArch() == Host.getArch() && Target.getOS() == Host.getOS() &&
         Target.getEnvironment() == Host.getEnvironment();
}

/// \p Words are those of the command line that make up \p A.
void Reader::readClangOption(const Arg &A, ArrayRef<const char *> Words) {
  R.WantsHelp |= isAnyOf(A, OPT_help);
  R.WantsVersion |= isAnyOf(A, OPT__version);
  R.HasOutput |= isAnyOf(A, OPT_o);
  R.HasWarnings &= !isAnyOf(A, OPT_w);
  if (isAnyOf(A, OPT_O_Group))
    Optimizes = !isAnyOf(A, OPT_O0) && !A.containsValue("0");

  if (isAnyOf(A, OPT_x))
    Language = A.getValue();
  if (isAnyOf(A, OPT_INPUT, OPT__DASH_DASH))
    for (const char *Name : A.getValues())
      readInput(Name);
  HasLinkerInput |= A.getOption().hasFlag(LinkerInput);
  StopsBeforeCode |=
      isAnyOf(A, OPT_E, OPT_M, OPT_MM, OPT_fsyntax_only, OPT__analyze,
              OPT_emit_ast, OPT__precompile, OPT_extract_api, OPT_verify_pch);
  StopsBeforeLink |=
      StopsBeforeCode || isAnyOf(A, OPT_c, OPT_S, OPT_r, OPT_emit_static_lib,
                                 OPT_nostdlib, OPT_nodefaultlibs);

  R.MayCrossCompile |= isAnyOf(A, OPT_m16, OPT_m32, OPT_mx32, OPT_mabi_EQ,
                               OPT_mbig_endian, OPT_config) ||
                       (isAnyOf(A, OPT_target) && !isHost(A.getValue()));
  if (isAnyOf(A, OPT_target, OPT_m_Group, OPT_config))
    append_range(R.TargetOptions, Words);
  append_range(R.Rest, Words);
}

Expected<Request> Reader::run() {
  for (unsigned Next = 0; Next < Arguments.size();) {
    unsigned First = Next;
    if (readOwnOption(Arguments[First])) {
      ++Next;
      continue;
    }
    std::unique_ptr<Arg> A =
        Table.ParseOneArg(List, Next, Visibility(ClangOption));
    if (!A)
      return createStringError("'" + StringRef(Arguments[First]) +
                               "' lacks its value");
    if (isAnyOf(*A, OPT_Wp_COMMA)) {
      SmallVector<StringRef> Kept = {"-Wp"};
      for (const char *Value : A->getValues())
        if (!readWrappedOption(Value))
          Kept.push_back(Value);
      if (Kept.size() > 1)
        R.Rest.push_back(join(Kept, ","));
      continue;
    }
    bool IsWrapper =
        isAnyOf(*A, OPT_Xclang, OPT_Xpreprocessor, OPT_Xarch_host, OPT_Xarch__);
    if (IsWrapper ? !readWrappedOption(A->getValues().back())
                  : !readOpenMPOption(*A))
      readClangOption(*A, Arguments.slice(First, Next - First));
  }

  if (Version && !(R.Only = findRelease(*Version)))
    return createStringError("unknown OpenMP version '" + *Version +
                             "'; see 'frond-cc --help'");
  bool IsPlainClang = !R.needsRuntime() && !R.Simd;
  StringRef Refused =
      !OtherRuntime.empty() || IsPlainClang ? OtherRuntime : Unsupported;
  if (!Refused.empty())
    return createStringError("'" + Refused + "' is not supported");
  R.CompilesUnoptimized = HasCode && !StopsBeforeCode && !Optimizes;
  R.LinksLibraries = HasLinkerInput && !StopsBeforeLink;
  return std::move(R);
}

Expected<Request> readCommandLine(ArrayRef<const char *> Arguments) {
  return Reader(Arguments).run();
}

} // namespace frond::driver

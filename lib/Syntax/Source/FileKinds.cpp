//===- FileKinds.cpp - Which language a file is in ------------------------===//

#include "Scan.h"

namespace frond::syntax {

using namespace source;

std::optional<SourceOptions> getOptionsForFileName(std::string_view Name) {
  struct Kind {
    std::string_view Extensions;
    HostLanguage Host;
    bool IsHeader;
  };
  static constexpr Kind Kinds[] = {
      {".c.", HostLanguage::C, false},
      {".cc.cp.cpp.cxx.c++.cppm.ixx.cu.hip.", HostLanguage::Cxx, false},
      {".h.hh.hpp.hxx.h++.cuh.inl.ipp.tcc.tpp.txx.", HostLanguage::Cxx, true},
      {".f90.f95.f03.f08.f18.f23.cuf.", HostLanguage::Fortran, false},
      {".f.for.ftn.f77.fpp.", HostLanguage::FixedFormFortran, false}};

  std::size_t Dot = Name.find_last_of("./");
  if (Dot == std::string_view::npos || Name[Dot] != '.')
    return std::nullopt;
  std::string_view Written = Name.substr(Dot);
  std::string Key = std::string(Written) + '.';
  for (char &C : Key)
    C = toLower(C);
  for (const Kind &K : Kinds)
    if (contains(K.Extensions, Key)) {
      SourceOptions Options;
      Options.Host = Written == ".C" ? HostLanguage::Cxx : K.Host;
      Options.IsHeader = K.IsHeader;
      Options.IsPreprocessed = !startsWith(Key, Written) || Written == ".fpp";
      return Options;
    }
  return std::nullopt;
}

HostLanguage guessHostLanguage(std::string_view Text) {
  bool HasSentinel = false, IsFixed = false, IsFree = false;
  for (std::size_t At = skipByteOrderMark(Text), End; At < Text.size();
       At = End + 1) {
    End = std::min(Text.find('\n', At), Text.size());
    std::string_view Line = Text.substr(At, End - At);
    Offset Indent = skipBlanks(Line, 0);
    std::string_view Rest = Line.substr(Indent);
    if (Rest.empty())
      continue;
    if (Offset Next = 1;
        Rest.front() == '#' && takeWord(Rest, Next) == "pragma")
      return HostLanguage::Cxx;

    bool IsOldComment = Indent == 0 && contains("cC*", Rest.substr(0, 1));
    bool IsDirective = (IsOldComment || Rest.front() == '!') &&
                       (equalsIgnoringCase(Rest.substr(1, 4), "$omp") ||
                        equalsIgnoringCase(Rest.substr(1, 4), "$acc"));
    bool IsComment = IsOldComment || Rest.front() == '!' || Rest.front() == '#';
    HasSentinel |= IsDirective;
    // Only fixed form has a mark in column 6, and only free form has code in
    // columns 1 to 5 or '&' at the end.
    IsFixed |=
        (IsOldComment && (IsDirective || startsWith(Rest.substr(1), "  "))) ||
        (Indent == 0 && IsDirective && Rest.size() > 5 && !isBlank(Rest[5])) ||
        (Indent == 5 && !isNameStart(Rest.front()) && !IsComment);
    IsFree |= (Indent < 5 && !IsComment && Line.front() != '\t' &&
               !isDigit(Rest.front())) ||
              ((IsDirective || !IsComment) && Line.size() < 73 &&
               Line[Line.find_last_not_of(" \t\r")] == '&');
  }
  if (!HasSentinel)
    return HostLanguage::Cxx;
  return IsFixed && !IsFree ? HostLanguage::FixedFormFortran
                            : HostLanguage::Fortran;
}

} // namespace frond::syntax

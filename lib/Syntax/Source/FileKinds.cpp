//===- FileKinds.cpp - Which language a file is in ------------------------===//

#include "Source/Scan.h"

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
  std::string Key = toLower(std::string(Written) + '.');
  for (const Kind &K : Kinds)
    if (contains(K.Extensions, Key)) {
      SourceOptions Options;
      Options.Host = Written == ".C" ? HostLanguage::Cxx : K.Host;
      Options.IsHeader = K.IsHeader;
      Options.MayBeFreeForm = K.Host == HostLanguage::FixedFormFortran;
      Options.IsPreprocessed = !startsWith(Key, Written) || Written == ".fpp";
      return Options;
    }
  return std::nullopt;
}

namespace {
struct Clues {
  bool HasPragma = false, HasSentinel = false;
  /// A comment, a directive or a continuation that free form does not have.
  bool HasFixedLine = false;
  /// A continuation mark in column 6, and an '&' at the end of a line.
  bool HasEarlyMark = false, HasLateMark = false;
  /// A statement that starts in columns 1 to 5.
  bool HasEarlyCode = false;
};
} // namespace

static Clues findClues(std::string_view Text) {
  Clues Found;
  for (std::size_t At = skipByteOrderMark(Text), End; At < Text.size();
       At = End + 1) {
    End = std::min(Text.find('\n', At), Text.size());
    std::string_view Line = Text.substr(At, End - At);
    Offset Indent = skipBlanks(Line, 0), Next = 1;
    std::string_view Rest = Line.substr(Indent);
    if (Rest.empty())
      continue;
    if (Rest.front() == '#') {
      Found.HasPragma |= takeWord(Rest, Next) == "pragma";
      continue;
    }

    bool IsOldComment = Indent == 0 && contains("cC*", Rest.substr(0, 1));
    bool IsComment = IsOldComment || Rest.front() == '!';
    bool IsDirective =
        IsComment && (equalsIgnoringCase(Rest.substr(1, 4), "$omp") ||
                      equalsIgnoringCase(Rest.substr(1, 4), "$acc"));
    bool MarksColumn6 =
        IsDirective ? Indent == 0 && Rest.size() > 5 && !isBlank(Rest[5])
                    : Indent == 5 && !IsComment && !isNameStart(Rest.front());
    Found.HasSentinel |= IsDirective;
    Found.HasFixedLine |=
        (MarksColumn6 && !contains(Line.substr(5, 1), "&")) ||
        (IsOldComment && (IsDirective || startsWith(Rest.substr(1), "  ")));
    Found.HasEarlyMark |= MarksColumn6;
    Found.HasLateMark |= Line[Line.find_last_not_of(" \t\r\v\f")] == '&';
    Found.HasEarlyCode |= Indent < 5 && !IsComment &&
                          isNameStart(Rest.front()) &&
                          !contains(Line.substr(0, Indent), "\t") &&
                          Rest.size() > 1 && isNameStart(Rest[1]);
  }
  return Found;
}

HostLanguage guessHostLanguage(std::string_view Text) {
  Clues Found = findClues(Text);
  if (Found.HasPragma || !Found.HasSentinel)
    return HostLanguage::Cxx;
  bool IsFixed =
      Found.HasFixedLine || (Found.HasEarlyMark && !Found.HasLateMark);
  return IsFixed && !Found.HasEarlyCode ? HostLanguage::FixedFormFortran
                                        : HostLanguage::Fortran;
}

SourceOptions chooseOptions(std::string_view Name, std::string_view Text) {
  if (std::optional<SourceOptions> Known = getOptionsForFileName(Name))
    return *Known;
  SourceOptions Options;
  Options.Host = guessHostLanguage(Text);
  std::string_view Extension =
      Name.substr(std::min(Name.rfind('.'), Name.size()));
  Options.IsHeader = equalsIgnoringCase(Extension, ".inc") ||
                     equalsIgnoringCase(Extension, ".fh");
  return Options;
}

std::string_view withLineFeeds(std::string_view Text, std::string &Storage) {
  if (contains(Text, "\n") || !contains(Text, "\r"))
    return Text;
  Storage = std::string(Text);
  std::replace(Storage.begin(), Storage.end(), '\r', '\n');
  return Storage;
}

bool source::isPlainlyFreeForm(std::string_view Text) {
  Clues Found = findClues(Text);
  return Found.HasEarlyCode && !Found.HasFixedLine;
}

} // namespace frond::syntax

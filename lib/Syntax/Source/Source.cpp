//===- Source.cpp - Checking the directives of a whole file ---------------===//

#include "Source/Scan.h"

#include <cstring>
#include <tuple>

namespace frond::syntax {
namespace source {

Scan::Scan(std::string_view File, const SourceOptions &Options,
           const Grammar &G, const DirectiveVisitor &Visit,
           DiagnosticList &Diags)
    : File(File), Options(Options), G(G),
      Wanted(&G == &getOpenMPGrammar() ? Options.OpenMPVersion
                                       : Options.OpenACCVersion),
      Visit(Visit), Diags(Diags),
      IsPreprocessed(Options.IsPreprocessed || !isFortran(Options.Host)) {}

bool Scan::mayBeMacro(std::string_view Name) const {
  if (auto Known = Macros.find(Name); Known != Macros.end())
    return !Known->second;
  auto IsLower = [](char C) { return C >= 'a' && C <= 'z'; };
  return IsPreprocessed && Name.size() > 1 && !isDigit(Name.front()) &&
         std::none_of(Name.begin(), Name.end(), IsLower);
}

Diagnostic &Scan::report(Severity Level, DiagKind Kind, Range Where,
                         Phrase Message) {
  Reporter(Diags).report(Level, Kind, Where, Message);
  return Diags.back();
}

void Scan::add(Diagnostic Diag, const SourceMap &Map) {
  Diag.Where = Map.locate(Diag.Where);
  for (Diagnostic::Note &Note : Diag.Notes)
    Note.Where = Map.locate(Note.Where);
  Diags.push_back(std::move(Diag));
}

void Scan::refuse(Offset At, std::string_view What, unsigned Limit) {
  if (!IsStopped)
    error(DiagKind::TooComplex, {At, At + 1},
          {What, " are nested more than ", std::to_string(Limit), " deep"});
  IsStopped = true;
}

/// Whether \p Holds is true of any place where \p Text has \p Part.
template <typename Predicate>
static bool anyPlace(std::string_view Text, std::string_view Part,
                     Predicate Holds) {
  for (std::size_t At = 0; At < Text.size(); ++At) {
    const char *From = Text.data() + At;
    const void *Hit = memmem(From, Text.size() - At, Part.data(), Part.size());
    if (!Hit)
      break;
    At += static_cast<const char *>(Hit) - From;
    if (Holds(At))
      return true;
  }
  return false;
}

/// A quick test that spares most files the scan. It never errs with "no".
static bool mayHaveDirectives(std::string_view Text, HostLanguage Host,
                              std::string_view Sentinel) {
  auto Is = [&](std::size_t At, unsigned Classes) {
    return At < Text.size() && isIn(Text[At], Classes);
  };
  if (isFortran(Host))
    return anyPlace(Text, "$", [&](std::size_t At) {
      return equalsIgnoringCase(Text.substr(At + 1, Sentinel.size()), Sentinel);
    });

  auto IsSentinel = [&](std::size_t At) {
    std::size_t End = At + Sentinel.size();
    if (Is(At - 1, LetterChar | DigitChar) || Is(End, LetterChar | DigitChar))
      return false;
    while (Is(At - 1, BlankChar))
      --At;
    // After "pragma" or "using", in _Pragma or an attribute, or after a comment
    // or a splice.
    return At != 0 && contains("ag\"([,/\\", Text.substr(At - 1, 1));
  };
  auto SplitsWord = [&](std::size_t At) {
    return At != 0 && contains(Sentinel, Text.substr(At - 1, 1)) &&
           Is(At + 1, BlankChar) && Is(skipBlanks(Text, At + 1), LetterChar) &&
           contains(Sentinel, Text.substr(skipBlanks(Text, At + 1), 1));
  };
  return anyPlace(Text, Sentinel, IsSentinel) ||
         anyPlace(Text, "\\", SplitsWord);
}

} // namespace source

DiagnosticList checkSource(std::string_view Text, const SourceOptions &Options,
                           const DirectiveVisitor &Visit) {
  DiagnosticList Diags;
  if (Text.size() > MaxSourceSize) {
    Reporter(Diags).error(DiagKind::TooComplex, {},
                          {"the file is larger than ",
                           std::to_string(MaxSourceSize >> 30), " GiB"});
    return Diags;
  }
  for (const Grammar *G : {&getOpenMPGrammar(), &getOpenACCGrammar()}) {
    if (!source::mayHaveDirectives(Text, Options.Host, G->Sentinel))
      continue;
    SourceOptions Actual = Options;
    if (Options.MayBeFreeForm && source::isPlainlyFreeForm(Text))
      Actual.Host = HostLanguage::Fortran;
    source::Scan S(Text, Actual, *G, Visit, Diags);
    isFortran(Options.Host) ? scanFortran(S) : scanC(S);
  }

  // Two passes, or two branches of a conditional, may find the same fault.
  auto Key = [](const Diagnostic &D) {
    return std::tie(D.Where.Begin, D.Kind, D.Message);
  };
  std::sort(Diags.begin(), Diags.end(),
            [&](const auto &A, const auto &B) { return Key(A) < Key(B); });
  Diags.erase(std::unique(Diags.begin(), Diags.end(),
                          [&](const auto &A, const auto &B) {
                            return Key(A) == Key(B);
                          }),
              Diags.end());
  return Diags;
}

} // namespace frond::syntax

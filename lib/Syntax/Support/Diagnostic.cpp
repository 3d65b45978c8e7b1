//===- Diagnostic.cpp - Wording and collecting diagnostics ----------------===//

#include "Support/Chars.h"
#include "Support/Reporter.h"

#include "frond/Syntax/Nearest.h"

namespace frond::syntax {

Span<DiagInfo> getDiagInfos() {
  static constexpr DiagInfo Infos[] = {
#define FROND_DIAGNOSTIC(Enumerator, Id, Meaning) {Id, Meaning},
#include "frond/Syntax/Diagnostics.def"
  };
  return Infos;
}

bool hasErrors(const DiagnosticList &Diags) {
  return std::any_of(Diags.begin(), Diags.end(), [](const Diagnostic &D) {
    return D.Level == Severity::Error;
  });
}

std::string quoted(std::string_view Text) {
  constexpr std::size_t Longest = 72;
  if (Text.size() <= Longest)
    return "'" + std::string(Text) + "'";
  std::size_t Cut = Longest - 3;
  while (Cut != 0 && (Text[Cut] & 0xC0) == 0x80) // Inside a UTF-8 sequence.
    --Cut;
  return "'" + std::string(Text.substr(0, Cut)) + "...'";
}

std::string joinWithOr(const std::vector<std::string> &Choices) {
  std::string Text;
  for (const std::string &Choice : Choices) {
    if (!Text.empty())
      Text += &Choice == &Choices.back() ? " or " : ", ";
    Text += Choice;
  }
  return Text;
}

static std::string concatenate(Phrase Parts) {
  std::string Text;
  for (std::string_view Part : Parts)
    Text += Part;
  return Text;
}

bool Reporter::hasReported(DiagKind Kind, Range Where) const {
  return std::any_of(Diags.begin() + First, Diags.end(),
                     [&](const Diagnostic &D) {
                       return D.Kind == Kind && D.Where.Begin == Where.Begin &&
                              D.Where.End == Where.End;
                     });
}

bool Reporter::error(DiagKind Kind, Range Where, Phrase Message) {
  return report(Severity::Error, Kind, Where, Message);
}

bool Reporter::report(Severity Level, DiagKind Kind, Range Where,
                      Phrase Message) {
  unsigned &Count = Level == Severity::Error ? NumErrors : NumWarnings;
  DroppedLast = ++Count > MaxDiagnostics;
  if (!DroppedLast)
    Diags.push_back({Kind, Level, Where, concatenate(Message), "", {}});
  return false;
}

void Reporter::note(Range Where, Phrase Message) {
  if (!DroppedLast)
    Diags.back().Notes.push_back({Where, concatenate(Message)});
}

bool Reporter::suggest(std::string_view Typo,
                       Span<std::string_view> Candidates) {
  std::string_view Guess = DroppedLast ? "" : findNearest(Typo, Candidates);
  if (Guess.empty())
    return false;
  Diags.back().Message += "; did you mean " + quoted(Guess) + "?";
  Diags.back().Replacement = Guess;
  return true;
}

} // namespace frond::syntax

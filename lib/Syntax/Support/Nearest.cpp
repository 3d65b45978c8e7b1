//===- Nearest.cpp - Guessing what a typo meant ---------------------------===//

#include "frond/Syntax/Nearest.h"

#include "Support/Chars.h"

#include <bitset>
#include <numeric>
#include <vector>

namespace frond::syntax {

/// Insertions, deletions, replacements and swaps of neighbours.
static std::size_t countEdits(std::string_view A, std::string_view B) {
  std::vector<std::size_t> Older(B.size() + 1), Old(B.size() + 1),
      Row(B.size() + 1);
  std::iota(Row.begin(), Row.end(), 0);
  auto Same = [&](std::size_t I, std::size_t J) {
    return toLower(A[I - 1]) == toLower(B[J - 1]);
  };
  for (std::size_t I = 1; I <= A.size(); ++I) {
    Older.swap(Old);
    Old.swap(Row);
    Row[0] = I;
    for (std::size_t J = 1; J <= B.size(); ++J) {
      Row[J] = std::min(
          {Old[J] + 1, Row[J - 1] + 1, Old[J - 1] + (Same(I, J) ? 0 : 1)});
      if (I > 1 && J > 1 && Same(I, J - 1) && Same(I - 1, J))
        Row[J] = std::min(Row[J], Older[J - 2] + 1);
    }
  }
  return Row.back();
}

/// A bit for each letter in \p Text. Other characters share bits with them.
static std::bitset<32> lettersOf(std::string_view Text) {
  std::uint32_t Letters = 0;
  for (char C : Text)
    Letters |= std::uint32_t{1} << (C & 31);
  return Letters;
}

std::string_view findNearest(std::string_view Typo,
                             Span<std::string_view> Candidates) {
  std::string_view Best;
  std::size_t Allowed = std::min<std::size_t>((Typo.size() + 1) / 3, 4);
  std::bitset<32> Typed = lettersOf(Typo);
  for (std::string_view Candidate : Candidates) {
    if (Candidate.size() > Typo.size() + Allowed ||
        Typo.size() > Candidate.size() + Allowed)
      continue;
    // An edit brings at most one new letter, and takes at most one away.
    if (std::bitset<32> Wanted = lettersOf(Candidate);
        (Wanted & ~Typed).count() > Allowed ||
        (Typed & ~Wanted).count() > Allowed)
      continue;
    std::size_t Edits = countEdits(Typo, Candidate);
    if (Edits > Allowed)
      continue;
    Best = Candidate;
    if (Edits == 0)
      break;
    Allowed = Edits - 1;
  }
  return Best;
}

} // namespace frond::syntax

//===- Positions.cpp - From a directive's text to lines and columns -------===//

#include "Source/Scan.h"

namespace frond::syntax {

void SourceMap::add(std::uint32_t InText, std::uint32_t InFile) {
  if (Runs.empty() ||
      Runs.back().InFile + InText - Runs.back().InText != InFile)
    Runs.push_back({InText, InFile});
}

Range SourceMap::locate(Range InText) const {
  if (Runs.empty())
    return {};
  auto Find = [&](std::uint32_t At) {
    const Run &R = *std::prev(std::upper_bound(
        Runs.begin() + 1, Runs.end(), At,
        [](std::uint32_t At, const Run &R) { return At < R.InText; }));
    return R.InFile + (At - R.InText);
  };
  std::uint32_t Begin = Find(InText.Begin);
  return {Begin, InText.empty() ? Begin : Find(InText.End - 1) + 1};
}

LineTable::LineTable(std::string_view Text)
    : Text(Text), Marks{{source::skipByteOrderMark(Text), {}}} {}

/// The size of the character at the start of \p Text.
static std::size_t characterSize(std::string_view Text) {
  auto Lead = static_cast<unsigned char>(Text.front());
  std::size_t Size = Lead < 0xC2 || Lead > 0xF4 ? 1
                     : Lead < 0xE0              ? 2
                     : Lead < 0xF0              ? 3
                                                : 4;
  for (std::size_t I = 1; I != Size; ++I)
    if (I == Text.size() || (Text[I] & 0xC0) != 0x80)
      return 1;
  return Size;
}

/// Stops at the first character that does not start before \p To.
LineTable::Mark LineTable::advance(Mark From, std::uint32_t To) const {
  std::string_view Before = Text.substr(0, To);
  for (std::size_t Break;
       (Break = Before.find('\n', From.Offset)) != std::string_view::npos;)
    From = {static_cast<std::uint32_t>(Break + 1), {From.At.Line + 1, 1}};
  for (; From.Offset < Before.size(); ++From.At.Column)
    From.Offset += characterSize(Text.substr(From.Offset));
  return From;
}

Position LineTable::locate(std::uint32_t Offset) {
  constexpr std::uint32_t Spacing = 1024;
  while (Marks.size() <= Offset / Spacing)
    Marks.push_back(advance(Marks.back(), Marks.size() * Spacing));
  return advance(Marks[Offset / Spacing], Offset).At;
}

} // namespace frond::syntax

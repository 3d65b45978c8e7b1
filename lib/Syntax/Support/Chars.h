//===- Chars.h - Classes of characters, free of the locale ------*- C++ -*-===//

#ifndef FROND_LIB_SYNTAX_SUPPORT_CHARS_H
#define FROND_LIB_SYNTAX_SUPPORT_CHARS_H

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace frond::syntax {

enum CharClass : std::uint8_t {
  BlankChar = 1,
  DigitChar = 2,
  LetterChar = 4,    ///< Anything that may start a name.
  StructureChar = 8, ///< Anything that may nest or separate text.
};

inline constexpr std::array<std::uint8_t, 256> CharClasses = [] {
  std::array<std::uint8_t, 256> Classes = {};
  for (unsigned C = 0; C != 256; ++C) {
    if (C == ' ' || (C >= '\t' && C <= '\r'))
      Classes[C] = BlankChar;
    else if (C >= '0' && C <= '9')
      Classes[C] = DigitChar;
    else if (((C | 32) >= 'a' && (C | 32) <= 'z') || C == '_' || C == '$' ||
             C >= 128)
      Classes[C] = LetterChar;
  }
  for (char C : std::string_view("()[]{}<,:;?\"'"))
    Classes[C] = StructureChar;
  Classes[0] = StructureChar;
  return Classes;
}();

constexpr bool isIn(char C, unsigned Classes) {
  return (CharClasses[static_cast<unsigned char>(C)] & Classes) != 0;
}
constexpr bool isBlank(char C) { return isIn(C, BlankChar); }
constexpr bool isDigit(char C) { return isIn(C, DigitChar); }
constexpr bool isNameStart(char C) { return isIn(C, LetterChar); }
constexpr bool isNameChar(char C) { return isIn(C, LetterChar | DigitChar); }

constexpr char toLower(char C) {
  return C >= 'A' && C <= 'Z' ? static_cast<char>(C + ('a' - 'A')) : C;
}

inline bool equalsIgnoringCase(std::string_view A, std::string_view B) {
  return std::equal(A.begin(), A.end(), B.begin(), B.end(),
                    [](char X, char Y) { return toLower(X) == toLower(Y); });
}

inline std::string toLower(std::string Text) {
  for (char &C : Text)
    C = toLower(C);
  return Text;
}

/// The value of a decimal integer literal, with its sign and its suffix. In C
/// an octal one is left unknown.
inline std::optional<std::int64_t> integerValue(std::string_view Text) {
  bool IsNegative = !Text.empty() && Text[0] == '-';
  std::size_t At = IsNegative;
  while (At != Text.size() && isBlank(Text[At]))
    ++At;
  std::size_t First = At;
  std::int64_t Value = 0;
  for (; At != Text.size() && isDigit(Text[At]) && At - First < 18; ++At)
    Value = Value * 10 + (Text[At] - '0');
  if (At == First || (Text[First] == '0' && Value > 7))
    return std::nullopt;
  std::string_view Suffix = Text.substr(At);
  if (!Suffix.empty() &&
      (Suffix[0] == '_' ? !std::all_of(Suffix.begin(), Suffix.end(), isNameChar)
                        : Suffix.find_first_not_of("uUlL") != Suffix.npos))
    return std::nullopt;
  return IsNegative ? -Value : Value;
}

} // namespace frond::syntax

#endif // FROND_LIB_SYNTAX_SUPPORT_CHARS_H

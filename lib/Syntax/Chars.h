//===- Chars.h - Classes of characters, free of the locale ------*- C++ -*-===//

#ifndef FROND_LIB_SYNTAX_CHARS_H
#define FROND_LIB_SYNTAX_CHARS_H

#include <algorithm>
#include <array>
#include <cstdint>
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

inline bool lessIgnoringCase(std::string_view A, std::string_view B) {
  return std::lexicographical_compare(
      A.begin(), A.end(), B.begin(), B.end(),
      [](char X, char Y) { return toLower(X) < toLower(Y); });
}

} // namespace frond::syntax

#endif // FROND_LIB_SYNTAX_CHARS_H

//===- Text.h - Pieces of C++ that the emitters share -----------*- C++ -*-===//

#ifndef FROND_DIRECTIVEEMITTER_TEXT_H
#define FROND_DIRECTIVEEMITTER_TEXT_H

#include "Model.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

namespace frond::emitter {

void emitBanner(const Language &Lang, StringRef What, llvm::raw_ostream &OS);

/// A string literal that holds \p Text, whatever its bytes.
std::string quote(StringRef Text);

/// The initializer of a VersionRange.
std::string initializer(VersionRange Versions);

/// The initializer of an EnumSet.
std::string initializer(const llvm::BitVector &Set);

/// The elements of an initializer, filled into lines of at most 80 columns.
void emitFilled(ArrayRef<std::string> Elements, llvm::raw_ostream &OS);

/// \p Describe applied to each of \p Range.
template <typename Range, typename Function>
std::vector<std::string> describeEach(const Range &Elements,
                                      Function Describe) {
  std::vector<std::string> Texts;
  for (const auto &Element : Elements)
    Texts.push_back(std::string(Describe(Element)));
  return Texts;
}

inline std::vector<std::string> describeNumbers(ArrayRef<unsigned> Numbers) {
  return describeEach(Numbers, [](unsigned N) { return std::to_string(N); });
}

} // namespace frond::emitter

#endif // FROND_DIRECTIVEEMITTER_TEXT_H

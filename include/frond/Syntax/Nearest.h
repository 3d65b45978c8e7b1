//===- Nearest.h - Guessing what a typo meant -------------------*- C++ -*-===//

#ifndef FROND_SYNTAX_NEAREST_H
#define FROND_SYNTAX_NEAREST_H

#include "frond/Directive/Span.h"

#include <string_view>

namespace frond::syntax {

/// The first of the candidates that are fewest edits away from \p Typo, or
/// nothing if all are too far to be a fair guess. Letter case is ignored.
std::string_view findNearest(std::string_view Typo,
                             Span<std::string_view> Candidates);

} // namespace frond::syntax

#endif // FROND_SYNTAX_NEAREST_H

//===- Match.h - Trying a rule's pattern on a clause ------------*- C++ -*-===//

#ifndef FROND_LIB_SYNTAX_RULES_MATCH_H
#define FROND_LIB_SYNTAX_RULES_MATCH_H

#include "frond/Syntax/Tree.h"

namespace frond::syntax {

/// The item that makes \p C match \p P, or \p C itself if no one item does.
std::optional<detail::View> match(const Pattern &P, ParsedClause C);

/// Equal for two items if they are the same to the host language.
std::string identify(Item I);

} // namespace frond::syntax

#endif // FROND_LIB_SYNTAX_RULES_MATCH_H

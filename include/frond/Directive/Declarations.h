//===- Declarations.h - What a generated header needs -----------*- C++ -*-===//

#ifndef FROND_DIRECTIVE_DECLARATIONS_H
#define FROND_DIRECTIVE_DECLARATIONS_H

#include "frond/Directive/EnumSet.h"
#include "frond/Directive/Span.h"
#include "frond/Directive/VersionRange.h"

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

// One body of definitions is either compiled once or included everywhere. Each
// way has its own inline namespace, so that one program may hold both.
#ifdef FROND_HEADER_ONLY
#define FROND_QUERY constexpr
#define FROND_INLINE inline
#define FROND_LINKAGE header_only
#else
#define FROND_QUERY
#define FROND_INLINE
#define FROND_LINKAGE compiled
#endif

namespace frond::directive {

/// What an enumeration lists. Generated headers declare `roleOf(Enum)` with one
/// of these as its result, for code that serves any directive language.
struct DirectiveRole;
struct ClauseRole;
struct WordRole;

} // namespace frond::directive

#endif // FROND_DIRECTIVE_DECLARATIONS_H

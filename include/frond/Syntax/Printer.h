//===- Printer.h - From a tree to canonical text ----------------*- C++ -*-===//
//
// Canonical text parses back to an equal tree, and is legal in every version
// that the original was. Host-language expressions are left as they were.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_SYNTAX_PRINTER_H
#define FROND_SYNTAX_PRINTER_H

#include "frond/Syntax/Tree.h"

namespace frond::syntax {

struct LeafClause;

std::string print(ParsedDirective D);
std::string print(ParsedClause C);
std::string print(Item I);
/// The clause as its leaf receives it.
std::string print(const LeafClause &C);

/// A directive's name alone.
std::string printName(const Grammar &G, DirectiveId D, HostLanguage Host);

} // namespace frond::syntax

#endif // FROND_SYNTAX_PRINTER_H

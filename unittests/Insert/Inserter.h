//===- Inserter.h - Directives that cannot change a result ------*- C++ -*-===//

#ifndef FROND_UNITTESTS_INSERT_INSERTER_H
#define FROND_UNITTESTS_INSERT_INSERTER_H

#include "Facts.h"

namespace frond::insert {

/// The text of a serial, preprocessed program, with directives in front of
/// some of its statements. \p Seed chooses them.
std::string insertDirectives(ASTContext &Ctx, unsigned Seed);

} // namespace frond::insert

#endif // FROND_UNITTESTS_INSERT_INSERTER_H

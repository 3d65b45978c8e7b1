//===- Interface.h - The functions of a generated library -------*- C++ -*-===//

#ifndef FROND_DIRECTIVEEMITTER_INTERFACE_H
#define FROND_DIRECTIVEEMITTER_INTERFACE_H

#include "Model.h"

namespace frond::emitter {

/// One function, from which both its declaration and its definition are made.
struct Query {
  std::string Comment, Result, Name, Parameters;
  std::string Value; ///< What it returns.
};

std::vector<Query> listQueries(const Language &Lang);

} // namespace frond::emitter

#endif // FROND_DIRECTIVEEMITTER_INTERFACE_H

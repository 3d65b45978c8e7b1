//===- Constructs.cpp - A function for each leaf that is lowered ----------===//

#include "Constructs/Constructs.h"

namespace frond::ir {

void lowerConstruct(Lowering &L) {
  static constexpr std::pair<omp::Directive, ConstructEmitter *> Emitters[] = {
#define FROND_CONSTRUCT(Leaf, Function) {omp::OMPD_##Leaf, Function},
#include "Recipe/Constructs.def"
  };
  const auto *Found =
      find_if(Emitters, [&](auto &Entry) { return Entry.first == L.U.kind(); });
  assert(Found != std::end(Emitters) && "the recipe refuses any other leaf");
  Found->second(L);
}

} // namespace frond::ir

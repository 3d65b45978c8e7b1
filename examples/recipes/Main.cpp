// Prints the compound directives of Recipe.td, with their clauses.

#include "Recipe.h.inc" // Declarations, for any number of files.

#include "Recipe.inc" // Definitions, for one.

#include <iostream>

using namespace example::recipe;

int main() {
  for (std::size_t I = 0; I != Directive_enumSize; ++I) {
    auto D = static_cast<Directive>(I);
    if (isLeafConstruct(D))
      continue;
    std::cout << getRecipeDirectiveName(D) << ':';
    for (Clause C : getAllowedClauses(D, 20))
      std::cout << ' ' << getRecipeClauseName(C);
    std::cout << '\n';
  }
}

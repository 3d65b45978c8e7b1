//===- Preprocessor.h - Following macros and conditionals -------*- C++ -*-===//
//
// Every branch that could be compiled is read, each from the structure that the
// conditional began with. Afterwards only what the branches agree on is sure.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_SYNTAX_SOURCE_PREPROCESSOR_H
#define FROND_LIB_SYNTAX_SOURCE_PREPROCESSOR_H

#include "Source/Structure.h"

namespace frond::syntax::source {

enum class HashLine : std::uint8_t { If, Else, Endif, Include, Other };

class Preprocessor {
public:
  Preprocessor(Scan &S, Structure &Open);

  /// \p Line is what follows the '#' at \p Where.
  HashLine read(std::string_view Line, Offset Where);

private:
  struct Conditional {
    Branch Outside;
    Structure::State Before;
    std::optional<Structure::State> After = std::nullopt;
    /// The macro of an #ifndef, which may turn out to guard a header.
    std::string Guard = "";
    /// One of the branches so far is certain, or is assumed, to be compiled.
    bool IsTaken = false, IsAssumed = false;
    bool IsChosenByVersion = false;
    bool BranchCounts = false;
  };

  void enterBranch(std::string_view Keyword, std::string_view Condition);
  void leaveBranch();
  void define(std::string_view Definition);

  Scan &S;
  Structure &Open;
  /// _OPENMP or _OPENACC.
  std::string OwnMacro;
  std::vector<Conditional> Stack;
  unsigned NumBranches = 0;
};

} // namespace frond::syntax::source

#endif // FROND_LIB_SYNTAX_SOURCE_PREPROCESSOR_H

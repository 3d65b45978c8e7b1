//===- Nesting.h - Which directive may stand in which construct -*- C++ -*-===//
//
// These rules see parsed directives only, so they serve whatever knows the tree
// of constructs: a source scanner, a front end or a pass over IR.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_SYNTAX_NESTING_H
#define FROND_SYNTAX_NESTING_H

#include "frond/Syntax/Checker.h"

#include <functional>

namespace frond::syntax {

struct Surroundings {
  /// The constructs that lexically enclose a directive, outermost first. Those
  /// of another directive language are passed over.
  Span<ParsedDirective> Constructs;
  /// Whether the procedure is known to have no others around these. If not,
  /// nothing is blamed for being orphaned.
  bool IsComplete = true;
};

struct NestingFault {
  /// Its range is in the text of the directive that was checked.
  Diagnostic Diag;
  /// The tree of the enclosing construct that has a part in it, or null.
  const DirectiveTree *Outer = nullptr;
  /// Its range is in the text of Outer.
  Diagnostic::Note OuterNote;
};

/// The first rule that \p D breaks by standing in \p Around, if any. It may be
/// a mere warning. Every directive must have a valid kind.
std::optional<NestingFault> checkNesting(const Surroundings &Around,
                                         ParsedDirective D,
                                         unsigned Version = AnyVersion);

/// Where a directive stands among the statements of the construct around it.
/// For a loop construct, the block is the loop's body.
struct BlockPosition {
  /// Whether it is in that block, and in no other statement there.
  bool IsDirectlyInBlock = true;
  /// Whether no statement of that block can run before it.
  bool IsFirst = true;
};

/// The rule that the subsidiary directive \p D breaks by standing at \p Where,
/// if any. Which construct must be around it is for checkNesting() to say.
std::optional<Diagnostic> checkPosition(ParsedDirective D, BlockPosition Where);

/// What \p D applies to, given its clauses: "ordered doacross(source:)" has no
/// block, and a bare "declare target" in C opens a range.
Association getAssociation(ParsedDirective D);

/// How many nested loops a loop directive applies to.
struct LoopDemand {
  unsigned Depth = 1;
  /// How many of them may have no code between them.
  unsigned PerfectDepth = 1;
  /// The clause that sets Depth, or the directive's name.
  Range Where;
};

/// The value of an expression in a clause, if it is a known constant.
using ConstantEvaluator = std::function<std::optional<std::int64_t>(Item)>;

/// Without \p Evaluate only literals are known. An unknown count is taken as 1.
LoopDemand getLoopDemand(ParsedDirective D, unsigned Version = AnyVersion,
                         const ConstantEvaluator &Evaluate = {});

} // namespace frond::syntax

#endif // FROND_SYNTAX_NESTING_H

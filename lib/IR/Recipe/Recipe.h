//===- Recipe.h - What a marker's two strings ask for -----------*- C++ -*-===//
//
// A recipe is a directive that has been parsed, checked, split and matched with
// its signature. It knows no IR, so markers with the same strings share one.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_RECIPE_RECIPE_H
#define FROND_LIB_IR_RECIPE_RECIPE_H

#include "Recipe/Privates.h"
#include "Recipe/Transformation.h"

#include "frond/Syntax/Tree.h"

#include <memory>

namespace frond::ir {

/// A leaf or composite construct: what is lowered in one step.
struct Unit {
  Span<omp::Directive> Leaves;
  Clauses Given;
  std::vector<Private> Privates;
  /// The kinds of all its clauses, written or implied.
  SmallVector<omp::Clause, 4> ClauseKinds;
  /// The operands that the specification wants to be constant.
  SmallVector<Operand, 0> Constants;
  /// The marker's arguments that its written clauses name.
  SmallVector<unsigned, 0> NamedArguments;
  /// For each variable, its place in Privates.
  std::vector<std::optional<unsigned>> PrivateOf;

  omp::Directive kind() const { return Leaves.front(); }
  bool is(omp::Property P) const { return omp::hasProperty(kind(), P); }
  bool hasLeaf(omp::Directive Leaf) const { return Leaves.contains(Leaf); }
  bool hasPrivate(Private::Role Use) const {
    return any_of(Privates, [&](const Private &P) { return P.Use == Use; });
  }
};

/// An allocator that `uses_allocators` makes for the length of a region.
struct OwnAllocator {
  const VarSpec *Handle;
  const VarSpec *Traits; ///< May be null.
  Operand MemorySpace;
};

struct Recipe {
  static Expected<std::unique_ptr<Recipe>> create(StringRef Directive,
                                                  StringRef SignatureText,
                                                  const Recipe *Whole = nullptr,
                                                  unsigned Part = 0);
  /// The first steps of create(), which leave it without units.
  static Expected<std::unique_ptr<Recipe>> parse(StringRef Directive,
                                                 StringRef SignatureText);

  /// In quotes, for messages.
  std::string name() const;
  /// Whether its marker opens a region.
  bool hasBody() const;
  omp::Directive kind() const { return Kind; }

  /// Whether the loops that run are other than those of the signature.
  bool isTransformed() const;
  /// Whether it ends by giving the loops' variables their serial values.
  bool endsTransformation() const;

  /// Only the rules of nesting, and messages, still need the parsed text.
  syntax::DirectiveTree Tree;
  omp::Directive Kind = omp::OMPD_unknown;
  Signature Operands;
  /// From the outermost in.
  std::vector<Unit> Units;
  std::vector<OwnAllocator> Allocators;

  /// The directive itself if it is a transformation, and those of the
  /// signature, whose text is kept in TransformationTrees.
  Transformation Outermost;
  std::vector<Transformation> Transformations;
  std::vector<syntax::DirectiveTree> TransformationTrees;
  /// If the directive applies other constructs than transformations: what runs
  /// in its place, for each nest that it generates. These know it as Whole.
  std::vector<std::unique_ptr<Recipe>> Parts;
  const Recipe *Whole = nullptr;
  unsigned Part = 0;
};

/// Whether the body of \p D runs in a function of its own.
bool isOutlined(omp::Directive D);

/// Whether \p D may wait at a barrier of the team that meets it.
bool mayWaitForTeam(omp::Directive D);

/// Gives a fault the line and column of the transformation at \p Entry, if any.
Error blame(const ShapeEntry *Entry, Error Fault);

/// That a body would have to be copied more than MaxBodyCopies times.
Error faultInCopies();

} // namespace frond::ir

#endif // FROND_LIB_IR_RECIPE_RECIPE_H

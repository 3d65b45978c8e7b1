//===- Recipe.h - What a marker's two strings ask for -----------*- C++ -*-===//
//
// A recipe is a directive that has been parsed, checked, split and matched with
// its signature. It knows no IR, so markers with the same strings share one.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_RECIPE_H
#define FROND_LIB_IR_RECIPE_H

#include "Signature.h"

#include "frond/IR/Lower.h"
#include "frond/OpenMP/OMP.h"
#include "frond/Syntax/Splitter.h"

#include <memory>

namespace frond::ir {

// LLVM has a namespace of this name too.
namespace omp = frond::omp;

using syntax::Item;
using syntax::LeafClause;

struct ConstructInfo;

/// A variable that one unit gives private copies.
struct Private {
  enum Role : uint8_t {
    Plain,
    LoopVariable,
    Linear,
    Induction,
    Reduction,
    Scan,
    TaskReduction, ///< The runtime keeps the copies, one for each thread.
  };

  const VarSpec *Var = nullptr;
  Role Use = Plain;
  bool CopiesIn = false, CopiesOut = false, IsConditional = false;
  /// No clause names it, so it stays shared if the whole team shares it.
  bool IsImplicit = false;
  /// From Linear on, the clause that says how.
  const LeafClause *Clause = nullptr;
  /// The Element or Section that is privatised, if not all of the variable.
  std::optional<Item> Part;
  const LeafClause *Allocate = nullptr;

  bool isReduced() const { return Use == Reduction || Use == Scan; }
  /// The reduction's or the induction's operator; not valid for a user's.
  syntax::WordId getOperator() const;
};

/// A leaf or composite construct: what is lowered in one step.
struct Unit {
  Span<omp::Directive> Leaves;
  const ConstructInfo *Info = nullptr;
  SmallVector<const LeafClause *, 4> Clauses;
  std::vector<Private> Privates;

  omp::Directive kind() const { return Leaves.front(); }
  bool is(omp::Property P) const { return omp::hasProperty(kind(), P); }
  bool hasLeaf(omp::Directive Leaf) const { return Leaves.contains(Leaf); }

  const LeafClause *find(omp::Clause Kind) const;
  auto all(omp::Clause Kind) const {
    return make_filter_range(
        Clauses, [Kind](const LeafClause *C) { return C->Kind == Kind; });
  }
  bool hasPrivate(Private::Role Use) const {
    return any_of(Privates, [&](const Private &P) { return P.Use == Use; });
  }
};

/// An allocator that `uses_allocators` makes for the length of a region.
struct OwnAllocator {
  const VarSpec *Handle;
  const VarSpec *Traits; ///< May be null.
  StringRef MemorySpace;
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
  omp::Directive kind() const {
    return Tree.root().kind().as<omp::Directive>();
  }

  /// Whether the loops that run are other than those of the signature.
  bool isTransformed() const;
  /// Whether it ends by giving the loops' variables their serial values.
  bool endsTransformation() const;

  syntax::DirectiveTree Tree;
  syntax::SplitDirective Split;
  Signature Operands;
  /// From the outermost in.
  SmallVector<Unit, 2> Units;
  std::vector<OwnAllocator> Allocators;

  /// Those of the signature.
  std::vector<syntax::DirectiveTree> Transformations;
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

bool isAllMemory(Item Locator);

/// The locator `*Table[Index]`: what an entry in a table of addresses points
/// to.
struct TableEntry {
  StringRef Table, Index;
};
std::optional<TableEntry> parseTableEntry(Item Locator);

/// Gives a fault the line and column of the transformation at \p Entry, if any.
Error blame(const ShapeEntry *Entry, Error Fault);
/// Gives a fault what it lacks of a location, from that of its marker.
Error placeFault(Error Fault, SourceLocation Marker, StringRef Function);

/// The value of an integer literal.
std::optional<int64_t> parseLiteral(StringRef Text);

Error planAllocators(Recipe &What);
/// Works out \p U's private copies from its clauses.
Error planPrivates(const Recipe &What, Unit &U);

} // namespace frond::ir

#endif // FROND_LIB_IR_RECIPE_H

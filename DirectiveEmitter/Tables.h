//===- Tables.h - The layout of the generated tables ------------*- C++ -*-===//

#ifndef FROND_DIRECTIVEEMITTER_TABLES_H
#define FROND_DIRECTIVEEMITTER_TABLES_H

#include "Model.h"

#include "llvm/ADT/BitVector.h"

#include <array>

namespace frond::emitter {

/// Enumerators are int16_t, rows are numbered by uint16_t, and a version is an
/// index into a table.
constexpr size_t MaxEnumerators = INT16_MAX;
constexpr size_t MaxRows = UINT16_MAX - 1;
constexpr int MaxVersion = 9999;

/// The number of \p Row in \p Rows, which gain it if it is new.
template <typename Map, typename T>
unsigned intern(Map &Numbers, std::vector<T> &Rows, const T &Row) {
  auto [Known, IsNew] = Numbers.try_emplace(Row, Rows.size());
  if (IsNew)
    Rows.push_back(Row);
  return Known->second;
}

/// Small numbers for the leaves that occur in compounds, in enumerator order.
struct LeafCodes {
  explicit LeafCodes(const Language &Lang);

  /// The codes of \p Leaves, from the top bit down.
  uint64_t pack(ArrayRef<const Directive *> Leaves) const;

  std::vector<unsigned> CodeOf; ///< By Index; 0 for any other directive.
  unsigned Width = 1;           ///< Bits in a code.
};

/// Every directive, sorted by its leaves. Among equals, end directives come
/// first, so a search for the last match never finds one in place of another.
std::vector<const Directive *> sortByLeaves(const Language &Lang);

/// For each hash of a key, one of \p Rows that has it. Where several do, it is
/// the oldest and shortest name, since programs mostly use those.
std::vector<unsigned> guessRows(const LeafCodes &Codes,
                                ArrayRef<const Directive *> Rows);

/// Each directive as a run of leaf and composite constructs. Runs share tails.
struct UnitTable {
  explicit UnitTable(const Language &Lang);

  std::vector<const Directive *> Pool;
  std::vector<std::pair<size_t, size_t>> RunOf; ///< First and size, by Index.
};

/// The leaves from the first one with a loop, if a later one has a loop too.
ArrayRef<const Directive *> findCompositeLeaves(const Directive &D);

inline bool isComposite(const Directive &D) {
  return D.isCompound() && findCompositeLeaves(D).size() == D.Leaves.size();
}

/// Each directive's clause lists through the versions, with no row repeated.
struct ClauseTable {
  explicit ClauseTable(const Language &Lang);

  /// The versions at which some list changes, starting with 0.
  std::vector<int> EraStarts;
  std::vector<llvm::BitVector> Sets;
  /// A set for each era.
  std::vector<std::vector<unsigned>> Histories;
  /// A history for each ClauseList, by Index.
  std::vector<std::array<unsigned, NumLists>> HistoriesOf;
};

/// The slots of an index that findName can probe. Of equal names, it finds the
/// first, and it finds no empty one.
std::vector<unsigned> indexNames(ArrayRef<StringRef> Names);

} // namespace frond::emitter

#endif // FROND_DIRECTIVEEMITTER_TABLES_H

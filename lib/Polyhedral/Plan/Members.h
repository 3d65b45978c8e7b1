//===- Members.h - The loops of a band --------------------------*- C++ -*-===//

#ifndef FROND_LIB_POLYHEDRAL_PLAN_MEMBERS_H
#define FROND_LIB_POLYHEDRAL_PLAN_MEMBERS_H

#include "Plan/Plan.h"

namespace frond::polyhedral {

/// One loop of a band, and what the deepest statements' accesses do along it.
struct Member {
  isl::union_pw_aff Function;
  bool IsParallel = false, IsSkewed = false;
  unsigned Still = 0, Near = 0, Far = 0;
  /// In a band of one statement: the iterator that this is, but for a shift.
  int Iterator = -1;
  /// The size of its tiles, or 0 if that is yet to be chosen.
  unsigned Tile = 0;

  /// The function for the statement of \p Domain.
  isl::pw_aff on(const isl::set &Domain) const;
  /// Each far access misses the cache, and a serial loop is not vectorised.
  unsigned getCostAsInnermost() const {
    return 8 * Far + Near + (IsParallel ? 0 : 4);
  }
};
using Members = std::vector<Member>;

bool isBand(const isl::schedule_node &Node);
/// How many loops deep the tree is at \p Node.
unsigned getHeight(const isl::schedule_node &Node);
Members getMembers(const isl::schedule_node &Band);
bool hasSkew(const Members &Loops);

/// If packing some reads makes another of \p Loops the best innermost one,
/// counts those reads as near, sizes the tiles and returns the packs.
std::vector<Pack> choosePacks(const isl::schedule_node &Band, Members &Loops);

} // namespace frond::polyhedral

#endif // FROND_LIB_POLYHEDRAL_PLAN_MEMBERS_H

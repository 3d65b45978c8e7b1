//===- Copies.h - Running a region's code in several places -----*- C++ -*-===//
//
// A front end emits a body once. Generated loops may need it more often, and
// the code for a late argument is in it too. Each use gets a copy of just the
// blocks that it can reach.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_REGIONS_COPIES_H
#define FROND_LIB_IR_REGIONS_COPIES_H

#include "Regions/Blocks.h"

#include "llvm/Transforms/Utils/ValueMapper.h"

namespace frond::ir {

/// The one question, to __frond_body or __frond_wants, that is answered yes.
struct Choice {
  MarkerKind Kind;
  uint64_t Number;
};

/// The constant that \p Marker is called with first.
std::optional<uint64_t> readNumber(const CallInst &Marker);
/// The blocks of \p R, and of the regions in it, that can run under \p C.
BlockSet findLiveBlocks(const Region &R, Choice C);
/// Those that can run when no late argument is wanted.
BlockSet findBodyBlocks(const Region &R);

bool canCopyBody(const Region &R);

/// Whether there can be \p Total copies of the body, with those of outer ones.
Error checkCopies(const Region &R, uint64_t Total);
/// Checks the markers that choose, and the copies that a plan needs.
Error verifyChoices(const Region &R);

void copyBlocks(ArrayRef<BasicBlock *> Blocks, ValueToValueMapTy &Map);
/// A region like \p R, with the code that can run under \p C.
Region &copyBody(RegionTree &Tree, const Region &R, Choice C);
/// Makes all the copies that \p R and the regions in it need.
void makeCopies(RegionTree &Tree, Region &R);

} // namespace frond::ir

#endif // FROND_LIB_IR_REGIONS_COPIES_H

//===- Doacross.cpp - Doacross loops through counters ---------------------===//
//
// A chunk's iterations run in order, so one count tells how far it has come.
// Iteration N posts 2N + 1, which leaves 2N + 2 for the end of its chunk. The
// chunks keep their counts in a ring, and each waits for the chunk that had its
// counter before.
//
//===----------------------------------------------------------------------===//

#include "Host/Library/EvenShares.h"
#include "Host/Library/Imports.h"

namespace frond::library {

static Word findChunk(const Doacross &D, Word Row) {
  return D.ChunkSize != 0 ? Row / D.ChunkSize
                          : EvenShares(D.NumRows, D.NumThreads).findOwner(Row);
}

static Word findFirstRow(const Doacross &D, Word Chunk) {
  return D.ChunkSize != 0
             ? Chunk * D.ChunkSize
             : EvenShares(D.NumRows, D.NumThreads).findStart(Chunk);
}

/// The count that says that a chunk has ended, if it ends before \p Row.
static Word countBefore(const Doacross &D, Word Row) {
  return D.Base + 2 * Row * D.RowLength;
}

[[gnu::always_inline]] void frondBeginDoacross(Doacross *D, Counter *Counters,
                                               Word *NextBase, Word NumRows,
                                               Word RowLength, Word ChunkSize,
                                               Word NumThreads) {
  *D = {Counters,   *NextBase, NumRows, RowLength, ChunkSize,
        NumThreads, 0,         nullptr, 0,         0};
  *NextBase = countBefore(*D, NumRows);
}

[[gnu::always_inline]] void frondBeginDoacrossChunk(Doacross *D,
                                                    Word FirstRow) {
  Word Chunk = findChunk(*D, FirstRow);
  D->FirstRow = FirstRow;
  D->Own = &D->Counters[Chunk % NumDoacrossCounters];
  if (Chunk >= NumDoacrossCounters)
    frondAwait(
        D->Own,
        countBefore(*D, findFirstRow(*D, Chunk - NumDoacrossCounters + 1)),
        D->NumThreads);
}

[[gnu::always_inline]] void frondEndDoacrossChunk(Doacross *D, Word EndRow) {
  frondPost(D->Own, countBefore(*D, EndRow));
}

[[gnu::always_inline]] void frondDoacrossSource(Doacross *D, Word Iteration) {
  frondPost(D->Own, D->Base + 2 * Iteration + 1);
}

[[gnu::always_inline]] void frondDoacrossSink(Doacross *D, Word Row,
                                              Word Iteration) {
  // Each look at a counter slows its owner, so what it said is remembered.
  Word Wanted = D->Base + 2 * Iteration + 1;
  if (Row >= D->FirstRow || (Row == D->SeenRow && D->Seen >= Wanted))
    return;
  D->SeenRow = Row;
  D->Seen = frondAwait(&D->Counters[findChunk(*D, Row) % NumDoacrossCounters],
                       Wanted, D->NumThreads);
}

} // namespace frond::library

//===- Offers.cpp - A team's memory, for orphaned constructs --------------===//
//
// A construct in a called function cannot see the stack of the thread that
// forked. So each thread of the team leaves a link to it in a table, under its
// global thread number. That takes the place of thread-local storage, which a
// JIT may lack.
//
//===----------------------------------------------------------------------===//

#include "Host/Library/Imports.h"

namespace frond::library {

static constexpr Word NumPages = 256, OffersPerPage = 1024;

/// One table serves all modules of a process. Its name has a number that must
/// change with the layout of an Offer, or the use of its counters.
extern "C" {
Atomic<Offer **> FrondOffers[NumPages] __asm__(".frond.offers.1");
}

static Offer *&findEntry(int Gtid) {
  auto Number = static_cast<Word>(Gtid);
  if (Number >= NumPages * OffersPerPage)
    fail(nowhere(), "there are too many threads");
  Atomic<Offer **> &Link = FrondOffers[Number / OffersPerPage];
  Offer **Page = Link.load<Acquire>();
  if (!Page) {
    auto *Own =
        static_cast<Offer **>(checked(calloc(OffersPerPage, sizeof(Offer *))));
    if (Link.replace<AcquireRelease>(Page, Own))
      Page = Own;
    else
      free(static_cast<void *>(Own));
  }
  return Page[Number % OffersPerPage];
}

[[gnu::noinline]] void frondBeginOffer(Offer *Own, OfferedMemory *Shared,
                                       int Gtid) {
  Offer *&Entry = findEntry(Gtid);
  *Own = {Shared, Entry, 0, omp_get_level(), nullptr};
  Entry = Own;
}

[[gnu::noinline]] void frondEndOffer(Offer *Own, int Gtid) {
  findEntry(Gtid) = Own->Outer;
}

// A team inside the one that made the offer may have made none. A team's level
// is never 0, so if another runtime answers, no offer is found.
Offer *findOffer(int Gtid) {
  Offer *Found = findEntry(Gtid);
  return Found && Found->Level != 0 && Found->Level == omp_get_level() &&
                 __kmpc_bound_num_threads(nowhere()) > 1
             ? Found
             : nullptr;
}

} // namespace frond::library

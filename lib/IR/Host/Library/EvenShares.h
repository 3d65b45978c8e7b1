//===- EvenShares.h - A range cut into a part for each thread ---*- C++ -*-===//

#ifndef FROND_LIB_IR_HOST_LIBRARY_EVENSHARES_H
#define FROND_LIB_IR_HOST_LIBRARY_EVENSHARES_H

#include "Host/Library/Atomic.h"

namespace frond::library {

/// The first threads get the longer parts, as they do from libomp.
class EvenShares {
public:
  EvenShares(Word Total, Word NumThreads)
      : Shorter(Total / NumThreads), NumLonger(Total % NumThreads) {}

  Word findStart(Word Thread) const {
    return Thread * Shorter + min(Thread, NumLonger);
  }
  Word findOwner(Word Number) const {
    Word AmongLonger = Number / (Shorter + 1);
    return AmongLonger < NumLonger
               ? AmongLonger
               : (Number - NumLonger) / max<Word>(Shorter, 1);
  }

private:
  Word Shorter, NumLonger;
};

} // namespace frond::library

#endif // FROND_LIB_IR_HOST_LIBRARY_EVENSHARES_H

//===- Atomic.h - Atomic variables without the standard library -*- C++ -*-===//

#ifndef FROND_LIB_IR_HOST_LIBRARY_ATOMIC_H
#define FROND_LIB_IR_HOST_LIBRARY_ATOMIC_H

namespace frond::library {

/// Every target that the library serves has 64-bit pointers.
using Word = __UINT64_TYPE__;

inline constexpr Word CacheLine = 64;

enum Order : int {
  Relaxed = __ATOMIC_RELAXED,
  Acquire = __ATOMIC_ACQUIRE,
  Release = __ATOMIC_RELEASE,
  AcquireRelease = __ATOMIC_ACQ_REL,
};

template <typename T> struct Atomic {
  template <Order How = Relaxed> T load() const {
    T Result;
    __atomic_load(&Raw, &Result, How);
    return Result;
  }
  template <Order How = Relaxed> void store(T New) {
    __atomic_store(&Raw, &New, How);
  }
  /// Returns the value from before.
  template <Order How = Relaxed> T add(T Amount) {
    return __atomic_fetch_add(&Raw, Amount, How);
  }
  /// Stores \p New if the value is \p Seen. Otherwise it updates \p Seen.
  template <Order How = Relaxed> bool replace(T &Seen, T New) {
    return __atomic_compare_exchange_n(&Raw, &Seen, New, /*weak=*/false, How,
                                       How == Relaxed ? Relaxed : Acquire);
  }

  T Raw;
};

/// A count on a cache line of its own.
struct alignas(CacheLine) Counter : Atomic<Word> {};

template <typename T> T min(T A, T B) { return B < A ? B : A; }
template <typename T> T max(T A, T B) { return A < B ? B : A; }

} // namespace frond::library

#endif // FROND_LIB_IR_HOST_LIBRARY_ATOMIC_H

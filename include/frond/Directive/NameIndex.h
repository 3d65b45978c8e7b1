//===- NameIndex.h - Finding a name in a generated table --------*- C++ -*-===//
//
// The generator lays out an open-addressed index with hashName, and the
// libraries probe it with findName.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_DIRECTIVE_NAMEINDEX_H
#define FROND_DIRECTIVE_NAMEINDEX_H

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace frond::directive {

/// A slot holds a row's number plus one, or zero if it is free.
using NameSlot = std::uint16_t;

namespace detail {

constexpr std::uint64_t byteAt(const char *P, std::size_t I) {
  return static_cast<unsigned char>(P[I]);
}

// Compilers turn these into single loads, and memcpy is not constexpr.
constexpr std::uint64_t load4(const char *P) {
  return byteAt(P, 0) | byteAt(P, 1) << 8 | byteAt(P, 2) << 16 |
         byteAt(P, 3) << 24;
}
constexpr std::uint64_t load8(const char *P) {
  return load4(P) | byteAt(P, 4) << 32 | byteAt(P, 5) << 40 |
         byteAt(P, 6) << 48 | byteAt(P, 7) << 56;
}

inline constexpr std::uint64_t Spread = 0x9E3779B97F4A7C15;

constexpr std::size_t hashWord(std::uint64_t Word) {
  return static_cast<std::size_t>((Word ^ Word >> 32) * Spread >> 40);
}

} // namespace detail

/// Samples the start, the middle and the end, so there is no loop whose length
/// the processor must guess.
constexpr std::size_t hashName(std::string_view Name) {
  using namespace detail;
  const char *P = Name.data();
  std::size_t N = Name.size();
  std::uint64_t Sample = 0;
  if (N >= 8)
    Sample = load8(P) + load8(P + (N - 8) / 2) * Spread + load8(P + N - 8) * 31;
  else if (N >= 4)
    Sample = load4(P) << 32 | load4(P + N - 4);
  else if (N != 0)
    Sample = byteAt(P, 0) << 16 | byteAt(P, N / 2) << 8 | byteAt(P, N - 1);
  return hashWord(Sample + N);
}

/// As ==, without the call, which costs more than comparing a short name.
constexpr bool isSameName(std::string_view A, std::string_view B) {
  using namespace detail;
  const char *P = A.data(), *Q = B.data();
  std::size_t N = A.size();
  if (N != B.size())
    return false;
  if (N > 16)
    return A == B;
  if (N >= 8)
    return load8(P) == load8(Q) && load8(P + N - 8) == load8(Q + N - 8);
  if (N >= 4)
    return load4(P) == load4(Q) && load4(P + N - 4) == load4(Q + N - 4);
  return N == 0 ||
         (P[0] == Q[0] && P[N / 2] == Q[N / 2] && P[N - 1] == Q[N - 1]);
}

/// The row whose text() is \p Name, or null. \p NumSlots is a power of two, and
/// some slot is free.
template <typename Row>
constexpr const Row *findName(const Row *Rows, const NameSlot *Slots,
                              std::size_t NumSlots, std::string_view Name) {
  for (std::size_t I = hashName(Name);; ++I) {
    NameSlot Slot = Slots[I & (NumSlots - 1)];
    if (Slot == 0)
      return nullptr;
    if (isSameName(Rows[Slot - 1].text(), Name))
      return &Rows[Slot - 1];
  }
}

} // namespace frond::directive

#endif // FROND_DIRECTIVE_NAMEINDEX_H

//===- EnumSet.h - A set of enumerators in a few words ----------*- C++ -*-===//

#ifndef FROND_DIRECTIVE_ENUMSET_H
#define FROND_DIRECTIVE_ENUMSET_H

#include <cstddef>
#include <cstdint>
#include <string_view> // For input_iterator_tag: <iterator> is far heavier.

namespace frond::directive {

/// A set of the enumerators 0 to Size - 1, which iterates in ascending order.
/// It is an aggregate so that generated tables of it compile quickly.
template <typename Enum, std::size_t Size> struct EnumSet {
  static constexpr std::size_t NumWords = (Size + 63) / 64;

  std::uint64_t Words[NumWords];

  class Iterator {
  public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Enum;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Enum;

    constexpr Iterator(const EnumSet &Of, std::size_t From)
        : Set(&Of), Index(Of.findFrom(From)) {}
    constexpr Enum operator*() const { return static_cast<Enum>(Index); }
    constexpr Iterator &operator++() {
      Index = Set->findFrom(Index + 1);
      return *this;
    }
    constexpr Iterator operator++(int) {
      Iterator Old = *this;
      ++*this;
      return Old;
    }
    constexpr bool operator==(Iterator I) const { return Index == I.Index; }
    constexpr bool operator!=(Iterator I) const { return Index != I.Index; }

  private:
    const EnumSet *Set;
    std::size_t Index;
  };

  constexpr Iterator begin() const { return {*this, 0}; }
  constexpr Iterator end() const { return {*this, Size}; }

  constexpr bool contains(Enum E) const {
    auto I = static_cast<std::size_t>(E);
    return I < Size && (Words[I / 64] >> (I % 64) & 1) != 0;
  }

  /// \p E must be below Size.
  constexpr void insert(Enum E) {
    auto I = static_cast<std::size_t>(E);
    Words[I / 64] |= std::uint64_t{1} << (I % 64);
  }

  constexpr bool intersects(const EnumSet &Other) const {
    std::uint64_t Common = 0;
    for (std::size_t W = 0; W != NumWords; ++W)
      Common |= Words[W] & Other.Words[W];
    return Common != 0;
  }

  constexpr bool empty() const { return !intersects(*this); }

  constexpr std::size_t size() const {
    std::size_t Count = 0;
    for (std::uint64_t Word : Words)
      for (; Word != 0; Word &= Word - 1)
        ++Count;
    return Count;
  }

private:
  constexpr std::size_t findFrom(std::size_t I) const {
    while (I < Size && !contains(static_cast<Enum>(I)))
      ++I;
    return I;
  }
};

} // namespace frond::directive

#endif // FROND_DIRECTIVE_ENUMSET_H

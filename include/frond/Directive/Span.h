//===- Span.h - A view of constant elements ---------------------*- C++ -*-===//

#ifndef FROND_DIRECTIVE_SPAN_H
#define FROND_DIRECTIVE_SPAN_H

#include <cstddef>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace frond {

/// Contiguous elements that someone else owns. Any contiguous range converts to
/// it, and so does a braced list for the length of a call.
template <typename T> class Span {
public:
  using value_type = T;
  using iterator = const T *;
  using const_iterator = const T *;

  constexpr Span() = default;
  constexpr Span(const T *First, std::size_t Count)
      : Data(First), Size(Count) {}
  constexpr Span(std::initializer_list<T> List)
      : Span(List.begin(), List.size()) {}

  template <std::size_t N>
  constexpr Span(const T (&Array)[N]) : Span(Array, N) {}

  template <typename Range,
            typename = std::enable_if_t<std::is_convertible_v<
                decltype(std::declval<const Range &>().data()), const T *>>>
  constexpr Span(const Range &Elements)
      : Span(Elements.data(), Elements.size()) {}

  constexpr const T *data() const { return Data; }
  constexpr std::size_t size() const { return Size; }
  constexpr bool empty() const { return Size == 0; }
  constexpr iterator begin() const { return Data; }
  constexpr iterator end() const { return Data + Size; }
  constexpr const T &front() const { return Data[0]; }
  constexpr const T &back() const { return Data[Size - 1]; }
  constexpr const T &operator[](std::size_t I) const { return Data[I]; }

  constexpr Span dropFront(std::size_t N = 1) const {
    return Span(Data + N, Size - N);
  }
  constexpr Span takeFront(std::size_t N) const { return Span(Data, N); }

  constexpr bool contains(const T &Wanted) const {
    for (const T &Element : *this)
      if (Element == Wanted)
        return true;
    return false;
  }

  friend constexpr bool operator==(Span A, Span B) {
    if (A.Size != B.Size)
      return false;
    for (std::size_t I = 0; I != A.Size; ++I)
      if (!(A[I] == B[I]))
        return false;
    return true;
  }
  friend constexpr bool operator!=(Span A, Span B) { return !(A == B); }

private:
  const T *Data = nullptr;
  std::size_t Size = 0;
};

} // namespace frond

#endif // FROND_DIRECTIVE_SPAN_H

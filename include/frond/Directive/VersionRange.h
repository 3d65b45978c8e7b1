//===- VersionRange.h - From one version through another --------*- C++ -*-===//

#ifndef FROND_DIRECTIVE_VERSIONRANGE_H
#define FROND_DIRECTIVE_VERSIONRANGE_H

namespace frond::directive {

/// Versions are numbers such as 52 for 5.2. Both ends are included.
struct VersionRange {
  /// The upper end of a range that is still open.
  static constexpr int MaxValue = 0x7FFFFFFF;

  int Min = 0;
  int Max = MaxValue;

  constexpr bool empty() const { return Min > Max; }
  constexpr bool isOpen() const { return Max == MaxValue; }

  constexpr bool contains(unsigned Version) const {
    return Version >= static_cast<unsigned>(Min) &&
           (Version <= static_cast<unsigned>(Max) || isOpen());
  }

  /// The versions that are in both ranges.
  friend constexpr VersionRange operator&(VersionRange A, VersionRange B) {
    return {A.Min > B.Min ? A.Min : B.Min, A.Max < B.Max ? A.Max : B.Max};
  }
  friend constexpr bool operator==(VersionRange A, VersionRange B) {
    return A.Min == B.Min && A.Max == B.Max;
  }
  friend constexpr bool operator!=(VersionRange A, VersionRange B) {
    return !(A == B);
  }
};

} // namespace frond::directive

#endif // FROND_DIRECTIVE_VERSIONRANGE_H

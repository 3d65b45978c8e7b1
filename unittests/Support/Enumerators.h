//===- Enumerators.h - Every value of a generated enumeration ---*- C++ -*-===//

#ifndef FROND_UNITTESTS_SUPPORT_ENUMERATORS_H
#define FROND_UNITTESTS_SUPPORT_ENUMERATORS_H

#include <vector>

namespace frond::test {

template <typename Enum> std::vector<Enum> enumerators() {
  std::vector<Enum> All;
  for (int I = 0; I <= static_cast<int>(Enum::Last_); ++I)
    All.push_back(static_cast<Enum>(I));
  return All;
}

} // namespace frond::test

#endif // FROND_UNITTESTS_SUPPORT_ENUMERATORS_H

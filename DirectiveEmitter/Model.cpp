//===- Model.cpp - A directive language, typed and checked ----------------===//

#include "Model.h"

#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace frond::emitter {

std::vector<const Operand *> Form::operands() const {
  std::vector<const Operand *> All;
  for (const auto *Group : {&Modifiers, &Arguments, &PostModifiers})
    append_range(All, make_pointer_range(*Group));
  return All;
}

const Spelling &Entity::oldestSpelling() const {
  return *min_element(Spellings, [](const Spelling &A, const Spelling &B) {
    return A.Versions.Min < B.Versions.Min;
  });
}

std::string Language::qualifiedNamespace() const {
  if (OuterNamespace.empty())
    return Namespace.str();
  return (OuterNamespace + "::" + Namespace).str();
}

size_t Language::maxLeafCount() const {
  size_t Max = 0;
  for (const Directive *D : Directives)
    Max = std::max(Max, D->Leaves.size());
  return Max;
}

unsigned indexOf(ArrayRef<StringRef> Sorted, StringRef Name) {
  return lower_bound(Sorted, Name) - Sorted.begin();
}

} // namespace frond::emitter

//===- Tree.cpp - A parsed directive --------------------------------------===//

#include "frond/Syntax/Tree.h"

#include "Support/Chars.h"

namespace frond::syntax {

using detail::Node;

bool DirectiveTree::isSameText(std::string_view A, std::string_view B) const {
  return isFortran(Host) ? equalsIgnoringCase(A, B) : A == B;
}

void DirectiveTree::addLandmarks() {
  for (std::uint32_t Clause = 0; Clause != Nodes.size(); ++Clause) {
    if (Nodes[Clause].Size <= detail::LongClause ||
        (Nodes[Clause].Kind != NodeKind::Clause &&
         Nodes[Clause].Kind != NodeKind::Argument))
      continue;
    WordIdSet Seen = {};
    for (Item I : ParsedClause(*this, Nodes[Clause]).items())
      for (WordId Word : {I.role(), I.keyword()})
        if (Word.isValid() && !Seen.contains(Word)) {
          Seen.insert(Word);
          Landmarks.push_back(
              {Clause, static_cast<std::uint32_t>(&I.node() - Nodes.data()),
               Word});
        }
  }
}

std::optional<Item> ParsedClause::findLandmark(WordId Word) const {
  std::uint32_t Self = N - Tree->Nodes.data();
  auto At = std::partition_point(
      Tree->Landmarks.begin(), Tree->Landmarks.end(),
      [&](const detail::Landmark &L) { return L.Clause < Self; });
  for (; At != Tree->Landmarks.end() && At->Clause == Self; ++At)
    if (At->Word == Word)
      return Item(*Tree, Tree->Nodes[At->FirstItem]);
  return std::nullopt;
}

/// The text that a node's kind, id and children do not already determine.
static Range ownText(const Node &N) {
  switch (N.Kind) {
  case NodeKind::Directive:
  case NodeKind::Argument:
  case NodeKind::Clause:
  case NodeKind::Keyword:
  case NodeKind::DirectiveName:
  case NodeKind::Section:
    return {};
  case NodeKind::Extension:
    return N.Text;
  default:
    return N.Name;
  }
}

bool DirectiveTree::operator==(const DirectiveTree &Other) const {
  auto Same = [&](const Node &A, const Node &B) {
    return A.Kind == B.Kind && A.Where == B.Where && A.Flags == B.Flags &&
           A.Id == B.Id && A.Role == B.Role && A.Size == B.Size &&
           isSameText(text(ownText(A)), Other.text(ownText(B)));
  };
  return Syntax == Other.Syntax && familyOf(Host) == familyOf(Other.Host) &&
         std::equal(Nodes.begin(), Nodes.end(), Other.Nodes.begin(),
                    Other.Nodes.end(), Same);
}

} // namespace frond::syntax

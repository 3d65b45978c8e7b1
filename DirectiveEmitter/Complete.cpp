//===- Complete.cpp - What directives take from other records -------------===//

#include "Phases.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;

namespace frond::emitter {

/// The association of \p Outer around \p Inner, or empty if they conflict.
static StringRef nest(StringRef Outer, StringRef Inner) {
  if (Outer == Inner || Outer == "None")
    return Inner;
  if (Outer == "Block" &&
      (Inner == "LoopNest" || Inner == "LoopSeq" || Inner == "None"))
    return Inner;
  if (Outer == "LoopNest" && Inner == "Block")
    return Outer;
  return "";
}

static bool takeAssociation(Directive &D) {
  if (!D.isCompound()) {
    PrintError(D.Loc, "'" + D.name() +
                          "' takes its association from its leaves, but has "
                          "none; set 'association' or 'leafConstructs'");
    return false;
  }
  D.Association = D.Leaves.front()->Association;
  for (const Directive *Leaf : drop_begin(D.Leaves)) {
    StringRef Nested = nest(D.Association, Leaf->Association);
    if (Nested.empty()) {
      PrintError(D.Loc, "the leaves of '" + D.name() +
                            "' have conflicting associations, " +
                            D.Association + " and " + Leaf->Association);
      return false;
    }
    D.Association = Nested;
  }
  return true;
}

/// What is left of \p Versions without \p Cut: up to two ranges.
static SmallVector<VersionRange, 2> without(VersionRange Versions,
                                            VersionRange Cut) {
  SmallVector<VersionRange, 2> Parts = {Versions &
                                        VersionRange{0, Cut.Min - 1}};
  if (!Cut.isOpen())
    Parts.push_back(Versions & VersionRange{Cut.Max + 1});
  erase_if(Parts, [](VersionRange R) { return R.empty(); });
  return Parts;
}

static void takeClauses(Directive &D) {
  std::vector<const LeafRule *> Shields;
  for (const Directive *Leaf : D.Leaves) {
    std::vector<ClauseUse> Lent = Leaf->Clauses;
    for (const LeafRule *Shield : Shields)
      for (const ClauseUse &Use : std::exchange(Lent, {})) {
        if (Use.What != Shield->What) {
          Lent.push_back(Use);
          continue;
        }
        for (VersionRange Part : without(Use.When.Versions, Shield->Versions))
          Lent.emplace_back(Use).When.Versions = Part;
      }
    append_range(D.Clauses, Lent);
    for (const LeafRule &Rule : Leaf->Rules)
      if (Rule.Rule == LeafRule::Shield)
        Shields.push_back(&Rule);
  }
}

static void takeFromLeaves(Directive &D) {
  if (D.Category.empty())
    D.Category = D.Leaves.front()->Category;
  if (D.Clauses.empty() && !D.isEnd())
    takeClauses(D);
  for (const Directive *Leaf : D.Leaves) {
    D.When.Versions = D.When.Versions & Leaf->When.Versions;
    append_range(D.Properties, Leaf->Properties);
  }
}

static void takeFromOpener(Directive &D) {
  const Directive &Opener = *D.Ends;
  D.Leaves = Opener.Leaves;
  D.Association = Opener.Association;
  D.Category = Opener.Category;
  if (D.When.Versions == VersionRange())
    D.When.Versions = Opener.When.Versions;
  erase_if(D.Languages,
           [&](StringRef L) { return !is_contained(Opener.Languages, L); });
  copy_if(Opener.Clauses, std::back_inserter(D.Clauses),
          [](const ClauseUse &Use) { return Use.What->IsEndClause; });
}

static bool completeDirective(Directive &D) {
  if (D.Ends)
    takeFromOpener(D);
  else if (D.isCompound())
    takeFromLeaves(D);
  if (D.Association == "FromLeaves" && !takeAssociation(D))
    return false;
  if (D.When.Versions.empty()) {
    PrintError(D.Loc, "no version has all the leaves of '" + D.name() + "'");
    return false;
  }

  std::vector<ClauseUse> Uses;
  for (ClauseUse Use : D.Clauses) {
    VersionRange &Versions = Use.When.Versions;
    Versions = Versions & Use.What->When.Versions & D.When.Versions;
    if (Versions.empty())
      continue;
    Uses.push_back(Use);
    if (Use.What->IsUnique && !D.isCompound())
      Uses.emplace_back(Use).List = Unique;
  }
  D.Clauses = std::move(Uses);
  return true;
}

template <typename T>
static void number(std::vector<T *> &Entities, StringRef Prefix) {
  for (T *E : Entities) {
    E->Enumerator = (Prefix + E->name()).str();
    replace(E->Enumerator, ' ', '_');
    for (Spelling &S : E->Spellings)
      S.Versions = S.Versions & E->When.Versions;
  }
  stable_sort(Entities, [](const T *A, const T *B) {
    return A->Enumerator < B->Enumerator;
  });
  for (auto [I, E] : enumerate(Entities))
    E->Index = I;
}

static void collectWords(Language &Lang) {
  auto Add = [&](ArrayRef<Keyword> Keywords) {
    for (const Keyword &K : Keywords)
      Lang.Words.push_back(K.Word);
  };
  for (const Form &F : Lang.Forms)
    for (const Operand *O : F.operands()) {
      Lang.Words.push_back(O->Name);
      Add(O->Keywords);
      Add(O->Labels);
    }
  for (const SelectorSet &Set : Lang.SelectorSets) {
    Add(Set.Name);
    Add(Set.Traits);
  }
  sort(Lang.Words);
  Lang.Words.erase(unique(Lang.Words), Lang.Words.end());
}

bool completeLanguage(Language &Lang) {
  // Leaves first, then what is made of them, then what ends either.
  auto Rank = [](const Directive *D) { return D->Ends ? 2 : D->isCompound(); };
  std::vector<Directive *> Order = Lang.Directives;
  stable_sort(Order, [&](auto *A, auto *B) { return Rank(A) < Rank(B); });
  if (!all_of(Order, [](Directive *D) { return completeDirective(*D); }))
    return false;

  number(Lang.Directives, Lang.DirectivePrefix);
  number(Lang.Clauses, Lang.ClausePrefix);
  stable_sort(Lang.ValueEnums,
              [](const auto &A, const auto &B) { return A.Name < B.Name; });
  collectWords(Lang);
  return true;
}

} // namespace frond::emitter

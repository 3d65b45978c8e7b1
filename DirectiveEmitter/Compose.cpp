//===- Compose.cpp - Compound directives from composition rules -----------===//

#include "Phases.h"
#include "Tables.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;

namespace frond::emitter {

static bool mayPrecede(const Composition &Rule,
                       ArrayRef<const Directive *> Rest) {
  if (!is_contained(Rule.Next, Rest[0]))
    return false;
  if (Rest.size() == 1)
    return Rule.MayEnd;
  return Rule.ThenOneOf.empty() || is_contained(Rule.ThenOneOf, Rest[1]);
}

static bool excludes(const Language &Lang, const Directive *Head,
                     ArrayRef<const Directive *> Rest) {
  auto IsInRest = [&](const Directive *D) { return is_contained(Rest, D); };
  return IsInRest(Head) ||
         any_of(Lang.NeverAfters, [&](const Composition &Rule) {
           return is_contained(Rule.Heads, Head) && any_of(Rule.Next, IsInRest);
         });
}

/// A leaf inside a name is written as one word if it has such a spelling.
static StringRef spellInCompound(const Directive &Leaf) {
  for (const Spelling &S : Leaf.Spellings)
    if (!StringRef(S.Text).contains(' '))
      return S.Text;
  return Leaf.name();
}

/// Joins the versions in which several rules give \p D. One range must do.
static bool joinVersions(const Language &Lang, Directive &D,
                         MutableArrayRef<VersionRange> Ranges) {
  sort(Ranges, [](VersionRange A, VersionRange B) { return A.Min < B.Min; });
  VersionRange &All = D.When.Versions = Ranges.front();
  for (VersionRange Next : Ranges) {
    auto IsMissed = [&](int64_t V) { return V > All.Max && V < Next.Min; };
    if (Lang.Versions.empty() ? IsMissed(Next.Min - 1)
                              : any_of(Lang.Versions, IsMissed)) {
      PrintError(D.Loc, "the rules leave a gap in the versions of '" +
                            D.name() + "', after " + Twine(All.Max));
      return false;
    }
    All.Max = std::max(All.Max, Next.Max);
  }
  return true;
}

/// Adds every name that is one leaf in front of \p Tail.
static bool extend(Language &Lang, const Directive &Tail) {
  const Directive *Self = &Tail;
  ArrayRef<const Directive *> Rest =
      Tail.isCompound() ? ArrayRef(Tail.Leaves) : ArrayRef(Self);

  MapVector<const Directive *,
            std::pair<Directive *, SmallVector<VersionRange>>>
      ByHead;
  for (const Composition &Rule : Lang.Compositions) {
    if (!mayPrecede(Rule, Rest))
      continue;
    for (const Directive *Head : Rule.Heads) {
      VersionRange Versions =
          Rule.Versions & Head->When.Versions & Tail.When.Versions;
      std::vector<StringRef> Languages;
      copy_if(Head->Languages, std::back_inserter(Languages),
              [&](StringRef L) { return is_contained(Tail.Languages, L); });
      if (Versions.empty() || Languages.empty() || excludes(Lang, Head, Rest))
        continue;

      auto &[D, Ranges] = ByHead[Head];
      Ranges.push_back(Versions);
      if (D)
        continue;
      D = &Lang.addDirective();
      D->Loc = Rule.Loc;
      D->Spellings.push_back(
          {(spellInCompound(*Head) + " " + spellInCompound(Tail)).str(), {}});
      D->Leaves.push_back(Head);
      append_range(D->Leaves, Rest);
      D->Association = "FromLeaves";
      D->Languages = std::move(Languages);
    }
  }
  return all_of(make_second_range(ByHead), [&](auto &Made) {
    return joinVersions(Lang, *Made.first, Made.second);
  });
}

bool composeDirectives(Language &Lang) {
  // A name is complete when it is made, since one call makes it from its
  // remainder, so the list can be walked as it grows.
  size_t NumWritten = Lang.Directives.size();
  for (size_t I = 0; I != Lang.Directives.size(); ++I) {
    const Directive &Tail = *Lang.Directives[I];
    if ((I >= NumWritten || !Tail.isCompound()) && !extend(Lang, Tail))
      return false;
    if (Lang.Directives.size() > MaxEnumerators) {
      PrintError(Lang.Directives.back()->Loc,
                 "the table is too big: there are more than " +
                     Twine(MaxEnumerators) + " directives");
      return false;
    }
  }
  return true;
}

} // namespace frond::emitter

//===- Tables.cpp - The layout of the generated tables --------------------===//

#include "Tables.h"

#include "frond/Directive/NameIndex.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/MathExtras.h"

#include <map>

using namespace llvm;

namespace frond::emitter {

LeafCodes::LeafCodes(const Language &Lang) : CodeOf(Lang.Directives.size()) {
  for (const Directive *D : Lang.Directives)
    for (const Directive *Leaf : D->Leaves)
      CodeOf[Leaf->Index] = 1;
  unsigned Last = 0;
  for (unsigned &Code : CodeOf)
    if (Code != 0)
      Code = ++Last;
  Width = std::max(1, bit_width(Last));
}

uint64_t LeafCodes::pack(ArrayRef<const Directive *> Leaves) const {
  uint64_t Key = 0;
  for (auto [I, Leaf] : enumerate(Leaves))
    Key |= uint64_t{CodeOf[Leaf->Index]} << (64 - Width * (I + 1));
  return Key;
}

std::vector<const Directive *> sortByLeaves(const Language &Lang) {
  LeafCodes Codes(Lang);
  auto Order = [&](const Directive *D) {
    return std::pair(Codes.pack(D->Leaves), D->isCompound() && !D->isEnd());
  };
  std::vector<const Directive *> Rows(Lang.Directives.begin(),
                                      Lang.Directives.end());
  stable_sort(Rows, [&](auto *A, auto *B) { return Order(A) < Order(B); });
  return Rows;
}

std::vector<unsigned> guessRows(const LeafCodes &Codes,
                                ArrayRef<const Directive *> Rows) {
  auto Rank = [&](size_t Row) {
    const Directive &D = *Rows[Row];
    return std::tuple(!D.isCompound() || D.isEnd(), D.When.Versions.Min,
                      D.Leaves.size());
  };
  std::vector<unsigned> Guesses(NextPowerOf2(2 * Rows.size()));
  for (auto [Row, D] : enumerate(Rows)) {
    unsigned &Guess =
        Guesses[directive::detail::hashWord(Codes.pack(D->Leaves)) %
                Guesses.size()];
    if (Rank(Row) < Rank(Guess))
      Guess = Row;
  }
  return Guesses;
}

ArrayRef<const Directive *> findCompositeLeaves(const Directive &D) {
  auto IsLoop = [](const Directive *Leaf) { return Leaf->isLoop(); };
  ArrayRef<const Directive *> Leaves = ArrayRef(D.Leaves).drop_until(IsLoop);
  while (!Leaves.empty() && !IsLoop(Leaves.back()))
    Leaves = Leaves.drop_back();
  return Leaves.size() > 1 ? Leaves : ArrayRef<const Directive *>();
}

UnitTable::UnitTable(const Language &Lang) : RunOf(Lang.Directives.size()) {
  using Run = std::vector<const Directive *>;
  DenseMap<ArrayRef<const Directive *>, const Directive *> ByLeaves;
  for (const Directive *D : Lang.Directives)
    if (D->isCompound() && !D->isEnd())
      ByLeaves[D->Leaves] = D;

  std::vector<std::pair<const Directive *, Run>> Runs;
  for (const Directive *D : Lang.Directives) {
    Run Units = D->isCompound() ? D->Leaves : Run{D};
    ArrayRef<const Directive *> Composite = findCompositeLeaves(*D);
    if (const Directive *Unit = ByLeaves.lookup(Composite)) {
      auto First = Units.begin() + (Composite.data() - D->Leaves.data());
      *First = Unit;
      Units.erase(First + 1, First + static_cast<ptrdiff_t>(Composite.size()));
    }
    Runs.emplace_back(D, std::move(Units));
  }

  stable_sort(Runs, [](const auto &A, const auto &B) {
    return A.second.size() > B.second.size();
  });
  DenseMap<ArrayRef<const Directive *>, size_t> StartOf;
  for (const auto &[D, Units] : Runs) {
    if (!StartOf.contains(Units))
      for (auto [I, Unit] : enumerate(Units)) {
        StartOf.try_emplace(ArrayRef(Units).drop_front(I), Pool.size());
        Pool.push_back(Unit);
      }
    RunOf[D->Index] = {StartOf[Units], Units.size()};
  }
}

ClauseTable::ClauseTable(const Language &Lang) : EraStarts{0} {
  auto AddBoundary = [&](int Version) {
    auto Place = lower_bound(EraStarts, Version);
    if (Place == EraStarts.end() || *Place != Version)
      EraStarts.insert(Place, Version);
  };
  for (const Directive *D : Lang.Directives)
    for (const ClauseUse &Use : D->Clauses) {
      AddBoundary(Use.When.Versions.Min);
      if (!Use.When.Versions.isOpen())
        AddBoundary(Use.When.Versions.Max + 1);
    }

  DenseMap<BitVector, unsigned> SetNumbers;
  std::map<std::vector<unsigned>, unsigned> HistoryNumbers;
  BitVector Set(Lang.Clauses.size());
  std::vector<unsigned> History;
  for (const Directive *D : Lang.Directives) {
    auto &Lists = HistoriesOf.emplace_back();
    for (ClauseList List : {Allowed, Unique, Exclusive, Required}) {
      History.clear();
      for (int Version : EraStarts) {
        Set.reset();
        for (const ClauseUse &Use : D->Clauses)
          if (Use.isIn(List) && Use.When.Versions.contains(Version))
            Set.set(Use.What->Index);
        History.push_back(intern(SetNumbers, Sets, Set));
      }
      Lists[List] = intern(HistoryNumbers, Histories, History);
    }
  }
}

std::vector<unsigned> indexNames(ArrayRef<StringRef> Names) {
  // At most a third full, so that most names are in their first slot.
  std::vector<unsigned> Slots(NextPowerOf2(3 * Names.size()));
  for (auto [Row, Name] : enumerate(Names)) {
    if (Name.empty())
      continue;
    size_t I = directive::hashName(Name) % Slots.size();
    while (Slots[I] != 0 && Names[Slots[I] - 1] != Name)
      I = (I + 1) % Slots.size();
    if (Slots[I] == 0)
      Slots[I] = Row + 1;
  }
  return Slots;
}

} // namespace frond::emitter

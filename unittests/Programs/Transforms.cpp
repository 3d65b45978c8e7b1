//===- Transforms.cpp - Random loop transformations -----------------------===//
//
// The order that a transformation must give is worked out here, on a list of
// all iterations, straight from the definitions in the specification.
//
//===----------------------------------------------------------------------===//

#include "Generator.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <sstream>
#include <utility>

namespace frond::test {

static std::string join(const std::vector<std::string> &Items) {
  std::string Text;
  for (const std::string &Item : Items)
    Text += (Text.empty() ? "" : ", ") + Item;
  return Text;
}

/// Those whose keys start with \p First, or all.
static std::vector<Iteration *> select(std::vector<Iteration> &All,
                                       int First = -1) {
  std::vector<Iteration *> Chosen;
  for (Iteration &I : All)
    if (First < 0 || I.Key.front() == First)
      Chosen.push_back(&I);
  return Chosen;
}

static void tileKeys(const std::vector<Iteration *> &All, int Place,
                     const std::vector<int> &Sizes, bool IsStriped) {
  for (Iteration *I : All) {
    std::vector<int> Inner;
    auto Number = I->Key.begin() + Place;
    for (int Size : Sizes) {
      Inner.push_back(IsStriped ? *Number / Size : *Number % Size);
      *Number = IsStriped ? *Number % Size : *Number / Size;
      ++Number;
    }
    I->Key.insert(Number, Inner.begin(), Inner.end());
  }
}

static void reverseKeys(const std::vector<Iteration *> &All, int Place) {
  std::map<std::vector<int>, int> Last;
  auto LastOf = [&](const Iteration *I) -> int & {
    return Last[{I->Key.begin(), I->Key.begin() + Place}];
  };
  for (const Iteration *I : All)
    LastOf(I) = std::max(LastOf(I), I->Key[Place]);
  for (Iteration *I : All)
    I->Key[Place] = LastOf(I) - I->Key[Place];
}

/// A directive for the loop at \p Place, which starts a nest of \p Depth.
std::string Generator::makeTransformation(const Iterations &All, int Place,
                                          int &Depth, int Level) {
  std::string Text;
  // The modifiers of `apply`, each for as many loops.
  std::vector<std::string> Groups;
  int Count = 1, Choice = below(8);
  if (Choice < 3 && Depth < 6) {
    bool IsStriped = Choice == 0;
    Count += below(std::min(Depth, 3));
    std::vector<int> Sizes;
    std::vector<std::string> Texts;
    for (int I = 0; I != Count; ++I)
      Texts.push_back(amount(Sizes.emplace_back(1 + below(5))));
    tileKeys(All, Place, Sizes, IsStriped);
    Text = (IsStriped ? "stripe sizes(" : "tile sizes(") + join(Texts) + ")";
    Groups = {IsStriped ? "offsets" : "grid", IsStriped ? "grid" : "intratile"};
    Depth += Count;
    MayBePadded |= IsStriped || (IsRagged && Count > 1);
    IsRagged = true;
  } else if (Choice < 5 && Depth > 1) {
    Count = 2 + below(std::min(Depth - 1, 3));
    std::vector<int> Order(Count);
    std::iota(Order.begin(), Order.end(), 0);
    std::vector<std::string> Texts;
    for (int I = 0; I != Count; ++I) {
      std::swap(Order[I], Order[I + below(Count - I)]);
      Texts.push_back(std::to_string(Order[I] + 1));
    }
    for (Iteration *I : All) {
      std::vector<int> Old = I->Key;
      for (int To = 0; To != Count; ++To)
        I->Key[Place + To] = Old[Place + Order[To]];
    }
    Text = join(Texts) == "2, 1" && oneIn(2)
               ? "interchange"
               : "interchange permutation(" + join(Texts) + ")";
    Groups = {"interchanged"};
    MayBePadded |= IsRagged;
  } else if (Choice == 5) {
    int Factor = 1 + below(4);
    tileKeys(All, Place, {Factor}, /*IsStriped=*/false);
    Text = "unroll partial(" + std::to_string(Factor) + ")";
    Groups = {"unrolled"};
    Depth = 1;
  } else {
    reverseKeys(All, Place);
    Text = "reverse";
    Groups = {"reversed"};
    IsOrderOpen |= MayBePadded;
  }

  for (int Loop = Count * static_cast<int>(Groups.size()); Loop-- != 0;) {
    if (Level == 2 || !oneIn(6))
      continue;
    int Inside = Depth - Loop;
    std::string Applied = "unroll";
    if (Loop != 0 && oneIn(4))
      Inside = 0;
    else
      Applied = makeTransformation(All, Place + Loop, Inside, Level + 1);
    Text +=
        fill(" apply($0($1): $2)",
             {Groups[Loop / Count], std::to_string(Loop % Count + 1), Applied});
    Depth = Loop + Inside;
  }
  return Text;
}

void Generator::addTransformations(Transformed &T, int Place) {
  for (int Count = Place == 0 ? below(3) : oneIn(4); Count != 0; --Count)
    T.Text.insert(
        0, fill("#pragma omp $0\n",
                {makeTransformation(select(T.Iterations), Place, T.Depth, 0)}));
}

Generator::Transformed Generator::transform(const Nest &N) {
  std::vector<std::string> Heads;
  std::istringstream Lines(N.Heads);
  for (std::string Head; std::getline(Lines, Head);)
    Heads.push_back(Head + "\n");
  Transformed T = {"", 0, 1, N.Iterations};
  for (int Place = N.Depth; Place-- != 0;) {
    T.Text.insert(0, Heads[Place]);
    ++T.Depth;
    addTransformations(T, Place);
  }
  return T;
}

/// Makes a sequence of \p T. A piece may be given to a team of one.
void Generator::addSplit(Transformed &T, bool MayFork) {
  int Trips = 0, Others = 0;
  for (const Iteration &I : T.Iterations)
    Trips = std::max(Trips, I.Key.front() + 1);
  std::vector<int> Counts(T.Length = 1 + below(3));
  std::vector<std::string> Texts, Applied;
  int Fill = below(T.Length);
  for (int Piece = 0; Piece != T.Length; ++Piece) {
    Others += Counts[Piece] = Piece == Fill ? 0 : below(6);
    Texts.push_back(Piece == Fill ? "omp_fill" : std::to_string(Counts[Piece]));
  }
  Counts[Fill] = std::max(0, Trips - Others);
  IsOrderOpen |= MayBePadded;
  for (Iteration &I : T.Iterations) {
    int Piece = 0;
    for (; I.Key.front() >= Counts[Piece]; ++Piece)
      I.Key.front() -= Counts[Piece];
    I.Key.insert(I.Key.begin(), Piece);
  }
  for (int Piece = 0; Piece != T.Length; ++Piece) {
    int Depth = T.Depth;
    Applied.push_back(
        oneIn(2) ? "nothing"
        : MayFork && oneIn(2)
            ? pick({"parallel for num_threads(1)", "simd if(!one)",
                    "parallel masked taskloop num_tasks(1) default(shared)"})
            : makeTransformation(select(T.Iterations, Piece), 1, Depth, 1));
  }
  T.Text.insert(0, fill("#pragma omp split counts($0) apply(split: $1)\n",
                        {join(Texts), join(Applied)}));
  T.Depth = 0;
}

/// A nest that adds each iteration to \p Hash.
Generator::Transformed Generator::makeHashedNest(const std::string &Hash) {
  Nest N = makeNest(1 + below(3), /*MustBeRectangular=*/true);
  Transformed T = transform(N);
  int Salt = below(1000) * Extent * Extent * Extent;
  for (Iteration &I : T.Iterations)
    I.Cell += Salt;
  T.Text += fill("{ int cell = $1 + $2;\n"
                 "$0[0] += mix(cell);\n$0[1] = $0[1] * 31 + cell; }\n",
                 {Hash, N.Cell, std::to_string(Salt)});
  Outliving.insert(Outliving.end(), N.Outliving.begin(), N.Outliving.end());
  return T;
}

Generator::Transformed Generator::makeFusion(const std::string &Hash) {
  Transformed All = {"", 0, 0, {}};
  for (int Count = 1 + below(3); Count != 0; --Count) {
    Transformed T = oneIn(8) ? makeFusion(Hash) : makeHashedNest(Hash);
    if (T.Depth != 0 && oneIn(4))
      addSplit(T, /*MayFork=*/false);
    for (Iteration &I : T.Iterations) {
      if (T.Depth != 0)
        I.Key.insert(I.Key.begin(), 0);
      I.Key.front() += All.Length;
      All.Iterations.push_back(I);
    }
    All.Text += T.Text;
    All.Length += T.Length;
  }

  bool HasRange = oneIn(2);
  int First = HasRange ? below(All.Length) : 0;
  int Count = HasRange ? 1 + below(All.Length - First) : All.Length;
  All.Text = fill(HasRange ? "#pragma omp fuse looprange($1, $2)\n{\n$0}\n"
                           : "#pragma omp fuse\n{\n$0}\n",
                  {All.Text, std::to_string(First + 1), std::to_string(Count)});
  All.Length -= Count - 1;
  for (Iteration &I : All.Iterations) {
    int &Number = I.Key.front();
    if (Number >= First + Count) {
      Number -= Count - 1;
    } else if (Number >= First) {
      I.Key.insert(I.Key.begin() + 2, std::exchange(Number, First));
      if (All.Length == 1)
        I.Key.erase(I.Key.begin());
    }
  }
  if (All.Length == 1) {
    // The longest loop may hold only empty ones, and so be missing here.
    MayBePadded = true;
    All.Depth = 1;
    addTransformations(All, 0);
  }
  return All;
}

std::string Generator::makeOrderCheck() {
  IsRagged = MayBePadded = IsOrderOpen = false;
  Outliving.clear();
  std::string Hash = result("u64 @[2] = {0}");
  Transformed T = oneIn(3) ? makeFusion(Hash) : makeHashedNest(Hash);
  if (T.Depth != 0 && oneIn(3))
    addSplit(T, /*MayFork=*/true);

  std::sort(
      T.Iterations.begin(), T.Iterations.end(),
      [](const Iteration &A, const Iteration &B) { return A.Key < B.Key; });
  unsigned long long Expected = 0;
  for (const Iteration &I : T.Iterations)
    Expected = Expected * 31 + I.Cell;
  std::string Before, After;
  for (const std::string &Var : Outliving) {
    Before += Var + " = 1;\n";
    After += fill("$0[0] = mix($0[0] + $1);\n", {Hash, Var});
  }
  return fill("{\n$0$1$2#if $3\n$4[1] = $5u;\n#endif\n}\n",
              {Before, T.Text, After, IsOrderOpen ? "1" : "!defined _OPENMP",
               Hash, std::to_string(Expected)});
}

} // namespace frond::test

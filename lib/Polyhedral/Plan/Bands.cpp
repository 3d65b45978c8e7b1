//===- Bands.cpp - Interchange, tiling and the choice of parallel loops ---===//

#include "Plan/Plan.h"

namespace frond::polyhedral {

/// A tile is long along the loop that walks through memory.
constexpr int InnerTile = 256, OuterTile = 32;

namespace {

/// One loop of a band, and what the deepest statements' accesses do along it.
struct Member {
  isl::union_pw_aff Function;
  bool IsParallel = false, IsSkewed = false;
  unsigned Still = 0, Near = 0, Far = 0;

  /// Each far access misses the cache, and a serial loop is not vectorised.
  unsigned getCostAsInnermost() const {
    return 8 * Far + Near + (IsParallel ? 0 : 4);
  }
};
using Members = std::vector<Member>;

/// Replaces one band by the loops that are added, from the outside in.
class BandWriter {
public:
  BandWriter(Plan &P, const isl::schedule_node &Band)
      : P(P), Node(isl::manage(isl_schedule_node_delete(Band.copy()))) {}

  void add(const isl::union_pw_aff &Function) {
    Node = Node.insert_partial_schedule(isl::multi_union_pw_aff(Function))
               .child(0);
  }
  void add(const isl::union_pw_aff &Function, LoopMark::Kind What,
           unsigned Number = 0) {
    P.Marks.push_back({What, count(Node.get_schedule_depth()), Number, {}});
    Node = Node.insert_mark(isl::id::alloc(Node.ctx(), "loop", &P.Marks.back()))
               .child(0);
    if (What == LoopMark::Jammed)
      P.Marks.back().Prefix = Node.get_prefix_schedule_relation();
    add(Function);
    if (What == LoopMark::Parallel)
      P.Marks.back().Prefix = Node.get_prefix_schedule_union_map();
  }

  /// Adds an innermost loop, as a vector loop wherever it carries nothing.
  void addVersioned(const isl::union_pw_aff &Function);

  /// What was below the band.
  isl::schedule_node getChild() const { return Node; }

private:
  Plan &P;
  isl::schedule_node Node;
};

} // namespace

static isl::union_pw_aff getTile(const isl::union_pw_aff &Function, int Size) {
  return isl::manage(isl_union_pw_aff_floor(isl_union_pw_aff_scale_down_val(
      Function.copy(), isl::val(Function.ctx(), Size).release())));
}

/// The dependences between instances that \p Prefix maps to the same point.
static isl::union_map getUncarried(const Plan &P,
                                   const isl::union_map &Prefix) {
  return P.Dependences.intersect(Prefix.apply_range(Prefix.reverse()));
}

void BandWriter::addVersioned(const isl::union_pw_aff &Function) {
  isl::union_map Prefix = Node.get_prefix_schedule_relation();
  isl::union_set Serial =
      getUncarried(P, Prefix).domain().apply(Prefix).apply(Prefix.reverse());
  Serial = Serial.coalesce().gist(Node.get_domain());
  isl::union_set_list Parts(Serial);
  Parts = Parts.add(Node.get_domain().universe().subtract(Serial));
  Node = Node.insert_sequence(Parts).child(0).child(0);
  add(Function);
  Node = Node.ancestor(3).child(1).child(0);
  add(Function, LoopMark::Vector);
}

static bool isBand(const isl::schedule_node &Node) {
  return isl_schedule_node_get_type(Node.get()) == isl_schedule_node_band;
}

/// How many loops deep the tree is at \p Node.
static unsigned getHeight(const isl::schedule_node &Node) {
  unsigned Height = 0;
  for (unsigned I = 0; I != count(Node.n_children()); ++I)
    Height = std::max(Height, getHeight(Node.child(I)));
  return Height +
         (isBand(Node) ? isl_schedule_node_band_n_member(Node.get()) : 0);
}

static void countSteps(Member &M, const Statement &Stmt, size_t Iterator) {
  for (const Access &Acc : Stmt.Accesses) {
    Step Kind = Acc.Target->IsAffine ? Acc.Steps[Iterator] : Step::Near;
    ++(Kind == Step::None ? M.Still : Kind == Step::Near ? M.Near : M.Far);
  }
  // An accumulator is reused along the loops that it outlives.
  for (const auto &[Phi, V] : Stmt.Assigned)
    M.Still += Stmt.ScalarReads.contains(Phi) &&
               Stmt.Loops[Iterator]->getHeader() == Phi->getParent();
}

static Members getMembers(const isl::schedule_node &Band) {
  std::vector<isl::set> Domains = elements(Band.get_domain().get_set_list());
  size_t Deepest = 0;
  for (const isl::set &Domain : Domains)
    Deepest = std::max(Deepest, getStatement(Domain).Loops.size());
  isl::multi_union_pw_aff Functions =
      isl::manage(isl_schedule_node_band_get_partial_schedule(Band.get()));
  Members Result(count(Functions.size()));
  for (auto [Index, M] : enumerate(Result)) {
    M.Function = Functions.at(Index);
    M.IsParallel = isl_schedule_node_band_member_get_coincident(
                       Band.get(), Index) == isl_bool_true;
    for (const isl::set &Domain : Domains) {
      const Statement &Stmt = getStatement(Domain);
      if (Stmt.Loops.size() != Deepest)
        continue;
      std::vector<long> Row =
          getCoefficients(isl::manage(isl_union_pw_aff_extract_pw_aff(
              M.Function.get(),
              isl_space_add_dims(
                  isl_space_from_domain(Domain.space().release()), isl_dim_out,
                  1))));
      M.IsSkewed |= Row.size() - llvm::count(Row, 0) > 1;
      for (auto [Iterator, Coefficient] : enumerate(Row))
        if (Coefficient != 0)
          countSteps(M, Stmt, Iterator);
    }
  }
  return Result;
}

/// Jammed iterations may share a load or a store, or overlap their recurrences.
static bool paysToJam(const Member &Outer, const Member &Inner) {
  return Outer.Still || (Outer.IsParallel && !Inner.IsParallel);
}

/// Whether chains of dependences run along the last of \p Loops. If not, each
/// of its dependences begins or ends at one pivot, which most tiles do not
/// hold.
static bool hasRecurrence(const Plan &P, const isl::schedule_node &Band,
                          const Members &Loops) {
  isl::union_map Prefix = Band.get_prefix_schedule_relation();
  for (const Member &M : drop_end(Loops))
    Prefix = Prefix.flat_range_product(M.Function.as_union_map());
  isl::union_map Chains = getUncarried(P, Prefix);
  return !Prefix.intersect_domain(Chains.domain().intersect(Chains.range()))
              .is_injective()
              .is_true();
}

static bool hasSkew(const Members &Loops) {
  return any_of(Loops, [](const Member &M) { return M.IsSkewed; });
}

static bool hasSkewBelow(const isl::schedule_node &Node) {
  return (isBand(Node) && hasSkew(getMembers(Node))) ||
         any_of(seq(count(Node.n_children())),
                [&](unsigned I) { return hasSkewBelow(Node.child(I)); });
}

bool isSkewed(const isl::schedule &Schedule) {
  return hasSkewBelow(Schedule.get_root());
}

/// Whether no bound of a loop depends on another iterator.
static bool isRectangular(const isl::union_set &Instances) {
  return all_of(elements(Instances.get_set_list()), [](const isl::set &Domain) {
    unsigned Depth = count(Domain.tuple_dim());
    isl::set Hull = isl::set::universe(Domain.space());
    for (unsigned Dim = 0; Dim != Depth; ++Dim)
      Hull = Hull.intersect(
          Domain.eliminate(isl::dim::set, Dim + 1, Depth - Dim - 1)
              .eliminate(isl::dim::set, 0, Dim));
    return Hull.is_subset(Domain).is_true();
  });
}

namespace {

class BandTransformer {
public:
  explicit BandTransformer(Plan &P)
      : P(P), TotalHeight(getHeight(P.Schedule.get_root())) {}

  isl::schedule_node visit(isl::schedule_node Node, bool MayFork);

private:
  isl::schedule_node transform(const isl::schedule_node &Band, bool &MayFork);
  void addTiles(BandWriter &Out, const Members &Loops, bool MayFork,
                unsigned Chunk, bool IsSquare);
  bool interchange(Members &Loops);
  std::optional<Member> takeVectorLoop(Members &Loops,
                                       const isl::schedule_node &Below);
  void addPoints(BandWriter &Out, Members Loops, bool MayJam);

  Plan &P;
  unsigned TotalHeight;
};

} // namespace

void BandTransformer::addTiles(BandWriter &Out, const Members &Loops,
                               bool MayFork, unsigned Chunk, bool IsSquare) {
  P.Steps.insert("tiled");
  Members Tiles = Loops;
  auto IsParallel = [](const Member &M) { return M.IsParallel; };
  auto Forked = find_if(Tiles, IsParallel);
  bool IsWavefront = MayFork && Forked == Tiles.end();
  for (Member &M : Tiles) {
    bool IsLong = &M == &Tiles.back() && !IsSquare;
    // There must be enough tiles to share out.
    bool IsShared = MayFork && Forked == std::prev(Tiles.end());
    M.Function = getTile(M.Function, !IsLong    ? OuterTile
                                     : IsShared ? InnerTile / 2
                                                : InnerTile);
  }
  if (IsWavefront) {
    // No dependence runs backwards along a band, so none joins two tiles of
    // one anti-diagonal.
    P.Steps.insert("skewed into a wavefront");
    Out.add(Tiles[0].Function.add(Tiles[1].Function));
    Tiles.erase(Tiles.begin());
    Chunk = 0;
  } else {
    std::stable_partition(Tiles.begin(), Tiles.end(), IsParallel);
  }
  for (const Member &M : Tiles)
    if (std::exchange(MayFork, false))
      Out.add(M.Function, LoopMark::Parallel, Chunk);
    else
      Out.add(M.Function);
}

void BandTransformer::addPoints(BandWriter &Out, Members Loops, bool MayJam) {
  Member Inner = Loops.back();
  Loops.pop_back();
  Members Jammed;
  while (MayJam && !Loops.empty() && paysToJam(Loops.back(), Inner) &&
         Jammed.size() < 2) {
    Jammed.insert(Jammed.begin(), Loops.back());
    Loops.pop_back();
  }
  for (const Member &M : Loops)
    Out.add(M.Function);
  if (!Jammed.empty()) {
    P.Steps.insert("register-tiled");
    for (const Member &M : Jammed)
      Out.add(getTile(M.Function, RegisterTile));
    Out.add(Jammed.front().Function, LoopMark::Jammed, Jammed.size());
    for (const Member &M : drop_begin(Jammed))
      Out.add(M.Function);
  }
  if (Inner.IsParallel)
    Out.add(Inner.Function, LoopMark::Vector);
  else
    Out.add(Inner.Function);
}

/// Moves the cheapest loop inside, and returns whether to tile.
bool BandTransformer::interchange(Members &Loops) {
  constexpr unsigned MaxTiledDepth = 4;
  auto Best = min_element(reverse(Loops), [](auto &Left, auto &Right) {
    return Left.getCostAsInnermost() < Right.getCostAsInnermost();
  });
  if (Best != Loops.rbegin())
    P.Steps.insert("interchanged");
  std::rotate(Best.base() - 1, Best.base(), Loops.end());
  return Loops.size() <= MaxTiledDepth &&
         (Loops.back().Far || any_of(drop_end(Loops), [&](const Member &M) {
            return paysToJam(M, Loops.back());
          }));
}

/// A parallel loop can move past any other. If one of \p Loops would be a
/// better innermost loop than those of the innermost band, this leaves its
/// tiles in its place and returns it.
std::optional<Member>
BandTransformer::takeVectorLoop(Members &Loops,
                                const isl::schedule_node &Below) {
  if (!isBand(Below) || isl_schedule_node_band_n_member(Below.get()) != 1 ||
      getHeight(Below) != 1 || hasSkew(Loops))
    return std::nullopt;
  unsigned Cost = getMembers(Below).front().getCostAsInnermost();
  for (Member &M : reverse(Loops))
    if (M.IsParallel && M.Near && !M.Far && M.getCostAsInnermost() < Cost) {
      P.Steps.insert("interchanged");
      Member Points = M;
      M.Function = getTile(M.Function, InnerTile);
      return Points;
    }
  return std::nullopt;
}

isl::schedule_node BandTransformer::transform(const isl::schedule_node &Band,
                                              bool &MayFork) {
  constexpr unsigned MaxJammedSize = 32;
  Members Loops = getMembers(Band);
  unsigned Height = getHeight(Band);
  bool IsInnermost = Height == Loops.size();
  bool IsPermutable = Loops.size() > 1 && isl_schedule_node_band_get_permutable(
                                              Band.get()) == isl_bool_true;
  bool HasParallel = any_of(Loops, std::mem_fn(&Member::IsParallel));

  isl::union_set Instances = Band.get_domain();
  bool Forks = MayFork, HasFloats = false;
  size_t Size = 0;
  for (const isl::set &Domain : elements(Instances.get_set_list())) {
    const Statement &Stmt = getStatement(Domain);
    Forks &= !Stmt.IsTiedToThread;
    Size += Stmt.Needed.size();
    HasFloats |= any_of(Stmt.Needed, [](const Instruction *I) {
      return I->getType()->isFloatingPointTy();
    });
  }
  // A lone loop is not worth a fork beside deeper ones, or against the cache.
  Forks &= Height > 1 || TotalHeight == 1 ||
           (TotalHeight == 2 && Loops[0].Far <= Loops[0].Near);
  bool IsEven = !Forks || isRectangular(Instances);

  bool IsTiled =
      IsPermutable && IsInnermost && !hasSkew(Loops) && interchange(Loops);
  IsTiled |= IsPermutable && Forks && !Loops.front().IsParallel;

  std::optional<Member> Sunk;
  if (!IsInnermost && !IsTiled)
    Sunk = takeVectorLoop(Loops, Band.child(0));
  bool IsSerialTile = IsTiled && IsInnermost && !HasParallel;
  bool HasPivot = IsSerialTile && !hasRecurrence(P, Band, Loops);
  BandWriter Out(P, Band);
  // Each iteration of a floating-point recurrence waits long for the last one.
  // Those on a diagonal of the tile do not, and the tile is in the cache.
  bool RunsDiagonally = IsSerialTile && !HasPivot && HasFloats;
  MayFork &= !Forks || !(IsTiled || Loops.front().IsParallel);
  if (IsTiled) {
    addTiles(Out, Loops, Forks, IsEven ? 0 : 1,
             /*IsSquare=*/RunsDiagonally || hasSkew(Loops) || Loops.back().Far);
  } else if (Forks && Loops.front().IsParallel) {
    Out.add(Loops.front().Function, LoopMark::Parallel, IsEven ? 0 : 8);
    Loops.erase(Loops.begin());
  }
  if (RunsDiagonally) {
    isl::union_pw_aff Row = Loops.end()[-2].Function;
    Loops.end()[-2].Function = Row.add(Loops.back().Function);
    Loops.back().Function = Row;
  }

  if (HasPivot) {
    for (const Member &M : drop_end(Loops))
      Out.add(M.Function);
    Out.addVersioned(Loops.back().Function);
  } else if (IsInnermost && !Loops.empty())
    addPoints(Out, Loops,
              IsTiled && HasParallel && !hasSkew(Loops) &&
                  Size <= MaxJammedSize &&
                  !(Loops.back().IsParallel && Loops.back().Far));
  else
    for (const Member &M : Loops)
      Out.add(M.Function);
  if (!Sunk)
    return Out.getChild();
  Members Points = {getMembers(Out.getChild()).front(), *Sunk};
  BandWriter Innermost(P, Out.getChild());
  addPoints(Innermost, Points, Size <= MaxJammedSize);
  return Innermost.getChild();
}

/// Returns the node at the place in the tree where \p Node was.
isl::schedule_node BandTransformer::visit(isl::schedule_node Node,
                                          bool MayFork) {
  if (isBand(Node)) {
    unsigned Depth = count(Node.get_tree_depth());
    Node = transform(Node, MayFork);
    Node = visit(Node, MayFork);
    return Node.ancestor(count(Node.get_tree_depth()) - Depth);
  }
  for (unsigned I = 0; I < count(Node.n_children()); ++I)
    Node = visit(Node.child(I), MayFork).parent();
  return Node;
}

void transformBands(Plan &P) {
  P.Schedule = BandTransformer(P)
                   .visit(P.Schedule.get_root(), /*MayFork=*/true)
                   .get_schedule();
}

} // namespace frond::polyhedral

//===- Bands.cpp - Interchange, tiling and the choice of parallel loops ---===//

#include "Plan/Members.h"

namespace frond::polyhedral {

/// A tile is long along the loop that walks through memory.
constexpr int InnerTile = 256, OuterTile = 32;

namespace {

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

  /// Marks where \p Copy is filled.
  void add(Pack Copy) {
    P.Steps.insert("packed");
    Pack &Kept = P.Packs.emplace_back(std::move(Copy));
    Node =
        Node.insert_mark(isl::id::alloc(Node.ctx(), PackName, &Kept)).child(0);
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

static isl::union_pw_aff getTile(const isl::union_pw_aff &Function,
                                 unsigned Size) {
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
                unsigned Chunk, bool IsSquare, uint64_t Weight);
  bool interchange(Members &Loops);
  std::optional<Member> takeVectorLoop(Members &Loops,
                                       const isl::schedule_node &Below);
  void addPoints(BandWriter &Out, Members Loops, bool MayJam);

  Plan &P;
  unsigned TotalHeight;
};

} // namespace

void BandTransformer::addTiles(BandWriter &Out, const Members &Loops,
                               bool MayFork, unsigned Chunk, bool IsSquare,
                               uint64_t Weight) {
  P.Steps.insert("tiled");
  Members Tiles = Loops;
  auto IsParallel = [](const Member &M) { return M.IsParallel; };
  auto Forked = find_if(Tiles, IsParallel);
  bool IsWavefront = MayFork && Forked == Tiles.end();
  for (Member &M : Tiles) {
    bool IsLong = &M == &Tiles.back() && !IsSquare;
    // There must be enough tiles to share out.
    bool IsShared = MayFork && Forked == std::prev(Tiles.end());
    if (M.Tile == 0)
      M.Tile = !IsLong ? OuterTile : IsShared ? InnerTile / 2 : InnerTile;
    M.Function = getTile(M.Function, M.Tile);
    Weight *= M.Tile;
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
  if (IsWavefront)
    P.Marks.back().TileWork = Weight;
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

/// Goes down through bands that each hold just the next.
static isl::schedule_node getLastBand(isl::schedule_node Node) {
  while (isBand(Node) && isBand(Node.child(0)))
    Node = Node.child(0);
  return Node;
}

/// A parallel loop can move past any other. If one of \p Loops would be a
/// better innermost loop than those of the innermost band, this leaves its
/// tiles in its place and returns it.
std::optional<Member>
BandTransformer::takeVectorLoop(Members &Loops,
                                const isl::schedule_node &Below) {
  isl::schedule_node Last = getLastBand(Below);
  if (!isBand(Last) || getHeight(Last) != 1 || hasSkew(Loops))
    return std::nullopt;
  unsigned Cost = getMembers(Last).front().getCostAsInnermost();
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
  unsigned Weight = 0;
  for (const isl::set &Domain : elements(Instances.get_set_list())) {
    const Statement &Stmt = getStatement(Domain);
    Weight = std::max(Weight, getWeight(Stmt));
    Size += Stmt.Needed.size();
    HasFloats |= any_of(Stmt.Needed, [](const Instruction *I) {
      return I->getType()->isFloatingPointTy();
    });
  }
  // A lone loop is not worth a fork beside deeper ones, or against the cache.
  Forks &= Height > 1 || TotalHeight == 1 ||
           (TotalHeight == 2 && Loops[0].Far <= Loops[0].Near);
  bool IsEven = !Forks || isRectangular(Instances);

  bool MayInterchange = IsPermutable && IsInnermost && !hasSkew(Loops);
  std::vector<Pack> Packs;
  if (MayInterchange)
    Packs = choosePacks(Band, Loops);
  bool IsTiled = MayInterchange && (interchange(Loops) || !Packs.empty());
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
             /*IsSquare=*/RunsDiagonally || hasSkew(Loops) || Loops.back().Far,
             Weight);
    for (Pack &Copy : Packs)
      Out.add(std::move(Copy));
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
              IsTiled && !RunsDiagonally && !hasSkew(Loops) &&
                  Size <= MaxJammedSize &&
                  !(Loops.back().IsParallel && Loops.back().Far));
  else
    for (const Member &M : Loops)
      Out.add(M.Function);
  if (!Sunk)
    return Out.getChild();
  isl::schedule_node Node = Out.getChild();
  while (isBand(Node.child(0))) {
    Members Between = getMembers(Node);
    BandWriter Plain(P, Node);
    for (const Member &M : Between)
      Plain.add(M.Function);
    Node = Plain.getChild();
  }
  Members Points = getMembers(Node);
  Points.push_back(*Sunk);
  BandWriter Innermost(P, Node);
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

//===- Structure.cpp - The stack of frames, and merging its copies --------===//

#include "Source/Structure.h"

#include "frond/OpenMP/OMP.h"

#include <tuple>

namespace frond::syntax::source {

void Summary::append(const Summary &Next) {
  IsUnknown |= Next.IsUnknown;
  if (Next.Statements == 0)
    return;
  bool IsFirst = Statements == 0;
  // Only "none", "one" and "more" matter.
  Statements = IsFirst ? 1 : 2;
  if (Next.Nests != 0) {
    Depth = Nests == 0 ? Next.Depth : 0;
    Nests = Nests == 0 ? Next.Nests : 2;
  }
  PerfectDepth = IsFirst ? Next.PerfectDepth : 0;
  IsOneConstruct = IsFirst && Next.IsOneConstruct;
  IsOneBlock = IsFirst && Next.IsOneBlock;
}

Frame &Structure::push(FrameKind Kind, bool TakesOne, Offset At) {
  if (Now.Frames.size() >= MaxStatementDepth)
    S.refuse(At, "statements", MaxStatementDepth);
  return Now.Frames.emplace_back(Frame{Kind, TakesOne});
}

/// What the statement that \p F stands for is to the frame below it.
static Summary summarize(const Frame &F) {
  if (F.IsUnsure && F.Kind != FrameKind::Body)
    return Summary::unknown();
  Summary Result = F.Content;
  Result.Statements = 1;
  Result.IsOneBlock = F.Kind == FrameKind::Block;
  switch (F.Kind) {
  case FrameKind::Block:
  case FrameKind::Label:
    return Result;
  case FrameKind::CountedLoop:
    Result.Nests = 1;
    ++Result.Depth;
    ++Result.PerfectDepth;
    Result.IsOneConstruct = false;
    return Result;
  case FrameKind::Construct:
    // Every transformation leaves loops, but for a loop that may be unrolled in
    // full.
    if (F.Owner->isTransformation() &&
        (!F.Owner->isOpenMP(omp::OMPD_unroll) ||
         !F.Owner->root().clauses().empty()) &&
        !F.Owner->root().has(omp::OMPC_full))
      return Summary::unknown();
    if (F.Owner->isOpenMP(omp::OMPD_assume))
      return Result;
    Result = Summary::statement();
    Result.IsOneConstruct = true;
    return Result;
  default:
    return Summary::statement();
  }
}

void Structure::finish() {
  const Frame &F = Now.Frames.back();
  if (isCompiledTogether(F))
    checkContent(F);
  Summary Result = summarize(F);
  Now.Frames.pop_back();
  addStatement(Result);
}

void Structure::addStatement(const Summary &Statement) {
  Frame *Top = top();
  if (!Top)
    return;
  Top->Content.append(Statement);
  // In Fortran, a BLOCK construct needs no end directive since 5.1.
  Top->IsDone =
      Top->TakesOne ||
      (Top->Owner && Top->Content.IsOneBlock && &S.G == &getOpenMPGrammar() &&
       (S.version() == AnyVersion || S.version() >= 51));
}

static void blur(Structure::State &Of) {
  Of.IsLost = true;
  for (Frame &F : Of.Frames)
    F.IsUnsure |= F.Kind == FrameKind::Construct;
}

void Structure::loseTrack() { blur(Now); }

Structure::State Structure::save() {
  for (Frame *Top; (Top = top()) && Top->IsDone; finish())
    Now.NumOptionalEnds += Top->Kind == FrameKind::Construct;
  return Now;
}

static bool haveSameForm(const Frame &A, const Frame &B) {
  return A.Kind == B.Kind && A.Count == B.Count;
}

static void mergeFrame(Frame &Into, const Frame &Other) {
  auto Key = [](const Frame &F) {
    const Summary &C = F.Content;
    return std::tie(F.Seen, C.Statements, C.Nests, C.Depth, C.PerfectDepth,
                    C.IsOneConstruct, C.IsUnknown);
  };
  Into.Content.IsUnknown |= Key(Into) != Key(Other);
  Into.IsUnsure |= Other.IsUnsure;
  Into.Seen &= Other.Seen;
}

/// Whether two runs of frames are the same but for their constructs.
static bool haveSameStatements(Span<Frame> A, Span<Frame> B) {
  for (;; A = A.dropFront(), B = B.dropFront()) {
    for (Span<Frame> *Run : {&A, &B})
      while (!Run->empty() && Run->front().Kind == FrameKind::Construct)
        *Run = Run->dropFront();
    if (A.empty() || B.empty() || !haveSameForm(A.front(), B.front()))
      return A.empty() && B.empty();
  }
}

/// Keeps what holds after either of two branches.
void Structure::merge(State &Into, const State &Other) {
  Into.IsLost |= Other.IsLost;
  Into.AreBracesLost |= Other.AreBracesLost;
  Into.NumOptionalEnds = std::max(Into.NumOptionalEnds, Other.NumOptionalEnds);
  Into.AreRangesLost |= Other.AreRangesLost || Into.Ranges != Other.Ranges;
  if (Into.Ranges.size() < Other.Ranges.size())
    Into.Ranges = Other.Ranges;

  std::vector<Frame> &Frames = Into.Frames;
  std::size_t Common = 0;
  for (; Common != std::min(Frames.size(), Other.Frames.size()) &&
         haveSameForm(Frames[Common], Other.Frames[Common]) &&
         Frames[Common].Owner == Other.Frames[Common].Owner;
       ++Common)
    mergeFrame(Frames[Common], Other.Frames[Common]);

  Span<Frame> Mine = Span<Frame>(Frames).dropFront(Common);
  Span<Frame> Theirs = Span<Frame>(Other.Frames).dropFront(Common);
  auto Has = [](Span<Frame> Run, auto Wanted) {
    return std::any_of(Run.begin(), Run.end(), Wanted);
  };
  auto IsConstruct = [](const Frame &F) { return F.Owner != nullptr; };
  auto NeedsEnd = [](const Frame &F) { return F.Owner && !F.TakesOne; };
  bool IsAligned = haveSameStatements(Mine, Theirs);
  bool IsLost =
      IsAligned ? Has(Mine, NeedsEnd) || Has(Theirs, NeedsEnd)
                : Has(Frames, IsConstruct) || Has(Other.Frames, IsConstruct);
  // Otherwise the first branch stands, which keeps the braces balanced if a
  // later conditional tests the same thing.
  if (IsAligned && Mine.size() < Theirs.size()) {
    Frames.resize(Common, Frame{});
    Frames.insert(Frames.end(), Theirs.begin(), Theirs.end());
  }
  for (std::size_t I = Common; I != Frames.size(); ++I) {
    Frame &F = Frames[I];
    F.Content.IsUnknown = true;
    F.IsUnsure |= F.Kind == FrameKind::Construct || (F.TakesOne && !IsAligned);
  }
  Into.AreBracesLost |= !IsAligned;
  if (IsLost)
    blur(Into);
}

} // namespace frond::syntax::source

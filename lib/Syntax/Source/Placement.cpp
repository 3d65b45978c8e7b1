//===- Placement.cpp - How directives stand to the code around them -------===//

#include "Nesting/Rules.h"
#include "Source/Structure.h"

#include "frond/OpenMP/OMP.h"

#include <cassert>

namespace frond::syntax::source {

static void noteEnclosing(Diagnostic &Diag, const Directive &Outer) {
  Diag.Notes.push_back(
      {Outer.nameRange(), "the enclosing " + Outer.name() + " is here"});
}

static bool mixesForms(const Directive &A, const Directive &B) {
  return (A.Written == Form::Line) != (B.Written == Form::Line) &&
         !isFortran(A.Tree.host());
}

static void checkForms(Scan &S, const Directive &D, const Directive &Outer) {
  if (mixesForms(D, Outer))
    noteEnclosing(S.error(DiagKind::MixedForms, D.nameRange(),
                          {D.name(), " and ", Outer.name(),
                           " must both be pragmas or both be attributes"}),
                  Outer);
}

void Structure::addDirective(const DirectiveRef &Ref) {
  const Directive &D = *Ref;
  bool IsNamed = D.kind().isValid();
  if (IsNamed && D.AppliesTo == Association::Delimited)
    return addRange(Ref);
  if (IsNamed && D.root().isEnd()) // The checker has refused it.
    return;

  bool IsUnsure = D.IsUnsure || D.isMetadirective();
  if (!IsUnsure) {
    checkSubstatement(D);
    checkSurroundings(D);
  }
  bool InFortran = isFortran(S.Options.Host);
  if (IsUnsure || D.takesBody()) {
    // Where a sequence of DO loops ends is not followed.
    IsUnsure |= InFortran && D.AppliesTo == Association::LoopSeq;
    bool TakesOne = !InFortran || !IsNamed || !D.takesBody() ||
                    D.AppliesTo == Association::LoopNest ||
                    D.takesOneStatement();
    if (InFortran && D.IsUnsure)
      loseTrack();
    Frame &F = push(FrameKind::Construct, TakesOne, D.nameRange().Begin);
    F.Owner = Ref;
    F.IsUnsure = IsUnsure;
  } else if (D.isExecutable() || D.AppliesTo == Association::Separating) {
    // An attribute has a null statement of its own to follow.
    if (D.Written == Form::Line || (top() && !top()->TakesOne))
      addStatement(Summary::statement());
  }
}

void Structure::addRange(const DirectiveRef &Ref) {
  const Directive &D = *Ref;
  Now.AreRangesLost |= D.IsUnsure;
  if (!D.root().isEnd()) {
    if (Now.Ranges.size() == MaxStatementDepth)
      S.refuse(D.nameRange().Begin, "begin directives", MaxStatementDepth);
    // What it stands for may be any construct.
    if (D.isMetadirective())
      addStatement(Summary::unknown());
    Now.Ranges.push_back(Ref);
    return;
  }

  auto Ends = [&](const DirectiveRef &Opener) {
    return Opener->kind() == D.kind() ||
           (Opener->isOpenMP(omp::OMPD_declare_target) &&
            D.isOpenMP(omp::OMPD_begin_declare_target));
  };
  auto Match = std::find_if(Now.Ranges.rbegin(), Now.Ranges.rend(), Ends);
  bool IsSure = !Now.AreRangesLost && !D.HasErrors;
  if (Match == Now.Ranges.rend()) {
    if (IsSure)
      S.error(DiagKind::UnmatchedEnd, D.nameRange(),
              {D.name(), " has nothing to end"});
    return;
  }
  const Directive &Last = *Now.Ranges.back();
  if (IsSure && Match != Now.Ranges.rbegin())
    noteEnclosing(S.error(DiagKind::UnmatchedEnd, D.nameRange(),
                          {D.name(), " comes before the end of ", Last.name()}),
                  Last);
  else if (IsSure)
    checkForms(S, D, Last);
  // In 6.0 a plain "declare target" applies to one declaration, and has no end.
  if (IsSure && (*Match)->kind() != D.kind() &&
      (S.version() == AnyVersion || S.version() >= 60))
    S.report(S.version() == AnyVersion ? Severity::Warning : Severity::Error,
             DiagKind::Removed, (*Match)->nameRange(),
             {(*Match)->name(), " with an end directive was removed in OpenMP "
                                "6.0; use 'begin declare target'"});
  Now.Ranges.erase(std::next(Match).base());
}

void Structure::reportOpenRanges() {
  for (const DirectiveRef &D : Now.Ranges)
    if (!Now.AreRangesLost && !D->HasErrors)
      S.error(DiagKind::MissingEnd, D->nameRange(),
              {D->name(), " is never ended"});
  Now.Ranges.clear();
}

/// The construct that what comes next is closely nested in, if that is sure.
Frame *Structure::findParent() {
  for (auto F = Now.Frames.rbegin(); F != Now.Frames.rend(); ++F) {
    if (F->IsUnsure || F->Kind == FrameKind::Body)
      break;
    if (F->Owner && !F->Owner->isTransformation())
      return &*F;
  }
  return nullptr;
}

/// Whether \p Fault might vanish if the clauses were fully known.
static bool dependsOnUnknownClauses(const Scan &S, const Diagnostic &Fault,
                                    const Directive &D,
                                    const Directive *Outer) {
  if (Fault.Kind == DiagKind::BadNesting)
    return D.IsIncomplete && !D.HasErrors;
  if (D.IsIncomplete || (Outer && Outer->IsIncomplete))
    return true;
  // A fault that is not at the name is in a list, where a macro may be a list.
  bool IsInList = Fault.Where.Begin != D.root().nameRange().Begin;
  return IsInList && (hasMacro(S, D) || (Fault.Kind == DiagKind::ScanMismatch &&
                                         hasMacro(S, *Outer)));
}

void Structure::checkSurroundings(const Directive &D) {
  // A "begin metadirective" has no frame, but hides what is around it.
  const Directive *OpenMetadirective = nullptr;
  for (const DirectiveRef &Open : Now.Ranges)
    if (Open->isMetadirective())
      OpenMetadirective = Open.get();

  // C outside all braces is taken for a fragment.
  bool IsComplete = isFortran(S.Options.Host) && !S.Options.IsHeader;
  Enclosing.clear();
  bool HasHiddenConstructs = false;
  for (const Frame &F : Now.Frames) {
    if (F.IsUnsure || F.Kind == FrameKind::Body) {
      // A lambda in a construct may be called there or anywhere else.
      HasHiddenConstructs |= F.IsUnsure || !Enclosing.empty();
      IsComplete = !HasHiddenConstructs;
      Enclosing.clear();
    } else if (F.Owner &&
               (!OpenMetadirective || OpenMetadirective->nameRange().Begin <
                                          F.Owner->nameRange().Begin)) {
      Enclosing.push_back(F.Owner->root());
    }
  }

  Frame *Parent = Enclosing.empty() ? nullptr : findParent();
  std::optional<NestingFault> Fault =
      checkNesting({Enclosing, IsComplete && !Now.IsLost && !OpenMetadirective},
                   D.root(), S.version());
  if (!Fault) {
    if (Parent && detail::isOpenMP(D.root()))
      checkWithinParent(D, *Parent);
    return;
  }
  if (Parent && D.isOpenMP(omp::OMPD_scan))
    Parent->Seen |= SawScan;

  const Directive *Outer = nullptr;
  for (const Frame &F : Now.Frames)
    if (F.Owner && &F.Owner->Tree == Fault->Outer)
      Outer = F.Owner.get();
  if (dependsOnUnknownClauses(S, Fault->Diag, D, Outer))
    return;
  S.add(std::move(Fault->Diag), D.Map);
  if (Outer)
    S.Diags.back().Notes.push_back(
        {Outer->Map.locate(Fault->OuterNote.Where), Fault->OuterNote.Message});
}

/// The rules for a directive in the place of the statement that another needs.
void Structure::checkSubstatement(const Directive &D) {
  const Frame *Top = top();
  if (isFortran(S.Options.Host) || !Top || !Top->TakesOne || Top->IsUnsure)
    return;
  if (Top->Owner) {
    if (D.takesBody())
      checkForms(S, D, *Top->Owner);
    else if (D.isExecutable() && !Top->Owner->takesLoops() &&
             !Top->Owner->HasErrors)
      S.report(Severity::Warning, DiagKind::MisplacedDirective, D.nameRange(),
               {"compilers refuse ", D.name(), " as the whole block of ",
                Top->Owner->name(), "; put it in braces"});
    return;
  }
  bool IsDeclarative =
      detail::isOpenMP(D.root()) && Top->Kind != FrameKind::Label &&
      omp::getDirectiveCategory(D.kind().as<omp::Directive>()) ==
          omp::Category::Declarative;
  if ((D.isExecutable() && !D.takesBody()) || IsDeclarative)
    S.error(DiagKind::MisplacedDirective, D.nameRange(),
            {D.name(), " may not be the statement of ",
             Top->Kind == FrameKind::Label ? "a label"
                                           : "an 'if', a 'switch' or a loop",
             "; put it in braces"});
}

/// Whether what comes next is run in each iteration of the loops that \p Parent
/// applies to, and with \p AtStart, ahead of all else.
bool Structure::isInLoopBody(const Frame &Parent, bool AtStart) const {
  assert(Parent.Owner && &Parent <= &Now.Frames.back() &&
         "not an open construct");
  unsigned Loops = 0;
  for (const Frame *F = &Now.Frames.back(); F != &Parent; --F) {
    bool IsLoop = F->Kind == FrameKind::CountedLoop;
    if ((!IsLoop && F->Kind != FrameKind::Block && !F->Owner) ||
        (AtStart && F->Content.Statements != 0 && !F->Content.IsUnknown))
      return false;
    Loops += IsLoop;
  }
  return Loops != 0 &&
         Loops <= detail::collapseOf(Parent.Owner->root()).value_or(Loops);
}

/// The rules that need to know what else the construct holds.
void Structure::checkWithinParent(const Directive &D, Frame &Parent) {
  auto Fail = [&](std::string_view Message) {
    noteEnclosing(S.error(DiagKind::MisplacedOrdered, D.nameRange(), {Message}),
                  *Parent.Owner);
  };
  DirectiveId First = detail::leavesOf(D.root()).front();
  if (First == omp::OMPD_teams || First == omp::OMPD_cancel) {
    Parent.Seen |= First == omp::OMPD_teams ? SawTeams : SawCancel;
    Parent.Owner->LastTeamsOrCancel = D.nameRange();
  } else if (First == omp::OMPD_ordered && isCompiledTogether(Parent)) {
    bool IsBlock = D.takesBody();
    bool IsAlways = IsBlock && isInLoopBody(Parent, /*AtStart=*/false);
    if ((Parent.Seen & (IsBlock ? SawDoacross : SawOrderedBlock)) != 0)
      Fail("one loop may not have 'ordered' both with and without a block");
    else if (IsAlways && (Parent.Seen & SawOrderedAlways) != 0 &&
             !D.root().has(omp::OMPC_simd))
      Fail("an iteration may not run a second 'ordered' block");
    Parent.Seen |= (IsBlock ? SawOrderedBlock : SawDoacross) |
                   (IsAlways ? SawOrderedAlways : 0);
  } else if (omp::getDirectiveCategory(First.as<omp::Directive>()) ==
             omp::Category::Subsidiary) {
    checkSubsidiary(D, Parent);
  }
}

void Structure::checkSubsidiary(const Directive &D, Frame &Parent) {
  auto Fail = [&](DiagKind Kind, std::string_view Message) {
    noteEnclosing(S.error(Kind, D.nameRange(), {D.name(), Message}),
                  *Parent.Owner);
  };
  checkForms(S, D, *Parent.Owner);
  BlockPosition Where;
  Where.IsFirst = isInLoopBody(Parent, /*AtStart=*/true);
  Where.IsDirectlyInBlock =
      Parent.Owner->takesLoops()
          ? isInLoopBody(Parent, /*AtStart=*/false) && !top()->TakesOne
          : top() == &Parent ||
                (top() == &Parent + 1 && top()->Kind == FrameKind::Block);
  std::optional<Diagnostic> Misplaced = checkPosition(D.root(), Where);
  if (Misplaced)
    noteEnclosing(S.error(Misplaced->Kind, D.nameRange(), {Misplaced->Message}),
                  *Parent.Owner);
  if (!D.isOpenMP(omp::OMPD_scan))
    return;

  NestedKind Kind =
      D.root().has(omp::OMPC_init_complete) ? SawInitComplete : SawScan;
  if (!Misplaced && (Parent.Seen & Kind) != 0)
    Fail(DiagKind::ScanMismatch, " is repeated in one loop");
  else if (!Misplaced && (Parent.Seen & (SawScan | SawInitComplete)) != 0 &&
           !D.root().has(omp::OMPC_exclusive))
    Fail(DiagKind::ScanMismatch,
         " with 'init_complete' must come before one with 'exclusive'");
  Parent.Seen |= Kind;
}

void Structure::checkContent(const Frame &Construct) {
  const Directive &D = *Construct.Owner;
  const Summary &Content = Construct.Content;
  if (D.HasErrors && D.IsIncomplete)
    return;
  if (D.takesLoops())
    checkLoops(D, Content);
  else if (Construct.TakesOne && !Construct.IsDone)
    S.error(DiagKind::MissingStatement, D.nameRange(),
            {D.name(), " must be followed by a statement"});
  if (Content.IsUnknown || !detail::isOpenMP(D.root()))
    return;

  if (detail::leavesOf(D.root()).back() == omp::OMPD_sections &&
      Construct.IsDone && !Content.IsOneBlock)
    S.error(DiagKind::MissingStatement, D.nameRange(),
            {D.name(), " must be followed by a block in braces"});
  if ((Construct.Seen & SawTeams) != 0 && !Content.IsOneConstruct)
    noteEnclosing(S.error(DiagKind::BadNesting, D.LastTeamsOrCancel,
                          {"'target' may hold nothing besides its 'teams'"}),
                  D);
  if (std::optional<ParsedClause> Inscan = detail::findInscan(D.root());
      Inscan && (Construct.Seen & SawScan) == 0 && !D.HasErrors)
    S.error(DiagKind::ScanMismatch, D.Map.locate(Inscan->range()),
            {"the loop has an 'inscan' reduction, but no 'scan' directive"});
}

void Structure::checkLoops(const Directive &D, const Summary &Content) {
  if (Content.IsUnknown)
    return;
  bool IsSequence = D.AppliesTo == Association::LoopSeq;
  if (IsSequence ? Content.Nests == 0 : Content.PerfectDepth == 0) {
    S.error(DiagKind::MissingLoop, D.nameRange(),
            {D.name(), " must be followed by ",
             isFortran(S.Options.Host) ? "a counted DO loop" : "a 'for' loop"});
    return;
  }
  if (IsSequence)
    return;
  LoopDemand Demand = getLoopDemand(D.root(), S.version());
  bool IsShallow = Content.Depth < Demand.Depth;
  if (IsShallow || Content.PerfectDepth < Demand.PerfectDepth)
    S.error(DiagKind::MissingLoop, D.Map.locate(Demand.Where),
            {quoted(D.Tree.text(Demand.Where)), " needs ",
             std::to_string(IsShallow ? Demand.Depth : Demand.PerfectDepth),
             IsShallow ? "" : " perfectly", " nested loops, and finds ",
             std::to_string(IsShallow ? Content.Depth : Content.PerfectDepth)});
}

void Structure::addJump(Jump Kind, Range Where, std::string_view Keyword) {
  if (Frame *Parent = findParent())
    Parent->Seen &= ~SawOrderedAlways;
  if (Kind == Jump::Elsewhere)
    return;

  bool LeavesLoop = false;
  for (auto F = Now.Frames.rbegin(); F != Now.Frames.rend(); ++F) {
    if (F->IsUnsure || F->Kind == FrameKind::Body)
      return;
    if (F->Owner) {
      // OpenACC allows it for a loop that is run in sequence.
      bool IsFault = !LeavesLoop || (F->Owner->takesLoops() &&
                                     detail::isOpenMP(F->Owner->root()));
      if (IsFault && isCompiledTogether(*F) && F->Owner->isExecutable())
        noteEnclosing(
            S.error(DiagKind::BranchOut, Where,
                    {quoted(Keyword), " may not leave ",
                     LeavesLoop ? "the loop of " : "", F->Owner->name()}),
            *F->Owner);
      return;
    }
    if (LeavesLoop)
      return;
    bool IsLoop = F->Kind == FrameKind::CountedLoop ||
                  F->Kind == FrameKind::OtherLoop ||
                  F->Kind == FrameKind::DoWhile;
    if (Kind == Jump::Break && F->Kind == FrameKind::CountedLoop)
      LeavesLoop = true;
    else if (Kind != Jump::Return &&
             (IsLoop || (Kind == Jump::Break && F->Kind == FrameKind::Switch)))
      return;
  }
}

} // namespace frond::syntax::source

//===- OpenMP.cpp - OpenMP's rules of nesting -----------------------------===//
//
// Appendix C of OpenMP 6.0, and the restrictions of single constructs that
// concern what is around them.
//
//===----------------------------------------------------------------------===//

#include "Nesting/Rules.h"
#include "Support/Chars.h"

#include "frond/OpenMP/OMP.h"

#include <cassert>

namespace frond::syntax::detail {
namespace {

using namespace omp;

bool is(DirectiveId Leaf, Property P) {
  return hasProperty(Leaf.as<Directive>(), P);
}

bool hasKeyword(ParsedDirective D, ClauseId Kind, WordId Word) {
  std::optional<ParsedClause> C = D.find(Kind);
  return C && C->has(Word);
}

/// A clause such as nowait, unless an argument may switch it off.
std::optional<ParsedClause> findPlain(ParsedDirective D, ClauseId Kind) {
  std::optional<ParsedClause> C = D.find(Kind);
  return C && C->arguments().empty() ? C : std::nullopt;
}

class OpenMPRules : NestingRules {
public:
  using NestingRules::NestingRules;

  Verdict run() const {
    Category Class = getDirectiveCategory(Inner.as<Directive>());
    if (Class == Category::Subsidiary) {
      Verdict Fault = checkSubsidiary();
      return Fault ? Fault : checkIntervening();
    }
    if (Class != Category::Executable)
      return std::nullopt;
    for (auto Rule : {&OpenMPRules::checkParent, &OpenMPRules::checkSimd,
                      &OpenMPRules::checkTeams, &OpenMPRules::checkWholeTeam,
                      &OpenMPRules::checkDevices, &OpenMPRules::checkCritical,
                      &OpenMPRules::checkOrdered, &OpenMPRules::checkCancel})
      if (Verdict Fault = (this->*Rule)())
        return Fault;
    return std::nullopt;
  }

private:
  Verdict checkParent() const;
  Verdict checkSimd() const;
  Verdict checkTeams() const;
  Verdict checkWholeTeam() const;
  Verdict checkDevices() const;
  Verdict checkCritical() const;
  Verdict checkOrdered() const;
  Verdict checkOrderedLoop(const OuterLeaf &Loop) const;
  Verdict checkCancel() const;
  Verdict checkCancelTaskgroup() const;
  Verdict checkSubsidiary() const;
  Verdict checkIntervening() const;
  Verdict checkScanItems(const OuterLeaf &Loop) const;

  bool isBoundLoop(WordId To) const {
    return Inner == OMPD_loop && hasKeyword(D, OMPC_bind, To);
  }

  Verdict notInside(const OuterLeaf &Leaf, std::string_view How,
                    std::string_view More = "") const {
    return fault(DiagKind::BadNesting, D.nameRange(),
                 {nameOf(Inner), " may not be ", How, "nested inside ",
                  nameOf(Leaf.Kind), More},
                 Leaf);
  }

  /// For a directive that belongs right inside \p Wanted, and is not.
  Verdict mustBeInside(DiagKind Kind, const std::string &What,
                       std::string_view Wanted) const {
    std::string Message =
        What + " must be closely nested inside " + std::string(Wanted);
    if (parent())
      return fault(Kind, D.nameRange(),
                   {Message, ", not ", nameOf(parent()->Kind)}, *parent());
    return IsComplete ? fault(Kind, D.nameRange(), {Message}) : std::nullopt;
  }

  Verdict needsVersion(unsigned Needed, std::string_view Where) const {
    if (!isBefore(Needed))
      return std::nullopt;
    return fault(DiagKind::NeedsNewerVersion, D.nameRange(),
                 {nameOf(Inner), Where, " needs ", describeVersion(G, Needed)});
  }
};

/// The constructs that admit only a few others right inside them.
Verdict OpenMPRules::checkParent() const {
  const OuterLeaf *Parent = parent();
  if (!Parent)
    return std::nullopt;
  DirectiveId Kind = Parent->Kind;
  if (Kind == OMPD_atomic || Kind == OMPD_workdistribute ||
      (Kind == OMPD_workshare && !is(Inner, Property::WorkshareNestable)) ||
      (Kind == OMPD_taskgraph && !is(Inner, Property::TaskGenerating) &&
       Inner != OMPD_taskwait) ||
      (Kind == OMPD_teams && !is(Inner, Property::TeamsNestable)))
    return notInside(*Parent, "directly ");

  if (Kind != OMPD_loop && !Parent->Of.has(OMPC_order))
    return std::nullopt;
  if (!is(Inner, Property::OrderConcurrentNestable))
    return notInside(*Parent, "directly ", ", whose iterations are concurrent");
  return Inner == OMPD_atomic ? needsVersion(60, " in a concurrent loop")
                              : std::nullopt;
}

Verdict OpenMPRules::checkSimd() const {
  for (const OuterLeaf &Leaf : Outer) {
    if (Leaf.Kind == OMPD_simd) {
      if (Inner == OMPD_ordered)
        return D.has(OMPC_simd)
                   ? std::nullopt
                   : notInside(Leaf, "", " unless it has the 'simd' clause");
      return is(Inner, Property::Simdizable) && !isBoundLoop(OMPW_parallel)
                 ? needsVersion(50, " in 'simd'")
                 : notInside(Leaf, "");
    }
    // Further out, the fault would be this leaf's.
    if (!is(Leaf.Kind, Property::Simdizable))
      break;
  }
  return std::nullopt;
}

Verdict OpenMPRules::checkTeams() const {
  const OuterLeaf *Parent = parent();
  if (Inner == OMPD_teams) {
    if (Parent && Parent->Kind != OMPD_target)
      return notInside(*Parent, "directly ");
    return isOrphaned() ? needsVersion(50, " outside 'target'") : std::nullopt;
  }
  if (Inner == OMPD_loop && isOrphaned() && !D.has(OMPC_bind))
    return fault(DiagKind::MissingClause, D.nameRange(),
                 {"'loop' needs a 'bind' clause outside any other construct"});

  // Only workdistribute has to be in the procedure that has the teams.
  bool BindsToTeams = Inner == OMPD_distribute || isBoundLoop(OMPW_teams);
  if ((Inner == OMPD_workdistribute || (BindsToTeams && Parent)) &&
      !(Parent && Parent->Kind == OMPD_teams))
    return mustBeInside(
        DiagKind::BadNesting,
        Inner == OMPD_loop ? "'loop bind(teams)'" : nameOf(Inner), "'teams'");
  return std::nullopt;
}

/// What the whole team must meet cannot be where only a part of it goes.
Verdict OpenMPRules::checkWholeTeam() const {
  bool NeedsTeam =
      is(Inner, Property::TeamExecuted) || isBoundLoop(OMPW_parallel);
  if (!NeedsTeam && !is(Inner, Property::ThreadSelecting))
    return std::nullopt;

  for (const OuterLeaf &Leaf : Outer) {
    if (is(Leaf.Kind, Property::TeamGenerating))
      break;
    // Before 6.0, "target data" made no task.
    bool IsTask = is(Leaf.Kind, Property::TaskGenerating) &&
                  (Leaf.Kind != OMPD_target_data || Version >= 60);
    bool IsShared = is(Leaf.Kind, Property::Worksharing) &&
                    is(Leaf.Kind, Property::Partitioned);
    bool IsForOne = is(Leaf.Kind, Property::ThreadExclusive) ||
                    is(Leaf.Kind, Property::ThreadSelecting);
    if (!IsTask && !IsShared &&
        !(NeedsTeam && (IsForOne || Leaf.Kind == OMPD_loop)))
      continue;
    // 6.0 no longer lists the rule for masked, though compilers hold to it.
    bool IsSure = NeedsTeam || isBefore(60) || Inner == OMPD_master;
    Verdict Fault =
        notInside(Leaf, "closely ", IsSure ? "" : " in OpenMP 5.2 and earlier");
    Fault->Diag.Level = IsSure ? Severity::Error : Severity::Warning;
    return Fault;
  }
  return std::nullopt;
}

Verdict OpenMPRules::checkDevices() const {
  auto GoesBack = [](ParsedDirective Target) {
    return hasKeyword(Target, OMPC_device, OMPW_ancestor);
  };
  for (DirectiveId Own : leavesOf(D)) {
    if (!is(Own, Property::DeviceAffecting) || GoesBack(D))
      continue;
    for (const OuterLeaf &Leaf : Outer)
      if (Leaf.Kind == OMPD_target)
        return fault(DiagKind::BadNesting, D.nameRange(),
                     {nameOf(Own), " may not be nested inside 'target'"}, Leaf);
  }
  return std::nullopt;
}

Verdict OpenMPRules::checkCritical() const {
  if (Inner == OMPD_critical)
    for (const OuterLeaf &Leaf : Outer)
      if (Leaf.Kind == Inner && haveSameName(Leaf.Of, D))
        return notInside(Leaf, "", " of the same name");
  return std::nullopt;
}

Verdict OpenMPRules::checkOrdered() const {
  if (Inner != OMPD_ordered)
    return std::nullopt;
  if (D.has(OMPC_simd)) {
    const OuterLeaf *Parent = parent();
    if (!Parent)
      return std::nullopt;
    if (Parent->Kind != OMPD_simd)
      return mustBeInside(DiagKind::MisplacedOrdered, "'ordered simd'",
                          "'simd'");
    if (!D.has(OMPC_threads))
      return std::nullopt;
    if (Outer.size() > 1 && &Outer[1].Of.node() == &Parent->Of.node() &&
        is(Outer[1].Kind, Property::WorksharingLoop))
      return checkOrderedLoop(Outer[1]);
    return mustBeInside(DiagKind::MisplacedOrdered,
                        "'ordered' with 'threads' and 'simd'",
                        "a worksharing-loop simd construct");
  }

  bool IsStandAlone = getAssociation(D) == Association::None;
  for (const OuterLeaf &Leaf : Outer) {
    if (is(Leaf.Kind, Property::WorksharingLoop))
      return checkOrderedLoop(Leaf);
    // Only these leave the thread in the loop's iteration, and free to wait.
    if (IsStandAlone ||
        (Leaf.Kind != OMPD_taskgroup && Leaf.Kind != OMPD_target_data))
      return fault(DiagKind::MisplacedOrdered, D.nameRange(),
                   {"'ordered' must be closely nested inside a worksharing "
                    "loop, not ",
                    nameOf(Leaf.Kind)},
                   Leaf);
  }
  return IsStandAlone
             ? mustBeInside(DiagKind::MisplacedOrdered,
                            "a stand-alone 'ordered'", "a worksharing loop")
             : std::nullopt;
}

Verdict OpenMPRules::checkOrderedLoop(const OuterLeaf &Loop) const {
  std::optional<ParsedClause> Clause = Loop.Of.find(OMPC_ordered);
  auto Fail = [&](Range Where, Phrase Message) {
    return fault(DiagKind::MisplacedOrdered, Where, Message, Loop, Clause);
  };
  if (!Clause)
    return Fail(D.nameRange(),
                {"'ordered' needs an 'ordered' clause on the enclosing loop"});

  // Since 5.2 the argument defaults to the number of collapsed loops.
  bool HasCount = !Clause->arguments().empty();
  std::optional<unsigned> Collapsed = collapseOf(Loop.Of);
  std::optional<unsigned> Count = HasCount ? literalOf(*Clause) : Collapsed;
  if (getAssociation(D) == Association::Block) {
    if (HasCount &&
        (isBefore(52) || (Count && Collapsed && Count != Collapsed)))
      return Fail(D.nameRange(), {"'ordered' with a block may not be in a loop "
                                  "that has ",
                                  quoted(Clause->text())});
    return std::nullopt;
  }
  if (!HasCount && isBefore(52))
    return Fail(D.nameRange(), {"a stand-alone 'ordered' needs an argument to "
                                "the loop's 'ordered' clause"});
  for (ParsedClause C : D.clauses()) {
    std::size_t Length = C.arguments().size();
    if (Count && C.has(OMPW_sink) && Length != 0 && Length != *Count &&
        !equalsIgnoringCase(C.arguments().front().text().substr(0, 4), "omp_"))
      return Fail(C.range(), {"the vector has length ", std::to_string(Length),
                              ", but the loop nest is ordered to depth ",
                              std::to_string(*Count)});
  }
  return std::nullopt;
}

Verdict OpenMPRules::checkCancel() const {
  if (Inner != OMPD_cancel && Inner != OMPD_cancellation_point)
    return std::nullopt;
  if (D.has(OMPC_taskgroup))
    return checkCancelTaskgroup();

  // The clause that says what is cancelled has the name of the construct.
  DirectiveId Named;
  for (ParsedClause C : D.clauses())
    if (Directive Kind = getOpenMPDirectiveKind(G[C.kind()].Name);
        is(Kind, Property::Cancellable))
      Named = Kind;
  if (!Named.isValid())
    return std::nullopt;
  const OuterLeaf *Parent = parent();
  if (!Parent || Parent->Kind != Named)
    return mustBeInside(
        DiagKind::MisplacedCancel,
        quoted(std::string(G[Inner].Name) + ' ' + std::string(G[Named].Name)),
        nameOf(Named));

  if (Inner == OMPD_cancel && is(Named, Property::Worksharing))
    for (const std::optional<ParsedClause> &C :
         {findPlain(Parent->Of, OMPC_nowait), Parent->Of.find(OMPC_ordered),
          findInscan(Parent->Of)})
      if (C)
        return fault(DiagKind::MisplacedCancel, D.nameRange(),
                     {"a ", nameOf(Named), " construct with ",
                      quoted(C->text()), " may not be cancelled"},
                     *Parent, C);
  return std::nullopt;
}

Verdict OpenMPRules::checkCancelTaskgroup() const {
  std::string What = quoted(std::string(G[Inner].Name) + " taskgroup");
  const OuterLeaf *Parent = parent();
  if (!Parent || (Parent->Kind != OMPD_task && Parent->Kind != OMPD_taskloop))
    return mustBeInside(DiagKind::MisplacedCancel, What,
                        "'task' or 'taskloop'");
  for (const OuterLeaf &Leaf : Outer) {
    if (Leaf.Kind == OMPD_taskgroup || Leaf.Kind == OMPD_taskgraph ||
        (Leaf.Kind == OMPD_taskloop && !findPlain(Leaf.Of, OMPC_nogroup)))
      break;
    if (is(Leaf.Kind, Property::TeamGenerating))
      return fault(
          DiagKind::MisplacedCancel, D.nameRange(),
          {What, " has no 'taskgroup' around it inside ", nameOf(Leaf.Kind)},
          Leaf);
  }
  return std::nullopt;
}

Verdict OpenMPRules::checkSubsidiary() const {
  const OuterLeaf *Parent = parent();
  auto Need = [&](bool IsThere, std::string_view Wanted) {
    return IsThere ? std::nullopt
                   : mustBeInside(DiagKind::MisplacedSubsidiary, nameOf(Inner),
                                  Wanted);
  };
  if (Inner == OMPD_section)
    return Need(Parent && Parent->Kind == OMPD_sections, "'sections'");
  if (Inner == OMPD_task_iteration)
    return Need(Parent && leavesOf(Parent->Of).contains(OMPD_taskloop),
                "'taskloop'");
  if (Inner != OMPD_scan)
    return std::nullopt;
  if (Parent && findInscan(Parent->Of))
    return checkScanItems(*Parent);
  return Need(false, "a loop with an 'inscan' reduction");
}

/// A subsidiary directive is a part of its construct, so no other may come
/// between them. Only the transformations of the construct's loops do.
Verdict OpenMPRules::checkIntervening() const {
  for (const OuterLeaf &Leaf : Intervening) {
    Association AppliesTo = getAssociation(Leaf.Of);
    if (Inner != OMPD_section && (AppliesTo == Association::LoopNest ||
                                  AppliesTo == Association::LoopSeq))
      continue;
    std::optional<Diagnostic> Diag =
        checkPosition(D, {/*IsDirectlyInBlock=*/false, /*IsFirst=*/false});
    assert(Diag && "a subsidiary directive has no rule for its position");
    return fault(Diag->Kind, Diag->Where, {Diag->Message}, Leaf);
  }
  return std::nullopt;
}

/// The scan directive and the loop must list the same items.
Verdict OpenMPRules::checkScanItems(const OuterLeaf &Loop) const {
  if (D.clauses().empty() || D.has(OMPC_init_complete))
    return std::nullopt;
  std::vector<Item> Reduced;
  for (ParsedClause C : Loop.Of.clauses())
    if (C.kind() == OMPC_reduction && C.has(OMPW_inscan))
      Reduced.insert(Reduced.end(), C.arguments().begin(), C.arguments().end());
  ParsedClause Clause = D.clauses().front();
  std::vector<Item> Scanned(Clause.arguments().begin(),
                            Clause.arguments().end());

  auto Less = [&](Item A, Item B) {
    std::string_view X = A.name(), Y = B.name();
    if (!isFortran(D.tree().host()))
      return X < Y;
    return std::lexicographical_compare(
        X.begin(), X.end(), Y.begin(), Y.end(),
        [](char P, char Q) { return toLower(P) < toLower(Q); });
  };
  std::sort(Reduced.begin(), Reduced.end(), Less);
  std::sort(Scanned.begin(), Scanned.end(), Less);
  for (Item I : Scanned)
    if (!std::binary_search(Reduced.begin(), Reduced.end(), I, Less))
      return fault(DiagKind::ScanMismatch, I.range(),
                   {quoted(I.text()), " is in no 'inscan' reduction"}, Loop,
                   findInscan(Loop.Of));
  for (Item I : Reduced)
    if (!std::binary_search(Scanned.begin(), Scanned.end(), I, Less))
      return fault(DiagKind::ScanMismatch, Clause.range(),
                   {quoted(Clause.name()), " leaves out ", quoted(I.text()),
                    ", which is in an 'inscan' reduction"},
                   Loop, findInscan(Loop.Of));
  return std::nullopt;
}

} // namespace

Verdict checkOpenMPNesting(const Surroundings &Around, ParsedDirective D,
                           unsigned Version) {
  return OpenMPRules(Around, D, Version).run();
}

} // namespace frond::syntax::detail

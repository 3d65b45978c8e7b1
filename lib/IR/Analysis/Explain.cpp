//===- Explain.cpp - Telling what was chosen ------------------------------===//

#include "Analysis/Explain.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/LLVMRemarkStreamer.h"

namespace frond::ir {

bool wantsRemarks(LLVMContext &Context) {
  return Context.getLLVMRemarkStreamer() ||
         Context.getDiagHandlerPtr()->isAnyRemarkEnabled(RemarkPassName);
}

static std::string nameUnit(const Unit &U) {
  std::string Name;
  for (omp::Directive Leaf : U.Leaves)
    (Name += Name.empty() ? "" : " ") += omp::getOpenMPDirectiveName(Leaf);
  return Name;
}

static std::string describe(const Decision &D) {
  return D.Obstacle ? (Twine("will not ") + D.Path + ": " + D.Obstacle).str()
                    : (Twine("will ") + D.Path).str();
}

void emitRemarks(const Strategies &Chosen) {
  for (ArrayRef<Strategy> Units : Chosen.all())
    for (const Strategy &S : Units)
      for (const Decision &D : S.Decisions) {
        const CallInst *At = S.R->Marker;
        std::string Text = "'" + nameUnit(*S.U) + "' " + describe(D);
        if (D.Obstacle)
          At->getContext().diagnose(
              OptimizationRemarkMissed(RemarkPassName.data(), "PlainPath", At)
              << Text);
        else
          At->getContext().diagnose(
              OptimizationRemark(RemarkPassName.data(), "FastPath", At)
              << Text);
      }
}

/// The name of an enumerator, from a list of all in their order.
template <typename Enum>
static StringRef pick(Enum Which, ArrayRef<StringLiteral> Names) {
  return Names[static_cast<size_t>(Which)];
}

static void dumpPrivate(const Private &P, const PrivateStrategy &How,
                        raw_ostream &OS) {
  OS << P.Var->Name << ": ";
  if (How.StaysShared) {
    OS << "shared\n";
    return;
  }
  OS << pick(P.Use, {"private", "loop variable", "linear", "induction",
                     "reduction", "scan", "task reduction"});
  if (!P.OperatorName.empty())
    OS << " by " << P.OperatorName;
  OS << (P.Section ? ", a section" : "") << (P.CopiesIn ? ", copied in" : "")
     << (P.CopiesOut ? ", copied out" : "")
     << (P.IsConditional ? ", conditional" : "")
     << pick(How.Merges, {"", ", merged alone", ", merged atomically",
                          ", merged in order", ", merged under a lock"})
     << '\n';
}

static void dumpUnit(const Strategy &S, unsigned Indent, raw_ostream &OS) {
  OS.indent(Indent) << "unit " << nameUnit(*S.U) << ", for "
                    << pick(S.Binding, {"one thread", "the team", "the league"})
                    << '\n';
  auto Line = [&]() -> raw_ostream & { return OS.indent(Indent + 2); };
  for (auto [P, How] : zip_equal(S.U->Privates, S.Privates))
    dumpPrivate(P, How, Line() << "variable ");
  if (S.Shares != Sharing::None)
    Line() << "schedule "
           << StringRef(omp::getOpenMPScheduleKindName(S.Schedule)) << ", "
           << pick(S.Shares, {"", "by the runtime", "dispatched by the runtime",
                              "offered counters", "inline", "counters"})
           << '\n';
  if (S.End != EndBarrier::None)
    Line() << "ends with a barrier"
           << (S.End == EndBarrier::UnlessNowait && S.U->Given.Nowait
                   ? ", unless 'nowait' holds"
                   : "")
           << '\n';
  if (S.U->kind() == omp::OMPD_target)
    Line() << "runs "
           << pick(S.Entry,
                   {"as a call", "in a team of one", "in an initial task"})
           << '\n';
  for (const Decision &D : S.Decisions)
    Line() << describe(D) << '\n';
}

void dump(const RegionTree &Tree, const Strategies &Chosen, raw_ostream &OS) {
  OS << "function " << Tree.Name << '\n';
  for (ArrayRef<Strategy> Units : Chosen.all()) {
    const Region &R = *Units.front().R;
    OS.indent(2 * R.Depth) << "region '" << StringRef(R.What->Tree.text())
                           << "' at line " << R.Where.Line << '\n';
    for (const Strategy &S : Units)
      dumpUnit(S, 2 * R.Depth + 2, OS);
  }
}

} // namespace frond::ir

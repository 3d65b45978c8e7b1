//===- Exercise.cpp - What must hold for any source text ------------------===//

#include "Exercise.h"

#include "frond/Syntax/Parser.h"
#include "frond/Syntax/Printer.h"
#include "frond/Syntax/Splitter.h"

namespace frond::test {

using namespace syntax;

static const char *findFault(const DirectiveTree &Tree) {
  DirectiveTree Again;
  DiagnosticList Diags;
  std::string Printed = print(Tree.root());
  if (!parse(Tree.grammar(), Tree.host(), Printed, Again, Diags))
    return "its printed text does not parse";
  if (Again != Tree)
    return "its printed text parses to another tree";
  if (print(Again.root()) != Printed)
    return "it prints differently the second time";

  SplitDirective Split;
  if (!Split.split(Tree.root()))
    return "a clause reaches no leaf";
  for (std::size_t I = 0; I != Split.leaves().size(); ++I)
    for (const LeafClause &C : Split.clauses(I))
      if (print(C).empty())
        return "a leaf's clause prints as nothing";
  return nullptr;
}

Outcome exercise(std::string_view Text, const SourceOptions &Options) {
  Outcome Result;
  auto Visit = [&](const FoundDirective &Found) {
    ++Result.NumFound;
    if (!Found.IsAccepted)
      return;
    ++Result.NumAccepted;
    if (const char *Fault = findFault(Found.Tree))
      Result.Faults.push_back(std::string(Found.Tree.root().text()) + ": " +
                              Fault);
  };

  LineTable Lines(Text);
  auto CheckRange = [&](Range R, const std::string &Message) {
    if (R.Begin > R.End || R.End > Text.size() ||
        Lines.locate(R.Begin).Line > Lines.locate(R.End).Line)
      Result.Faults.push_back(Message + ": its range is not in the file");
  };
  for (const Diagnostic &D : checkSource(Text, Options, Visit)) {
    CheckRange(D.Where, D.Message);
    for (const Diagnostic::Note &Note : D.Notes)
      CheckRange(Note.Where, Note.Message);
  }
  return Result;
}

} // namespace frond::test

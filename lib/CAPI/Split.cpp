//===- Split.cpp - frond-c/Syntax.h: a directive's clauses, by leaf -------===//

#include "Handles.h"

#include "frond/Syntax/Printer.h"
#include "frond/Syntax/Splitter.h"

#include <algorithm>
#include <memory>

using namespace frond;
using namespace frond::capi;

struct FrondOpaqueLeafClause {
  const syntax::LeafClause &Clause;
  FrondNodeRef Directive;

  FrondNodeRef handleOf(const syntax::detail::View &Part) const {
    return Directive + (&Part.node() - &Directive->View.node());
  }
};

struct FrondOpaqueSplit {
  FrondLanguageRef Language;
  syntax::SplitDirective Result;
  /// Those of all leaves, in the order that Result keeps them.
  std::vector<FrondOpaqueLeafClause> Clauses;
};

FrondStatus FrondSplitDirective(FrondNodeRef Directive, unsigned Version,
                                const char *const *LoopVariables,
                                size_t NumLoopVariables, FrondSplitRef *Split) {
  if (Split)
    *Split = nullptr;
  if (!Split || FrondGetNodeKind(Directive) != FrondDirectiveNode ||
      !isVersion(Directive->View.tree().grammar(), Version) ||
      (!LoopVariables && NumLoopVariables != 0) ||
      Span<const char *>(LoopVariables, NumLoopVariables).contains(nullptr))
    return FrondBadArgument;
  return unlessOutOfMemory(FrondOutOfMemory, [&] {
    std::vector<std::string_view> Names(LoopVariables,
                                        LoopVariables + NumLoopVariables);
    auto New = std::make_unique<FrondOpaqueSplit>();
    New->Language = Directive->Language;
    if (!New->Result.split(Directive->View.asDirective(), {Version, Names}))
      return FrondFaultyInput;
    for (size_t Leaf = 0; Leaf != New->Result.leaves().size(); ++Leaf)
      for (const syntax::LeafClause &C : New->Result.clauses(Leaf))
        New->Clauses.push_back({C, Directive});
    *Split = New.release();
    return FrondSuccess;
  });
}

void FrondDisposeSplit(FrondSplitRef Split) { delete Split; }

size_t FrondGetNumLeaves(FrondSplitRef Split) {
  return Split ? Split->Result.leaves().size() : 0;
}

FrondDirective FrondGetLeaf(FrondSplitRef Split, size_t Leaf) {
  if (Leaf >= FrondGetNumLeaves(Split))
    return FROND_NONE;
  return toC(Split->Language, Split->Result.leaves()[Leaf]);
}

size_t FrondGetNumLeafClauses(FrondSplitRef Split, size_t Leaf) {
  return Leaf < FrondGetNumLeaves(Split) ? Split->Result.clauses(Leaf).size()
                                         : 0;
}

FrondLeafClauseRef FrondGetLeafClause(FrondSplitRef Split, size_t Leaf,
                                      size_t Index) {
  if (Index >= FrondGetNumLeafClauses(Split, Leaf))
    return nullptr;
  for (size_t Outer = 0; Outer != Leaf; ++Outer)
    Index += Split->Result.clauses(Outer).size();
  return &Split->Clauses[Index];
}

FrondClause FrondGetLeafClauseKind(FrondLeafClauseRef C) {
  return C ? toC(C->Directive->Language, C->Clause.Kind) : FROND_NONE;
}

FrondNodeRef FrondGetLeafClauseSource(FrondLeafClauseRef C) {
  return C ? C->handleOf(C->Clause.Source) : nullptr;
}

bool FrondIsLeafClauseImplied(FrondLeafClauseRef C) {
  return C && C->Clause.isImplied();
}

bool FrondIsLeafClauseForWholeVariables(FrondLeafClauseRef C) {
  return C && C->Clause.WholeVariable;
}

bool FrondLeafClauseHas(FrondLeafClauseRef C, const char *Word) {
  if (!C || !Word)
    return false;
  Span<std::string_view> Words = C->Clause.Source.tree().grammar().Words;
  const std::string_view *Found =
      std::find(Words.begin(), Words.end(), std::string_view(Word));
  return Found != Words.end() &&
         C->Clause.has(syntax::WordId(Found - Words.begin()));
}

size_t FrondGetNumLeafClauseArguments(FrondLeafClauseRef C) {
  return C ? C->Clause.Arguments.size() : 0;
}

FrondNodeRef FrondGetLeafClauseArgument(FrondLeafClauseRef C, size_t Index) {
  if (Index >= FrondGetNumLeafClauseArguments(C))
    return nullptr;
  return C->handleOf(C->Clause.Arguments[Index]);
}

char *FrondPrintLeafClause(FrondLeafClauseRef C) {
  return C ? giveString([&] { return print(C->Clause); }) : nullptr;
}

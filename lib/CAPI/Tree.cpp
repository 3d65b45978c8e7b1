//===- Tree.cpp - frond-c/Syntax.h: one directive and its nodes -----------===//

#include "Handles.h"

#include "frond/Syntax/Checker.h"
#include "frond/Syntax/Parser.h"
#include "frond/Syntax/Printer.h"

#include <memory>

using namespace frond;
using namespace frond::capi;
using syntax::NodeKind;

// Enumerators are converted by their numbers.
static_assert(FrondScoreNode - FrondDirectiveNode ==
              static_cast<int>(NodeKind::Score));
static_assert(FrondPlacePostModifier ==
              static_cast<int>(syntax::Place::PostModifier));
static_assert(FrondHostFixedFormFortran ==
              static_cast<int>(syntax::HostLanguage::FixedFormFortran));

static void addNodes(FrondOpaqueTree &Tree, FrondLanguageRef L,
                     syntax::Item Parent, bool HasNextSibling) {
  Tree.Nodes.push_back({Parent, L, HasNextSibling});
  syntax::Children<syntax::Item> All = Parent.children();
  for (auto At = All.begin(); At != All.end();) {
    syntax::Item Child = *At;
    addNodes(Tree, L, Child, ++At != All.end());
  }
}

FrondStatus FrondParseDirective(FrondLanguageRef L, FrondHost Host,
                                const char *Text, size_t Length,
                                FrondTreeRef *Tree, FrondDiagnosticsRef Diags) {
  if (Tree)
    *Tree = nullptr;
  if (!Tree || !L || !isHost(Host) || !isText(Text, Length))
    return FrondBadArgument;
  return unlessOutOfMemory(FrondOutOfMemory, [&] {
    auto New = std::make_unique<FrondOpaqueTree>();
    syntax::DiagnosticList Found;
    New->IsParsed =
        parse(L->GetGrammar(), static_cast<syntax::HostLanguage>(Host),
              {Text ? Text : "", Length}, New->Syntax, Found);
    syntax::Item Root(New->Syntax, New->Syntax.root().node());
    New->Nodes.reserve(Root.node().Size);
    addNodes(*New, L, Root, false);
    FrondStatus Status = report(std::move(Found), Diags);
    *Tree = New.release();
    return Status;
  });
}

void FrondDisposeTree(FrondTreeRef Tree) { delete Tree; }

FrondStatus FrondCheckDirective(FrondTreeRef Tree, unsigned Version,
                                uint32_t *Versions, FrondDiagnosticsRef Diags) {
  if (Versions)
    *Versions = 0;
  if (!Tree || !isVersion(Tree->Syntax.grammar(), Version))
    return FrondBadArgument;
  return unlessOutOfMemory(FrondOutOfMemory, [&] {
    syntax::DiagnosticList Found;
    syntax::VersionSet Allowing = check(Tree->Syntax, Version, Found);
    if (Versions)
      *Versions = Allowing;
    FrondStatus Status = report(std::move(Found), Diags);
    return Tree->IsParsed ? Status : FrondFaultyInput;
  });
}

//===-- Nodes -------------------------------------------------------------===//

FrondNodeRef FrondGetRoot(FrondTreeRef Tree) {
  return Tree ? Tree->Nodes.data() : nullptr;
}

FrondNodeRef FrondGetFirstChild(FrondNodeRef Node) {
  return Node && Node->View.node().Size > 1 ? Node + 1 : nullptr;
}

FrondNodeRef FrondGetNextSibling(FrondNodeRef Node) {
  return Node && Node->HasNextSibling ? Node + Node->View.node().Size : nullptr;
}

FrondNodeKind FrondGetNodeKind(FrondNodeRef Node) {
  if (!Node)
    return FrondNoNode;
  return static_cast<FrondNodeKind>(FrondDirectiveNode +
                                    static_cast<int>(Node->View.kind()));
}

FrondPlace FrondGetNodePlace(FrondNodeRef Node) {
  return Node ? static_cast<FrondPlace>(Node->View.place())
              : FrondPlaceArgument;
}

FrondRange FrondGetNodeRange(FrondNodeRef Node) {
  syntax::Range Where = Node ? Node->View.range() : syntax::Range();
  return {Where.Begin, Where.End};
}

static const char *lendText(std::string_view Text, size_t *Length) {
  if (Length)
    *Length = Text.size();
  return Text.data();
}

const char *FrondGetNodeText(FrondNodeRef Node, size_t *Length) {
  return lendText(Node ? Node->View.text() : std::string_view(), Length);
}

const char *FrondGetNodeName(FrondNodeRef Node, size_t *Length) {
  return lendText(Node ? Node->View.name() : std::string_view(), Length);
}

FrondDirective FrondGetNodeDirective(FrondNodeRef Node) {
  FrondNodeKind Kind = FrondGetNodeKind(Node);
  if (Kind != FrondDirectiveNode && Kind != FrondDirectiveNameNode)
    return FROND_NONE;
  return toC(Node->Language, Node->View.directiveName());
}

bool FrondIsEndNode(FrondNodeRef Node) {
  return FrondGetNodeKind(Node) == FrondDirectiveNode &&
         Node->View.asDirective().isEnd();
}

static syntax::ParsedClause asClause(FrondNodeRef Node) {
  return {Node->View.tree(), Node->View.node()};
}

static bool isClauseLike(FrondNodeKind Kind) {
  return Kind >= FrondArgumentNode && Kind <= FrondExtensionNode;
}

FrondClause FrondGetNodeClause(FrondNodeRef Node) {
  if (FrondGetNodeKind(Node) != FrondClauseNode)
    return FROND_NONE;
  return toC(Node->Language, asClause(Node).kind());
}

static const char *spell(FrondNodeRef Node, syntax::WordId Word) {
  return Word.isValid() ? Node->View.tree().grammar().Words[Word.index()].data()
                        : nullptr;
}

const char *FrondGetNodeKeyword(FrondNodeRef Node) {
  if (!Node || isClauseLike(FrondGetNodeKind(Node)))
    return nullptr;
  return spell(Node, Node->View.keyword());
}

const char *FrondGetNodeRole(FrondNodeRef Node) {
  return Node ? spell(Node, Node->View.role()) : nullptr;
}

char *FrondPrintNode(FrondNodeRef Node) {
  if (!Node)
    return nullptr;
  return giveString([&] {
    if (FrondGetNodeKind(Node) == FrondExtensionNode)
      return std::string(Node->View.text());
    return isClauseLike(FrondGetNodeKind(Node)) ? print(asClause(Node))
                                                : print(Node->View);
  });
}

//===- Syntax.h - Parsing, checking and splitting -----------------*- C -*-===//
//
// A version is a released one, such as 52, or 0 to accept what any allows.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_C_SYNTAX_H
#define FROND_C_SYNTAX_H

#include "frond-c/Tables.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct FrondOpaqueTree *FrondTreeRef;
/// Valid as long as its tree.
typedef const struct FrondOpaqueNode *FrondNodeRef;

/// Parses one directive, with or without "#pragma omp" or "!$omp", and copies
/// the text. With FrondFaultyInput there is a tree too, of all that was
/// understood; after any other failure \p Tree is set to null.
FrondStatus FrondParseDirective(FrondLanguageRef L, FrondHost Host,
                                const char *Text, size_t Length,
                                FrondTreeRef *Tree, FrondDiagnosticsRef Diags);
void FrondDisposeTree(FrondTreeRef Tree);

/// Holds a directive to a version. \p Versions, unless it is null, gets bit N
/// set if the Nth of FrondGetVersions allows the directive. A tree that did not
/// parse is FrondFaultyInput, but those errors are not added again.
FrondStatus FrondCheckDirective(FrondTreeRef Tree, unsigned Version,
                                uint32_t *Versions, FrondDiagnosticsRef Diags);

/// Checks the directives of a whole C, C++ or Fortran file, and their nesting.
/// The file is not opened: its name, which may be null, tells the language and
/// goes into the diagnostics. UTF-16 is FrondBadArgument.
FrondStatus FrondCheckSource(const char *FileName, const char *Text,
                             size_t Length, unsigned OpenMPVersion,
                             unsigned OpenACCVersion,
                             FrondDiagnosticsRef Diags);

//===-- Nodes -------------------------------------------------------------===//

/// docs/syntax.md says what children each has.
typedef enum {
  FrondNoNode = 0,
  FrondDirectiveNode,
  FrondArgumentNode, ///< The directive's own parentheses.
  FrondClauseNode,
  FrondExtensionNode, ///< A vendor's clause, kept as text.
  FrondKeywordNode,
  FrondExpressionNode,
  FrondIdentifierNode,
  FrondVariableNode,
  FrondMemberNode,
  FrondElementNode,
  FrondSectionNode,
  FrondTypeNameNode,
  FrondDeclarationNode,
  FrondDirectiveNameNode,
  FrondIteratorNode,
  FrondSelectorSetNode,
  FrondTraitNode,
  FrondScoreNode
} FrondNodeKind;

/// Where an item stands in its clause.
typedef enum {
  FrondPlaceArgument = 0,
  FrondPlaceModifier,
  FrondPlacePostModifier
} FrondPlace;

FrondNodeRef FrondGetRoot(FrondTreeRef Tree);
FrondNodeRef FrondGetFirstChild(FrondNodeRef Node);
FrondNodeRef FrondGetNextSibling(FrondNodeRef Node);

FrondNodeKind FrondGetNodeKind(FrondNodeRef Node);
FrondPlace FrondGetNodePlace(FrondNodeRef Node);
FrondRange FrondGetNodeRange(FrondNodeRef Node);
/// All of it, as written. No zero byte follows the text.
const char *FrondGetNodeText(FrondNodeRef Node, size_t *Length);
/// Likewise its name; for a variable, the part before any subscript.
const char *FrondGetNodeName(FrondNodeRef Node, size_t *Length);

/// What a directive or a directive name is. For an end directive, this is the
/// one that it ends.
FrondDirective FrondGetNodeDirective(FrondNodeRef Node);
bool FrondIsEndNode(FrondNodeRef Node);
FrondClause FrondGetNodeClause(FrondNodeRef Node);
/// Which keyword an item is or has as a label, such as "dynamic" or "add".
const char *FrondGetNodeKeyword(FrondNodeRef Node);
/// The operand that an item fills, such as "chunk_size".
const char *FrondGetNodeRole(FrondNodeRef Node);

/// Canonical text.
char *FrondPrintNode(FrondNodeRef Node);

//===-- Splitting ---------------------------------------------------------===//

typedef struct FrondOpaqueSplit *FrondSplitRef;
/// A clause as one leaf receives it. Valid as long as its split.
typedef const struct FrondOpaqueLeafClause *FrondLeafClauseRef;

/// Distributes the clauses of a directive node, whose tree must outlive the
/// result. `linear` treats the loops' variables apart, so name them. If a
/// clause reaches no leaf, which FrondCheckDirective explains, that is
/// FrondFaultyInput. After any failure \p Split is set to null.
FrondStatus FrondSplitDirective(FrondNodeRef Directive, unsigned Version,
                                const char *const *LoopVariables,
                                size_t NumLoopVariables, FrondSplitRef *Split);
void FrondDisposeSplit(FrondSplitRef Split);

/// From the outermost in. A directive that is not compound is its own leaf.
size_t FrondGetNumLeaves(FrondSplitRef Split);
FrondDirective FrondGetLeaf(FrondSplitRef Split, size_t Leaf);
size_t FrondGetNumLeafClauses(FrondSplitRef Split, size_t Leaf);
FrondLeafClauseRef FrondGetLeafClause(FrondSplitRef Split, size_t Leaf,
                                      size_t Index);

FrondClause FrondGetLeafClauseKind(FrondLeafClauseRef C);
/// The clause that was written, which may only imply this one.
FrondNodeRef FrondGetLeafClauseSource(FrondLeafClauseRef C);
bool FrondIsLeafClauseImplied(FrondLeafClauseRef C);
/// Whether each argument stands for its whole variable: `a` for `a[0:n]`.
bool FrondIsLeafClauseForWholeVariables(FrondLeafClauseRef C);
/// Whether it has this keyword or operand; its source may differ in that.
bool FrondLeafClauseHas(FrondLeafClauseRef C, const char *Word);
size_t FrondGetNumLeafClauseArguments(FrondLeafClauseRef C);
FrondNodeRef FrondGetLeafClauseArgument(FrondLeafClauseRef C, size_t Index);
char *FrondPrintLeafClause(FrondLeafClauseRef C);

#ifdef __cplusplus
}
#endif

#endif // FROND_C_SYNTAX_H

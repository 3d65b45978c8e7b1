//===- Tables.h - Questions about directives and clauses ----------*- C -*-===//
//
// A version is a number: 52 is 5.2, and 0 stands for the latest. Names are
// static strings. A function that answers with a list writes at most Capacity
// elements to Out, which may be null, and returns how many there are.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_C_TABLES_H
#define FROND_C_TABLES_H

#include "frond-c/Core.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A directive language. It is static, and is never disposed of.
typedef const struct FrondOpaqueLanguage *FrondLanguageRef;

/// These count from 0 in each language. The numbers change from release to
/// release, so find them by name.
typedef int FrondDirective;
typedef int FrondClause;
#define FROND_NONE (-1)

/// The language that directives are written in.
typedef int FrondHost;
enum {
  FrondHostC = 0,
  FrondHostCxx = 1,
  FrondHostFortran = 2,
  FrondHostFixedFormFortran = 3
};

FrondLanguageRef FrondGetOpenMP(void);
FrondLanguageRef FrondGetOpenACC(void);
const char *FrondGetLanguageName(FrondLanguageRef L);
/// The released versions, oldest first.
size_t FrondGetVersions(FrondLanguageRef L, unsigned *Out, size_t Capacity);

//===-- Directives --------------------------------------------------------===//

int FrondGetNumDirectives(FrondLanguageRef L);
/// What has exactly this spelling in any version.
FrondDirective FrondFindDirective(FrondLanguageRef L, const char *Name,
                                  size_t Length);
const char *FrondGetDirectiveName(FrondLanguageRef L, FrondDirective D,
                                  unsigned Version);
bool FrondIsDirectiveInVersion(FrondLanguageRef L, FrondDirective D,
                               unsigned Version);
bool FrondIsDirectiveInHost(FrondLanguageRef L, FrondDirective D,
                            FrondHost Host);

/// What it applies to, such as "Block" or "LoopNest".
const char *FrondGetDirectiveAssociation(FrondLanguageRef L, FrondDirective D);
/// Such as "Executable" or "Declarative".
const char *FrondGetDirectiveCategory(FrondLanguageRef L, FrondDirective D);
/// \p Property is a trait from the description, such as "Worksharing".
bool FrondDirectiveHasProperty(FrondLanguageRef L, FrondDirective D,
                               const char *Property);

bool FrondIsEndDirective(FrondLanguageRef L, FrondDirective D);
bool FrondIsLeafConstruct(FrondLanguageRef L, FrondDirective D);
bool FrondIsCompositeConstruct(FrondLanguageRef L, FrondDirective D);
bool FrondIsCombinedConstruct(FrondLanguageRef L, FrondDirective D);

/// From the outermost in. A leaf has none.
size_t FrondGetLeafConstructs(FrondLanguageRef L, FrondDirective D,
                              FrondDirective *Out, size_t Capacity);
/// The same with a composite construct kept whole; a leaf gives itself.
size_t FrondGetLeafOrCompositeConstructs(FrondLanguageRef L, FrondDirective D,
                                         FrondDirective *Out, size_t Capacity);
/// The directive that is made of these leaves or compounds.
FrondDirective FrondGetCompoundConstruct(FrondLanguageRef L,
                                         const FrondDirective *Parts,
                                         size_t NumParts);

//===-- Clauses -----------------------------------------------------------===//

int FrondGetNumClauses(FrondLanguageRef L);
FrondClause FrondFindClause(FrondLanguageRef L, const char *Name,
                            size_t Length);
const char *FrondGetClauseName(FrondLanguageRef L, FrondClause C,
                               unsigned Version);
bool FrondIsClauseInVersion(FrondLanguageRef L, FrondClause C,
                            unsigned Version);
bool FrondClauseHasProperty(FrondLanguageRef L, FrondClause C,
                            const char *Property);

bool FrondIsAllowedClause(FrondLanguageRef L, FrondDirective D, FrondClause C,
                          unsigned Version);

typedef int FrondClauseList;
enum {
  FrondAllowedClauses = 0,
  FrondUniqueClauses = 1,    ///< A leaf takes each of them once.
  FrondExclusiveClauses = 2, ///< It takes at most one of them.
  FrondRequiredClauses = 3   ///< It needs at least one of them.
};
size_t FrondGetClauses(FrondLanguageRef L, FrondDirective D,
                       FrondClauseList Which, unsigned Version,
                       FrondClause *Out, size_t Capacity);

//===-- Kernel names ------------------------------------------------------===//

/// "omp target in <function> @ <line> (<Name>)" for the name of an offloaded
/// region, and a copy of any other name.
char *FrondPrettifyFunctionName(const char *Name, size_t Length);

#ifdef __cplusplus
}
#endif

#endif // FROND_C_TABLES_H

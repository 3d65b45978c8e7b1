//===- Tables.cpp - frond-c/Tables.h --------------------------------------===//

#include "Handles.h"

#include "frond/Languages.h"
#include "frond/OpenMP/KernelName.h"

#include <climits>

using namespace frond;
using namespace frond::capi;

static constexpr FrondOpaqueLanguage OpenMP = {syntax::getOpenMPGrammar};
static constexpr FrondOpaqueLanguage OpenACC = {syntax::getOpenACCGrammar};

namespace {
/// The numbers of the C API, which leave out the enumerator \p Unknown.
template <auto Unknown> struct Numbering {
  using Enum = decltype(Unknown);
  static constexpr int Gap = static_cast<int>(Unknown);
  static constexpr int Count = static_cast<int>(Enum::Last_);

  static bool has(int N) { return N >= 0 && N < Count; }
  static Enum fromC(int N) {
    return has(N) ? static_cast<Enum>(N + (N >= Gap)) : Unknown;
  }
  static int toC(Enum E) {
    int N = static_cast<int>(E);
    return E == Unknown ? FROND_NONE : N - (N > Gap);
  }
};

template <typename Base> struct Numbered : Base {
  static constexpr Numbering<Base::NoDirective> Directives = {};
  static constexpr Numbering<Base::NoClause> Clauses = {};
};
} // namespace

/// Calls \p Ask with the language's tables.
template <typename Result, typename Query>
static Result ask(FrondLanguageRef L, Result Otherwise, Query Ask) {
  if (L == &OpenMP)
    return Ask(Numbered<OpenMPTables>());
  return L == &OpenACC ? Ask(Numbered<OpenACCTables>()) : Otherwise;
}

/// The same with the directive's enumerator too, if it has one.
template <typename Result, typename Query>
static Result askOfDirective(FrondLanguageRef L, FrondDirective D,
                             Result Otherwise, Query Ask) {
  return ask(L, Otherwise, [&](auto T) -> Result {
    return T.Directives.has(D) ? Ask(T, T.Directives.fromC(D)) : Otherwise;
  });
}

template <typename Result, typename Query>
static Result askOfClause(FrondLanguageRef L, FrondClause C, Result Otherwise,
                          Query Ask) {
  return ask(L, Otherwise, [&](auto T) -> Result {
    return T.Clauses.has(C) ? Ask(T, T.Clauses.fromC(C)) : Otherwise;
  });
}

/// The tables answer for a version beyond the latest as for the latest.
static unsigned orLatest(unsigned Version) {
  return Version != 0 ? Version : INT_MAX;
}

template <typename Range, typename Element, typename Converter>
static size_t giveList(const Range &All, Converter Convert, Element *Out,
                       size_t Capacity) {
  size_t Count = 0;
  for (auto Each : All) {
    if (Out && Count < Capacity)
      Out[Count] = Convert(Each);
    ++Count;
  }
  return Count;
}

template <typename Tables, typename Enum>
static bool hasNamedProperty(Tables, Enum E, const char *Name) {
  using Property = typename Tables::Property;
  for (int I = 0; Name && I <= static_cast<int>(Property::Last_); ++I)
    if (auto P = static_cast<Property>(I);
        hasProperty(E, P) && getPropertyName(P) == Name)
      return true;
  return false;
}

FrondDirective capi::toC(FrondLanguageRef L, syntax::DirectiveId D) {
  return ask(D.isValid() ? L : nullptr, FROND_NONE, [&](auto T) {
    return T.Directives.toC(D.as<typename decltype(T)::Directive>());
  });
}

FrondClause capi::toC(FrondLanguageRef L, syntax::ClauseId C) {
  return ask(C.isValid() ? L : nullptr, FROND_NONE, [&](auto T) {
    return T.Clauses.toC(C.as<typename decltype(T)::Clause>());
  });
}

FrondLanguageRef FrondGetOpenMP() { return &OpenMP; }
FrondLanguageRef FrondGetOpenACC() { return &OpenACC; }

const char *FrondGetLanguageName(FrondLanguageRef L) {
  return ask<const char *>(L, nullptr, [](auto T) { return T.Name.data(); });
}

size_t FrondGetVersions(FrondLanguageRef L, unsigned *Out, size_t Capacity) {
  return ask<size_t>(L, 0, [&](auto T) {
    return giveList(T.Versions(), [](unsigned V) { return V; }, Out, Capacity);
  });
}

//===-- Directives --------------------------------------------------------===//

int FrondGetNumDirectives(FrondLanguageRef L) {
  return ask(L, 0, [](auto T) { return T.Directives.Count; });
}

FrondDirective FrondFindDirective(FrondLanguageRef L, const char *Name,
                                  size_t Length) {
  return ask(Name ? L : nullptr, FROND_NONE, [&](auto T) {
    return T.Directives.toC(T.DirectiveKind({Name, Length}));
  });
}

const char *FrondGetDirectiveName(FrondLanguageRef L, FrondDirective D,
                                  unsigned Version) {
  return askOfDirective<const char *>(L, D, nullptr, [&](auto T, auto Kind) {
    return T.DirectiveName(Kind, orLatest(Version)).data();
  });
}

bool FrondIsDirectiveInVersion(FrondLanguageRef L, FrondDirective D,
                               unsigned Version) {
  return askOfDirective(L, D, false, [&](auto, auto Kind) {
    return getDirectiveVersions(Kind).contains(orLatest(Version));
  });
}

bool FrondIsDirectiveInHost(FrondLanguageRef L, FrondDirective D,
                            FrondHost Host) {
  return isHost(Host) && askOfDirective(L, D, false, [&](auto, auto Kind) {
           auto Hosts = getDirectiveLanguages(Kind);
           auto Wanted = Host >= FrondHostFortran ? decltype(Hosts)::Fortran
                                                  : decltype(Hosts)::C;
           return (Hosts & Wanted) == Wanted;
         });
}

const char *FrondGetDirectiveAssociation(FrondLanguageRef L, FrondDirective D) {
  return askOfDirective<const char *>(L, D, nullptr, [](auto, auto Kind) {
    return getAssociationName(getDirectiveAssociation(Kind)).data();
  });
}

const char *FrondGetDirectiveCategory(FrondLanguageRef L, FrondDirective D) {
  return askOfDirective<const char *>(L, D, nullptr, [](auto, auto Kind) {
    return getCategoryName(getDirectiveCategory(Kind)).data();
  });
}

bool FrondDirectiveHasProperty(FrondLanguageRef L, FrondDirective D,
                               const char *Property) {
  return askOfDirective(L, D, false, [&](auto T, auto Kind) {
    return hasNamedProperty(T, Kind, Property);
  });
}

bool FrondIsEndDirective(FrondLanguageRef L, FrondDirective D) {
  return askOfDirective(L, D, false,
                        [](auto, auto Kind) { return isEndDirective(Kind); });
}

bool FrondIsLeafConstruct(FrondLanguageRef L, FrondDirective D) {
  return askOfDirective(L, D, false,
                        [](auto, auto Kind) { return isLeafConstruct(Kind); });
}

bool FrondIsCompositeConstruct(FrondLanguageRef L, FrondDirective D) {
  return askOfDirective(
      L, D, false, [](auto, auto Kind) { return isCompositeConstruct(Kind); });
}

bool FrondIsCombinedConstruct(FrondLanguageRef L, FrondDirective D) {
  return askOfDirective(
      L, D, false, [](auto, auto Kind) { return isCombinedConstruct(Kind); });
}

size_t FrondGetLeafConstructs(FrondLanguageRef L, FrondDirective D,
                              FrondDirective *Out, size_t Capacity) {
  return askOfDirective<size_t>(L, D, 0, [&](auto T, auto Kind) {
    return giveList(getLeafConstructs(Kind), T.Directives.toC, Out, Capacity);
  });
}

size_t FrondGetLeafOrCompositeConstructs(FrondLanguageRef L, FrondDirective D,
                                         FrondDirective *Out, size_t Capacity) {
  return askOfDirective<size_t>(L, D, 0, [&](auto T, auto Kind) {
    return giveList(getLeafOrCompositeConstructs(Kind), T.Directives.toC, Out,
                    Capacity);
  });
}

FrondDirective FrondGetCompoundConstruct(FrondLanguageRef L,
                                         const FrondDirective *Parts,
                                         size_t NumParts) {
  constexpr size_t MaxParts =
      std::max(omp::getMaxLeafCount(), acc::getMaxLeafCount());
  if (!Parts || NumParts > MaxParts)
    return FROND_NONE;
  return ask(L, FROND_NONE, [&](auto T) {
    using Directive = typename decltype(T)::Directive;
    Directive Kinds[MaxParts] = {};
    for (size_t I = 0; I != NumParts; ++I)
      Kinds[I] = T.Directives.fromC(Parts[I]);
    return T.Directives.toC(
        getCompoundConstruct(Span<Directive>(Kinds, NumParts)));
  });
}

//===-- Clauses -----------------------------------------------------------===//

int FrondGetNumClauses(FrondLanguageRef L) {
  return ask(L, 0, [](auto T) { return T.Clauses.Count; });
}

FrondClause FrondFindClause(FrondLanguageRef L, const char *Name,
                            size_t Length) {
  return ask(Name ? L : nullptr, FROND_NONE, [&](auto T) {
    return T.Clauses.toC(T.ClauseKind({Name, Length}));
  });
}

const char *FrondGetClauseName(FrondLanguageRef L, FrondClause C,
                               unsigned Version) {
  return askOfClause<const char *>(L, C, nullptr, [&](auto T, auto Kind) {
    return T.ClauseName(Kind, orLatest(Version)).data();
  });
}

bool FrondIsClauseInVersion(FrondLanguageRef L, FrondClause C,
                            unsigned Version) {
  return askOfClause(L, C, false, [&](auto, auto Kind) {
    return getClauseVersions(Kind).contains(orLatest(Version));
  });
}

bool FrondClauseHasProperty(FrondLanguageRef L, FrondClause C,
                            const char *Property) {
  return askOfClause(L, C, false, [&](auto T, auto Kind) {
    return hasNamedProperty(T, Kind, Property);
  });
}

bool FrondIsAllowedClause(FrondLanguageRef L, FrondDirective D, FrondClause C,
                          unsigned Version) {
  return askOfDirective(L, D, false, [&](auto T, auto Kind) {
    return isAllowedClauseForDirective(Kind, T.Clauses.fromC(C),
                                       orLatest(Version));
  });
}

size_t FrondGetClauses(FrondLanguageRef L, FrondDirective D,
                       FrondClauseList Which, unsigned Version,
                       FrondClause *Out, size_t Capacity) {
  if (Which < FrondAllowedClauses || Which > FrondRequiredClauses)
    return 0;
  Version = orLatest(Version);
  return askOfDirective<size_t>(L, D, 0, [&](auto T, auto Kind) {
    const auto &Set =
        Which == FrondAllowedClauses     ? getAllowedClauses(Kind, Version)
        : Which == FrondUniqueClauses    ? getUniqueClauses(Kind, Version)
        : Which == FrondExclusiveClauses ? getExclusiveClauses(Kind, Version)
                                         : getRequiredClauses(Kind, Version);
    return giveList(Set, T.Clauses.toC, Out, Capacity);
  });
}

char *FrondPrettifyFunctionName(const char *Name, size_t Length) {
  if (!isText(Name, Length))
    return nullptr;
  return giveString([&] { return omp::prettifyFunctionName({Name, Length}); });
}

//===- CheckerImpl.h - The checker's state and its steps --------*- C++ -*-===//
//
// Every rule yields the set of versions in which the directive keeps it. The
// mode of checking only decides what to say when a set lacks a version.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_SYNTAX_CHECK_CHECKERIMPL_H
#define FROND_LIB_SYNTAX_CHECK_CHECKERIMPL_H

#include "Rules/Match.h"
#include "Support/Reporter.h"
#include "Tree/Leaves.h"

#include "frond/Syntax/Checker.h"

namespace frond::syntax::detail {

class Checker {
public:
  Checker(const DirectiveTree &Tree, unsigned Version, DiagnosticList &Diags)
      : Tree(Tree), G(Tree.grammar()), Report(Diags),
        Latest(highestBit(G.allVersions())), IsStrict(Version != AnyVersion),
        Wanted(IsStrict ? G.versionBit(Version) : Latest),
        Valid(G.allVersions()) {}

  VersionSet run();

private:
  // Check.cpp
  [[gnu::flatten]] void checkDirective(const ParsedDirective &D);
  [[gnu::noinline]] void checkEnd(ParsedDirective D);
  bool checkClause(ParsedDirective D, ParsedClause C);
  [[gnu::noinline]] void reportNotAllowed(ParsedDirective D, ParsedClause C,
                                          VersionSet Versions);
  [[gnu::noinline]] void checkEndClause(ParsedDirective D, ParsedClause C);
  LeafMask receivers(ParsedDirective D, ParsedClause C,
                     VersionSet Version) const;
  LeafMask receivers(ParsedDirective D, ParsedClause C) const {
    return receivers(D, C, Wanted);
  }

  /// Notes that only \p Versions allow something. True if that is no fault.
  bool allow(VersionSet Versions) {
    if (Versions != 0)
      Valid &= Versions;
    return (Versions & Wanted) != 0;
  }
  [[gnu::noinline]] void reportVersion(VersionSet Versions, const Feature *When,
                                       Range Where, const std::string &What);
  /// For a rule that is broken in \p Versions. True if it made a diagnostic.
  template <typename Function>
  bool reportBroken(VersionSet Versions, std::string_view Message,
                    DiagKind Kind, Range Where, Function Describe) {
    VersionSet Permitting = Valid & ~Versions;
    return !allow(Permitting) && (Versions & Wanted) != 0 &&
           reportBroken(Versions, Permitting, Kind, Where,
                        Message.empty() ? Describe() : std::string(Message));
  }
  bool reportBroken(VersionSet Versions, VersionSet Permitting, DiagKind Kind,
                    Range Where, const std::string &Message);

  // CheckRepeats.cpp
  [[gnu::noinline]] void checkRepeatedClauses(ParsedDirective D);
  [[gnu::noinline]] void checkRepeatedVariables(ParsedDirective D);
  [[gnu::noinline]] void checkPrivatized(ParsedDirective D);
  LeafMask receivers(ParsedDirective D, ParsedClause C, ClauseId Other,
                     VersionSet Version) const;
  bool clash(ParsedDirective D, ParsedClause C, ParsedClause Other,
             VersionSet Version) const;
  VersionSet clashingVersions(ParsedDirective D, ParsedClause A,
                              ParsedClause B) const;

  // CheckRestrictions.cpp
  [[gnu::noinline]] void checkRestrictions(const ParsedDirective &D,
                                           std::size_t Leaf,
                                           const ClauseIdSet &Present);
  class Scope;
  void checkForbidden(const Scope &All, const Restriction &Rule);
  VersionSet refusedByAll(const Scope &All, ParsedClause C, View Cause) const;
  void checkNeeded(const Scope &All, const Restriction &Rule);
  void checkConflicts(Scope All, const Restriction &Rule);
  void checkOrder(const Scope &All, const Restriction &Rule);
  void checkLast(const Scope &All, const Restriction &Rule);
  void checkGroups(const Scope &All, const Restriction &Rule);
  std::string describe(Span<Pattern> Choices) const;
  std::string nameOf(DirectiveId D) const { return quoted(G[D].Name); }

  const DirectiveTree &Tree;
  const Grammar &G;
  Reporter Report;
  const VersionSet Latest;
  const bool IsStrict;
  const VersionSet Wanted;
  VersionSet Valid;
};

} // namespace frond::syntax::detail

#endif // FROND_LIB_SYNTAX_CHECK_CHECKERIMPL_H

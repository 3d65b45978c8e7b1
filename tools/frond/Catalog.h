//===- Catalog.h - One version of a language, as plain data -----*- C++ -*-===//
//
// Lets the subcommands print OpenMP and OpenACC with the same code.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_TOOLS_FROND_CATALOG_H
#define FROND_TOOLS_FROND_CATALOG_H

#include "Command.h"

#include <functional>
#include <string>
#include <vector>

namespace frond::tool {

/// What directives and clauses have in common.
struct Entry {
  llvm::StringRef Name;           ///< As the catalog's version spells it.
  std::vector<unsigned> Versions; ///< The released ones that have it.

  bool isIn(unsigned Version) const {
    return llvm::is_contained(Versions, Version);
  }
};

using ClauseList = std::vector<const Entry *>;

struct DirectiveEntry : Entry {
  llvm::StringRef Kind; ///< "leaf", "composite" or "combined".
  llvm::StringRef Association, Category;
  std::vector<llvm::StringRef> Languages;
  /// A leaf is its own only leaf and part.
  std::vector<const DirectiveEntry *> Leaves, Parts;
  ClauseList Allowed, Unique, Exclusive, Required;

  bool isLeaf() const { return Leaves.size() == 1; }
};

class Catalog {
public:
  /// The language and version that the options ask for, or else \p Version.
  explicit Catalog(const LanguageOptions &Options, unsigned Version = 0);
  Catalog(const Catalog &) = delete; // Entries point at each other.

  /// Null for an unknown name. They take any spelling of any version.
  std::function<const DirectiveEntry *(llvm::StringRef)> FindDirective;
  std::function<const Entry *(llvm::StringRef)> FindClause;

  /// "OpenMP 5.2"
  std::string title() const;
  /// "4.0 and later", "3.1 to 5.2"
  std::string describeVersions(const Entry &E) const;

  /// These print an error.
  ExitStatus reportUnknown(llvm::StringRef Name, bool MayBeClause) const;
  ExitStatus reportAbsent(const Entry &E) const;

  /// These write attributes into an open object.
  void writeTitle(llvm::json::OStream &Out) const;
  static void write(llvm::json::OStream &Out, const Entry &E);
  static void write(llvm::json::OStream &Out, const DirectiveEntry &D);

  llvm::StringRef Language;
  unsigned Version = 0, LatestVersion = 0;
  /// Those of every version. The one for unknown names is in no version.
  std::vector<DirectiveEntry> Directives;
  std::vector<Entry> Clauses;

private:
  template <typename Tables> void fill(unsigned Wanted);
};

/// The words of \p Arguments in lower case, with one blank between them.
std::string joinName(llvm::ArrayRef<std::string> Arguments);

template <typename Range>
std::vector<llvm::StringRef> namesOf(const Range &Entries) {
  std::vector<llvm::StringRef> Names;
  for (const Entry *E : Entries)
    Names.push_back(E->Name);
  return Names;
}

} // namespace frond::tool

#endif // FROND_TOOLS_FROND_CATALOG_H

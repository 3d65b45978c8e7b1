//===- Explain.cpp - frond explain ----------------------------------------===//

#include "Catalog.h"
#include "ExplainClauses.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;

namespace frond::tool {

static ExitStatus explain();
static Command Explain("explain",
                       "Show a directive's leaves, and which takes each clause",
                       explain);
static cl::list<std::string>
    Words(cl::Positional, cl::OneOrMore,
          cl::desc("<directive [clause...], or clause>"), cl::sub(Explain),
          cl::cat(getOptionCategory()));
static LanguageOptions Options(Explain);

/// The constructs directly below \p D in its tree.
static ArrayRef<const DirectiveEntry *> childrenOf(const DirectiveEntry &D) {
  if (D.isLeaf())
    return {};
  return D.Parts.size() == 1 ? D.Leaves : D.Parts;
}

static std::vector<StringRef> leavesTaking(const DirectiveEntry &D,
                                           const Entry *Clause) {
  return namesOf(make_filter_range(D.Leaves, [&](const DirectiveEntry *Leaf) {
    return is_contained(Leaf->Allowed, Clause);
  }));
}

static std::vector<StringRef> leafDirectivesTaking(const Catalog &All,
                                                   const Entry &Clause) {
  std::vector<StringRef> Names;
  for (const DirectiveEntry &D : All.Directives)
    if (D.isLeaf() && is_contained(D.Allowed, &Clause))
      Names.push_back(D.Name);
  return Names;
}

//===-- Text --------------------------------------------------------------===//

static void printTree(const DirectiveEntry &D, const std::string &Indent) {
  outs() << D.Name << (D.isLeaf() ? "" : " (" + D.Kind + ")") << '\n';
  for (const DirectiveEntry *const &Child : childrenOf(D)) {
    bool IsLast = &Child == &childrenOf(D).back();
    outs() << Indent << (IsLast ? "`-- " : "|-- ");
    printTree(*Child, Indent + (IsLast ? "    " : "|   "));
  }
}

static void printField(StringRef Label, const Twine &Value) {
  outs() << left_justify(Label, 13) << Value << '\n';
}

static void printClauses(const Catalog &All, const DirectiveEntry &D) {
  if (D.Allowed.empty()) {
    outs() << "\nNo clauses in " << All.title() << ".\n";
    return;
  }
  outs() << "\nClauses in " << All.title()
         << (D.isLeaf() ? "" : ", and the leaves that take them") << ":\n";
  for (const Entry *Clause : D.Allowed) {
    std::string Line = Clause->Name.str();
    if (is_contained(D.Unique, Clause))
      Line += " (once)";
    if (D.isLeaf())
      outs() << "  " << Line << '\n';
    else
      outs() << "  " << left_justify(Line, 24) << ' '
             << join(leavesTaking(D, Clause), ", ") << '\n';
  }

  for (const DirectiveEntry *Leaf : D.Leaves) {
    auto PrintGroup = [&](StringRef Rule, const ClauseList &Group) {
      outs() << "'" << Leaf->Name << "' " << Rule << ": "
             << join(namesOf(Group), ", ") << '\n';
    };
    if (Leaf->Exclusive.size() > 1)
      PrintGroup("takes at most one of", Leaf->Exclusive);
    if (!Leaf->Required.empty())
      PrintGroup("needs at least one of", Leaf->Required);
  }
}

static void print(const Catalog &All, const DirectiveEntry &D) {
  printTree(D, "");
  outs() << '\n';
  printField("Versions:", All.Language + " " + All.describeVersions(D));
  printField("Languages:", join(D.Languages, ", "));
  printField("Association:", D.Association);
  printField("Category:", D.Category);
  printClauses(All, D);
}

static void print(const Catalog &All, const Entry &Clause) {
  outs() << Clause.Name << " (clause)\n\n";
  printField("Versions:", All.Language + " " + All.describeVersions(Clause));
  outs() << "\nLeaf directives that take it in " << All.title() << ":\n";
  for (StringRef Name : leafDirectivesTaking(All, Clause))
    outs() << "  " << Name << '\n';
}

//===-- JSON --------------------------------------------------------------===//

static void write(json::OStream &Out, const Catalog &,
                  const DirectiveEntry &D) {
  Catalog::write(Out, D);
  Out.attributeArray("parts", [&] {
    for (const DirectiveEntry *Part : D.Parts)
      Out.object([&] { Catalog::write(Out, *Part); });
  });
  Out.attributeArray("clauses", [&] {
    for (const Entry *Clause : D.Allowed)
      Out.object([&] {
        Out.attribute("name", Clause->Name);
        Out.attribute("leaves", leavesTaking(D, Clause));
        Out.attribute("unique", is_contained(D.Unique, Clause));
        Out.attribute("exclusive", is_contained(D.Exclusive, Clause));
        Out.attribute("required", is_contained(D.Required, Clause));
      });
  });
}

static void write(json::OStream &Out, const Catalog &All, const Entry &Clause) {
  Catalog::write(Out, Clause);
  Out.attribute("kind", "clause");
  Out.attribute("directives", leafDirectivesTaking(All, Clause));
}

//===-- The command -------------------------------------------------------===//

static ExitStatus explainName(const Catalog &All, StringRef Name) {
  auto Show = [&](const auto &E) {
    // Without a version, a name that is gone is shown as it last was.
    if (!E.isIn(All.Version))
      return Options.hasOpenMPVersion() || Options.hasOpenACCVersion()
                 ? All.reportAbsent(E)
                 : explainName(Catalog(Options, E.Versions.back()), Name);
    if (!wantsJson())
      print(All, E);
    else
      printJson([&](json::OStream &Out) {
        Out.object([&] {
          All.writeTitle(Out);
          write(Out, All, E);
        });
      });
    return ExitStatus::Success;
  };
  if (const DirectiveEntry *D = All.FindDirective(Name))
    return Show(*D);
  if (const Entry *Clause = All.FindClause(Name))
    return Show(*Clause);
  return All.reportUnknown(Name, /*MayBeClause=*/true);
}

static ExitStatus explain() {
  if (!Options.checkOneLanguage())
    return ExitStatus::WrongCall;
  Catalog All(Options);
  std::string Name = joinName(Words);
  if (!All.FindDirective(Name) && !All.FindClause(Name))
    if (std::optional<ExitStatus> Status =
            explainClauses(join(Words, " "), Options))
      return *Status;
  return explainName(All, Name);
}

} // namespace frond::tool

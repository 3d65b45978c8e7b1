//===- List.cpp - frond list ----------------------------------------------===//

#include "Catalog.h"

using namespace llvm;

namespace frond::tool {

static ExitStatus list();
static Command List("list", "List the directives or clauses of a version",
                    list);
static cl::list<std::string>
    Words(cl::Positional, cl::desc("[directives | clauses [<directive>]]"),
          cl::sub(List), cl::cat(getOptionCategory()));
static LanguageOptions Options(List);

template <typename T>
static ExitStatus print(const Catalog &All, StringRef What,
                        std::vector<const T *> Entries) {
  erase_if(Entries, [&](const T *E) { return !E->isIn(All.Version); });
  sort(Entries, [](const T *A, const T *B) { return A->Name < B->Name; });
  if (!wantsJson()) {
    for (const T *E : Entries)
      outs() << E->Name << '\n';
    return ExitStatus::Success;
  }
  printJson([&](json::OStream &Out) {
    Out.object([&] {
      All.writeTitle(Out);
      Out.attributeArray(What, [&] {
        for (const T *E : Entries)
          Out.object([&] { Catalog::write(Out, *E); });
      });
    });
  });
  return ExitStatus::Success;
}

template <typename T>
static std::vector<const T *> pointersTo(const std::vector<T> &Entries) {
  auto Pointers = make_pointer_range(Entries);
  return {Pointers.begin(), Pointers.end()};
}

static ExitStatus listClauses(const Catalog &All, StringRef Directive) {
  if (Directive.empty())
    return print(All, "clauses", pointersTo(All.Clauses));
  const DirectiveEntry *D = All.FindDirective(Directive);
  if (!D)
    return All.reportUnknown(Directive, /*MayBeClause=*/false);
  if (!D->isIn(All.Version))
    return All.reportAbsent(*D);
  return print(All, "clauses", D->Allowed);
}

static ExitStatus list() {
  if (!Options.checkOneLanguage())
    return ExitStatus::WrongCall;
  Catalog All(Options);
  std::string Request = joinName(Words);
  auto [What, Directive] = StringRef(Request).split(' ');
  if (What == "clauses")
    return listClauses(All, Directive);
  if (Request.empty() || Request == "directives")
    return print(All, "directives", pointersTo(All.Directives));
  return fail(ExitStatus::WrongCall,
              "can list 'directives' or 'clauses', not '" + Request + "'" +
                  suggest(Request, {"directives", "clauses"}));
}

} // namespace frond::tool

//===- ExplainClauses.cpp - frond explain, given clauses ------------------===//

#include "ExplainClauses.h"

#include "frond/Syntax/Checker.h"
#include "frond/Syntax/Parser.h"
#include "frond/Syntax/Printer.h"
#include "frond/Syntax/Splitter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace frond::syntax;

namespace frond::tool {
namespace {

/// The text as one host language sees it.
struct Reading {
  Reading(const Grammar &G, HostLanguage Host, StringRef Text,
          unsigned Version) {
    parse(G, Host, Text, Tree, Diags);
    Versions = check(Tree, Version, Diags);
  }

  /// How badly the language fits.
  size_t misfit() const {
    auto IsAboutLanguage = [](const Diagnostic &D) {
      return D.Kind == DiagKind::WrongLanguage ||
             D.Kind == DiagKind::UnknownDirective;
    };
    auto IsError = [](const Diagnostic &D) {
      return D.Level == Severity::Error;
    };
    return count_if(Diags, IsError) +
           any_of(Diags, IsAboutLanguage) * MaxDiagnostics;
  }

  DirectiveTree Tree;
  DiagnosticList Diags;
  VersionSet Versions;
};

struct Explanation {
  StringRef Id;
  std::string Text;
};

} // namespace

static Explanation explain(const LeafClause &C) {
  switch (C.Why) {
  case Reason::OnlyLeaf:
    return {"only-leaf", "no other leaf takes it"};
  case Reason::EveryLeaf:
    return {"every-leaf", "goes to every leaf that takes it"};
  case Reason::EveryLeafBut:
    return {"every-leaf-but",
            "goes to every leaf that does not leave it to an inner one"};
  case Reason::InnermostLeaf:
    return {"innermost-leaf", "goes to the innermost leaf that takes it"};
  case Reason::OutermostLeaf:
    return {"outermost-leaf", "goes to the outermost leaf that takes it"};
  case Reason::WholeConstruct:
    return {"whole-construct", "holds once for the whole construct"};
  case Reason::Named:
    return {"named", "its directive-name modifier sends it here"};
  case Reason::Constituent:
    return {"constituent", "holds only for the constituent that it names"};
  case Reason::Privatized:
    return {"privatized", "goes where its variables are made private"};
  case Reason::Implied:
    return {"implied", "implied by " + print(C.Source)};
  }
  llvm_unreachable("every reason is listed");
}

static StringRef nameOf(Severity Level) {
  return Level == Severity::Error ? "error" : "warning";
}

static std::vector<unsigned> listVersions(const Reading &R) {
  const Grammar &G = R.Tree.grammar();
  std::vector<unsigned> Versions;
  copy_if(G.Versions, std::back_inserter(Versions), [&](unsigned Version) {
    return !hasErrors(R.Diags) && (R.Versions & G.versionBit(Version)) != 0;
  });
  return Versions;
}

//===-- Text --------------------------------------------------------------===//

static void printMessage(StringRef Text, StringRef Level, const Twine &Message,
                         Range Where) {
  errs() << "frond: " << Level << ": " << Message << "\n  " << Text << "\n  ";
  errs().indent(Where.Begin)
      << '^' << std::string(std::max(Where.size(), 1U) - 1, '~') << '\n';
}

static void printDiagnostics(const Reading &R) {
  for (const Diagnostic &D : R.Diags) {
    printMessage(R.Tree.text(), nameOf(D.Level),
                 D.Message + " [" + std::string(D.id()) + "]", D.Where);
    for (const Diagnostic::Note &Note : D.Notes)
      printMessage(R.Tree.text(), "note", Note.Message, Note.Where);
  }
}

static void printLeaves(const Reading &R, const SplitDirective &Split) {
  const Grammar &G = R.Tree.grammar();
  size_t Width = 0;
  for (size_t I = 0; I != Split.leaves().size(); ++I)
    for (const LeafClause &C : Split.clauses(I))
      Width = std::max(Width, print(C).size());

  outs() << print(R.Tree.root()) << "\n\n";
  for (size_t I = 0; I != Split.leaves().size(); ++I) {
    outs() << G[Split.leaves()[I]].Name << '\n';
    for (const LeafClause &C : Split.clauses(I))
      outs() << (C.isImplied() ? "  + " : "    ")
             << left_justify(print(C), Width) << "  " << explain(C).Text
             << '\n';
  }
  std::vector<unsigned> Versions = listVersions(R);
  if (Versions.empty())
    outs() << "\nNo one version of " << G.Name << " allows all of it.\n";
  else
    outs() << "\nValid in " << G.Name << ' '
           << join(map_range(Versions, formatVersion), ", ") << ".\n";
}

//===-- JSON --------------------------------------------------------------===//

static void writeMessage(json::OStream &Out, StringRef Message, Range Where) {
  Out.attribute("message", toJsonText(Message));
  Out.attribute("begin", Where.Begin);
  Out.attribute("end", Where.End);
}

static void write(json::OStream &Out, const Diagnostic &D) {
  Out.attribute("id", StringRef(D.id()));
  Out.attribute("severity", nameOf(D.Level));
  writeMessage(Out, D.Message, D.Where);
  if (!D.Replacement.empty())
    Out.attribute("replacement", D.Replacement);
  Out.attributeArray("notes", [&] {
    for (const Diagnostic::Note &Note : D.Notes)
      Out.object([&] { writeMessage(Out, Note.Message, Note.Where); });
  });
}

static void write(json::OStream &Out, const Grammar &G, const LeafClause &C) {
  Out.attribute("name", StringRef(G[C.Kind].Name));
  Out.attribute("text", toJsonText(print(C)));
  Out.attribute("implied", C.isImplied());
  Out.attribute("reason", explain(C).Id);
  Out.attribute("source", toJsonText(print(C.Source)));
}

static void write(json::OStream &Out, const Reading &R,
                  const SplitDirective &Split) {
  const Grammar &G = R.Tree.grammar();
  Out.attribute("language", StringRef(G.Name));
  Out.attribute("directive",
                toJsonText(hasErrors(R.Diags) ? std::string(R.Tree.text())
                                              : print(R.Tree.root())));
  Out.attribute("versions", listVersions(R));
  Out.attributeArray("leaves", [&] {
    for (size_t I = 0; I != Split.leaves().size(); ++I)
      Out.object([&] {
        Out.attribute("name", StringRef(G[Split.leaves()[I]].Name));
        Out.attributeArray("clauses", [&] {
          for (const LeafClause &C : Split.clauses(I))
            Out.object([&] { write(Out, G, C); });
        });
      });
  });
  Out.attributeArray("diagnostics", [&] {
    for (const Diagnostic &D : R.Diags)
      Out.object([&] { write(Out, D); });
  });
}

//===-- The command -------------------------------------------------------===//

/// No option names the host language: it is the one that fits best.
static Reading read(const Grammar &G, StringRef Text, unsigned Version) {
  Reading Best(G,
               Text.ltrim().starts_with("!") ? HostLanguage::Fortran
                                             : HostLanguage::Cxx,
               Text, Version);
  if (Reading Other(G, HostLanguage::Fortran, Text, Version);
      !Text.ltrim().starts_with("#") && Other.misfit() < Best.misfit())
    return Other;
  return Best;
}

std::optional<ExitStatus> explainClauses(StringRef Text,
                                         const LanguageOptions &Options) {
  StringRef Sentinel = Text.ltrim("#!$ \t");
  Sentinel.consume_front("pragma");
  bool IsOpenACC = Options.wantsOpenACC() ||
                   (!Options.hasOpenMPVersion() &&
                    Sentinel.ltrim().starts_with_insensitive("acc "));
  unsigned Version = AnyVersion;
  if (Options.hasOpenMPVersion() || Options.hasOpenACCVersion())
    Version =
        IsOpenACC ? Options.getOpenACCVersion() : Options.getOpenMPVersion();

  Reading R =
      read(IsOpenACC ? getOpenACCGrammar() : getOpenMPGrammar(), Text, Version);
  if (!R.Tree.root().kind().isValid() &&
      Text.find_first_of("(#!") == StringRef::npos)
    return std::nullopt;

  SplitDirective Split;
  if (!hasErrors(R.Diags))
    Split.split(R.Tree.root(), {Version, {}});
  if (wantsJson()) {
    printJson(
        [&](json::OStream &Out) { Out.object([&] { write(Out, R, Split); }); });
  } else {
    printDiagnostics(R);
    if (!hasErrors(R.Diags))
      printLeaves(R, Split);
  }
  return hasErrors(R.Diags) ? ExitStatus::Findings : ExitStatus::Success;
}

} // namespace frond::tool

//===- EmitDeclarations.cpp - X.h.inc: enumerations and prototypes --------===//

#include "Interface.h"
#include "Phases.h"
#include "Text.h"

#include "llvm/TableGen/CodeGenHelpers.h"

using namespace llvm;

namespace frond::emitter {

/// Lets each of \p Names be written without its enumeration's name.
static void emitExports(StringRef Enum, ArrayRef<std::string> Names,
                        raw_ostream &OS) {
  for (const std::string &Name : Names)
    OS << "inline constexpr " << Enum << ' ' << Name << " = " << Enum
       << "::" << Name << ";\n";
  OS << '\n';
}

/// An enumeration that counts from zero.
static void emitEnum(StringRef Enum, StringRef Type,
                     ArrayRef<std::string> Names, raw_ostream &OS) {
  OS << "enum class " << Enum << " : " << Type << " {\n";
  for (const std::string &Name : Names)
    OS << "  " << Name << ",\n";
  if (!Names.empty())
    OS << "  First_ = " << Names.front() << ",\n  Last_ = " << Names.back()
       << ",\n";
  OS << "};\ninline constexpr std::size_t " << Enum
     << "_enumSize = " << Names.size() << ";\n\n";
}

/// An enumeration that syntax::Id can stand for.
static void emitIdEnum(const Language &Lang, StringRef Enum,
                       ArrayRef<std::string> Names, raw_ostream &OS) {
  emitEnum(Enum, "std::int16_t", Names, OS);
  OS << formatv("::frond::directive::{0}Role *roleOf({0});\n\n", Enum);
  if (Lang.ExportsEnumerators)
    emitExports(Enum, Names, OS);
}

static void emitSourceLanguages(const Language &Lang, raw_ostream &OS) {
  OS << "enum class SourceLanguage : std::uint32_t {\n";
  for (auto [I, Name] : enumerate(Lang.SourceLanguages))
    OS << "  " << Name << " = 1U << " << I << ",\n";
  OS << "};\ninline constexpr std::size_t SourceLanguage_enumSize = "
     << Lang.SourceLanguages.size() << ";\n\n";
  for (char Operator : {'|', '&'})
    OS << formatv(
        R"(constexpr SourceLanguage operator{0}(SourceLanguage A, SourceLanguage B) {{
  return static_cast<SourceLanguage>(static_cast<std::uint32_t>(A) {0}
                                     static_cast<std::uint32_t>(B));
}

)",
        Operator);
}

static void emitValueEnum(const Language &Lang, const ValueEnum &Enum,
                          raw_ostream &OS) {
  OS << "enum class " << Enum.Name << " {\n";
  for (const ValueEnum::Value &V : Enum.Values)
    OS << "  " << V.Enumerator << " = " << V.Number << ",\n";
  OS << "};\n\n";
  if (Lang.ExportsEnumerators)
    emitExports(
        Enum.Name,
        describeEach(Enum.Values, [](const auto &V) { return V.Enumerator; }),
        OS);
}

void emitDeclarations(const Language &Lang, raw_ostream &OS) {
  emitBanner(Lang, "enumerations and queries", OS);
  std::string Namespace = Lang.qualifiedNamespace();
  std::string Guard = StringRef(Namespace).upper() + "_H_INC";
  IncludeGuardEmitter Guarded(OS, join(split(Guard, "::"), "_"));
  OS << "#include \"frond/Directive/Declarations.h\"\n\n";
  NamespaceEmitter InNamespace(OS, Namespace);
  OS << "using ::frond::Span;\nusing ::frond::directive::VersionRange;\n\n";

  auto Itself = [](StringRef Name) { return Name; };
  auto Enumerator = [](const Entity *E) { return E->Enumerator; };
  auto Prefixed = [&](StringRef Word) {
    return (Lang.WordPrefix + Word).str();
  };
  emitEnum("Association", "std::uint8_t",
           describeEach(Lang.Associations, Itself), OS);
  emitEnum("Category", "std::uint8_t", describeEach(Lang.Categories, Itself),
           OS);
  emitEnum("Property", "std::uint8_t", describeEach(Lang.Properties, Itself),
           OS);
  emitSourceLanguages(Lang, OS);
  emitIdEnum(Lang, "Directive", describeEach(Lang.Directives, Enumerator), OS);
  emitIdEnum(Lang, "Clause", describeEach(Lang.Clauses, Enumerator), OS);
  emitIdEnum(Lang, "Word", describeEach(Lang.Words, Prefixed), OS);
  for (const ValueEnum &Enum : Lang.ValueEnums)
    emitValueEnum(Lang, Enum, OS);

  OS << "using ClauseSet = ::frond::directive::EnumSet<Clause, "
        "Clause_enumSize>;\n\n"
     << "constexpr std::size_t getMaxLeafCount() { return "
     << Lang.maxLeafCount() << "; }\n\n"
     << "inline namespace FROND_LINKAGE {\n\n";
  for (const Query &Q : listQueries(Lang))
    OS << formatv("/// {0}\nFROND_QUERY {1} {2}({3});\n\n", Q.Comment, Q.Result,
                  Q.Name, Q.Parameters);
  OS << "} // namespace FROND_LINKAGE\n";
}

} // namespace frond::emitter

//===- EmitDefinitions.cpp - X.inc: the tables behind the queries ---------===//
//
// The row types are in frond/Directive/Queries.h.
//
//===----------------------------------------------------------------------===//

#include "Interface.h"
#include "Phases.h"
#include "Tables.h"
#include "Text.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/TableGen/CodeGenHelpers.h"

using namespace llvm;

namespace frond::emitter {
namespace {

class TableEmitter {
public:
  TableEmitter(const Language &Lang, raw_ostream &OS) : Lang(Lang), OS(OS) {}

  void emit();

private:
  std::string name(const Entity &E, StringRef Enum) const {
    // Without a prefix, a name might be that of a table.
    bool IsSafe =
        Lang.ExportsEnumerators && E.Enumerator.size() > E.name().size();
    return IsSafe ? E.Enumerator : (Enum + "::" + E.Enumerator).str();
  }
  std::string name(const Directive *D) const { return name(*D, "Directive"); }

  void emitRows(StringRef Comment, const Twine &Declaration,
                ArrayRef<std::string> Rows);
  void emitNumbers(StringRef Comment, const Twine &Declaration,
                   ArrayRef<unsigned> Numbers);
  template <typename T>
  std::vector<std::string> emitSpellings(const std::vector<T *> &Entities,
                                         StringRef Enum);
  std::string properties(const Entity &E) const;
  std::string traits(const Directive &D) const;
  void emitClauses();
  void emitDirectives(const UnitTable &Units, const ClauseTable &Clauses);
  void emitLeafTable();
  void emitClauseTable(const ClauseTable &Table);
  void emitValues(const ValueEnum &Enum);
  void emitValues(StringRef Enum, ArrayRef<StringRef> Names);

  const Language &Lang;
  raw_ostream &OS;
};

} // namespace

void TableEmitter::emitRows(StringRef Comment, const Twine &Declaration,
                            ArrayRef<std::string> Rows) {
  OS << "  // " << Comment << "\n  static constexpr " << Declaration
     << " = {\n";
  for (const std::string &Row : Rows)
    OS << "    " << Row << '\n';
  OS << "  };\n\n";
}

void TableEmitter::emitNumbers(StringRef Comment, const Twine &Declaration,
                               ArrayRef<unsigned> Numbers) {
  OS << "  // " << Comment << "\n  static constexpr " << Declaration << " = {";
  emitFilled(describeNumbers(Numbers), OS);
  OS << "  };\n\n";
}

static std::string spellingRow(StringRef Text, const std::string &Enumerator,
                               VersionRange Versions) {
  return "{" + quote(Text) + ", " + utostr(Text.size()) + ", " + Enumerator +
         ", " + initializer(Versions) + "},";
}

/// Returns each entity's SpellingSlice.
template <typename T>
std::vector<std::string>
TableEmitter::emitSpellings(const std::vector<T *> &Entities, StringRef Enum) {
  std::vector<std::string> Rows, Slices;
  std::vector<StringRef> Texts;
  for (const T *E : Entities) {
    Slices.push_back(formatv("{{{0}, {1}, {2}}", Rows.size(),
                             E->Spellings.size(),
                             &E->oldestSpelling() - E->Spellings.data()));
    for (const Spelling &S : E->Spellings) {
      Rows.push_back(spellingRow(S.Text, name(*E, Enum), S.Versions));
      Texts.push_back(E->IsImplicit ? StringRef() : StringRef(S.Text));
    }
  }
  emitRows("Text, size, enumerator, versions.",
           "SpellingRow<" + Enum + "> " + Enum + "Spellings[]", Rows);
  emitNumbers("The spellings by their hash.",
              "::frond::directive::NameSlot " + Enum + "Slots[]",
              indexNames(Texts));
  return Slices;
}

std::string TableEmitter::properties(const Entity &E) const {
  uint64_t Bits = 0;
  for (StringRef Name : E.Properties)
    Bits |= uint64_t{1} << indexOf(Lang.Properties, Name);
  return "0x" + utohexstr(Bits);
}

void TableEmitter::emitClauses() {
  std::vector<std::string> Slices = emitSpellings(Lang.Clauses, "Clause");
  auto Row = [&](const Clause *C) {
    return formatv("{{{0}, {1}, {2}}, // {3}", Slices[C->Index],
                   initializer(C->When.Versions), properties(*C), C->name());
  };
  emitRows("Spellings, versions, properties.", "ClauseRow Clauses[]",
           describeEach(Lang.Clauses, Row));
}

static StringRef classify(const Directive &D) {
  if (!D.isCompound())
    return "Leaf";
  return isComposite(D) ? "Composite" : "Combined";
}

std::string TableEmitter::traits(const Directive &D) const {
  unsigned Languages = 0;
  for (StringRef Name : D.Languages)
    Languages |= 1U << indexOf(Lang.SourceLanguages, Name);
  return formatv("{{{0}, Association::{1}, Category::{2}, "
                 "SourceLanguage{{{3}}, {4}, {5}},",
                 D.isEnd(), D.Association, D.Category, Languages,
                 initializer(D.When.Versions), properties(D));
}

void TableEmitter::emitDirectives(const UnitTable &Units,
                                  const ClauseTable &Clauses) {
  std::vector<std::string> Slices = emitSpellings(Lang.Directives, "Directive");
  std::vector<std::string> Traits;
  StringMap<unsigned> TraitNumbers;
  auto Row = [&](const Directive *D) {
    auto [FirstUnit, NumUnits] = Units.RunOf[D->Index];
    std::string Text;
    raw_string_ostream(Text)
        << '{' << Slices[D->Index] << ", Form::" << classify(*D) << ", "
        << NumUnits << ", " << FirstUnit << ", "
        << intern(TraitNumbers, Traits, traits(*D)) << ", {"
        << join(describeNumbers(Clauses.HistoriesOf[D->Index]), ", ")
        << "}}, // " << D->name();
    return Text;
  };
  emitRows(
      "Spellings, form, number of units, first unit, traits, clause histories.",
      "DirectiveRow Directives[]", describeEach(Lang.Directives, Row));
  emitRows("End?, association, category, languages, versions, properties.",
           "TraitRow<Association, Category, SourceLanguage> Traits[]", Traits);

  OS << "  // Runs of leaf and composite constructs.\n"
     << "  static constexpr Directive Units[] = {";
  emitFilled(describeEach(Units.Pool, [&](auto *D) { return name(D); }), OS);
  OS << "  };\n\n";
}

void TableEmitter::emitLeafTable() {
  std::vector<const Directive *> Sorted = sortByLeaves(Lang);
  size_t Width = std::max<size_t>(Lang.maxLeafCount(), 1);
  auto Row = [&](const Directive *D) {
    std::vector<std::string> Leaves =
        describeEach(D->Leaves, [&](auto *Leaf) { return name(Leaf); });
    Leaves.resize(Width, "_");
    return "{" + name(D) + ", " + utostr(D->Leaves.size()) + ", {" +
           join(Leaves, ", ") + "}},";
  };
  OS << "  static constexpr Directive _ = static_cast<Directive>(-1);\n\n";
  emitRows("Directive, number of leaves, leaves; sorted by the leaves.",
           "LeafRow<Directive, " + Twine(Width) + "> LeafTable[]",
           describeEach(Sorted, Row));

  std::vector<unsigned> RowOf(Sorted.size());
  for (auto [I, D] : enumerate(Sorted))
    RowOf[D->Index] = I;
  emitNumbers("Each directive's row in LeafTable.", "std::uint16_t LeafRowOf[]",
              RowOf);

  LeafCodes Codes(Lang);
  auto Packed = [&](const Directive *D) {
    ArrayRef<const Directive *> Leaves =
        D->isCompound() ? ArrayRef(D->Leaves) : ArrayRef(D);
    uint64_t Key = Codes.pack(Leaves);
    return "{0x" + utohexstr(Key) + ", " +
           utostr(Key == 0 ? 65 : Leaves.size() * Codes.Width) + "}, // " +
           D->name().str();
  };
  emitRows("Each directive as a part of a key.", "PackedLeaves Packed[]",
           describeEach(Lang.Directives, Packed));

  // The last leaf's row leads the keys, so that there always is one.
  ArrayRef<const Directive *> Searched = Sorted;
  while (Searched.size() > 1 && !Searched[1]->isCompound())
    Searched = Searched.drop_front();
  auto Key = [&](const Directive *D) {
    // One below its leaves' key keeps the order, and matches nothing.
    bool Hidden = D->isCompound() && D->isEnd();
    return "0x" + utohexstr(Codes.pack(D->Leaves) - Hidden) + ", // " +
           D->name().str();
  };
  OS << "  static constexpr std::size_t FirstKeyedRow = "
     << Sorted.size() - Searched.size() << ";\n\n";
  emitRows("The keys of LeafTable's rows, from FirstKeyedRow on.",
           "std::uint64_t RowKeys[]", describeEach(Searched, Key));
  emitNumbers("Where in RowKeys to look first, by a key's hash.",
              "std::uint16_t RowGuesses[]", guessRows(Codes, Searched));
}

void TableEmitter::emitClauseTable(const ClauseTable &Table) {
  std::vector<unsigned> EraOf;
  for (int Version = 0; Version <= Table.EraStarts.back(); ++Version)
    EraOf.push_back(upper_bound(Table.EraStarts, Version) -
                    Table.EraStarts.begin() - 1);
  emitNumbers("Each version's era.", "std::uint8_t EraOf[]", EraOf);

  auto History = [](const std::vector<unsigned> &Sets) {
    return "{" + join(describeNumbers(Sets), ", ") + "},";
  };
  emitRows("A row of ClauseSets for each era.",
           "std::uint16_t Histories[][" + Twine(Table.EraStarts.size()) + "]",
           describeEach(Table.Histories, History));

  auto Set = [&](const BitVector &Bits) {
    std::string Row = initializer(Bits) + ", //";
    for (unsigned I : Bits.set_bits())
      (Row += ' ') += Lang.Clauses[I]->name();
    return Row;
  };
  emitRows("A bit for each clause.", "ClauseSet ClauseSets[]",
           describeEach(Table.Sets, Set));
}

void TableEmitter::emitValues(const ValueEnum &Enum) {
  auto Row = [&](const ValueEnum::Value &V) {
    return spellingRow(V.Text, (Enum.Name + "::" + V.Enumerator).str(), {});
  };
  std::vector<std::string> Rows = describeEach(Enum.Values, Row);
  if (Rows.empty()) // C++ has no empty arrays.
    Rows.push_back(spellingRow("", (Enum.Name + "()").str(), {}));
  emitRows("Text, size, enumerator, versions.",
           "SpellingRow<" + Enum.Name + "> " + Enum.Name + "Values[]", Rows);
}

void TableEmitter::emitValues(StringRef Enum, ArrayRef<StringRef> Names) {
  ValueEnum Values{Lang.Loc, Enum, {}};
  for (StringRef Name : Names)
    Values.Values.push_back({Name, Name});
  emitValues(Values);
}

void TableEmitter::emit() {
  OS << formatv(R"(using namespace ::frond::directive::detail;

// Hidden, so that position-independent code reaches them directly.
struct [[gnu::visibility("hidden")]] Tables {{
  using DirectiveType = Directive;
  using ClauseType = Clause;
  static constexpr Directive DefaultDirective = {0};
  static constexpr Clause DefaultClause = {1};

)",
                name(&findDefault(Lang.Directives)),
                name(findDefault(Lang.Clauses), "Clause"));
  std::vector<unsigned> Versions(Lang.Versions.begin(), Lang.Versions.end());
  Versions.push_back(0);
  emitNumbers("Ends with 0.", "unsigned Versions[]", Versions);

  ClauseTable Clauses(Lang);
  emitDirectives(UnitTable(Lang), Clauses);
  emitLeafTable();
  emitClauses();
  emitClauseTable(Clauses);
  emitValues("Association", Lang.Associations);
  emitValues("Category", Lang.Categories);
  emitValues("Property", Lang.Properties);
  emitValues("SourceLanguage", Lang.SourceLanguages);
  for (const ValueEnum &Enum : Lang.ValueEnums)
    emitValues(Enum);
  OS << "};\n\nusing Queries = ::frond::directive::detail::Queries<Tables>;\n";
}

template <typename T>
static void emitList(const std::vector<T *> &Entities, StringRef Macro,
                     raw_ostream &OS) {
  OS << "#ifdef " << Macro << '\n';
  for (const T *E : Entities)
    OS << Macro << '(' << E->Enumerator << ", " << quote(E->name()) << ")\n";
  OS << "#undef " << Macro << "\n#endif\n\n";
}

void emitDefinitions(const Language &Lang, raw_ostream &OS) {
  emitBanner(Lang, "tables and the definitions of the queries", OS);
  OS << "// With FROND_DIRECTIVE(Enumerator, Name) or FROND_CLAUSE(Enumerator, "
        "Name)\n// defined, this file is only a list.\n"
     << "#if defined(FROND_DIRECTIVE) || defined(FROND_CLAUSE)\n\n";
  emitList(Lang.Directives, "FROND_DIRECTIVE", OS);
  emitList(Lang.Clauses, "FROND_CLAUSE", OS);
  OS << "#else\n\n#include \"frond/Directive/Queries.h\"\n\n";
  {
    NamespaceEmitter InNamespace(OS, Lang.qualifiedNamespace());
    OS << "inline namespace FROND_LINKAGE {\n";
    {
      NamespaceEmitter InDetail(OS, "detail");
      TableEmitter(Lang, OS).emit();
    }
    for (const Query &Q : listQueries(Lang))
      if (!is_contained(Lang.HandWrittenQueries, Q.Name))
        OS << formatv("\nFROND_QUERY {0} {1}({2}) {{\n  return {3};\n}\n",
                      Q.Result, Q.Name,
                      StringRef(Q.Parameters).split(" =").first, Q.Value);
    OS << "\n} // namespace FROND_LINKAGE\n";
  }
  OS << "\n#endif\n";
}

} // namespace frond::emitter

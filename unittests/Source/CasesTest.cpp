//===- CasesTest.cpp - Source files with their diagnostics marked ---------===//
//
// A file in Cases/ holds sources, each after a line "=== name.ext", which may
// go on with a version such as omp=45 or acc=27, or with columns=132. Under a
// line of source, "^ error[id]: message" points at the column of a diagnostic.
//
//===----------------------------------------------------------------------===//

#include "Exercise.h"

#include "gmock/gmock.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <random>
#include <set>
#include <sstream>

using namespace frond::syntax;

namespace {

struct Case {
  std::string Title;
  SourceOptions Options;
  std::vector<std::string> Lines;
  std::string Marked;

  std::string text(const char *LineEnd = "\n") const {
    std::string Text;
    for (const std::string &Line : Lines)
      Text += Line + LineEnd;
    return Text;
  }
};

SourceOptions readOptions(const std::string &Title) {
  std::istringstream Words(Title);
  std::string Word;
  Words >> Word >> Word;
  SourceOptions Options = getOptionsForFileName(Word).value();
  for (unsigned Value; std::getline(Words >> std::ws, Word, '=') >> Value;)
    (Word == "omp"   ? Options.OpenMPVersion
     : Word == "acc" ? Options.OpenACCVersion
                     : Options.FixedLineLength) = Value;
  return Options;
}

std::vector<Case> readCases() {
  std::filesystem::directory_iterator Folder(FROND_TEST_DIR "/Cases");
  std::vector<Case> Cases;
  for (const auto &Path : std::set<std::filesystem::path>(Folder, {})) {
    std::ifstream File(Path);
    for (std::string Line; std::getline(File, Line);) {
      if (Line.rfind("=== ", 0) == 0) {
        Cases.push_back({Line, readOptions(Line), {}, ""});
        continue;
      }
      Cases.back().Marked += Line + '\n';
      if (Line.empty() || Line[Line.find_first_not_of(' ')] != '^')
        Cases.back().Lines.push_back(Line);
    }
  }
  return Cases;
}

/// The lines of \p C, marked with the diagnostics that \p Text gets.
std::string mark(const Case &C, const std::string &Text) {
  LineTable Table(Text);
  std::map<std::size_t, std::string> Marks;
  auto Add = [&](frond::syntax::Range Where, const std::string &Message) {
    Position At = Table.locate(Where.Begin);
    Marks[At.Line] += std::string(At.Column - 1, ' ') + "^ " + Message + '\n';
  };
  for (const Diagnostic &D : checkSource(Text, C.Options)) {
    Add(D.Where, (D.Level == Severity::Error ? "error[" : "warning[") +
                     std::string(D.id()) + "]: " + D.Message);
    for (const Diagnostic::Note &Note : D.Notes)
      Add(Note.Where, "note: " + Note.Message);
  }
  std::string Result;
  for (std::size_t I = 0; I <= C.Lines.size(); ++I)
    Result += Marks[I] + (I == C.Lines.size() ? "" : C.Lines[I] + '\n');
  return Result;
}

TEST(Cases, GetTheMarkedDiagnostics) {
  for (const Case &C : readCases())
    EXPECT_EQ(C.Marked, mark(C, C.text())) << C.Title;
}

TEST(Cases, AreTheSameWithOtherLineEndsAndAByteOrderMark) {
  for (const Case &C : readCases()) {
    std::string Text = C.text();
    EXPECT_EQ(C.Marked, mark(C, "\xEF\xBB\xBF" + C.text("\r\n"))) << C.Title;
    EXPECT_EQ(C.Marked, mark(C, Text.substr(0, Text.size() - 1))) << C.Title;
  }
}

TEST(Cases, ShowEveryKindOfDiagnostic) {
  std::string All;
  for (const Case &C : readCases())
    All += C.Marked;
  for (const DiagInfo &Info : getDiagInfos())
    EXPECT_NE(All.find('[' + std::string(Info.Id) + "]: "), std::string::npos)
        << Info.Id;
}

TEST(Cases, AreSafeToCutAndShuffle) {
  std::mt19937 Random(1);
  std::vector<Case> Cases = readCases();
  for (int Round = 0; Round != 5000; ++Round) {
    Case C = Cases[Random() % Cases.size()];
    const Case &Other = Cases[Random() % Cases.size()];
    for (int I = 0; I != 3; ++I)
      C.Lines[Random() % C.Lines.size()] =
          Other.Lines[Random() % Other.Lines.size()];
    std::string Text = C.text();
    Text.erase(Random() % Text.size(), Random() % 40);
    ASSERT_THAT(frond::test::exercise(Text, C.Options).Faults,
                testing::IsEmpty())
        << Text;
  }
}

} // namespace

//===- CasesTest.cpp - The verdicts of the files in Cases/ ----------------===//
//
// A line such as "[c fortran]" names the host languages of the lines below it.
// A case is one of
//
//   directive  => 45-52         valid in just these versions; "45-" stays valid
//   a `fault`  => id [words]    this one error in every version, at the marked
//                               text, with the words in its message
//
// The verdicts are model-labelled, from the specifications.
//
//===----------------------------------------------------------------------===//

#include "Parsed.h"

#include <fstream>
#include <map>
#include <sstream>

using namespace frond::test;
using namespace testing;

static void expectVersions(const Parsed &P, const std::string &Verdict) {
  const Grammar &G = P.Tree.grammar();
  unsigned Min = std::stoi(Verdict);
  std::string Upper = Verdict.substr(Verdict.find('-') + 1);
  unsigned Max = Upper.empty() ? G.Versions.back() : std::stoi(Upper);

  ASSERT_THAT(messages(P.Diags), IsEmpty());
  DiagnosticList Diags;
  VersionSet Valid = check(P.Tree, AnyVersion, Diags);
  EXPECT_FALSE(hasErrors(Diags)) << PrintToString(messages(Diags));
  for (unsigned Version : G.Versions) {
    bool IsValid = Min <= Version && Version <= Max;
    EXPECT_EQ((Valid & G.versionBit(Version)) != 0, IsValid) << Version;
    EXPECT_EQ(hasErrors(P.check(Version)), !IsValid) << Version;
  }
  expectRoundTrip(P);
}

static void expectError(const Parsed &P, frond::syntax::Range Where,
                        const std::string &Verdict) {
  DiagnosticList Errors;
  for (const Diagnostic &D : P.check())
    if (D.Level == Severity::Error)
      Errors.push_back(D);
  ASSERT_THAT(messages(Errors), SizeIs(1));
  const Diagnostic &D = Errors.front();
  std::size_t Blank = std::min(Verdict.find(' '), Verdict.size());
  EXPECT_EQ(D.id(), Verdict.substr(0, Blank)) << D.Message;
  EXPECT_THAT(" " + D.Message, HasSubstr(Verdict.substr(Blank)));
  EXPECT_EQ(P.Tree.text(D.Where), P.Tree.text(Where)) << D.Message;
  EXPECT_EQ(D.Where.Begin, Where.Begin);
  for (unsigned Version : P.Tree.grammar().Versions)
    EXPECT_TRUE(hasErrors(P.check(Version))) << Version;
}

static void runCase(const Grammar &G, HostLanguage Host, std::string Text,
                    const std::string &Verdict) {
  Text.erase(Text.find_last_not_of(' ') + 1);
  if (std::isdigit(Verdict[0]))
    return expectVersions(Parsed(Text, Host, G), Verdict);
  frond::syntax::Range Where;
  Text.erase(Where.Begin = Text.find('`'), 1);
  Text.erase(Where.End = Text.find('`'), 1);
  expectError(Parsed(Text, Host, G), Where, Verdict);
}

static void runFile(const Grammar &G, const std::string &Name) {
  const std::map<std::string, HostLanguage> Known = {
      {"c", HostLanguage::C},
      {"c++", HostLanguage::Cxx},
      {"fortran", HostLanguage::Fortran},
      {"fixed", HostLanguage::FixedFormFortran}};
  std::ifstream File(FROND_TEST_DIR "/Cases/" + Name);
  ASSERT_TRUE(File);
  std::string Hosts, Line;
  while (std::getline(File, Line)) {
    if (Line.empty() || Line.rfind("//", 0) == 0)
      continue;
    if (Line[0] == '[') {
      Hosts = Line.substr(1, Line.size() - 2);
      continue;
    }
    std::size_t Arrow = Line.rfind(" => ");
    ASSERT_TRUE(Arrow != std::string::npos && !Hosts.empty()) << Line;
    std::istringstream Words(Hosts);
    for (std::string Host; Words >> Host;) {
      SCOPED_TRACE(Host + ": " + Line);
      runCase(G, Known.at(Host), Line.substr(0, Arrow), Line.substr(Arrow + 4));
    }
  }
}

TEST(Cases, Syntax) { runFile(getOpenMPGrammar(), "syntax.txt"); }
TEST(Cases, Versions) { runFile(getOpenMPGrammar(), "versions.txt"); }
TEST(Cases, Restrictions) { runFile(getOpenMPGrammar(), "restrictions.txt"); }
TEST(Cases, OpenACC) { runFile(getOpenACCGrammar(), "openacc.txt"); }

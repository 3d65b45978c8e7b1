//===- RoundTrip.cpp - frond-round-trip FILE... ---------------------------===//
//
// Puts every directive of any source files through exercise().
//
//===----------------------------------------------------------------------===//

#include "Exercise.h"

#include <fstream>
#include <iostream>
#include <sstream>

int main(int Argc, char **Argv) {
  std::size_t NumFound = 0, NumAccepted = 0, NumFaults = 0;
  for (const char *Path : frond::Span<char *>(Argv + 1, Argc - 1)) {
    std::ifstream File(Path, std::ios::binary);
    auto Options = frond::syntax::getOptionsForFileName(Path);
    if (!File || !Options) {
      std::cerr << Path << ": not a source file that can be read\n";
      return 2;
    }
    std::ostringstream Text;
    Text << File.rdbuf();
    frond::test::Outcome Result = frond::test::exercise(Text.str(), *Options);
    NumFound += Result.NumFound;
    NumAccepted += Result.NumAccepted;
    NumFaults += Result.Faults.size();
    for (const std::string &Fault : Result.Faults)
      std::cout << Path << ": " << Fault << '\n';
  }
  std::cout << NumFound << " found, " << NumAccepted << " accepted, "
            << NumFaults << " faults\n";
  return NumFaults == 0 ? 0 : 1;
}

//===- Command.cpp - What frond's subcommands share -----------------------===//

#include "Command.h"

#include "frond/OpenACC/ACC.h"
#include "frond/OpenMP/OMP.h"
#include "frond/Syntax/Nearest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace frond::tool {

cl::OptionCategory &getOptionCategory() {
  static cl::OptionCategory Category("Options");
  return Category;
}

static cl::opt<bool> Json("json", cl::desc("Print the answer as JSON"),
                          cl::sub(cl::SubCommand::getAll()),
                          cl::cat(getOptionCategory()));

bool wantsJson() { return Json; }

ExitStatus fail(ExitStatus Status, const Twine &Message) {
  WithColor::error(errs(), "frond") << Message << '\n';
  return Status;
}

std::string suggest(StringRef Typo, ArrayRef<std::string_view> Candidates) {
  StringRef Nearest = syntax::findNearest(Typo, Candidates);
  return Nearest.empty() ? "" : ("; did you mean '" + Nearest + "'?").str();
}

void printJson(function_ref<void(json::OStream &)> Write) {
  json::OStream Out(outs(), /*IndentSize=*/2);
  Write(Out);
  outs() << '\n';
}

json::Value toJsonText(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string formatVersion(unsigned Version) {
  return utostr(Version / 10) + "." + utostr(Version % 10);
}

bool LanguageOptions::VersionParser::parse(cl::Option &O, StringRef Name,
                                           StringRef Text, unsigned &Version) {
  Span<unsigned> Released = Name == "openacc-version"
                                ? acc::getOpenACCVersions()
                                : omp::getOpenMPVersions();
  for (unsigned Known : Released)
    if (Text == utostr(Known) || Text == formatVersion(Known)) {
      Version = Known;
      return false;
    }
  auto Number = [](unsigned Known) { return utostr(Known); };
  return O.error("'" + Text + "' is not one of " +
                 join(map_range(Released, Number), ", "));
}

LanguageOptions::LanguageOptions(Command &Owner, Scope Languages)
    : OpenMPVersion("openmp-version", cl::value_desc("NN"),
                    cl::desc(Languages == One
                                 ? "The version of OpenMP, such as 52 or 5.2 "
                                   "(default: the latest)"
                                 : "Hold the code to this version of OpenMP, "
                                   "such as 52 or 5.2"),
                    cl::sub(Owner), cl::cat(getOptionCategory())),
      OpenACCVersion("openacc-version", cl::value_desc("NN"),
                     cl::desc(Languages == One
                                  ? "The version of OpenACC; implies --openacc"
                                  : "Hold the code to this version of OpenACC"),
                     cl::sub(Owner), cl::cat(getOptionCategory())) {
  if (Languages == One)
    OpenACC.emplace("openacc", cl::desc("Work with OpenACC"), cl::sub(Owner),
                    cl::cat(getOptionCategory()));
}

bool LanguageOptions::checkOneLanguage() const {
  if (!wantsOpenACC() || !hasOpenMPVersion())
    return true;
  fail(ExitStatus::WrongCall, "--openmp-version does not go with OpenACC");
  return false;
}

unsigned LanguageOptions::getOpenMPVersion() const {
  return hasOpenMPVersion() ? OpenMPVersion : omp::getOpenMPVersions().back();
}

unsigned LanguageOptions::getOpenACCVersion() const {
  return hasOpenACCVersion() ? OpenACCVersion
                             : acc::getOpenACCVersions().back();
}

} // namespace frond::tool

//===- Inputs.cpp - The source files that a subcommand is given -----------===//

#include "Inputs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/WithColor.h"

#include <map>

using namespace llvm;
using frond::syntax::HostLanguage;

namespace frond::tool {

Inputs::Inputs(Command &Owner)
    : Paths(cl::Positional, cl::OneOrMore, cl::desc("<file, folder or ->..."),
            cl::sub(Owner), cl::cat(getOptionCategory())),
      Language("language",
               cl::desc("What the files are, whatever their names:"),
               cl::values(clEnumValN(HostLanguage::C, "c", "C"),
                          clEnumValN(HostLanguage::Cxx, "c++", "C++"),
                          clEnumValN(HostLanguage::Fortran, "fortran",
                                     "Free-form Fortran"),
                          clEnumValN(HostLanguage::FixedFormFortran,
                                     "fortran-fixed", "Fixed-form Fortran")),
               cl::sub(Owner), cl::cat(getOptionCategory())),
      FixedLineLength("fixed-line-length", cl::value_desc("N"),
                      cl::desc("The last column of fixed form (default: 72)"),
                      cl::sub(Owner), cl::cat(getOptionCategory())),
      Jobs("jobs", cl::value_desc("N"),
           cl::desc("How many files to read at once (default: one a core)"),
           cl::sub(Owner), cl::cat(getOptionCategory())) {}

std::string toPrintable(StringRef Text) {
  std::string Result = toJsonText(Text).getAsString()->str();
  for (char &C : Result)
    if (isASCII(C) && !isPrint(C))
      C = C == '\t' ? ' ' : '?';
  return Result;
}

std::string countOf(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

void Inputs::writeSummary(json::OStream &Out) const {
  Out.attribute("files", NumRead);
  Out.attributeArray("unreadable", [&] {
    for (const Failure &F : Failures)
      Out.value(
          json::Object{{"file", toJsonText(F.Path)}, {"reason", F.Reason}});
  });
}

void Inputs::addFailure(StringRef Path, StringRef Reason) {
  outs().flush();
  fail(ExitStatus::WrongCall,
       "cannot read '" + toPrintable(Path) + "': " + Reason);
  Failures.push_back({Path.str(), Reason.str()});
}

/// Hidden entries are left out, and links to folders are not followed.
void Inputs::addFolder(StringRef Folder) {
  using sys::fs::file_type;
  std::vector<std::pair<std::string, bool>> Entries;
  std::error_code Error;
  for (sys::fs::directory_iterator It(Folder, Error, /*follow_symlinks=*/false);
       It != sys::fs::directory_iterator() && !Error; It.increment(Error)) {
    const std::string &Path = It->path();
    bool IsFolder = It->type() == file_type::directory_file;
    if (!sys::path::filename(Path).starts_with(".") &&
        (IsFolder ||
         (syntax::getOptionsForFileName(Path) &&
          (It->type() == file_type::regular_file || !sys::fs::exists(Path) ||
           sys::fs::is_regular_file(Path)))))
      Entries.emplace_back(Path, IsFolder);
  }
  if (Error)
    addFailure(Folder, Error.message());
  sort(Entries);
  for (auto &[Path, IsFolder] : Entries)
    if (IsFolder)
      addFolder(Path);
    else
      Files.push_back(std::move(Path));
}

static ErrorOr<std::unique_ptr<MemoryBuffer>> readFile(StringRef Path) {
  if (Path == "-")
    return MemoryBuffer::getSTDIN();
  if (uint64_t Size = 0;
      !sys::fs::file_size(Path, Size) && Size > syntax::MaxSourceSize)
    return std::make_error_code(std::errc::file_too_large);
  // Mapping would be slower, and fatal if the file shrank meanwhile.
  return MemoryBuffer::getFile(Path, /*IsText=*/false,
                               /*RequiresNullTerminator=*/true,
                               /*IsVolatile=*/true);
}

Inputs::Conclusion
Inputs::read(StringRef Path, function_ref<Conclusion(SourceFile &)> Examine) {
  auto Fail = [&](const std::string &Reason) {
    return [this, Path, Reason] { addFailure(Path, Reason); };
  };
  auto Buffer = readFile(Path);
  if (!Buffer)
    return Fail(Buffer.getError().message());

  StringRef Text = (*Buffer)->getBuffer();
  std::string Converted;
  if (ArrayRef<char> Bytes(Text.data(), Text.size());
      hasUTF16ByteOrderMark(Bytes)) {
    if (!convertUTF16ToUTF8String(Bytes, Converted))
      return Fail("it starts like UTF-16, but is not");
    Text = Converted;
  }
  Text = syntax::withLineFeeds(Text, Converted);

  SourceFile File = {Path == "-" ? "<stdin>" : Path, Text,
                     syntax::chooseOptions(Path, Text)};
  if (Language.getNumOccurrences() != 0) {
    File.Options.Host = Language;
    File.Options.MayBeFreeForm = false;
  }
  File.Options.FixedLineLength = FixedLineLength;
  return [this, Rest = Examine(File)] {
    ++NumRead;
    if (Rest)
      Rest();
  };
}

void Inputs::forEachFile(function_ref<Conclusion(SourceFile &)> Examine) {
  for (const std::string &Path : Paths) {
    size_t Before = Files.size() + Failures.size();
    if (Path != "-" && sys::fs::is_directory(Path))
      addFolder(Path);
    else
      Files.push_back(Path);
    if (Files.size() + Failures.size() == Before)
      WithColor::warning(errs(), "frond")
          << "no C, C++ or Fortran in '" << toPrintable(Path) << "'\n";
  }

  std::atomic<size_t> NextToRead = 0;
  std::mutex Lock;
  size_t NextToConclude = 0;
  std::map<size_t, Conclusion> Waiting;
  auto Work = [&] {
    for (size_t I; (I = NextToRead++) < Files.size();) {
      Conclusion Rest = read(Files[I], Examine);
      std::lock_guard<std::mutex> Guard(Lock);
      Waiting.emplace(I, std::move(Rest));
      for (; !Waiting.empty() && Waiting.begin()->first == NextToConclude;
           ++NextToConclude)
        Waiting.extract(Waiting.begin()).mapped()();
    }
  };
  DefaultThreadPool Pool(hardware_concurrency(Jobs));
  for (size_t I = 1;
       I < std::min<size_t>(Pool.getMaxConcurrency(), Files.size()); ++I)
    Pool.async(Work);
  Work();
  Pool.wait();
}

} // namespace frond::tool

//===- Files.cpp - Reading descriptions and writing results ---------------===//

#include "Files.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"

#include <set>

using namespace llvm;

namespace frond::emitter {

using Buffer = ErrorOr<std::unique_ptr<MemoryBuffer>>;

static Buffer withoutByteOrderMark(Buffer Contents) {
  if (!Contents)
    return Contents;
  StringRef Text = (*Contents)->getBuffer();
  if (!Text.consume_front("\xEF\xBB\xBF"))
    return Contents;
  return MemoryBuffer::getMemBufferCopy(Text,
                                        (*Contents)->getBufferIdentifier());
}

namespace {

class SourceFile : public vfs::File {
public:
  explicit SourceFile(std::unique_ptr<vfs::File> Real)
      : Real(std::move(Real)) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  std::error_code close() override { return Real->close(); }
  Buffer getBuffer(const Twine &Name, int64_t Size, bool NeedsTerminator,
                   bool IsVolatile) override {
    return withoutByteOrderMark(
        Real->getBuffer(Name, Size, NeedsTerminator, IsVolatile));
  }

private:
  std::unique_ptr<vfs::File> Real;
};

/// What the parser reads included files through.
class SourceFiles : public vfs::ProxyFileSystem {
public:
  SourceFiles() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto Real = ProxyFileSystem::openFileForRead(Path);
    if (!Real)
      return Real;
    constexpr unsigned MaxReads = 1000;
    if (++NumReads[Path.str()] > MaxReads)
      PrintFatalError("'" + Path + "' is included more than " +
                      Twine(MaxReads) + " times; does it include itself?");
    return std::make_unique<SourceFile>(std::move(*Real));
  }

private:
  StringMap<unsigned> NumReads;
};

} // namespace

static constexpr StringLiteral CommandLineName = "<command line>";

/// The parser takes macros only from text.
static Buffer defineAndInclude(const Input &In) {
  std::string Text;
  raw_string_ostream OS(Text);
  for (StringRef Macro : In.Macros)
    OS << "#define " << Macro << '\n';
  OS << "include \"";
  for (char C : In.Path == "-" ? StringRef("/dev/stdin") : StringRef(In.Path))
    OS << (C == '"' || C == '\\' ? "\\" : "") << C;
  OS << "\"\n";
  return MemoryBuffer::getMemBufferCopy(Text, CommandLineName);
}

bool parseDescription(const Input &In, RecordKeeper &Records) {
  Buffer Root =
      In.Macros.empty()
          ? withoutByteOrderMark(MemoryBuffer::getFileOrSTDIN(In.Path))
          : defineAndInclude(In);
  if (!Root) {
    PrintError("cannot read '" + In.Path + "': " + Root.getError().message());
    return false;
  }
  SourceMgr Sources(makeIntrusiveRefCnt<SourceFiles>());
  Sources.setIncludeDirs(In.IncludeDirs);
  Sources.AddNewSourceBuffer(std::move(*Root), SMLoc());
  // A failed `assert` is counted, but does not stop the parser.
  if (TableGenParseFile(Sources, Records) || ErrorsPrinted != 0)
    return false;
  SrcMgr.takeSourceBuffersFrom(Sources);
  return true;
}

static std::string quoteForMake(StringRef Path) {
  std::string Quoted;
  for (char C : Path) {
    if (C == ' ' || C == '#' || C == '$')
      Quoted += C == '$' ? '$' : '\\';
    Quoted += C;
  }
  return Quoted;
}

std::string describeDependencies(StringRef Output) {
  std::set<StringRef> Paths;
  for (unsigned Id = 1; Id <= SrcMgr.getNumBuffers(); ++Id)
    Paths.insert(SrcMgr.getMemoryBuffer(Id)->getBufferIdentifier());
  std::string Rule = quoteForMake(Output) + ":";
  for (StringRef Path : Paths)
    if (Path != CommandLineName && Path != "<stdin>")
      Rule += " " + quoteForMake(Path);
  return Rule + "\n";
}

Error writeFile(StringRef Path, StringRef Text) {
  std::error_code Failure;
  ToolOutputFile File(Path, Failure, sys::fs::OF_None);
  if (Failure)
    return createFileError(Path, Failure);
  (File.os() << Text).flush();
  Failure = File.os().error();
  File.os().clear_error();
  if (Failure)
    return createFileError(Path, Failure);
  File.keep();
  return Error::success();
}

bool fileHolds(StringRef Path, StringRef Text) {
  Buffer Old = MemoryBuffer::getFile(Path);
  return Old && (*Old)->getBuffer() == Text;
}

} // namespace frond::emitter

//===- Demangle.cpp - frond demangle --------------------------------------===//

#include "Command.h"

#include "frond/OpenMP/KernelName.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace frond::tool {

static ExitStatus demangle();
static Command Demangle("demangle",
                        "Make the names of offloaded kernels readable",
                        demangle);
static cl::list<std::string>
    Names(cl::Positional,
          cl::desc("[<name>...]  (without a name, filters standard input)"),
          cl::sub(Demangle), cl::cat(getOptionCategory()));

using Visitor = function_ref<void(StringRef)>;

/// Cuts \p Text into symbols and what lies between them. A full stop at the end
/// of a symbol belongs to the sentence.
static void forEachPiece(StringRef Text, Visitor Visit) {
  while (!Text.empty()) {
    StringRef Piece = Text.take_while(omp::isSymbolCharacter).rtrim('.');
    if (Piece.empty())
      Piece = Text.take_while(
          [](char C) { return C == '.' || !omp::isSymbolCharacter(C); });
    Visit(Piece);
    Text = Text.drop_front(Piece.size());
  }
}

/// Answers as the input arrives, so that it can follow a running program.
static ExitStatus forEachPieceOfInput(Visitor Visit) {
  std::vector<char> Buffer(size_t{1} << 16);
  std::string Pending;
  while (!outs().has_error()) {
    Expected<size_t> Size =
        sys::fs::readNativeFile(sys::fs::getStdinHandle(), Buffer);
    if (!Size)
      return fail(ExitStatus::WrongCall,
                  "cannot read the input: " + toString(Size.takeError()));
    if (*Size == 0)
      break;
    // The last symbol may go on in the next read.
    size_t Whole = *Size;
    while (Whole != 0 && omp::isSymbolCharacter(Buffer[Whole - 1]))
      --Whole;
    if (Whole != 0) {
      forEachPiece(Pending.append(Buffer.data(), Whole), Visit);
      Pending.clear();
      outs().flush();
    }
    Pending.append(Buffer.data() + Whole, *Size - Whole);
  }
  forEachPiece(Pending, Visit);
  return ExitStatus::Success;
}

static void writeName(json::OStream &Out, StringRef Name) {
  std::optional<omp::KernelName> Parts = omp::parseKernelName(Name);
  Out.object([&] {
    Out.attribute("name", toJsonText(Name));
    Out.attribute("kernel", Parts.has_value());
    if (!Parts)
      return;
    unsigned Line = 0;
    Out.attribute("function",
                  toJsonText(omp::deconstructOpenMPKernelName(Name, Line)));
    Out.attribute("line", Line);
    Out.attribute("device", utohexstr(Parts->Device, /*LowerCase=*/true));
    Out.attribute("file", utohexstr(Parts->File, /*LowerCase=*/true));
    Out.attribute("suffix", toJsonText(Parts->Suffix));
  });
}

static ExitStatus demangleToJson() {
  std::vector<std::string> Found(Names.begin(), Names.end());
  if (Names.empty()) {
    ExitStatus Status = forEachPieceOfInput([&](StringRef Piece) {
      if (omp::parseKernelName(Piece))
        Found.push_back(Piece.str());
    });
    if (Status != ExitStatus::Success)
      return Status;
  }
  printJson([&](json::OStream &Out) {
    Out.array([&] {
      for (StringRef Name : Found)
        writeName(Out, Name);
    });
  });
  return ExitStatus::Success;
}

static ExitStatus demangle() {
  if (wantsJson())
    return demangleToJson();
  if (Names.empty())
    return forEachPieceOfInput(
        [](StringRef Piece) { outs() << omp::prettifyFunctionName(Piece); });
  for (StringRef Name : Names)
    outs() << omp::prettifyFunctionName(Name) << '\n';
  return ExitStatus::Success;
}

} // namespace frond::tool

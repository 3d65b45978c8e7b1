//===- Client.h - The C API's handles, with owners --------------*- C++ -*-===//

#ifndef FROND_UNITTESTS_CAPI_CLIENT_H
#define FROND_UNITTESTS_CAPI_CLIENT_H

#include "frond-c/IR.h"
#include "frond-c/Syntax.h"
#include "llvm-c/Core.h"
#include "llvm-c/IRReader.h"

#include <gmock/gmock.h>

#include <fstream>
#include <memory>
#include <sstream>

template <auto Dispose> struct Disposer {
  template <typename T> void operator()(T *Handle) const { Dispose(Handle); }
};
template <typename Ref, auto Dispose>
using Owned = std::unique_ptr<std::remove_pointer_t<Ref>, Disposer<Dispose>>;

inline std::string take(char *Text) {
  Owned<char *, FrondDisposeString> Owner(Text);
  return Text ? Text : "(null)";
}

inline std::string readFile(const std::string &FromRoot) {
  std::ostringstream Text;
  Text << std::ifstream(FROND_TEST_DIR "/../../" + FromRoot).rdbuf();
  EXPECT_NE(Text.str(), "") << FromRoot;
  return Text.str();
}

struct Diagnostics {
  FrondDiagnosticsRef get() const { return List.get(); }
  FrondDiagnosticRef operator[](size_t I) const {
    return FrondGetDiagnostic(get(), I);
  }
  /// "file:line:column id" for each.
  std::vector<std::string> places() const {
    std::vector<std::string> All;
    for (size_t I = 0; FrondDiagnosticRef D = (*this)[I]; ++I)
      All.push_back(std::string(FrondGetDiagnosticFile(D)) + ":" +
                    std::to_string(FrondGetDiagnosticLine(D)) + ":" +
                    std::to_string(FrondGetDiagnosticColumn(D)) + " " +
                    FrondGetDiagnosticId(D));
    return All;
  }

  Owned<FrondDiagnosticsRef, FrondDisposeDiagnostics> List{
      FrondCreateDiagnostics()};
};

struct Parsed {
  explicit Parsed(std::string_view Text, FrondHost Host = FrondHostC,
                  FrondLanguageRef L = FrondGetOpenMP())
      : Language(L) {
    FrondTreeRef New = nullptr;
    Status = FrondParseDirective(L, Host, Text.data(), Text.size(), &New,
                                 Diags.get());
    Tree.reset(New);
  }
  FrondNodeRef root() const { return FrondGetRoot(Tree.get()); }

  FrondLanguageRef Language;
  Diagnostics Diags;
  FrondStatus Status;
  Owned<FrondTreeRef, FrondDisposeTree> Tree;
};

struct Leaves {
  explicit Leaves(const Parsed &P,
                  const std::vector<const char *> &LoopVariables = {})
      : Language(P.Language) {
    FrondSplitRef New = nullptr;
    Status = FrondSplitDirective(P.root(), 0, LoopVariables.data(),
                                 LoopVariables.size(), &New);
    Split.reset(New);
  }
  FrondLeafClauseRef clause(size_t Leaf, size_t I) const {
    return FrondGetLeafClause(Split.get(), Leaf, I);
  }
  /// "[leaf clause...]" for each.
  std::string text() const {
    std::string Text;
    for (size_t Leaf = 0; Leaf != FrondGetNumLeaves(Split.get()); ++Leaf) {
      (Text += '[') +=
          FrondGetDirectiveName(Language, FrondGetLeaf(Split.get(), Leaf), 0);
      for (size_t I = 0; clause(Leaf, I); ++I)
        (Text += ' ') += take(FrondPrintLeafClause(clause(Leaf, I)));
      Text += ']';
    }
    return Text;
  }

  FrondLanguageRef Language;
  FrondStatus Status;
  Owned<FrondSplitRef, FrondDisposeSplit> Split;
};

struct MarkedModule {
  explicit MarkedModule(const std::string &Text) {
    Owned<LLVMMemoryBufferRef, LLVMDisposeMemoryBuffer> Buffer(
        LLVMCreateMemoryBufferWithMemoryRangeCopy(Text.data(), Text.size(),
                                                  "test"));
    char *Message = nullptr;
    EXPECT_FALSE(
        LLVMParseIRInContext2(Context.get(), Buffer.get(), &Module, &Message))
        << Message;
  }
  std::string text() const {
    return Owned<char *, LLVMDisposeMessage>(LLVMPrintModuleToString(Module))
        .get();
  }

  Owned<LLVMContextRef, LLVMContextDispose> Context{LLVMContextCreate()};
  LLVMModuleRef Module = nullptr;
};

#endif // FROND_UNITTESTS_CAPI_CLIENT_H

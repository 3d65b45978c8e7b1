//===- SignatureWriter.h - Writing a marker's signature ---------*- C++ -*-===//
//
// docs/markers.md specifies the signature. This spells its entries, and puts
// the arguments in their order. It checks nothing; checkMarker does.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_IR_SIGNATUREWRITER_H
#define FROND_IR_SIGNATUREWRITER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <optional>
#include <string>

namespace frond::ir {

/// \p Argument is the front end's pointer to an expression or a value.
template <typename Argument> class SignatureWriter {
public:
  /// A number that is written out, unless it is given as an argument.
  struct Amount {
    uint64_t Fixed = 1;
    Argument Given = nullptr;
  };
  struct Var {
    llvm::StringRef Name;
    Argument Address = nullptr;
    /// Such as "i32" or "bytes=12".
    std::string Type;
    /// 0 is the type's own.
    uint64_t Alignment = 0;
    Amount Count, Stride;
    bool IsIndirect = false;
    Argument Init = nullptr, Copy = nullptr, Assign = nullptr,
             Destroy = nullptr, Combine = nullptr, Identity = nullptr,
             Induce = nullptr;
  };
  /// `Coefficient * Outer + Offset`, or only the offset.
  struct Bound {
    Argument Offset;
    llvm::StringRef Outer;
    Argument Coefficient;
  };

  void addValue(llvm::StringRef Name, Argument V, bool IsUnsigned) {
    addEntry("value " + Name + (IsUnsigned ? " unsigned" : ""));
    Arguments.push_back(V);
  }

  void addVar(const Var &V) {
    addEntry("var " + V.Name + " " + V.Type);
    Arguments.push_back(V.Address);
    if (V.Alignment != 0)
      addWord("align=" + llvm::Twine(V.Alignment));
    addAmount("count", V.Count);
    addAmount("stride", V.Stride);
    if (V.IsIndirect)
      addWord("indirect");
    for (auto [Name, Hook] : {std::pair<const char *, Argument>("init", V.Init),
                              {"copy", V.Copy},
                              {"assign", V.Assign},
                              {"destroy", V.Destroy},
                              {"combine", V.Combine},
                              {"identity", V.Identity},
                              {"induce", V.Induce}})
      if (Hook) {
        addWord(Name);
        Arguments.push_back(Hook);
      }
  }

  /// Without \p IsSigned, \p Test has the sign of the variable's type.
  void addLoop(llvm::StringRef Name, llvm::StringRef Test,
               std::optional<bool> IsSigned, const Bound &First,
               const Bound &Limit, Argument Step) {
    addEntry("loop " + Name + " " + Test);
    if (IsSigned)
      addWord(*IsSigned ? "signed" : "unsigned");
    Arguments.append({First.Offset, Limit.Offset, Step});
    for (auto [Key, End] : {std::pair("lower=", First), {"upper=", Limit}})
      if (!End.Outer.empty()) {
        addWord(Key + End.Outer);
        Arguments.push_back(End.Coefficient);
      }
  }

  void addTransformation(unsigned Line, unsigned Column,
                         llvm::StringRef Directive) {
    addEntry("transform " + llvm::Twine(Line) + ":" + llvm::Twine(Column) +
             " " + Directive);
  }

  /// For entries without arguments, such as "sequence" and "locals".
  void addEntry(const llvm::Twine &Entry) {
    Text += Text.empty() ? "" : "; ";
    Text += Entry.str();
  }

  void append(const SignatureWriter &More) {
    if (!More.Text.empty())
      addEntry(More.Text);
    Arguments.append(More.Arguments);
  }

  std::string Text;
  llvm::SmallVector<Argument, 16> Arguments;

private:
  void addWord(const llvm::Twine &Word) { (Text += ' ') += Word.str(); }
  void addAmount(llvm::StringRef Key, const Amount &Number) {
    if (Number.Given) {
      addWord(Key + "=?");
      Arguments.push_back(Number.Given);
    } else if (Number.Fixed != 1) {
      addWord(Key + "=" + llvm::Twine(Number.Fixed));
    }
  }
};

} // namespace frond::ir

#endif // FROND_IR_SIGNATUREWRITER_H

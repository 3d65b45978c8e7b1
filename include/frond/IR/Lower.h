//===- Lower.h - From markers to calls of libomp ----------------*- C++ -*-===//
//
// docs/markers.md specifies the markers.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_IR_LOWER_H
#define FROND_IR_LOWER_H

#include "frond/Syntax/Tree.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class Module;
class raw_ostream;
} // namespace llvm

namespace frond::ir {

inline constexpr unsigned MarkerVersion = 1;
inline constexpr unsigned MaxRegionDepth = 256;
/// For one marker: the entries that describe a transformed nest, the loops that
/// it has at all stages together, and the copies of any one body.
inline constexpr unsigned MaxNestEntries = 512, MaxGeneratedLoops = 1024,
                          MaxBodyCopies = 256;

inline constexpr llvm::StringLiteral RegionMarker = "__frond_region";
inline constexpr llvm::StringLiteral PointMarker = "__frond_point";
inline constexpr llvm::StringLiteral EndMarker = "__frond_end";
inline constexpr llvm::StringLiteral VarMarker = "__frond_var";
inline constexpr llvm::StringLiteral CancelledMarker = "__frond_cancelled";
inline constexpr llvm::StringLiteral BodyMarker = "__frond_body";
inline constexpr llvm::StringLiteral WantsMarker = "__frond_wants";
inline constexpr llvm::StringLiteral GiveMarker = "__frond_give";
/// What an annotation starts with if it holds the arguments of declareSimd.
inline constexpr llvm::StringLiteral AnnotationPrefix = "frond: ";

/// A place in the user's program. A line of 0 is unknown.
struct SourceLocation {
  llvm::StringRef File;
  unsigned Line = 0, Column = 0;
};

enum class ErrorKind : uint8_t {
#define FROND_ERROR(Enumerator, Id, Meaning) Enumerator,
#include "frond/IR/Errors.def"
};

/// The name by which programs may know a kind of error, such as "bad-loop".
llvm::StringRef getErrorId(ErrorKind Kind);

/// What every error of this library is. Several may be joined.
class LoweringError : public llvm::ErrorInfo<LoweringError> {
public:
  static char ID;

  LoweringError(SourceLocation Where, llvm::StringRef Function,
                const llvm::Twine &Message,
                ErrorKind Kind = ErrorKind::BadMarker)
      : File(Where.File), Line(Where.Line), Column(Where.Column),
        Function(Function), Message(Message.str()), Kind(Kind) {}

  /// "file:line:column: message", or the function's name if there is no file.
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;

  std::string File;
  unsigned Line, Column;
  std::string Function, Message;
  ErrorKind Kind;
};

/// The pass name of the remarks that say which path each construct took.
inline constexpr llvm::StringLiteral RemarkPassName = "frond-lower";

struct LoweringOptions {
  /// Without them, each construct becomes libomp's own calls for it. A function
  /// that is `optnone` or `sanitize_thread` never has them.
  bool FastPaths = true;
  /// Whether to send remarks to a context that asks for them.
  bool Remarks = true;
  /// If not null, gets each function's regions, recipes and strategies.
  llvm::raw_ostream *Dump = nullptr;
};

/// Lowers every marker in \p M. After an error the module is as it was. A
/// module without a data layout gets its target's, or else the host's.
llvm::Error lowerMarkers(llvm::Module &M, const LoweringOptions &Options = {});

/// Finds the faults that a marker's two strings have by themselves, such as a
/// clause that is not lowered, so that a front end can report them early. The
/// errors have no location, but for the line and column of a `transform` entry.
llvm::Error checkMarker(llvm::StringRef Directive, llvm::StringRef Signature);

/// Applies a `declare_simd` directive to \p F. \p Signature has a `var` for
/// each parameter. If \p F has its body by now, this defines its vector
/// variants; otherwise it declares them. Loops that are lowered later may call
/// them.
llvm::Error declareSimd(llvm::Function &F, llvm::StringRef Directive,
                        llvm::StringRef Signature);

/// Whether the clause only moves or places data, which on the host is where it
/// has to be. Its items may stay as they were written, and are not evaluated.
bool isMootOnHost(syntax::ClauseId Kind);

/// Whether only the addresses of the clause's items count, so that a `value`
/// may stand for each. \p Kind is not valid for the directive's own argument.
bool takesAddresses(syntax::DirectiveId Leaf, syntax::ClauseId Kind);

enum class ClauseSupport : uint8_t {
  Unknown, ///< The lowering knows nothing of it, and so refuses it.
  Read,
  NoEffect, ///< It permits or suggests what the host need not do.
  Refused,
};

/// What the lowering does with a clause on a leaf that allows it.
ClauseSupport getClauseSupport(syntax::DirectiveId Leaf, syntax::ClauseId Kind);

/// Whether there is a marker for this directive, which is not compound.
bool isLowered(syntax::DirectiveId Leaf);

/// Whether the directive transforms loops, as `nothing` may.
bool isTransformation(syntax::DirectiveId Kind);

/// The value of an expression in a clause, if it is a constant.
using Evaluator = llvm::function_ref<std::optional<int64_t>(syntax::Item)>;

/// How many loops of its nest \p D and the directives that it applies cover, if
/// the directive around it needs \p Wanted of those that result. For `fuse`,
/// that is for each nest.
unsigned countCoveredLoops(syntax::ParsedDirective D, unsigned Wanted,
                           Evaluator Evaluate);

} // namespace frond::ir

#endif // FROND_IR_LOWER_H

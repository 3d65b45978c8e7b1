//===- Facts.h - What a statement does --------------------------*- C++ -*-===//
//
// Every answer is cautious: it may forbid a construct that would be harmless,
// but never allows one that could change the program's result.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_UNITTESTS_INSERT_FACTS_H
#define FROND_UNITTESTS_INSERT_FACTS_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

#include <optional>

namespace frond::insert {

using namespace clang;

/// What is found anywhere in a statement.
struct Facts {
  /// The variables that it names, those that it assigns or whose address it
  /// takes, and those that it declares.
  llvm::SmallSetVector<const VarDecl *, 8> Used;
  llvm::SmallPtrSet<const VarDecl *, 8> Written, Escaping, Declared;
  llvm::SmallPtrSet<const LabelDecl *, 4> Labels;
  /// Each label that it jumps to or takes the address of, once for each time.
  SmallVector<const LabelDecl *> Targets;
  /// Whether it has a `return`, or a `break` or `case` of a statement around
  /// it.
  bool CrossesBorder = false;
  /// Whether it has a `continue` of a loop around it.
  bool Continues = false;
  /// Whether it has a `goto *` that could reach any label.
  bool JumpsAnywhere = false;
  /// Whether it may run other functions of the program.
  bool Calls = false;
  /// Whether it has a call or `asm`, or accesses memory through a pointer.
  bool MayTouchAnything = false;
  /// Whether it must stay in its function, as `alloca` and `va_start` must.
  /// So must `fesetround`, since libomp undoes that at the end of a team.
  bool NeedsFrame = false;
  bool HasLongJump = false;
  bool HasCompoundLiteral = false;

  void add(const Stmt *S);
};

/// What is known of the whole translation unit.
class Program {
public:
  explicit Program(ASTContext &Ctx);

  /// Whether the statement that has the facts \p Inside is entered only at its
  /// start and left only at its end, or by `continue`.
  bool isStructured(const Facts &Inside) const;
  /// Whether that statement can reach \p Var only by its name, so that it would
  /// not notice a copy.
  bool canCopy(const VarDecl *Var, const Facts &Inside) const;

  ASTContext &Ctx;

private:
  Facts All;
};

/// The variable that \p E names, or null.
const VarDecl *getVariable(const Expr *E);

/// A canonical loop whose iterations can be counted ahead.
struct CountedLoop {
  const VarDecl *Index;
  bool DeclaresIndex;
};

/// None unless a loop directive leaves \p For with the same meaning.
std::optional<CountedLoop> readLoop(const Program &Whole, const ForStmt *For);

} // namespace frond::insert

#endif // FROND_UNITTESTS_INSERT_FACTS_H

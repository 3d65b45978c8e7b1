//===- Construct.h - A directive with its variables and loops ---*- C++ -*-===//

#ifndef FROND_IR_CONSTRUCT_H
#define FROND_IR_CONSTRUCT_H

#include "frond/IR/Lower.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/InstrTypes.h"

#include <optional>

namespace frond::syntax {
class DirectiveBuilder;
} // namespace frond::syntax

namespace llvm {
class AllocaInst;
class GlobalVariable;
} // namespace llvm

namespace frond::ir {

/// Functions that are called for each element; docs/markers.md has their types.
/// Builder::createHook makes one from a callback.
struct Hooks {
  llvm::Value *Init = nullptr, *Copy = nullptr, *Assign = nullptr,
              *Destroy = nullptr, *Combine = nullptr, *Identity = nullptr,
              *Induce = nullptr;
};

/// A piece of memory that clauses can name.
struct Variable {
  /// An array type stands for that many of its innermost elements.
  Variable(llvm::Value *Address, llvm::Type *Type)
      : Address(Address), Type(Type) {}
  Variable(llvm::AllocaInst *Alloca);
  Variable(llvm::GlobalVariable *Global);

  /// Integers are signed unless one of the first two says otherwise.
  Variable &asUnsigned() { return is(Unsigned); }
  Variable &asBool() { return is(Bool); }
  /// The type is a struct or an array of a real and an imaginary part.
  Variable &asComplex() { return is(Complex); }

  /// There are \p Number objects of the type.
  Variable &count(llvm::Value *Number) {
    Count = Number;
    return *this;
  }
  /// The variable is a pointer to \p Element. A step of `linear` is then one of
  /// those, and a section such as `p[0:n]` is a section of them.
  Variable &pointsTo(llvm::Type *Element) {
    Pointee = Element;
    return *this;
  }
  Variable &with(const Hooks &Functions) {
    Calls = Functions;
    return *this;
  }

  enum Reading : uint8_t { Plain, Unsigned, Bool, Complex };

  llvm::Value *Address;
  llvm::Type *Type;
  llvm::Type *Pointee = nullptr;
  llvm::Value *Count = nullptr;
  llvm::MaybeAlign Alignment;
  Reading ReadAs = Plain;
  Hooks Calls;

private:
  Variable &is(Reading How) {
    ReadAs = How;
    return *this;
  }
};

/// `Coefficient * Outer + Offset` for an outer loop's variable, or just a
/// value.
struct Bound {
  Bound(llvm::Value *Offset) : Offset(Offset) {}
  Bound(llvm::Value *Coefficient, llvm::StringRef Outer, llvm::Value *Offset)
      : Offset(Offset), Coefficient(Coefficient), Outer(Outer) {}

  llvm::Value *Offset, *Coefficient = nullptr;
  std::string Outer;
};

/// Construct("parallel for reduction(+: s) num_threads(n)")
///     .var("s", Sum).value("n", Threads).loop("i", Zero, Count)
///
/// Each name in a clause is given by var() or value(), or is a variable of a
/// construct around this one.
class Construct {
public:
  Construct(llvm::StringRef Directive) : Directive(Directive) {}
  Construct(const char *Directive) : Directive(Directive) {}
  Construct(const std::string &Directive) : Directive(Directive) {}
  Construct(const syntax::DirectiveBuilder &Typed);

  Construct &var(llvm::StringRef Name, const Variable &Var);
  /// The variable that has this name in a construct around this one.
  Construct &var(llvm::StringRef Name);
  Construct &value(llvm::StringRef Name, llvm::Value *V,
                   bool IsUnsigned = false);

  /// Adds `for (Name = First; Name Test Limit; Name += Step)` inside the loops
  /// so far. The step is 1 if it is null. Without a var() of its name, the
  /// variable has the bounds' type and does not outlive the loop.
  Construct &loop(llvm::StringRef Name, Bound First, Bound Limit,
                  llvm::Value *Step = nullptr,
                  llvm::CmpInst::Predicate Test = llvm::CmpInst::ICMP_SLT);

  /// Puts a loop transformation, such as "tile sizes(4)", in front of the loops
  /// that follow. \p Line and \p Column, in the construct's file, are for
  /// errors.
  Construct &transform(llvm::StringRef Transformation, unsigned Line = 0,
                       unsigned Column = 0);
  /// What follows is a sequence of loop nests, as `fuse` takes. Each has a body
  /// of its own: see Builder::body.
  Construct &beginSequence();
  Construct &nextNest();
  Construct &endSequence();

  /// Without this, the IRBuilder's debug location is used.
  Construct &at(SourceLocation Where);
  /// The directive is in Fortran's syntax, as `parallel do` is.
  Construct &inFortran();

private:
  friend class Builder;
  friend class MarkerWriter;

  struct NamedVariable {
    std::string Name;
    std::optional<Variable> Var;
  };
  struct NamedValue {
    std::string Name;
    llvm::Value *V;
    bool IsUnsigned;
  };
  struct Loop {
    std::string Name;
    Bound First, Limit;
    llvm::Value *Step;
    llvm::CmpInst::Predicate Test;
  };

  /// An entry of the signature that stands in front of the loop at Place.
  struct Step {
    size_t Place;
    std::string Text;
  };

  Construct &addStep(std::string Text);

  std::string Directive, File, Fault;
  unsigned Line = 0, Column = 0;
  bool IsFortran = false;
  llvm::SmallVector<NamedVariable, 4> Vars;
  llvm::SmallVector<NamedValue, 2> Values;
  llvm::SmallVector<Loop, 1> Loops;
  llvm::SmallVector<Step, 0> Steps;
};

} // namespace frond::ir

#endif // FROND_IR_CONSTRUCT_H

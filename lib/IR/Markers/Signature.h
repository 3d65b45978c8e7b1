//===- Signature.h - What a marker's arguments are --------------*- C++ -*-===//
//
// The parsed form of the signature that docs/markers.md describes. An
// "argument" is a position among a marker's variable arguments.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_IR_MARKERS_SIGNATURE_H
#define FROND_LIB_IR_MARKERS_SIGNATURE_H

#include "Support/Errors.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Type.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/Error.h"

#include <array>
#include <optional>

namespace frond::ir {

struct ElementType {
  enum Class : uint8_t {
    Bool,
    Signed,
    Unsigned,
    Real,
    Complex,
    Pointer,
    Bytes
  };

  Class Kind = Bytes;
  /// Bits of an integer, or bytes of anything opaque.
  uint64_t Size = 0;
  /// The type of a Real, or of a Complex's parts.
  Type::TypeID Format = Type::VoidTyID;

  bool isInteger() const { return Kind == Signed || Kind == Unsigned; }
  Type *get(LLVMContext &Context) const;
};

/// The floating-point formats by their names in a signature.
inline constexpr std::pair<StringLiteral, Type::TypeID> RealFormats[] = {
    {"f16", Type::HalfTyID},     {"bf16", Type::BFloatTyID},
    {"f32", Type::FloatTyID},    {"f64", Type::DoubleTyID},
    {"f80", Type::X86_FP80TyID}, {"f128", Type::FP128TyID}};

/// A number that is written out or passed as an argument.
struct Quantity {
  uint64_t Fixed = 1;
  std::optional<unsigned> Argument;

  bool isOne() const { return !Argument && Fixed == 1; }
};

enum Hook : uint8_t {
  InitHook,
  CopyHook,
  AssignHook,
  DestroyHook,
  CombineHook,
  IdentityHook,
  InduceHook,
  NumHooks
};

inline constexpr StringLiteral HookNames[NumHooks] = {
    "init", "copy", "assign", "destroy", "combine", "identity", "induce"};

struct VarSpec {
  StringRef Name;
  unsigned Index = 0;
  unsigned Address = 0;
  ElementType Element;
  Quantity Count, Stride;
  MaybeAlign Alignment;
  bool IsIndirect = false;
  std::array<std::optional<unsigned>, NumHooks> Hooks;

  bool hasHooks() const {
    return any_of(Hooks, [](auto &Hook) { return Hook.has_value(); });
  }
  bool holdsPointer() const {
    return IsIndirect || (isScalar() && Element.Kind == ElementType::Pointer);
  }
  bool isScalar() const {
    return Count.isOne() && !IsIndirect && Element.Kind != ElementType::Bytes;
  }
};

struct ValueSpec {
  unsigned Argument = 0;
  bool IsUnsigned = false;
};

struct LoopSpec {
  enum Comparison : uint8_t {
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    NotEqual
  };

  /// `Coefficient * Outer + Argument`, or just the argument.
  struct Bound {
    unsigned Argument = 0;
    std::optional<unsigned> OuterLoop;
    unsigned Coefficient = 0;
  };

  unsigned Var = 0;
  Comparison Test = Less;
  bool IsSigned = true;
  Bound First, Limit;
  unsigned Step = 0;

  bool isRectangular() const { return !First.OuterLoop && !Limit.OuterLoop; }
};

inline constexpr StringLiteral ComparisonNames[] = {"<", "<=", ">", ">=", "!="};

/// A step in describing loops, from the outside in.
struct ShapeEntry {
  enum Kind : uint8_t { Loop, Transform, Sequence, Next, End };

  Kind Is;
  /// Among the signature's loops, or its transformations.
  unsigned Number = 0;
  /// Where a transformation is written, if it says.
  unsigned Line = 0, Column = 0;
};

struct Signature {
  enum Expect : uint8_t { APointer, AnInteger, AScalar, AHook };

  /// \p Text must outlive the result.
  static Expected<Signature> parse(StringRef Text);

  const VarSpec *findVar(StringRef Name) const;
  const ValueSpec *findValue(StringRef Name) const;
  /// Which loop \p Var is the variable of.
  std::optional<unsigned> findLoop(const VarSpec &Var) const;

  std::vector<VarSpec> Vars;
  SmallVector<LoopSpec, 2> Loops;
  SmallVector<StringRef, 0> Transformations;
  SmallVector<ShapeEntry, 2> Shape;
  /// One, unless there are sequences of loops.
  unsigned NumBodies = 1;
  /// For each argument, what it must be and the entry that it is for.
  SmallVector<std::pair<Expect, StringRef>, 8> Arguments;
  bool IsFortran = false;
  bool HasOwnLocals = false;

private:
  friend class SignatureParser;
  std::string key(StringRef Name) const {
    return IsFortran ? Name.lower() : Name.str();
  }

  StringMap<unsigned> VarsByName;
  StringMap<ValueSpec> ValuesByName;
};

bool isValidName(StringRef Name);

} // namespace frond::ir

#endif // FROND_LIB_IR_MARKERS_SIGNATURE_H

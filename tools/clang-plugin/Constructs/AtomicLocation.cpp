//===- AtomicLocation.cpp - The storage that an atomic construct accesses -===//

#include "Constructs/AtomicLocation.h"

namespace frond::cc {

static CharUnits getObjectAlignment(ASTContext &Ctx, const Expr *Object);

/// The alignment of what \p Pointer points to.
static CharUnits getPointeeAlignment(ASTContext &Ctx, const Expr *Pointer) {
  QualType Pointee = Pointer->getType()->getPointeeType();
  Pointer = Pointer->IgnoreParens();
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Pointer);
      Cast && Cast->getCastKind() == CK_ArrayToPointerDecay)
    return getObjectAlignment(Ctx, Cast->getSubExpr());
  if (const auto *Unary = dyn_cast<UnaryOperator>(Pointer);
      Unary && Unary->getOpcode() == UO_AddrOf)
    return getObjectAlignment(Ctx, Unary->getSubExpr());
  CharUnits OfType = Ctx.getTypeAlignInChars(Pointee);
  if (const auto *Sum = dyn_cast<BinaryOperator>(Pointer);
      Sum && Sum->isAdditiveOp())
    for (const Expr *Term : {Sum->getLHS(), Sum->getRHS()})
      if (Term->getType()->isPointerType())
        return std::min(OfType, getPointeeAlignment(Ctx, Term));
  return OfType;
}

/// The alignment of the structure or union that \p Member is in.
static CharUnits getRecordAlignment(ASTContext &Ctx, const MemberExpr *Member) {
  return Member->isArrow() ? getPointeeAlignment(Ctx, Member->getBase())
                           : getObjectAlignment(Ctx, Member->getBase());
}

/// What is known of the address of \p Object, up to the alignment of its type.
/// It is less inside a packed structure, or where an attribute says so.
static CharUnits getObjectAlignment(ASTContext &Ctx, const Expr *Object) {
  Object = Object->IgnoreParens();
  CharUnits OfType = Ctx.getTypeAlignInChars(Object->getType());
  CharUnits Known = OfType;
  if (const auto *Ref = dyn_cast<DeclRefExpr>(Object)) {
    Known = Ctx.getDeclAlign(Ref->getDecl(), /*ForAlignof=*/true);
  } else if (const auto *Member = dyn_cast<MemberExpr>(Object)) {
    Known = getRecordAlignment(Ctx, Member)
                .alignmentAtOffset(Ctx.toCharUnitsFromBits(
                    Ctx.getFieldOffset(Member->getMemberDecl())));
  } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Object)) {
    const Expr *Base = Element->getBase();
    Known = Base->getType()->isPointerType() ? getPointeeAlignment(Ctx, Base)
                                             : getObjectAlignment(Ctx, Base);
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(Object)) {
    // It is `*`, or else `__real__` or `__imag__`.
    Known = Unary->getOpcode() == UO_Deref
                ? getPointeeAlignment(Ctx, Unary->getSubExpr())
                : getObjectAlignment(Ctx, Unary->getSubExpr());
  }
  return std::min(OfType, Known);
}

namespace {

/// The bits from First up to End of a structure.
struct BitRange {
  std::uint64_t First, End;

  std::uint64_t size() const { return End - First; }
};

} // namespace

static BitRange getBits(const FieldDecl *Field) {
  std::uint64_t First = Field->getASTContext().getFieldOffset(Field);
  return {First, First + Field->getBitWidthValue()};
}

/// The smallest integer around \p Field whose offset is a multiple of its size.
static BitRange findAlignedUnit(const FieldDecl *Field) {
  BitRange Bits = getBits(Field);
  std::uint64_t Size = 8;
  while (Bits.First / Size != (Bits.End - 1) / Size)
    Size *= 2;
  std::uint64_t First = llvm::alignDown(Bits.First, Size);
  return {First, First + Size};
}

/// The bytes to access for \p Field, in a record that has \p Alignment.
///
/// Neighbouring bit-fields share bytes, so their accesses must exclude each
/// other. Instructions on aligned integers do. If one field of the run fits in
/// no such integer, every field is accessed through the bytes of the whole run.
static BitRange findStorageUnit(const FieldDecl *Field, CharUnits Alignment) {
  ASTContext &Ctx = Field->getASTContext();
  SmallVector<const FieldDecl *> Run;
  for (const FieldDecl *Each : Field->getParent()->fields()) {
    if (Each->isBitField() && !Each->isZeroLengthBitField())
      Run.push_back(Each);
    else if (llvm::is_contained(Run, Field))
      break;
    else
      Run.clear();
  }
  std::uint64_t Widest = std::min<std::uint64_t>(
      Ctx.toBits(Alignment), Ctx.getTypeSize(Ctx.VoidPtrTy));
  if (llvm::all_of(Run, [&](const FieldDecl *Each) {
        return Each->isUnnamedBitField() ||
               findAlignedUnit(Each).size() <= Widest;
      }))
    return findAlignedUnit(Field);
  // In a union, the last field need not end last.
  std::uint64_t End = 0;
  for (const FieldDecl *Each : Run)
    End = std::max(End, getBits(Each).End);
  return {llvm::alignDown(getBits(Run.front()).First, 8),
          llvm::alignTo(End, 8)};
}

/// Makes a packed structure that is just \p Unit, and returns its field that
/// has the place and the type of \p Field.
static FieldDecl *describeUnit(Builder &Build, const FieldDecl *Field,
                               BitRange Unit) {
  ASTContext &Ctx = Build.Ctx;
  QualType Type = Field->getType().getCanonicalType().getUnqualifiedType();
  RecordDecl *Record = Ctx.buildImplicitRecord("omp.bits");
  Record->addAttr(PackedAttr::CreateImplicit(Ctx));
  Record->startDefinition();
  auto Add = [&](std::uint64_t Width) {
    Expr *Literal = Build.integer(Width, Ctx.IntTy);
    auto *New = FieldDecl::Create(
        Ctx, Record, {}, {}, Field->getIdentifier(), Type, nullptr,
        ConstantExpr::Create(Ctx, Literal,
                             APValue(Ctx.MakeIntValue(Width, Ctx.IntTy))),
        /*Mutable=*/false, ICIS_NoInit);
    New->setAccess(AS_public);
    Record->addDecl(New);
    return New;
  };
  auto Pad = [&](std::uint64_t From, std::uint64_t To) {
    for (std::uint64_t Most = Ctx.getIntWidth(Type); From < To; From += Most)
      Add(std::min(Most, To - From));
  };
  BitRange Bits = getBits(Field);
  Pad(Unit.First, Bits.First);
  FieldDecl *Same = Add(Bits.size());
  Pad(Bits.End, Unit.End);
  Record->completeDefinition();
  return Same;
}

/// A bit-field has no address, so the location is some bytes that hold it.
static Expr *bindBitField(Environment &Env, MemberExpr *Member) {
  Builder &Build = Env.Build;
  ASTContext &Ctx = Build.Ctx;
  auto *Field = cast<FieldDecl>(Member->getMemberDecl());
  CharUnits Alignment = getRecordAlignment(Ctx, Member);
  BitRange Unit = findStorageUnit(Field, Alignment);
  FieldDecl *Same = describeUnit(Build, Field, Unit);
  QualType Type = Ctx.getCanonicalTagType(Same->getParent());

  Expr *Base = Member->getBase();
  CharUnits Offset = Ctx.toCharUnitsFromBits(Unit.First);
  Env.Call.addVariable("$x", Type, Alignment.alignmentAtOffset(Offset),
                       Build.addressOf(Build.element(
                           Member->isArrow() ? Base : Build.addressOf(Base),
                           Ctx.CharTy, Offset.getQuantity())));
  // The neighbouring bits must be kept.
  if (std::optional<ParsedClause> Write = Env.D.syntax().find(omp::OMPC_write))
    Env.Call.replace(Write->nameRange(), "update");
  return MemberExpr::CreateImplicit(Ctx, Build.variable(0, Type),
                                    /*IsArrow=*/false, Same, Same->getType(),
                                    VK_LValue, OK_BitField);
}

/// C gives an element of a vector no address, so it is taken from the vector's.
static Expr *getAddress(Builder &Build, Expr *Location, QualType Type) {
  if (Location->getObjectKind() == OK_Ordinary)
    return Build.addressOf(Location);
  auto *Element = cast<ArraySubscriptExpr>(Location);
  Expr *Start = Build.convert(Build.addressOf(Element->getBase()),
                              Build.Ctx.getPointerType(Type));
  return Build.addressOf(new (Build.Ctx) ArraySubscriptExpr(
      Start, Element->getIdx(), Type, VK_LValue, OK_Ordinary,
      Element->getRBracketLoc()));
}

Expr *bindAtomicLocation(Environment &Env, Expr *Location) {
  Builder &Build = Env.Build;
  if (Location->refersToBitField())
    return bindBitField(Env, cast<MemberExpr>(Location));
  QualType Type = Location->getType().getUnqualifiedType();
  CharUnits Alignment = getObjectAlignment(Build.Ctx, Location);
  Env.Call.addVariable("$x", Type, Alignment,
                       getAddress(Build, Location, Type));
  return Build.variable(0, Build.limitAlignment(Type, Alignment));
}

} // namespace frond::cc

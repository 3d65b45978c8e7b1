//===- Signature.cpp - What a marker's arguments are ----------------------===//

#include "Markers/Signature.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DerivedTypes.h"

namespace frond::ir {

Type *ElementType::get(LLVMContext &Context) const {
  switch (Kind) {
  case Bool:
  case Signed:
  case Unsigned:
    return IntegerType::get(Context, Size);
  case Real:
    return Type::getPrimitiveType(Context, Format);
  case Complex:
    return ArrayType::get(Type::getPrimitiveType(Context, Format), 2);
  case Pointer:
    return PointerType::getUnqual(Context);
  case Bytes:
    break;
  }
  return ArrayType::get(Type::getInt8Ty(Context), Size);
}

bool isValidName(StringRef Name) {
  return !Name.empty() && !isDigit(Name[0]) && all_of(Name, [](char C) {
    return isAlnum(C) || C == '_' || C == '$' || !isASCII(C);
  });
}

const VarSpec *Signature::findVar(StringRef Name) const {
  auto Found = VarsByName.find(key(Name));
  return Found == VarsByName.end() ? nullptr : &Vars[Found->second];
}

const ValueSpec *Signature::findValue(StringRef Name) const {
  auto Found = ValuesByName.find(key(Name));
  return Found == ValuesByName.end() ? nullptr : &Found->second;
}

std::optional<unsigned> Signature::findLoop(const VarSpec &Var) const {
  for (auto [I, Loop] : enumerate(Loops))
    if (Loop.Var == Var.Index)
      return I;
  return std::nullopt;
}

/// Each rule reads the words of one entry, and returns false at the first that
/// does not belong.
class SignatureParser {
public:
  Error parse(StringRef Text);

  Signature Result;

private:
  bool parseValue();
  bool parseVar();
  bool parseVarAttribute(VarSpec &Var, StringRef Key, StringRef Number);
  bool parseLoop();
  bool parseOuterLoop(LoopSpec::Bound &Bound, StringRef Outer);
  bool parseTransform();
  bool parseSequence(ShapeEntry::Kind Part);
  bool parseEntry();
  bool addToShape(ShapeEntry Step);
  std::optional<unsigned> findAround(const VarSpec *Var) const;

  StringRef next() {
    std::tie(Word, Rest) = getToken(Rest);
    return Word;
  }
  unsigned take(Signature::Expect What) {
    Result.Arguments.emplace_back(What, Entry);
    return Result.Arguments.size() - 1;
  }

  StringRef Entry, Word, Rest;
  /// The loops around the next entry, and how many are around each sequence.
  SmallVector<unsigned, 4> Around, Sequences;
};

/// No object is larger.
static constexpr uint64_t MaxQuantity = uint64_t{1} << 48;

static bool parseNumber(StringRef Text, uint64_t &Number) {
  return !Text.getAsInteger(10, Number) && Number <= MaxQuantity;
}

static std::optional<ElementType> parseType(StringRef Text) {
  for (auto [Name, Format] : RealFormats) {
    if (Text == Name)
      return ElementType{ElementType::Real, 0, Format};
    if (Text.starts_with("c") && Text.substr(1) == Name.substr(1))
      return ElementType{ElementType::Complex, 0, Format};
  }
  if (Text == "bool")
    return ElementType{ElementType::Bool, 8};
  if (Text == "ptr")
    return ElementType{ElementType::Pointer};
  uint64_t Size = 0;
  if (Text.consume_front("bytes=") && parseNumber(Text, Size))
    return ElementType{ElementType::Bytes, Size};
  bool IsSigned = Text.consume_front("i");
  if ((IsSigned || Text.consume_front("u")) && parseNumber(Text, Size) &&
      isPowerOf2_64(Size) && Size >= 8 && Size <= 128)
    return ElementType{IsSigned ? ElementType::Signed : ElementType::Unsigned,
                       Size};
  return std::nullopt;
}

// value := 'value' name ['unsigned']
bool SignatureParser::parseValue() {
  auto [Value, IsNew] = Result.ValuesByName.try_emplace(Result.key(next()));
  if (!IsNew || !isValidName(Word))
    return false;
  Value->second = {take(Signature::AScalar), next() == "unsigned"};
  return Word.empty() || (Value->second.IsUnsigned && next().empty());
}

// var := 'var' name type {attribute}
bool SignatureParser::parseVar() {
  VarSpec Var;
  Var.Name = next();
  Var.Index = Result.Vars.size();
  Var.Address = take(Signature::APointer);
  if (!isValidName(Var.Name) ||
      !Result.VarsByName.try_emplace(Result.key(Var.Name), Var.Index).second)
    return false;
  std::optional<ElementType> Element = parseType(next());
  if (!Element)
    return false;
  Var.Element = *Element;
  while (!next().empty())
    if (auto [Key, Number] = Word.split('=');
        !parseVarAttribute(Var, Key, Number))
      return false;
  Result.Vars.push_back(Var);
  return true;
}

bool SignatureParser::parseVarAttribute(VarSpec &Var, StringRef Key,
                                        StringRef Number) {
  if (Key == "count" || Key == "stride") {
    Quantity &Amount = Key == "count" ? Var.Count : Var.Stride;
    if (Number == "?")
      Amount.Argument = take(Signature::AnInteger);
    return Amount.Argument || parseNumber(Number, Amount.Fixed);
  }
  if (uint64_t Bytes = 0; Key == "align") {
    if (!parseNumber(Number, Bytes) || !isPowerOf2_64(Bytes) || Bytes > 1 << 28)
      return false;
    Var.Alignment = Align(Bytes);
    return true;
  }
  if (const StringLiteral *Name = find(HookNames, Word);
      Name != std::end(HookNames)) {
    Var.Hooks[Name - HookNames] = take(Signature::AHook);
    return true;
  }
  Var.IsIndirect = true;
  return Word == "indirect";
}

// loop := 'loop' name test {'signed' | 'unsigned' | 'lower=' name | ...}
bool SignatureParser::parseLoop() {
  const VarSpec *Var = Result.findVar(next());
  if (!Var || !Var->isScalar() || findAround(Var) ||
      !(Var->Element.isInteger() || Var->Element.Kind == ElementType::Pointer))
    return false;
  const StringLiteral *Test = find(ComparisonNames, next());
  if (Test == std::end(ComparisonNames))
    return false;

  LoopSpec Loop;
  Loop.Var = Var->Index;
  Loop.Test = static_cast<LoopSpec::Comparison>(Test - ComparisonNames);
  Loop.IsSigned = Var->Element.Kind == ElementType::Signed;
  auto BoundType =
      Var->Element.isInteger() ? Signature::AnInteger : Signature::APointer;
  Loop.First.Argument = take(BoundType);
  Loop.Limit.Argument = take(BoundType);
  Loop.Step = take(Signature::AnInteger);
  while (!next().empty()) {
    auto [Key, Outer] = Word.split('=');
    if (Word == "signed" || Word == "unsigned")
      Loop.IsSigned = Word == "signed";
    else if ((Key != "lower" && Key != "upper") ||
             !parseOuterLoop(Key == "lower" ? Loop.First : Loop.Limit, Outer) ||
             Result.findVar(Outer)->Element.isInteger() !=
                 Var->Element.isInteger())
      return false;
  }
  Around.push_back(Result.Loops.size());
  Result.Loops.push_back(Loop);
  Word = "loop";
  return addToShape({ShapeEntry::Loop, Around.back()});
}

std::optional<unsigned> SignatureParser::findAround(const VarSpec *Var) const {
  for (unsigned Loop : Around)
    if (Var && Result.Loops[Loop].Var == Var->Index)
      return Loop;
  return std::nullopt;
}

bool SignatureParser::parseOuterLoop(LoopSpec::Bound &Bound, StringRef Outer) {
  Bound.OuterLoop = findAround(Result.findVar(Outer));
  Bound.Coefficient = take(Signature::AnInteger);
  Result.Arguments[Bound.Argument].first = Signature::AnInteger;
  return Bound.OuterLoop.has_value();
}

/// Nothing is inside a sequence that has ended.
bool SignatureParser::addToShape(ShapeEntry Step) {
  bool HasEnded =
      !Result.Shape.empty() && Result.Shape.back().Is == ShapeEntry::End;
  Result.Shape.push_back(Step);
  return !HasEnded || Step.Is == ShapeEntry::Next || Step.Is == ShapeEntry::End;
}

// transform := 'transform' [line ':' column] directive
bool SignatureParser::parseTransform() {
  ShapeEntry Step = {ShapeEntry::Transform};
  Step.Number = Result.Transformations.size();
  if (Rest = Rest.ltrim(); !Rest.empty() && isDigit(Rest.front()))
    if (auto [Line, Column] = next().split(':');
        Line.getAsInteger(10, Step.Line) ||
        Column.getAsInteger(10, Step.Column))
      return false;
  Result.Transformations.push_back(Rest);
  return addToShape(Step);
}

// sequence := 'sequence' ';' nest {';' 'next' ';' nest} ';' 'end'
bool SignatureParser::parseSequence(ShapeEntry::Kind Part) {
  if (Part == ShapeEntry::Sequence)
    Sequences.push_back(Around.size());
  if (Sequences.empty())
    return false;
  Around.truncate(Sequences.back());
  Result.NumBodies += Part == ShapeEntry::Next;
  if (Part == ShapeEntry::End)
    Sequences.pop_back();
  return addToShape({Part}) && next().empty();
}

bool SignatureParser::parseEntry() {
  StringRef Kind = next();
  Result.HasOwnLocals |= Kind == "locals";
  return Kind == "value"       ? parseValue()
         : Kind == "var"       ? parseVar()
         : Kind == "loop"      ? parseLoop()
         : Kind == "transform" ? parseTransform()
         : Kind == "sequence"  ? parseSequence(ShapeEntry::Sequence)
         : Kind == "next"      ? parseSequence(ShapeEntry::Next)
         : Kind == "end"
             ? parseSequence(ShapeEntry::End)
             : Kind.empty() || Entry == "fortran" || Entry == "locals";
}

Error SignatureParser::parse(StringRef Text) {
  // Names are compared by the host language's rules, wherever it is given.
  Result.IsFortran = any_of(split(Text, ';'), [](StringRef Part) {
    return Part.trim() == "fortran";
  });
  for (StringRef Part : split(Text, ';')) {
    Rest = Entry = Part.trim();
    if (!parseEntry())
      return fault(ErrorKind::BadSignature,
                   "in the signature's entry '" + Entry + "', " +
                       (Word.empty()
                            ? "something is missing"
                            : "'" + Word.str() +
                                  "' is unknown, repeated or out of place"));
  }
  if (!Sequences.empty())
    return fault(ErrorKind::BadSignature,
                 "in the signature, a 'sequence' has no 'end'");
  return Error::success();
}

Expected<Signature> Signature::parse(StringRef Text) {
  SignatureParser Parser;
  if (Error Err = Parser.parse(Text))
    return Err;
  return std::move(Parser.Result);
}

} // namespace frond::ir

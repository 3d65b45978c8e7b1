//===- Runtime.cpp - libomp's functions and constants in a module ---------===//

#include "Host/Runtime.h"

#include "Support/Target.h"

#include "llvm/IR/MDBuilder.h"

namespace frond::ir {
namespace {

enum class Behaviour : uint8_t { Plain, Query, Convergent, Forks, Allocates };

struct RuntimeFunction {
  StringLiteral Name, Type;
  Behaviour Does;
};

constexpr RuntimeFunction RuntimeFunctions[] = {
#define FROND_RUNTIME(Enumerator, Name, Type, Does)                            \
  {Name, Type, Behaviour::Does},
#include "Host/Runtime.def"
};

} // namespace

static Type *decodeType(char Letter, const Module &M) {
  switch (Letter) {
  case 'v':
    return Type::getVoidTy(M.getContext());
  case 'i':
  case 'G':
    return Type::getInt32Ty(M.getContext());
  case 'l':
    return Type::getInt64Ty(M.getContext());

  case 'z':
    return M.getDataLayout().getIntPtrType(M.getContext());
  default:
    return PointerType::getUnqual(M.getContext());
  }
}

static void describeBehaviour(Function &Fn, Behaviour Does) {
  LLVMContext &Context = Fn.getContext();
  AttrBuilder Attributes(Context);
  Attributes.addAttribute(Attribute::NoUnwind);
  switch (Does) {
  case Behaviour::Plain:
    break;
  case Behaviour::Query: // It answers from state that only the runtime changes.
    Attributes.addAttribute(Attribute::NoSync)
        .addAttribute(Attribute::WillReturn)
        .addMemoryAttr(MemoryEffects::inaccessibleMemOnly(ModRefInfo::Ref));
    break;
  case Behaviour::Convergent:
    Attributes.addAttribute(Attribute::Convergent);
    break;
  case Behaviour::Forks:
    // Lets the optimiser see through to the outlined function's parameters.
    Fn.setMetadata(
        LLVMContext::MD_callback,
        MDNode::get(Context, MDBuilder(Context).createCallbackEncoding(
                                 2, {-1, -1}, true)));
    break;
  case Behaviour::Allocates:
    Fn.addRetAttr(Attribute::NoAlias);
    break;
  }
  Fn.addFnAttrs(Attributes);
}

StringRef Runtime::getName(RT Which) {
  return RuntimeFunctions[static_cast<size_t>(Which)].Name;
}

StringRef Runtime::getParameters(RT Which) {
  return RuntimeFunctions[static_cast<size_t>(Which)].Type.drop_front();
}

FunctionCallee Runtime::get(RT Which) {
  FunctionCallee &Known = Functions[static_cast<size_t>(Which)];
  if (Known)
    return Known;
  const RuntimeFunction &Row = RuntimeFunctions[static_cast<size_t>(Which)];
  StringRef Letters = getParameters(Which);
  bool IsVarArg = Letters.consume_back(".");
  SmallVector<Type *, 8> Parameters;
  for (char Letter : Letters)
    Parameters.push_back(decodeType(Letter, M));

  // A program's own static function may have the name of a library's.
  if (GlobalValue *Own = M.getNamedValue(Row.Name);
      Own && Own->hasLocalLinkage())
    Own->setName(Row.Name + ".local");
  bool IsNew = !M.getNamedValue(Row.Name);
  Known = M.getOrInsertFunction(
      Row.Name,
      FunctionType::get(decodeType(Row.Type[0], M), Parameters, IsVarArg));
  if (IsNew)
    describeBehaviour(*cast<Function>(Known.getCallee()), Row.Does);
  return Known;
}

StructType *record::getTask(LLVMContext &Context) {
  Type *Ptr = PointerType::getUnqual(Context);
  return StructType::get(Ptr, Ptr, Type::getInt32Ty(Context), Ptr, Ptr);
}

StructType *record::getDependence(const Module &M) {
  return StructType::get(decodeType('p', M), decodeType('z', M),
                         Type::getInt8Ty(M.getContext()));
}

StructType *record::getTaskReduction(const Module &M) {
  Type *Ptr = decodeType('p', M);
  return StructType::get(Ptr, Ptr, decodeType('z', M), Ptr, Ptr, Ptr,
                         decodeType('i', M));
}

StructType *record::getDimension(LLVMContext &Context) {
  Type *Wide = Type::getInt64Ty(Context);
  return StructType::get(Wide, Wide, Wide);
}

StructType *record::getAllocatorTrait(const Module &M) {
  return StructType::get(decodeType('i', M), decodeType('z', M));
}

Constant *Runtime::getZero() {
  if (!Zero)
    Zero = createConstant(
        M, ConstantInt::get(Type::getInt32Ty(M.getContext()), 0), Align(4));
  return Zero;
}

Constant *Runtime::getString(StringRef Text) {
  Constant *&Known = Strings[Text];
  if (!Known)
    Known = createConstant(
        M, ConstantDataArray::getString(M.getContext(), Text), Align(1));
  return Known;
}

Constant *Runtime::getIdent(SourceLocation Where, StringRef Function,
                            Purpose Why) {
  // The runtime splits this at semicolons, so a name must not bring its own.
  SmallString<128> Text;
  for (StringRef Name :
       {Where.File.empty() ? "unknown" : Where.File, Function}) {
    Text += ';';
    std::replace_copy(Name.begin(), Name.end(), std::back_inserter(Text), ';',
                      '_');
  }
  raw_svector_ostream(Text) << ';' << Where.Line << ';' << Where.Column << ";;";

  LLVMContext &Context = M.getContext();
  Constant *Place = getString(Text);
  Constant *&Known = Idents[{Place, static_cast<uint16_t>(Why)}];
  if (Known)
    return Known;

  constexpr uint32_t UsesKmpcCalls = 0x2;
  auto Int = [&](uint32_t N) {
    return ConstantInt::get(Type::getInt32Ty(Context), N);
  };
  Constant *Fields = ConstantStruct::getAnon(
      {Int(0), Int(UsesKmpcCalls | static_cast<uint32_t>(Why)), Int(0),
       Int(Text.size()), Place});
  return Known = createConstant(M, Fields, Align(8));
}

} // namespace frond::ir

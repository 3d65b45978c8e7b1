//===- Sketch.cpp - Lines that stand for marked IR ------------------------===//

#include "Sketch.h"

#include "frond/IR/Lower.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace frond::ir;

namespace {
class Sketcher {
public:
  explicit Sketcher(Module &M) : M(M), IRB(M.getContext()) {
    Fn = Function::Create(FunctionType::get(IRB.getVoidTy(), Long, false),
                          Function::ExternalLinkage, "f", M);
    IRB.SetInsertPoint(makeBlock());
  }
  void writeLine(StringRef Line);
  void finish();

private:
  struct Open {
    BasicBlock *End, *After;
    SmallVector<StringRef> Vars;
  };

  BasicBlock *makeBlock() { return BasicBlock::Create(M.getContext(), "", Fn); }
  Value *call(StringRef Name, Type *Result, ArrayRef<Value *> Fixed,
              ArrayRef<Value *> More = {}, bool IsVariadic = false);
  Value *makeArgument(char Letter, StringRef Name);
  void writeMarker(StringRef Line);
  void writeChoice(bool IsLate, Value *Number);
  void close();

  Module &M;
  IRBuilder<> IRB;
  Type *Long = IRB.getInt64Ty();
  Function *Fn;
  StringRef Signature;
  StringMap<Value *> Slots;
  std::vector<Open> Regions;
};
} // namespace

Value *Sketcher::call(StringRef Name, Type *Result, ArrayRef<Value *> Fixed,
                      ArrayRef<Value *> More, bool IsVariadic) {
  auto Types = map_to_vector(Fixed, [](Value *V) { return V->getType(); });
  SmallVector<Value *> All(Fixed);
  append_range(All, More);
  return IRB.CreateCall(
      M.getOrInsertFunction(Name, FunctionType::get(Result, Types, IsVariadic)),
      All);
}

/// 'a' is a variable as the innermost region has it, and 'o' the original.
Value *Sketcher::makeArgument(char Letter, StringRef Name) {
  Type *Storage = ArrayType::get(Long, 8), *Pointer = IRB.getPtrTy();
  switch (Letter) {
  case 'a':
    if (!Regions.empty())
      if (auto &Vars = Regions.back().Vars; is_contained(Vars, Name))
        return call(VarMarker, Pointer,
                    IRB.getInt32(find(Vars, Name) - Vars.begin()));
    [[fallthrough]];
  case 'o': {
    Value *&Slot = Slots[Name];
    BasicBlock &Entry = Fn->getEntryBlock();
    if (!Slot)
      Slot = IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Storage);
    return Slot;
  }
  case 'g':
  case 't': {
    GlobalVariable *Global = M.getOrInsertGlobal({&Letter, 1}, Storage);
    Global->setThreadLocal(Letter == 't');
    return Global;
  }
  case 'h':
    return M.getOrInsertFunction("h", IRB.getVoidTy(), Pointer, Pointer)
        .getCallee();
  case 'n':
    return Constant::getNullValue(Pointer);
  case 'p':
    return call("p", Pointer, {});
  case 'd':
    return call("d", IRB.getDoubleTy(), {});
  case 'v':
    return Constant::getNullValue(FixedVectorType::get(Long, 2));
  case 'u':
    return PoisonValue::get(Long);
  case '-':
    return Constant::getAllOnesValue(Long);
  default:
    if (isDigit(Letter))
      return IRB.getInt64(Letter - '0');
    // A capital is an integer of 1, 2, 4 ... 256 bits.
    return IRB.CreateZExtOrTrunc(Fn->getArg(0),
                                 IRB.getIntNTy(Letter >= 'A' && Letter <= 'I'
                                                   ? 1 << (Letter - 'A')
                                                   : 64));
  }
}

/// A letter for each argument that a signature's entry asks for.
static std::string listArguments(ArrayRef<StringRef> Words) {
  std::string Letters = Words[0] == "var"     ? "a"
                        : Words[0] == "value" ? "G"
                        : Words[0] == "loop"  ? "0G1"
                                              : "";
  for (StringRef Word : Words.drop_front())
    if (Word.ends_with("?") || Word.starts_with("lower") ||
        Word.starts_with("upper"))
      Letters += 'G';
    else if (is_contained({"init", "copy", "assign", "destroy", "combine",
                           "identity", "induce"},
                          Word))
      Letters += 'h';
  return Letters;
}

void Sketcher::writeMarker(StringRef Line) {
  bool IsPoint = Line.consume_front(".");
  auto [Directive, Rest] = Line.split('|');
  auto [Written, Changes] = Rest.split('|');
  if (!Written.empty())
    Signature = Written;

  SmallVector<Value *> Arguments;
  SmallVector<StringRef> Vars;
  for (StringRef Entry : split(Signature, ';')) {
    SmallVector<StringRef> Words;
    SplitString(Entry, Words);
    Words.append(2, "");
    if (Words[0] == "var")
      Vars.push_back(Words[1]);
    for (char Letter : listArguments(Words)) {
      bool IsChanged = !Changes.empty() && Changes.front() != '_';
      Arguments.push_back(
          makeArgument(IsChanged ? Changes.front() : Letter, Words[1]));
      Changes = Changes.substr(1);
    }
  }
  for (char Letter : Changes)
    Arguments.push_back(makeArgument(Letter, ""));

  Value *One = IRB.getInt32(MarkerVersion);
  Value *Fixed[] = {One,
                    IRB.CreateGlobalString(Directive),
                    IRB.CreateGlobalString(Signature),
                    makeArgument('n', ""),
                    One,
                    One};
  if (IsPoint) {
    call(PointMarker, IRB.getVoidTy(), Fixed, Arguments, true);
    return;
  }
  Value *Enter = call(RegionMarker, IRB.getInt1Ty(), Fixed, Arguments, true);
  BasicBlock *Body = makeBlock();
  Regions.push_back({makeBlock(), makeBlock(), Vars});
  IRB.CreateCondBr(Enter, Body, Regions.back().After);
  IRB.SetInsertPoint(Body);
}

void Sketcher::writeChoice(bool IsLate, Value *Number) {
  BasicBlock *Chosen = makeBlock(), *Next = makeBlock();
  IRB.CreateCondBr(
      call(IsLate ? WantsMarker : BodyMarker, IRB.getInt1Ty(), Number), Chosen,
      Next);
  IRB.SetInsertPoint(Chosen);
  Value *Result = call("g.long", Long, {});
  if (IsLate)
    call(GiveMarker, IRB.getVoidTy(), Number, Result, true);
  IRB.CreateBr(IsLate && !Regions.empty() ? Regions.back().End : Next);
  IRB.SetInsertPoint(Next);
}

void Sketcher::close() {
  IRB.CreateBr(Regions.back().End);
  IRB.SetInsertPoint(Regions.back().End);
  call(EndMarker, IRB.getVoidTy(), {});
  IRB.CreateBr(Regions.back().After);
  IRB.SetInsertPoint(Regions.back().After);
  Regions.pop_back();
}

void Sketcher::writeLine(StringRef Line) {
  if (Line == "}" && !Regions.empty()) {
    close();
  } else if (Line == "?" && !Regions.empty()) {
    BasicBlock *Next = makeBlock();
    IRB.CreateCondBr(call(CancelledMarker, IRB.getInt1Ty(), {}),
                     Regions.back().End, Next);
    IRB.SetInsertPoint(Next);
  } else if (Line.size() == 2 && Line.front() == '=') {
    Value *Address =
        call(VarMarker, IRB.getPtrTy(), IRB.getInt32(Line.back() & 15));
    IRB.CreateStore(IRB.CreateAdd(IRB.CreateLoad(Long, Address), Fn->getArg(0)),
                    Address);
  } else if (Line.size() == 2 && StringRef("<>").contains(Line.front())) {
    writeChoice(Line.front() == '>', IRB.getInt32(Line.back() & 15));
  } else if (!Line.empty()) {
    writeMarker(Line);
  }
}

void Sketcher::finish() {
  while (!Regions.empty())
    close();
  IRB.CreateRetVoid();
}

void writeSketch(Module &M, StringRef Text) {
  Sketcher S(M);
  for (StringRef Line : split(Text, '\n'))
    S.writeLine(Line.trim());
  S.finish();
}

//===- Builder.cpp - Emitting OpenMP through an IRBuilder -----------------===//
//
// The builder writes markers, as any front end may, and keeps the finalization
// stack so that it can write the exits that cancellation needs.
//
//===----------------------------------------------------------------------===//

#include "frond/IR/Builder.h"

#include "Builder/MarkerWriter.h"
#include "Markers/Kinds.h"
#include "Recipe/Recipe.h"
#include "Support/Target.h"

#include "frond/Syntax/Parser.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/ValueHandle.h"
#include <deque>

namespace frond::ir {

/// What the builder needs to know of a directive's text. Its faults are left to
/// the lowering.
struct DirectiveFacts {
  /// The variables that its clauses name, and those that they name a part of.
  SmallVector<std::string, 4> Mentions;
  StringSet<> Sectioned;
  bool MayCancel = false, IsOutlined = false;

  /// Takes in a directive, and those that it applies.
  void add(syntax::ParsedDirective D) {
    MayCancel |= mayWaitForTeam(D.kind().as<omp::Directive>());
    for (syntax::ParsedClause Clause : D.clauses())
      for (syntax::Item I : Clause.arguments()) {
        if (I.kind() == syntax::NodeKind::Directive)
          add(I.asDirective());
        if (I.kind() != syntax::NodeKind::Variable)
          continue;
        Mentions.emplace_back(I.name());
        if (!I.children().empty())
          Sectioned.insert(I.name());
      }
  }
};

struct BoundVariable {
  std::string Name;
  Variable Var;
  /// The region's __frond_var for it, once that has been asked for.
  Value *Address = nullptr;
};

struct OpenRegion {
  const DirectiveFacts *Facts = nullptr;
  bool IsFortran = false;
  /// A front end may emit another function, such as a hook, while it is open.
  const Function *Fn = nullptr;
  SmallVector<BoundVariable, 4> Vars;
  /// Null if the marker could not be written.
  BasicBlock *Entry = nullptr, *Exit = nullptr;
  size_t FirstFinalizer = 0;
  bool HasExit = false;

  BoundVariable *find(StringRef Name) {
    auto Found = Numbers.find(key(Name));
    return Found == Numbers.end() ? nullptr : &Vars[Found->second];
  }
  void add(const std::string &Name, const Variable &Var) {
    Numbers.try_emplace(key(Name), Vars.size());
    Vars.push_back({Name, Var});
  }

private:
  std::string key(StringRef Name) const {
    return IsFortran ? Name.lower() : Name.str();
  }
  StringMap<unsigned> Numbers;
};

class Builder::Impl {
public:
  explicit Impl(IRBuilderBase &IRB) : IRB(IRB) {}
  ~Impl() { consumeError(std::move(Faults)); }

  CallInst *emitMarker(const Construct &C, MarkerKind Kind, OpenRegion &R);
  void emitExit();
  void runFinalizers(size_t Keep);
  bool isOpen() const;
  void ensureOpen();
  Function *getFunction() const;
  Module *getModule() const;
  /// The innermost one of the function that is being emitted.
  OpenRegion *getRegion();
  BasicBlock *splitHere(const Twine &Name);
  FunctionCallee getMarker(MarkerKind Kind);
  std::optional<Variable> lookUp(StringRef Name);
  Function *createHook(ArrayRef<Type *> Parameters,
                       function_ref<void(Function &)> Body);
  void report(const Twine &Message, const Construct *C = nullptr);

  IRBuilderBase &IRB;
  SmallVector<OpenRegion, 2> Regions;
  /// Each has a number, by which its scope finds it again.
  std::deque<std::pair<unsigned, Finalizer>> Finalizers;
  unsigned NumFinalizers = 0;
  Error Faults = Error::success();
  StringMap<DirectiveFacts> Directives[2]; ///< In C, and in Fortran.
  /// A lowering erases these, and the builder need not hear of it.
  StringMap<WeakVH> Strings;
  std::array<WeakVH, static_cast<size_t>(MarkerKind::None)> Markers;

private:
  const DirectiveFacts &learn(const Construct &C);
  void bindVariables(const Construct &C, OpenRegion &R);
  Value *getString(StringRef Text);
};

void Builder::Impl::report(const Twine &Message, const Construct *C) {
  SourceLocation Where;
  if (C && !C->File.empty())
    Where = {C->File, C->Line, C->Column};
  else if (const DILocation *Loc = IRB.getCurrentDebugLocation())
    Where = {Loc->getFilename(), Loc->getLine(), Loc->getColumn()};
  StringRef Function = getFunction() ? getFunction()->getName() : "";
  Faults = joinErrors(std::move(Faults),
                      make_error<LoweringError>(Where, Function, Message,
                                                ErrorKind::BuilderMisuse));
}

Function *Builder::Impl::getFunction() const {
  return IRB.GetInsertBlock() ? IRB.GetInsertBlock()->getParent() : nullptr;
}

/// The module with the markers that are yet to be lowered, if there are any.
Module *Builder::Impl::getModule() const {
  for (Value *Marker : Markers)
    if (Marker)
      return cast<GlobalValue>(Marker)->getParent();
  return nullptr;
}

OpenRegion *Builder::Impl::getRegion() {
  bool IsInside = !Regions.empty() && Regions.back().Fn == getFunction();
  return IsInside ? &Regions.back() : nullptr;
}

/// Whether code can be emitted at the insertion point.
bool Builder::Impl::isOpen() const {
  BasicBlock *Block = IRB.GetInsertBlock();
  return Block && (IRB.GetInsertPoint() != Block->end() || Block->empty() ||
                   !Block->back().isTerminator());
}

/// Moves what follows the insertion point to a new block, and leaves the
/// insertion point at the end of the old one, which has no terminator.
BasicBlock *Builder::Impl::splitHere(const Twine &Name) {
  BasicBlock *Block = IRB.GetInsertBlock();
  BasicBlock *Rest = BasicBlock::Create(
      IRB.getContext(), Name, Block->getParent(), Block->getNextNode());
  if (IRB.GetInsertPoint() != Block->end()) {
    Rest->splice(Rest->end(), Block, IRB.GetInsertPoint(), Block->end());
    if (Rest->back().isTerminator())
      Rest->replaceSuccessorsPhiUsesWith(Block, Rest);
    IRB.SetInsertPoint(Block);
  }
  return Rest;
}

/// Starts a block for dead code, as after a return.
void Builder::Impl::ensureOpen() {
  if (!isOpen())
    IRB.SetInsertPoint(splitHere("omp.dead"));
}

/// Unlike SetInsertPoint with an iterator, keeps the debug location.
static void resumeAt(IRBuilderBase &IRB, BasicBlock *Block) {
  DebugLoc Loc = IRB.getCurrentDebugLocation();
  IRB.SetInsertPoint(Block, Block->begin());
  IRB.SetCurrentDebugLocation(Loc);
}

FunctionCallee Builder::Impl::getMarker(MarkerKind Kind) {
  WeakVH &Marker = Markers[static_cast<size_t>(Kind)];
  FunctionType *Type = getMarkerType(Kind, IRB.getContext());
  if (!Marker)
    Marker = getFunction()
                 ->getParent()
                 ->getOrInsertFunction(getMarkerName(Kind), Type)
                 .getCallee();
  return {Type, Marker};
}

Value *Builder::Impl::getString(StringRef Text) {
  WeakVH &Known = Strings[Text];
  if (!Known)
    Known = createConstant(*getFunction()->getParent(),
                           ConstantDataArray::getString(IRB.getContext(), Text),
                           Align(1));
  return Known;
}

const DirectiveFacts &Builder::Impl::learn(const Construct &C) {
  auto [Known, IsNew] = Directives[C.IsFortran].try_emplace(C.Directive);
  DirectiveFacts &Facts = Known->second;
  if (!IsNew)
    return Facts;
  syntax::DirectiveTree Tree;
  syntax::DiagnosticList Ignored;
  if (!syntax::parse(syntax::getOpenMPGrammar(),
                     C.IsFortran ? syntax::HostLanguage::Fortran
                                 : syntax::HostLanguage::C,
                     C.Directive, Tree, Ignored))
    return Facts;

  auto Kind = Tree.root().kind().as<omp::Directive>();
  Facts.IsOutlined = isOutlined(Kind);
  Facts.MayCancel =
      Kind == omp::OMPD_cancel || Kind == omp::OMPD_cancellation_point;
  Facts.add(Tree.root());
  return Facts;
}

/// The variable as the innermost region that has it sees it.
std::optional<Variable> Builder::Impl::lookUp(StringRef Name) {
  for (OpenRegion &R : reverse(Regions)) {
    if (R.Fn != getFunction())
      break;
    BoundVariable *Bound = R.find(Name);
    if (!Bound)
      continue;
    // The threads of an inner team have their own, whatever this region's has.
    if (isThreadLocal(Bound->Var.Address))
      return Bound->Var;
    if (!Bound->Address && R.Entry)
      Bound->Address = CallInst::Create(getMarker(MarkerKind::Var),
                                        IRB.getInt32(Bound - R.Vars.begin()),
                                        Name, R.Entry->begin());
    Variable Seen = Bound->Var;
    Seen.Address =
        Bound->Address ? Bound->Address : PoisonValue::get(IRB.getPtrTy());
    return Seen;
  }
  return std::nullopt;
}

void Builder::Impl::bindVariables(const Construct &C, OpenRegion &R) {
  for (const Construct::NamedVariable &Named : C.Vars) {
    if (std::optional<Variable> Var =
            Named.Var ? Named.Var : lookUp(Named.Name))
      R.add(Named.Name, *Var);
    else
      report("no construct around this one has a variable '" + Named.Name + "'",
             &C);
  }
  for (const std::string &Name : R.Facts->Mentions)
    if (!R.find(Name))
      if (std::optional<Variable> Var = lookUp(Name))
        R.add(Name, *Var);

  for (const Construct::Loop &Loop : C.Loops) {
    if (R.find(Loop.Name) || !Loop.First.Offset)
      continue;
    Variable Own(Constant::getNullValue(IRB.getPtrTy()),
                 Loop.First.Offset->getType());
    if (BoundVariable *Outer = R.find(Loop.First.Outer);
        Outer && Outer->Var.Type->isPointerTy())
      Own.Type = Outer->Var.Type;
    R.add(Loop.Name, CmpInst::isUnsigned(Loop.Test) ? Own.asUnsigned() : Own);
  }
}

/// Returns null after reporting why there can be no marker.
CallInst *Builder::Impl::emitMarker(const Construct &C, MarkerKind Kind,
                                    OpenRegion &R) {
  R.Fn = getFunction();
  Module *M = getModule();
  if (!R.Fn || !R.Fn->getParent() || (M && M != R.Fn->getParent())) {
    report("the insertion point is not in a function of the builder's module",
           &C);
    return nullptr;
  }
  if (!M)
    Strings.clear();
  ensureOpen();

  R.Facts = &learn(C);
  R.IsFortran = C.IsFortran;
  bindVariables(C, R);
  MarkerWriter Writer(IRB);
  Writer.Entries.Arguments.resize(NumFixedArguments);
  for (const BoundVariable &Bound : R.Vars)
    Writer.addVar(Bound.Name, Bound.Var,
                  R.Facts->Sectioned.contains(Bound.Name));
  Writer.addRest(C);
  if (!C.Fault.empty() || !Writer.Fault.empty()) {
    report(C.Fault.empty() ? Writer.Fault : C.Fault, &C);
    return nullptr;
  }

  Value *const Fixed[NumFixedArguments] = {
      IRB.getInt32(MarkerVersion),
      getString(C.Directive),
      getString(Writer.Entries.Text),
      C.File.empty() ? Constant::getNullValue(IRB.getPtrTy())
                     : getString(C.File),
      IRB.getInt32(C.Line),
      IRB.getInt32(C.Column)};
  copy(Fixed, Writer.Entries.Arguments.begin());
  return IRB.CreateCall(getMarker(Kind), Writer.Entries.Arguments);
}

/// Emits those above the first \p Keep, innermost first. Each is off the stack
/// while it runs, so that an exit inside it does not run it again.
void Builder::Impl::runFinalizers(size_t Keep) {
  if (Finalizers.size() <= Keep || !isOpen())
    return;
  std::pair<unsigned, Finalizer> Top = std::move(Finalizers.back());
  Finalizers.pop_back();
  if (Top.second)
    Top.second();
  runFinalizers(Keep);
  Finalizers.push_back(std::move(Top));
}

/// After a directive at which cancellation may take effect: the way to the end
/// of the innermost body, through the cleanups that are live here.
void Builder::Impl::emitExit() {
  if (!getRegion() || !Regions.back().Entry)
    return;
  Regions.back().HasExit = true;
  Value *IsCancelled = IRB.CreateCall(getMarker(MarkerKind::Cancelled));
  BasicBlock *Rest = splitHere("omp.continue");
  BasicBlock *Way = BasicBlock::Create(IRB.getContext(), "omp.cancel",
                                       Rest->getParent(), Rest);
  IRB.CreateCondBr(IsCancelled, Way, Rest);
  IRB.SetInsertPoint(Way);
  runFinalizers(Regions.back().FirstFinalizer);
  if (isOpen()) {
    IRB.CreateCall(getMarker(MarkerKind::End));
    IRB.CreateBr(Regions.back().Exit);
  }
  resumeAt(IRB, Rest);
}

Function *Builder::Impl::createHook(ArrayRef<Type *> Parameters,
                                    function_ref<void(Function &)> Body) {
  Module *M = getFunction() ? getFunction()->getParent() : nullptr;
  if (!M) {
    report("a hook needs an insertion point, to tell its module by");
    return nullptr;
  }

  Function *Hook =
      Function::Create(FunctionType::get(IRB.getVoidTy(), Parameters, false),
                       GlobalValue::InternalLinkage, "omp.hook", M);
  IRBuilderBase::InsertPointGuard Guard(IRB);
  IRB.SetInsertPoint(BasicBlock::Create(IRB.getContext(), "entry", Hook));
  IRB.SetCurrentDebugLocation({});
  Body(*Hook);
  if (isOpen())
    IRB.CreateRetVoid();
  return Hook;
}

Builder::Builder(IRBuilderBase &IRB) : State(std::make_unique<Impl>(IRB)) {}
Builder::~Builder() = default;

void Builder::emit(const Construct &C) {
  OpenRegion Point;
  if (State->emitMarker(C, MarkerKind::Point, Point) && Point.Facts->MayCancel)
    State->emitExit();
}

void Builder::open(const Construct &C) {
  IRBuilderBase &IRB = State->IRB;
  OpenRegion R;
  R.FirstFinalizer = State->Finalizers.size();
  if (CallInst *Marker = State->emitMarker(C, MarkerKind::Region, R)) {
    R.Exit = State->splitHere("omp.after");
    R.Entry = BasicBlock::Create(IRB.getContext(), "omp.body",
                                 R.Exit->getParent(), R.Exit);
    IRB.CreateCondBr(Marker, R.Entry, R.Exit);
    IRB.SetInsertPoint(R.Entry);
  }
  State->Regions.push_back(std::move(R));
}

void Builder::close() {
  size_t Keep = State->Regions.back().FirstFinalizer;
  State->runFinalizers(Keep);
  State->Finalizers.resize(std::min(Keep, State->Finalizers.size()));
  OpenRegion R = State->Regions.pop_back_val();
  if (!R.Entry)
    return;
  IRBuilderBase &IRB = State->IRB;
  if (State->isOpen()) {
    BasicBlock *Last = IRB.GetInsertBlock();
    if (Last->getParent() != R.Exit->getParent() ||
        IRB.GetInsertPoint() != Last->end()) {
      State->report(
          "a body must leave the insertion point at the end of its last block");
    } else {
      IRB.CreateCall(State->getMarker(MarkerKind::End));
      IRB.CreateBr(R.Exit);
    }
  }
  resumeAt(IRB, R.Exit);
  if (R.Facts->MayCancel || (R.HasExit && !R.Facts->IsOutlined))
    State->emitExit();
}

void Builder::body(unsigned Number, function_ref<void()> Body) {
  IRBuilderBase &IRB = State->IRB;
  if (!State->getRegion())
    State->report("a loop's body is emitted outside every construct");
  if (!State->getRegion() || !State->Regions.back().Entry)
    return Body();
  State->ensureOpen();
  Value *IsChosen =
      IRB.CreateCall(State->getMarker(MarkerKind::Body), IRB.getInt32(Number));
  BasicBlock *Rest = State->splitHere("omp.nest.end");
  BasicBlock *Start =
      BasicBlock::Create(IRB.getContext(), "omp.nest", Rest->getParent(), Rest);
  IRB.CreateCondBr(IsChosen, Start, Rest);
  IRB.SetInsertPoint(Start);
  Body();
  if (State->isOpen())
    IRB.CreateBr(Rest);
  resumeAt(IRB, Rest);
}

Value *Builder::address(StringRef Name) {
  std::optional<Variable> Var = State->lookUp(Name);
  if (!Var) {
    State->report("no open construct has a variable '" + Name + "'");
    return PoisonValue::get(State->IRB.getPtrTy());
  }
  if (!isThreadLocal(Var->Address))
    return Var->Address;
  State->ensureOpen();
  return State->IRB.CreateThreadLocalAddress(Var->Address);
}

Value *Builder::load(StringRef Name) {
  std::optional<Variable> Var = State->lookUp(Name);
  Type *T = Var && Var->Type && Var->Type->isSized() ? Var->Type
                                                     : State->IRB.getInt64Ty();
  Value *Address =
      Var && !isThreadLocal(Var->Address) ? Var->Address : address(Name);
  if (!State->getFunction())
    return PoisonValue::get(T);
  State->ensureOpen();
  return State->IRB.CreateLoad(T, Address, Name);
}

void Builder::addFinalizer(Finalizer Cleanup) {
  if (!State->getRegion())
    State->report("a finalizer is added outside every construct");
  else
    State->Finalizers.emplace_back(State->NumFinalizers++, std::move(Cleanup));
}

Value *Builder::createHook(function_ref<void(Value *)> Body) {
  return State->createHook(State->IRB.getPtrTy(),
                           [&](Function &Hook) { Body(Hook.getArg(0)); });
}

Value *Builder::createHook(function_ref<void(Value *, Value *)> Body) {
  return State->createHook(
      {State->IRB.getPtrTy(), State->IRB.getPtrTy()},
      [&](Function &Hook) { Body(Hook.getArg(0), Hook.getArg(1)); });
}

Value *Builder::createHook(function_ref<void(Value *, Value *, Value *)> Body) {
  Type *Ptr = State->IRB.getPtrTy();
  return State->createHook({Ptr, Ptr, Ptr}, [&](Function &Hook) {
    Body(Hook.getArg(0), Hook.getArg(1), Hook.getArg(2));
  });
}

Error Builder::takeError() {
  if (!State->Regions.empty())
    State->report("a construct is still open");
  return std::exchange(State->Faults, Error::success());
}

Error Builder::finalize(const LoweringOptions &Options) {
  if (Error Err = takeError())
    return Err;
  Module *M = State->getModule();
  State->Markers = {};
  return M ? lowerMarkers(*M, Options) : Error::success();
}

FinalizationScope::FinalizationScope(Builder &OMP, Finalizer Cleanup)
    : OMP(&OMP), Number(OMP.State->NumFinalizers++) {
  OMP.State->Finalizers.emplace_back(Number, std::move(Cleanup));
}

/// Takes the finalizer with \p Number off the stack, unless its region has.
static Finalizer
takeFinalizer(std::deque<std::pair<unsigned, Finalizer>> &Stack,
              unsigned Number) {
  auto Found = find_if(reverse(Stack),
                       [&](auto &Entry) { return Entry.first == Number; });
  if (Found == Stack.rend())
    return nullptr;
  Finalizer Cleanup = std::move(Found->second);
  Stack.erase(std::next(Found).base());
  return Cleanup;
}

FinalizationScope::~FinalizationScope() {
  if (!OMP)
    return;
  if (Finalizer Cleanup = takeFinalizer(OMP->State->Finalizers, Number);
      Cleanup && OMP->State->isOpen())
    Cleanup();
}

void FinalizationScope::dismiss() {
  if (Builder *Owner = std::exchange(OMP, nullptr))
    takeFinalizer(Owner->State->Finalizers, Number);
}

} // namespace frond::ir

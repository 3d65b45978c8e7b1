//===- Loops.cpp - From isl's AST to control flow -------------------------===//

#include "CodeGen/Generator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace frond::polyhedral {

/// A truth value is a number too, as in C. Here and for the iterators, nsw is
/// proved by the plan's OverflowCheck.
static Value *emitOperation(IRBuilder<> &B, isl_ast_expr_op_type Operation,
                            Value *Left, Value *Right) {
  auto Truth = [&](Value *V) { return B.CreateZExt(V, B.getInt64Ty()); };
  switch (Operation) {
  case isl_ast_expr_op_and:
  case isl_ast_expr_op_and_then:
    return Truth(
        B.CreateAnd(B.CreateIsNotNull(Left), B.CreateIsNotNull(Right)));
  case isl_ast_expr_op_or:
  case isl_ast_expr_op_or_else:
    return Truth(B.CreateIsNotNull(B.CreateOr(Left, Right)));
  case isl_ast_expr_op_max:
    return B.CreateBinaryIntrinsic(Intrinsic::smax, Left, Right);
  case isl_ast_expr_op_min:
    return B.CreateBinaryIntrinsic(Intrinsic::smin, Left, Right);
  case isl_ast_expr_op_add:
    return B.CreateNSWAdd(Left, Right);
  case isl_ast_expr_op_sub:
    return B.CreateNSWSub(Left, Right);
  case isl_ast_expr_op_mul:
    return B.CreateNSWMul(Left, Right);
  // Every divisor is a positive constant.
  case isl_ast_expr_op_div:
  case isl_ast_expr_op_pdiv_q:
  case isl_ast_expr_op_fdiv_q:
    if (const APInt &Divisor = cast<ConstantInt>(Right)->getValue();
        Divisor.isPowerOf2())
      return B.CreateAShr(Left, Divisor.logBase2());
    return B.CreateAdd(B.CreateSDiv(Left, Right),
                       B.CreateAShr(B.CreateSRem(Left, Right), 63));
  case isl_ast_expr_op_pdiv_r:
  case isl_ast_expr_op_zdiv_r:
    return B.CreateSRem(Left, Right);
  case isl_ast_expr_op_eq:
    return Truth(B.CreateICmpEQ(Left, Right));
  case isl_ast_expr_op_le:
    return Truth(B.CreateICmpSLE(Left, Right));
  case isl_ast_expr_op_lt:
    return Truth(B.CreateICmpSLT(Left, Right));
  case isl_ast_expr_op_ge:
    return Truth(B.CreateICmpSGE(Left, Right));
  case isl_ast_expr_op_gt:
    return Truth(B.CreateICmpSGT(Left, Right));
  default:
    llvm_unreachable("not an operation on two integers");
  }
}

Value *Generator::emitCondition(const isl::ast_expr &E) {
  return B.CreateIsNotNull(emitExpression(E));
}

Value *Generator::emitExpression(const isl::ast_expr &E) {
  isl_ast_expr_type Type = isl_ast_expr_get_type(E.get());
  if (Type == isl_ast_expr_int)
    return B.getInt64(E.get_val().get_num_si());
  if (Type == isl_ast_expr_id) {
    const auto *Parameter = getObject<const SCEV>(E.get_id());
    return Parameter ? Expander.expand(Parameter)
                     : IteratorValues.at(E.get_id().get_name());
  }
  SmallVector<Value *, 3> Operands;
  for (int I = 0; I < isl_ast_expr_op_get_n_arg(E.get()); ++I)
    Operands.push_back(emitExpression(E.get_op_arg(I)));
  isl_ast_expr_op_type Operation = isl_ast_expr_op_get_type(E.get());
  Value *Result = Operands[0];
  if (Operation == isl_ast_expr_op_minus)
    return B.CreateNSWNeg(Result);
  if (Operation == isl_ast_expr_op_select || Operation == isl_ast_expr_op_cond)
    return B.CreateSelect(B.CreateIsNotNull(Result), Operands[1], Operands[2]);
  for (Value *Operand : drop_begin(Operands))
    Result = emitOperation(B, Operation, Result, Operand);
  return Result;
}

void Generator::createForSequential(const Bounds &Range, bool IsVector,
                                    Code Body) {
  LLVMContext &Context = B.getContext();
  BasicBlock *Before = B.GetInsertBlock(), *Header = createBlock("scop.loop");
  B.SetInsertPoint(Header);
  PHINode *Iterator = B.CreatePHI(B.getInt64Ty(), 2, "scop.iterator");
  SaveAndRestore Group(AccessGroup, IsVector ? MDNode::getDistinct(Context, {})
                                             : AccessGroup);
  Body(Iterator);

  Value *Next = B.CreateNSWAdd(Iterator, Range.Stride);
  Iterator->addIncoming(Range.First, Before);
  Iterator->addIncoming(Next, B.GetInsertBlock());
  BasicBlock *After = createBlock("scop.after");
  Instruction *Latch =
      B.CreateCondBr(B.CreateICmpSLE(Next, Range.Last), Header, After);
  SmallVector<Metadata *> Properties = {
      nullptr, MDNode::get(Context, MDString::get(Context, DoneAttribute))};
  // The tiles are unrolled already, and more of that only costs compile time.
  Properties.push_back(MDNode::get(
      Context, MDString::get(Context, "llvm.loop.unroll.runtime.disable")));
  // The plan marks a loop only if it carries no dependence. In a register tile
  // the loop is coincident, so none joins two of its iterations in different
  // copies either. Private scalars and accumulators are not in the group.
  if (IsVector)
    Properties.push_back(MDNode::get(
        Context,
        {MDString::get(Context, "llvm.loop.parallel_accesses"), AccessGroup}));
  MDNode *Id = MDNode::getDistinct(Context, Properties);
  Id->replaceOperandWith(0, Id);
  Latch->setMetadata(LLVMContext::MD_loop, Id);

  B.SetInsertPoint(Before);
  B.CreateCondBr(B.CreateICmpSLE(Range.First, Range.Last), Header, After);
  B.SetInsertPoint(After);
}

/// The IR layer outlines the body, and passes it each value that it uses: the
/// outer iterators, the parameters and whatever the expander makes of them.
void Generator::createParallel(function_ref<void()> Body) {
  std::string Directive = "parallel";
  SaveAndRestore Subfunction(Current, Frame());
  Current.IsParallel = true;
  auto GetName = [](size_t Index) { return "r" + utostr(Index); };
  for (auto [Index, Var] : enumerate(Accumulators))
    Directive +=
        (" reduction(" + Var.Kind.Operator + ": " + GetName(Index) + ")").str();
  ir::Construct Team(Directive);
  for (auto [Index, Var] : enumerate(Accumulators)) {
    ir::Variable Shared(Var.Address, Var.Ty);
    Team.var(GetName(Index),
             Var.Kind.IsUnsigned ? Shared.asUnsigned() : Shared);
  }
  OMP.emit(Team, [&] {
    for (auto [Index, Var] : enumerate(Accumulators))
      Current.Privates[Var.Key] = OMP.address(GetName(Index));
    Body();
  });
}

/// Each thread computes in the caller's floating-point environment. The caller
/// then gets the flags that the loop has raised, and none that libomp has.
void Generator::createForParallel(const Bounds &Range, unsigned Chunk,
                                  Code Body) {
  Value *Before = emitGetFPEnvironment(B);
  Value *Merged = Expander.import(createVariable(B.getInt64Ty()));
  B.CreateStore(Before, Merged);
  auto Share = [&] {
    Value *Own = emitGetFPEnvironment(B);
    emitSetFPEnvironment(B, Before);
    ir::Construct Loop("for nowait schedule(static" +
                       (Chunk ? ", " + utostr(Chunk) : "") + ")");
    Loop.loop("i", Range.First, Range.Last, Range.Stride, CmpInst::ICMP_SLE);
    OMP.emit(Loop, [&] { Body(OMP.load("i")); });
    Value *After = emitGetFPEnvironment(B);
    emitSetFPEnvironment(B, Own);

    // A flag stays set, so most loops raise no new one.
    BasicBlock *Raised = createBlock("scop.raised"),
               *Done = createBlock("scop.after");
    B.CreateCondBr(B.CreateICmpNE(After, Before), Raised, Done);
    B.SetInsertPoint(Raised);
    B.CreateAtomicRMW(AtomicRMWInst::Or, Merged, After, Align(8),
                      AtomicOrdering::Monotonic);
    B.CreateBr(Done);
    B.SetInsertPoint(Done);
  };
  emitKeepingErrno([&] { createParallel(Share); });
  emitSetFPEnvironment(B, B.CreateLoad(B.getInt64Ty(), Merged));
}

static std::string getIteratorName(const isl::ast_node_for &For) {
  return For.iterator().get_id().get_name();
}

static bool isAtDepth(const isl::ast_node_for &For, unsigned Depth) {
  return getIteratorName(For) == getIteratorName(Depth);
}

/// The loop right below a mark may be another, if the marked one has vanished.
const LoopMark *Generator::findMark(const isl::ast_node_for &For) const {
  for (const LoopMark *Mark : OpenMarks)
    if (isAtDepth(For, Mark->Depth))
      return Mark;
  return nullptr;
}

Generator::Bounds Generator::emitBounds(const isl::ast_node_for &For) {
  // The condition is `iterator <= bound` or `iterator < bound`.
  Value *Last = emitExpression(For.cond().get_op_arg(1));
  if (isl_ast_expr_op_get_type(For.cond().get()) == isl_ast_expr_op_lt)
    Last = B.CreateNSWSub(Last, B.getInt64(1));
  return {emitExpression(For.init()), Last, emitExpression(For.inc())};
}

/// Where the loops of a tile are whole and the loop inside them has the same
/// bounds throughout, runs that loop once, with a copy of the statement for
/// each point, and goes to \p After. What is emitted next runs for the other
/// tiles.
void Generator::emitRegisterTile(const isl::ast_node_for &For,
                                 const LoopMark &Mark, BasicBlock *After) {
  std::vector<isl::ast_node_for> Loops;
  isl::ast_node Node = For;
  bool IsVector = false;
  while (Loops.size() <= Mark.Number) {
    // Only the innermost loop can have another mark.
    if ((IsVector = Node.isa<isl::ast_node_mark>()))
      Node = Node.as<isl::ast_node_mark>().node();
    if (!Node.isa<isl::ast_node_for>())
      return;
    auto Next = Node.as<isl::ast_node_for>();
    if (Next.is_degenerate() || !Next.inc().get_val().is_one() ||
        !isAtDepth(Next, Mark.Depth + Loops.size()))
      return;
    Loops.push_back(Next);
    Node = Next.body();
  }

  Value *IsWhole = B.getTrue();
  std::vector<StringMap<Value *>> Points = {IteratorValues};
  for (const isl::ast_node_for &Outer : drop_end(Loops))
    for (const StringMap<Value *> &Point : std::exchange(Points, {})) {
      IteratorValues = Point;
      Bounds Range = emitBounds(Outer);
      IsWhole = B.CreateAnd(B.CreateICmpEQ(B.CreateSub(Range.Last, Range.First),
                                           B.getInt64(RegisterTile - 1)),
                            IsWhole);
      for (int I = 0; I != RegisterTile; ++I)
        Points.emplace_back(Point)[getIteratorName(Outer)] =
            B.CreateNSWAdd(Range.First, B.getInt64(I));
    }
  std::optional<Bounds> Common;
  for (const StringMap<Value *> &Point : Points) {
    IteratorValues = Point;
    Bounds Range = emitBounds(Loops.back());
    Common = Common.value_or(Range);
    IsWhole = B.CreateAnd({B.CreateICmpEQ(Range.First, Common->First),
                           B.CreateICmpEQ(Range.Last, Common->Last), IsWhole});
  }

  BasicBlock *Whole = createBlock("scop.tile"),
             *Edge = createBlock("scop.edge");
  B.CreateCondBr(IsWhole, Whole, Edge);
  B.SetInsertPoint(Whole);
  createForSequential(*Common, IsVector, [&](Value *Iterator) {
    for (const StringMap<Value *> &Point : Points) {
      IteratorValues = Point;
      IteratorValues[getIteratorName(Loops.back())] = Iterator;
      emitNode(Node);
    }
  });
  B.CreateBr(After);
  B.SetInsertPoint(Edge);
}

void Generator::emitFor(const isl::ast_node_for &For) {
  auto Body = [&](Value *Iterator) {
    IteratorValues[getIteratorName(For)] = Iterator;
    emitNode(For.body());
  };
  if (For.is_degenerate())
    return Body(emitExpression(For.init()));
  const LoopMark *Mark = findMark(For);
  if (!Mark || Mark->What == LoopMark::Vector)
    return createForSequential(emitBounds(For), Mark != nullptr, Body);
  if (Mark->What == LoopMark::Parallel)
    return createForParallel(emitBounds(For), Mark->Number, Body);

  BasicBlock *After = createBlock("scop.after");
  emitRegisterTile(For, *Mark, After);
  createForSequential(emitBounds(For), /*IsVector=*/false, Body);
  B.CreateBr(After);
  B.SetInsertPoint(After);
}

void Generator::emitIf(const isl::ast_node_if &If) {
  BasicBlock *Then = createBlock("scop.then"), *Else = createBlock("scop.else");
  BasicBlock *After = createBlock("scop.after");
  B.CreateCondBr(emitCondition(If.cond()), Then, Else);
  B.SetInsertPoint(Then);
  emitNode(If.then_node());
  B.CreateBr(After);
  B.SetInsertPoint(Else);
  if (If.has_else_node().is_true())
    emitNode(If.else_node());
  B.CreateBr(After);
  B.SetInsertPoint(After);
}

void Generator::emitNode(const isl::ast_node &Node) {
  if (Node.isa<isl::ast_node_for>())
    return emitFor(Node.as<isl::ast_node_for>());
  if (Node.isa<isl::ast_node_if>())
    return emitIf(Node.as<isl::ast_node_if>());
  if (Node.isa<isl::ast_node_block>()) {
    for (const isl::ast_node &Child :
         elements(Node.as<isl::ast_node_block>().children()))
      emitNode(Child);
  } else if (Node.isa<isl::ast_node_mark>()) {
    auto Mark = Node.as<isl::ast_node_mark>();
    OpenMarks.push_back(getObject<LoopMark>(Mark.id()));
    emitNode(Mark.node());
    OpenMarks.pop_back();
  } else {
    isl::ast_expr Call = Node.as<isl::ast_node_user>().expr();
    SmallVector<Value *, 4> Iterators;
    for (int I = 1; I < isl_ast_expr_op_get_n_arg(Call.get()); ++I)
      Iterators.push_back(emitExpression(Call.get_op_arg(I)));
    isl::id Id = Call.get_op_arg(0).get_id();
    if (Id.get_name() == PackName)
      emitPacking(*getObject<Pack>(Id), Iterators);
    else
      emitStatement(*getObject<Statement>(Id), Iterators);
  }
}

} // namespace frond::polyhedral

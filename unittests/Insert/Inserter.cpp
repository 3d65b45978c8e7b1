//===- Inserter.cpp - Directives that cannot change a result --------------===//
//
// One thread runs all of the program's code, in its serial order. A function
// may be called inside any construct, so one that binds to a team is put only
// directly inside a `parallel` of the same function.
//
//===----------------------------------------------------------------------===//

#include "Inserter.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

#include <map>
#include <random>

namespace frond::insert {
namespace {

/// What the directives around a statement allow on it.
enum class Context : std::uint8_t {
  Unknown, ///< Anything but a construct that binds to a team.
  Team,    ///< Anything: the closest construct is a team of one.
  Closed,  ///< Nothing.
};

/// The directives for one statement, and the context that they give it.
struct Choice {
  std::vector<std::string> Directives;
  Context Inside = Context::Unknown;
};

class Inserter {
public:
  Inserter(ASTContext &Ctx, unsigned Seed)
      : Ctx(Ctx), Whole(Ctx), Random(Seed), Rarity(2 + Seed % 3) {}

  /// Considers the statements in \p S, but not \p S itself.
  void visitChildren(const Stmt *S, Context Around);
  std::string print() const;

private:
  bool oneIn(unsigned N) { return Random() % N == 0; }
  template <typename T> T pick(const std::vector<T> &From) {
    return From[Random() % From.size()];
  }

  void visit(const Stmt *S, Context Around);
  Choice choose(const Stmt *S, const Facts &Inside, Context Around);
  std::vector<Choice> listForBlock(const Facts &Inside, Context Around);
  std::vector<Choice> listForLoop(const CountedLoop &Loop, const Facts &Inside,
                                  Context Around);
  std::optional<std::string> findAtomic(const Stmt *S);
  std::string copyRead(const Facts &Inside);
  std::string copyWritten(const Facts &Inside, const VarDecl *Index);
  void insert(const Stmt *S, const std::string &Directive);

  ASTContext &Ctx;
  Program Whole;
  std::mt19937 Random;
  /// One statement in so many gets directives.
  unsigned Rarity;
  unsigned NumCriticals = 0;
  /// The text to add at each offset.
  std::map<unsigned, std::string> Insertions;
};

} // namespace

/// A `firstprivate` clause for some variables that are only read.
std::string Inserter::copyRead(const Facts &Inside) {
  std::string Clauses;
  for (const VarDecl *Var : Inside.Used)
    if (Whole.canCopy(Var, Inside) && !Inside.Written.contains(Var) &&
        !oneIn(3))
      Clauses += " firstprivate(" + Var->getNameAsString() + ")";
  return Clauses;
}

/// Clauses that copy some of the written variables in and out again.
std::string Inserter::copyWritten(const Facts &Inside, const VarDecl *Index) {
  std::string Clauses;
  for (const VarDecl *Var : Inside.Used) {
    std::string List = "(" + Var->getNameAsString() + ")";
    if (Var != Index && Whole.canCopy(Var, Inside) &&
        Inside.Written.contains(Var) && !oneIn(3))
      Clauses += " firstprivate" + List + " lastprivate" + List;
  }
  return Clauses;
}

std::vector<Choice> Inserter::listForBlock(const Facts &Inside,
                                           Context Around) {
  std::string Read = copyRead(Inside);
  std::vector<Choice> Choices = {{{"taskgroup"}}, {{"assume holds(1)"}}};
  // A call could come back here, and wait for the lock that it holds.
  if (!Inside.Calls)
    Choices.push_back({{"critical(c" + std::to_string(NumCriticals++) + ")"}});
  if (Around == Context::Team)
    for (const std::string &Directive :
         {"single" + Read, "single nowait" + Read, "scope" + Read,
          std::string("masked"), std::string("master")})
      Choices.push_back({{Directive}});
  if (Inside.NeedsFrame)
    return Choices;

  std::string Task = "task default(shared)" + Read;
  Choices.insert(Choices.end(),
                 {{{"parallel num_threads(1)" + Read}, Context::Team},
                  {{"parallel if(0)" + Read}, Context::Team},
                  {{"parallel num_threads(1)", "single" + Read}},
                  {{"parallel masked num_threads(1)" + Read}},
                  {{Task + " if(0)"}},
                  {{"taskgroup", Task}},
                  {{"taskgroup", Task + " final(1) untied"}}});
  bool IsThreadLocal = llvm::any_of(
      Inside.Used, [](const VarDecl *Var) { return Var->getTLSKind(); });
  // Without a device, every pointer is valid in a target region.
  if (!Inside.Calls && !IsThreadLocal)
    Choices.push_back({{"target defaultmap(tofrom)" + Read}, Context::Closed});
  return Choices;
}

std::vector<Choice> Inserter::listForLoop(const CountedLoop &Loop,
                                          const Facts &Inside, Context Around) {
  std::string Last =
      Loop.DeclaresIndex
          ? ""
          : " lastprivate(" + Loop.Index->getNameAsString() + ")";
  std::string Copies = Last + copyRead(Inside);
  // A loop that ends at a variable may have no last iteration.
  if (!Loop.DeclaresIndex)
    Copies += copyWritten(Inside, Loop.Index);
  std::string Shared =
      Copies + pick<std::string>({"", " schedule(static, 2)", " ordered",
                                  " schedule(monotonic: dynamic)",
                                  " schedule(monotonic: guided, 3)"});
  std::vector<Choice> Choices = {
      {{"parallel for num_threads(1)" + Shared}},
      {{"parallel if(0)", "for" + Shared}},
      {{"taskloop default(shared) num_tasks(1)" + Copies}},
      {{"unroll partial(2)"}},
      {{"tile sizes(3)"}}};
  if (Around == Context::Team)
    Choices.push_back({{"for" + Shared}});
  if (!Inside.Calls)
    Choices.push_back({{"simd safelen(1)" + Last}, Context::Closed});
  return Choices;
}

/// The `atomic` directive that suits the statement \p S, if any does.
std::optional<std::string> Inserter::findAtomic(const Stmt *S) {
  const Expr *Location = nullptr;
  Facts Value;
  std::string Directive = "atomic";
  S = isa<Expr>(S) ? cast<Expr>(S)->IgnoreParens() : S;
  if (const auto *Unary = dyn_cast<UnaryOperator>(S);
      Unary && Unary->isIncrementDecrementOp()) {
    Location = Unary->getSubExpr();
  } else if (const auto *Assign = dyn_cast<BinaryOperator>(S);
             Assign && Assign->isAssignmentOp() &&
             Assign->getOpcode() != BO_RemAssign) {
    Location = Assign->getLHS();
    Value.add(Assign->getRHS());
    Directive += Assign->isCompoundAssignmentOp() ? " update" : " write";
  }
  if (!Location || !Location->getType()->isScalarType() ||
      isa<ExtVectorElementExpr>(Location->IgnoreParens()) ||
      Value.MayTouchAnything || !Value.Written.empty())
    return std::nullopt;
  // The value must not read the location, under any name.
  Facts Place;
  Place.add(Location);
  for (const VarDecl *Var : Value.Used)
    if (Place.Used.contains(Var) || !Whole.canCopy(Var, Place))
      return std::nullopt;
  return Directive + pick<std::string>({"", " seq_cst", " relaxed"});
}

Choice Inserter::choose(const Stmt *S, const Facts &Inside, Context Around) {
  if (std::optional<std::string> Atomic = findAtomic(S); Atomic && oneIn(2))
    return {{*Atomic}, Context::Closed};
  const auto *Hinted = dyn_cast<AttributedStmt>(S);
  const auto *For = dyn_cast<ForStmt>(Hinted ? Hinted->getSubStmt() : S);
  if (std::optional<CountedLoop> Loop =
          For ? readLoop(Whole, For) : std::nullopt;
      Loop && !Inside.NeedsFrame && !oneIn(4))
    return pick(listForLoop(*Loop, Inside, Around));
  return pick(listForBlock(Inside, Around));
}

void Inserter::insert(const Stmt *S, const std::string &Directive) {
  const SourceManager &Sources = Ctx.getSourceManager();
  std::size_t Offset = Sources.getFileOffset(S->getBeginLoc());
  // A loop's hint is placed at a word after its `#pragma`.
  if (const auto *Hinted = dyn_cast<AttributedStmt>(S);
      Hinted && hasSpecificAttr<LoopHintAttr>(Hinted->getAttrs()))
    Offset =
        Sources.getBufferData(Sources.getMainFileID()).rfind('#', Offset + 1);
  Insertions[Offset] += "\n#pragma omp " + Directive + "\n";
}

void Inserter::visit(const Stmt *S, Context Around) {
  if (isa<DeclStmt, NullStmt, LabelStmt, SwitchCase>(S) ||
      !oneIn(isa<Expr>(S) ? Rarity + 1 : Rarity - (isa<ForStmt>(S) ? 1 : 0)))
    return visitChildren(S, Around);
  Facts Inside;
  Inside.add(S);
  // A compound literal lives until the end of the block that it is in.
  if (!Whole.isStructured(Inside) || Inside.Continues ||
      (Inside.HasCompoundLiteral && !isa<CompoundStmt>(S)))
    return visitChildren(S, Around);
  Choice Chosen = choose(S, Inside, Around);
  for (const std::string &Directive : Chosen.Directives)
    insert(S, Directive);
  if (Chosen.Inside != Context::Closed)
    visitChildren(S, Chosen.Inside);
}

/// Whether a directive may stand in front of this \p Child of \p S.
static bool takesStatement(const Stmt *S, const Stmt *Child) {
  if (const auto *If = dyn_cast<IfStmt>(S))
    return Child != If->getCond();
  if (const auto *While = dyn_cast<WhileStmt>(S))
    return Child == While->getBody();
  if (const auto *Do = dyn_cast<DoStmt>(S))
    return Child == Do->getBody();
  if (const auto *Case = dyn_cast<SwitchCase>(S))
    return Child == Case->getSubStmt();
  return isa<CompoundStmt, LabelStmt>(S);
}

void Inserter::visitChildren(const Stmt *S, Context Around) {
  if (const auto *Value = dyn_cast<StmtExpr>(S)) {
    // The last statement gives the value, which a construct would not.
    for (const Stmt *Child : Value->getSubStmt()->body())
      if (Child != Value->getSubStmt()->body_back())
        visit(Child, Around);
    return;
  }
  // A directive may have taken the loop, and then its head must stay plain.
  if (const auto *For = dyn_cast<ForStmt>(S))
    return visit(For->getBody(), Around);
  for (const Stmt *Child : S->children())
    if (Child && takesStatement(S, Child))
      visit(Child, Around);
    else if (Child)
      visitChildren(Child, Around);
}

std::string Inserter::print() const {
  const SourceManager &Sources = Ctx.getSourceManager();
  StringRef Source = Sources.getBufferData(Sources.getMainFileID());
  std::string Text;
  std::size_t Done = 0;
  for (const auto &[Offset, Directives] : Insertions) {
    Text += Source.slice(std::exchange(Done, Offset), Offset);
    Text += Directives;
  }
  return Text += Source.drop_front(Done);
}

std::string insertDirectives(ASTContext &Ctx, unsigned Seed) {
  Inserter All(Ctx, Seed);
  for (const Decl *D : Ctx.getTranslationUnitDecl()->decls())
    if (const auto *F = dyn_cast<FunctionDecl>(D);
        F && F->doesThisDeclarationHaveABody() &&
        !Ctx.getSourceManager().isInSystemHeader(F->getLocation()))
      All.visitChildren(F->getBody(), Context::Unknown);
  return All.print();
}

} // namespace frond::insert

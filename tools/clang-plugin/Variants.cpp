//===- Variants.cpp - metadirective, declare_variant and dispatch ---------===//

#include "Variants.h"

#include "frond/Syntax/Context.h"
#include "clang/Basic/TargetInfo.h"

namespace frond::cc {
namespace {

/// All code runs on the host, so it is also every target device.
class HostContext : public syntax::Context {
public:
  HostContext(ASTContext &Ctx, const Directive &D, Nest Around)
      : Ctx(Ctx), D(D) {
    for (syntax::ParsedDirective Construct : Around)
      llvm::append_range(
          Constructs,
          omp::getLeafConstructsOrSelf(Construct.kind().as<omp::Directive>()));
  }

  bool holds(Item Trait, Item Property) const override {
    StringRef Name = StringRef(Property.text()).trim('"');
    const TargetInfo &Target = Ctx.getTargetInfo();
    syntax::WordId Kind = Trait.keyword();
    if (Kind == omp::OMPW_condition)
      return constant(Property.range()) != 0;
    if (Kind == omp::OMPW_kind)
      return Name == "any" || Name == "host" || Name == "cpu";
    if (Kind == omp::OMPW_arch)
      return llvm::Triple(Name).getArch() == Target.getTriple().getArch();
    if (Kind == omp::OMPW_isa)
      return Target.getTargetOpts().FeatureMap.lookup(Name);
    if (Kind == omp::OMPW_vendor)
      return Name == "unknown";
    return Kind == omp::OMPW_device_num ||
           D.error(Trait.range(), "the trait '" + StringRef(Trait.name()) +
                                      "' is not supported");
  }

  std::uint64_t evaluate(Item Score) const override {
    return constant(Score.nameRange());
  }

private:
  std::uint64_t constant(syntax::Range Where) const {
    Expr::EvalResult Result;
    if (D.operand(Where)->EvaluateAsInt(Result, Ctx))
      return Result.Val.getInt().getLimitedValue();
    return D.error(Where, "a selector that is not constant is not supported");
  }

  ASTContext &Ctx;
  const Directive &D;
};

} // namespace

Directive *selectDirective(Builder &Build, Directive &D, Nest Constructs) {
  HostContext Here(Build.Ctx, D, Constructs);
  std::vector<syntax::Candidate> Candidates;
  SmallVector<Directive *> Choices;
  Directive *Chosen = nullptr;
  auto Variant = D.Variants.begin();
  for (ParsedClause Clause : D.syntax().clauses()) {
    Directive *Named = Clause.arguments().empty() ? nullptr : &*Variant++;
    if (Clause.kind() != omp::OMPC_when) {
      Chosen = Named;
      continue;
    }
    Candidates.push_back({Clause, &Here});
    Choices.push_back(Named);
  }
  if (std::optional<std::size_t> Best = syntax::selectVariant(Candidates))
    Chosen = Choices[*Best];
  bool IsNothing = Chosen && Chosen->kind() == omp::OMPD_nothing &&
                   Chosen->clauses().empty();
  return IsNothing || (Chosen && Chosen->reportOwnMessage()) ? nullptr : Chosen;
}

CallExpr *findDispatchedCall(Stmt *Body) {
  auto *E = dyn_cast<Expr>(Body);
  if (auto *Assign = dyn_cast<BinaryOperator>(Body);
      Assign && Assign->getOpcode() == BO_Assign)
    E = Assign->getRHS();
  return E ? dyn_cast<CallExpr>(E->IgnoreParenCasts()) : nullptr;
}

static FunctionDecl *getFunction(Expr *E) {
  auto *Ref = dyn_cast<DeclRefExpr>(E->IgnoreParenImpCasts());
  auto *F = Ref ? dyn_cast<FunctionDecl>(Ref->getDecl()) : nullptr;
  return F ? F->getCanonicalDecl() : nullptr;
}

static FunctionDecl *getVariant(const Directive &D) {
  return getFunction(
      D.operand(D.syntax().argument()->arguments().front().range()));
}

void FunctionVariants::attachTo(Decl *Next) {
  auto *Base = dyn_cast_or_null<FunctionDecl>(Next);
  for (const Directive *D : std::exchange(Waiting, {})) {
    FunctionDecl *Variant = getVariant(*D);
    std::optional<Item> Named =
        D->syntax().argument()->find(omp::OMPW_base_name);
    if (!Base || (Named && Base->getName() != StringRef(Named->text()))) {
      D->error(D->quoted() + " must come just before its base function");
    } else if (D->syntax().has(omp::OMPC_append_args)) {
      D->error("'append_args' is not supported");
    } else if (!Variant || !Build.Ctx.typesAreCompatible(Base->getType(),
                                                         Variant->getType())) {
      D->error("the variant must be a function with the type of '" +
               Base->getName() + "'");
    } else {
      Variant->getMostRecentDecl()->markUsed(Build.Ctx);
      Declared[Base->getCanonicalDecl()].push_back(D);
    }
  }
}

Expr *FunctionVariants::select(FunctionDecl *Base, Nest Constructs) {
  ArrayRef<const Directive *> Variants = Declared[Base];
  std::deque<HostContext> Contexts;
  std::vector<syntax::Candidate> Candidates;
  for (const Directive *D : Variants)
    Candidates.push_back({*D->syntax().find(omp::OMPC_match),
                          &Contexts.emplace_back(Build.Ctx, *D, Constructs)});
  std::optional<std::size_t> Best = syntax::selectVariant(Candidates);
  FunctionDecl *Chosen = Best ? getVariant(*Variants[*Best]) : Base;
  return Build.load(Build.refer(Chosen->getMostRecentDecl()));
}

void FunctionVariants::redirect(CallExpr *Call, Nest Constructs,
                                const Directive *Dispatch) {
  FunctionDecl *Base = getFunction(Call->getCallee());
  if (!Declared.contains(Base))
    return;
  Nest Undispatched = Constructs;
  if (!Constructs.empty() && Constructs.back().kind() == omp::OMPD_dispatch)
    Undispatched = Constructs.drop_back();
  SourceLocation Loc = Call->getBeginLoc();
  Build.at(Loc);
  Expr *Callee = select(Base, Dispatch ? Constructs : Undispatched);

  auto Override = [&](omp::Clause Kind, Expr *Instead) {
    std::optional<ParsedClause> Clause = Dispatch->syntax().find(Kind);
    if (!Clause)
      return;
    Expr *Condition =
        Build.load(Dispatch->operand(Clause->arguments().front().range()));
    Callee = new (Build.Ctx)
        ConditionalOperator(Condition, Loc, Instead, Loc, Callee,
                            Callee->getType(), VK_PRValue, OK_Ordinary);
  };
  if (Dispatch) {
    Override(omp::OMPC_nocontext, select(Base, Undispatched));
    Override(omp::OMPC_novariants, Call->getCallee());
  }
  Call->setCallee(Callee);
}

} // namespace frond::cc

//===- Variants.cpp - metadirective, declare_variant and dispatch ---------===//

#include "Variants/Variants.h"

#include "frond/Syntax/Printer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace frond::cc {

static ParsedClause getSelector(const Directive &D) {
  return *D.syntax().find(omp::OMPC_match);
}

void VariantTable::addRequirements(const Directive &Requires) {
  llvm::append_range(Requirements,
                     RequiresDirectives.emplace_back(Requires).clauses());
}

HostContext VariantTable::makeContext(const Directive &D,
                                      ConstructSet Constructs) const {
  HostContext Here(Build, D);
  Here.Requirements = Requirements;
  // A variant is only called from inside the constructs that it asks for.
  auto *Caller = dyn_cast_or_null<FunctionDecl>(Build.Owner);
  for (const Directive *Begin =
           Caller ? Renamed.lookup(Caller->getIdentifier()).second : nullptr;
       Begin; Begin = Begin->Outer)
    for (Item Set : getSelector(*Begin).items())
      if (Set.keyword() == omp::OMPW_construct)
        for (Item Trait : Set.children())
          Here.Constructs.emplace_back(
              omp::getOpenMPDirectiveKind(Trait.name()));
  for (syntax::ParsedDirective Construct : Constructs)
    llvm::append_range(
        Here.Constructs,
        omp::getLeafConstructsOrSelf(Construct.kind().as<omp::Directive>()));
  return Here;
}

/// Whether all the checks of \p C pass, or null if it has none.
static Expr *
makeCondition(Builder &Build, const syntax::Choice &C,
              llvm::function_ref<Expr *(const syntax::Choice::Check &)> Make) {
  Expr *All = nullptr;
  for (const syntax::Choice::Check &Check : C.Checks)
    All = All ? Build.binary(BO_LAnd, All, Make(Check), Build.Ctx.IntTy)
              : Make(Check);
  return All;
}

//===-- metadirective -----------------------------------------------------===//

SmallVector<VariantTable::Alternative, 1>
VariantTable::selectDirectives(Directive &Meta, ConstructSet Constructs) {
  HostContext Here = makeContext(Meta, Constructs);
  std::vector<syntax::Candidate> Candidates;
  SmallVector<Directive *> Choices;
  Directive *Otherwise = nullptr;
  auto Next = Meta.Variants.begin();
  for (ParsedClause Clause : Meta.syntax().clauses()) {
    Directive *Named = Clause.arguments().empty() ? nullptr : &*Next++;
    if (Clause.kind() != omp::OMPC_when) {
      Otherwise = Named;
      continue;
    }
    Candidates.push_back({Clause, &Here});
    Choices.push_back(Named);
  }

  SmallVector<Alternative, 1> Found;
  auto Make = [&](const syntax::Choice::Check &Check) {
    return Here.makeCheck(Check.Trait, Check.Property);
  };
  for (const syntax::Choice &C : syntax::rankVariants(Candidates))
    Found.push_back({makeCondition(Build, C, Make), Choices[C.Index]});
  if (Found.empty() || Found.back().Condition)
    Found.push_back({nullptr, Otherwise});
  for (auto &[Condition, Chosen] : Found)
    if (Chosen &&
        (Chosen->actOnErrorDirective() ||
         (Chosen->kind() == omp::OMPD_nothing && Chosen->clauses().empty())))
      Chosen = nullptr;
  return Found;
}

//===-- Declaring the variants of a function ------------------------------===//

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

void VariantTable::add(FunctionDecl *Base, const Directive &D,
                       FunctionDecl *Function) {
  // After an error in one of them, its expressions are missing.
  for (const Directive *Each = &D; Each; Each = Each->Outer)
    if (!Each->IsDone)
      return;
  Function->getMostRecentDecl()->markUsed(Build.Ctx);
  Declared[Base->getCanonicalDecl()].push_back({&D, Function});
}

/// On the host a pointer needs no adjusting, so this is all that is left to do.
static bool checkAdjusted(const Directive &D, FunctionDecl *Base) {
  for (ParsedClause Clause : D.clauses())
    for (Item I : Clause.arguments()) {
      if (Clause.kind() != omp::OMPC_adjust_args ||
          !isValidAsciiIdentifier(I.text()) || I.text() == "omp_num_args")
        continue;
      ParmVarDecl *Named = findParameter(Base, I.text());
      if (!Named)
        return D.error(I.range(), "'" + StringRef(I.text()) +
                                      "' is not a parameter of '" +
                                      Base->getName() + "'");
      if (!Clause.has(omp::OMPW_nothing) && !Named->getType()->isPointerType())
        return D.error(I.range(),
                       "'" + Named->getName() + "' is not a pointer");
    }
  return true;
}

/// The selector was parsed in front of the parameters, which would hide what it
/// found.
static bool checkSelector(const Directive &D, FunctionDecl *Base) {
  bool IsValid = true;
  auto Operands = D.operands();
  for (const Operand &Op : llvm::drop_begin(Operands))
    forEachStatement(D.operand(Op.Where), [&](Stmt *S) {
      if (auto *Ref = dyn_cast<DeclRefExpr>(S);
          Ref && findParameter(Base, Ref->getDecl()->getName()))
        IsValid = D.error(Op.Where, ParameterInSelector);
    });
  return IsValid;
}

/// Every interoperability object on the host is omp_interop_none. Returns a
/// function of \p Base's type that appends those, or null.
static FunctionDecl *appendArguments(Builder &Build, FunctionDecl *Base,
                                     FunctionDecl *Function, unsigned Count) {
  ASTContext &Ctx = Build.Ctx;
  SmallVector<QualType> Types;
  for (ParmVarDecl *Parameter : Base->parameters())
    Types.push_back(Parameter->getType());
  Types.append(Count, Ctx.VoidPtrTy);
  if (!Ctx.typesAreCompatible(
          Function->getType(),
          Ctx.getFunctionType(Base->getReturnType(), Types, {})))
    return nullptr;
  Function->getMostRecentDecl()->markUsed(Ctx);
  return Build.define(
      "append", Base->getReturnType(), ArrayRef(Types).drop_back(Count),
      [&](FunctionDecl *F) {
        SmallVector<Expr *> Arguments;
        for (ParmVarDecl *Parameter : F->parameters())
          Arguments.push_back(Build.load(Build.refer(Parameter)));
        Arguments.append(Count, Build.null());
        return Build.returnValue(
            Build.call(Function->getMostRecentDecl(), Arguments));
      });
}

static bool asksForSimd(const Directive &D) {
  return llvm::any_of(getSelector(D).arguments(), [](Item Set) {
    return llvm::any_of(Set.children(),
                        [](Item Trait) { return Trait.name() == "simd"; });
  });
}

void VariantTable::declare(const Directive &D, Decl *Next) {
  auto *Base = dyn_cast_or_null<FunctionDecl>(Next);
  ParsedClause Argument = *D.syntax().argument();
  std::optional<Item> Named = Argument.find(omp::OMPW_base_name);
  if (!Base || (Named && Base->getName() != StringRef(Named->text()))) {
    D.error(D.quoted() + " must come just before its base function");
    return;
  }
  if (!checkAdjusted(D, Base) || !checkSelector(D, Base))
    return;
  FunctionDecl *Function =
      getFunction(D.operand(Argument.arguments().front().range()));
  std::optional<ParsedClause> Appended = D.syntax().find(omp::OMPC_append_args);
  if (Appended && (Base->isVariadic() ||
                   llvm::any_of(Base->parameters(), [](ParmVarDecl *P) {
                     return P->getType()->isVariablyModifiedType();
                   }))) {
    D.error("'append_args' is not supported on a function that is variadic or "
            "takes an array of variable length");
    return;
  }
  if (Function && Appended)
    Function = appendArguments(Build.at(D.location()), Base, Function,
                               Appended->arguments().size());
  if (Function &&
      Build.Ctx.typesAreCompatible(Base->getType(), Function->getType()))
    add(Base, D, Function);
  else if (Function && asksForSimd(D))
    D.error("a variant for 'simd' that takes vectors is not supported");
  else
    D.error("the variant must be a function with the type of '" +
            Base->getName() + "'" +
            (Appended ? ", and an 'omp_interop_t' for each appended argument"
                      : ""));
}

bool VariantTable::isElided(const Directive &Begin) {
  HostContext Here = makeContext(Begin, {});
  return !syntax::suitsCompilation({getSelector(Begin), &Here});
}

// Every file must give the same function the same symbol.
IdentifierInfo *VariantTable::nameVariant(IdentifierInfo *Base,
                                          const Directive &Begin) {
  SmallVector<std::string> Sets;
  for (const Directive *Each = &Begin; Each; Each = Each->Outer)
    for (Item Set : getSelector(*Each).arguments())
      llvm::erase(Sets.emplace_back(syntax::print(Set)), ' ');
  llvm::sort(Sets);
  IdentifierInfo *Name = &Build.Ctx.Idents.get(
      (Base->getName() + ".omp_variant." +
       llvm::utohexstr(llvm::xxh3_64bits(llvm::join(Sets, ","))))
          .str());
  Renamed[Name] = {Base, &Begin};
  return Name;
}

void VariantTable::addDefinition(FunctionDecl *F) {
  auto [Name, Begin] = Renamed.lookup(F->getIdentifier());
  if (!Name)
    return;
  Sema &S = Build.at(F->getLocation()).S;
  NamedDecl *Found = S.LookupSingleName(S.TUScope, Name, F->getLocation(),
                                        Sema::LookupOrdinaryName);
  // The base function may be declared later, or never be needed.
  if (!Found) {
    SmallVector<QualType> Types;
    for (ParmVarDecl *Parameter : F->parameters())
      Types.push_back(Parameter->getType());
    Found = Build.function(Name->getName(), F->getReturnType(), Types,
                           F->getStorageClass(), F->isVariadic());
    Found->setImplicit(false);
    S.PushOnScopeChains(Found, S.TUScope);
  }
  if (auto *Base = dyn_cast<FunctionDecl>(Found);
      Base && Build.Ctx.typesAreCompatible(Base->getType(), F->getType()))
    add(Base, *Begin, F);
  else
    Build.error(F->getLocation(),
                "the variant must be a function with the type of '" +
                    Name->getName() + "'");
}

//===-- Calling them ------------------------------------------------------===//

Expr *VariantTable::callCheck(const syntax::Choice::Check &Check) {
  const auto &Where = *static_cast<const HostContext *>(Check.Where);
  FunctionDecl *&F = Checks[Where.D.operand(Check.Property.range())];
  if (!F) {
    Expr *Test = Where.makeCheck(Check.Trait, Check.Property);
    makeEvaluated(Build, Test);
    F = Build.define("selector", Build.Ctx.IntTy, {},
                     [&](FunctionDecl *) { return Build.returnValue(Test); });
  }
  return Build.call(F, {});
}

Expr *VariantTable::select(FunctionDecl *Base, ConstructSet Constructs) {
  ArrayRef<Variant> Variants = Declared[Base];
  std::deque<HostContext> Contexts;
  std::deque<syntax::Candidate> Parts;
  std::vector<syntax::Candidate> Candidates;
  for (const Variant &V : Variants) {
    std::size_t First = Parts.size();
    for (const Directive *D = V.D; D; D = D->Outer) {
      Parts.push_back({getSelector(*D),
                       &Contexts.emplace_back(makeContext(*D, Constructs))});
      if (D != V.D)
        Parts[Parts.size() - 2].Outer = &Parts.back();
    }
    Candidates.push_back(Parts[First]);
  }

  auto Address = [&](FunctionDecl *F) {
    return Build.load(Build.refer(F->getMostRecentDecl()));
  };
  Expr *Callee = Address(Base);
  std::vector<syntax::Choice> Ranked = syntax::rankVariants(Candidates);
  for (const syntax::Choice &C : llvm::reverse(Ranked)) {
    Expr *Condition =
        makeCondition(Build, C, [&](auto &Check) { return callCheck(Check); });
    Expr *Chosen = Address(Variants[C.Index].Function);
    Callee = Condition ? Build.choose(Condition, Chosen, Callee) : Chosen;
  }
  return Callee;
}

void VariantTable::redirect(CallExpr *Call, ConstructSet Constructs,
                            const Directive *Dispatch) {
  FunctionDecl *Base = getFunction(Call->getCallee());
  if (!Declared.contains(Base))
    return;
  ConstructSet Undispatched = Constructs;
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
    Callee = Build.at(Loc).choose(Condition, Instead, Callee);
  };
  if (Dispatch) {
    Override(omp::OMPC_nocontext, select(Base, Undispatched));
    Override(omp::OMPC_novariants, Call->getCallee());
  }
  // A base function that is never called need not be defined.
  if (FunctionDecl *Only = getFunction(Callee); Only && Only != Base)
    Build.S.UndefinedButUsed.erase(Base);
  Call->setCallee(Callee);
}

} // namespace frond::cc

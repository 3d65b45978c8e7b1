//===- Clauses.cpp - From the text of a clause to typed values ------------===//

#include "Recipe/Reading.h"

#include "llvm/ADT/StringExtras.h"

namespace frond::ir {

using syntax::NodeKind;

std::optional<int64_t> parseLiteral(StringRef Text) {
  int64_t Number = 0;
  if (Text.rtrim("uUlL").getAsInteger(0, Number))
    return std::nullopt;
  return Number;
}

Operand readOperand(const Recipe &What, StringRef Text) {
  if (const ValueSpec *Named = What.Operands.findValue(Text))
    return {Operand::Argument, Named->IsUnsigned, Named->Argument, Text};
  for (const OwnAllocator &Own : What.Allocators)
    if (Text == Own.Handle->Name)
      return {Operand::Allocator, true, Own.Handle->Index, Text};
  std::optional<int64_t> Number = parseLiteral(Text);
  return {Number ? Operand::Literal : Operand::Unknown, false,
          Number.value_or(0), Text};
}

MaybeOperand readModifier(const Recipe &What, const LeafClause &C,
                          omp::Word Modifier) {
  std::optional<Item> Found = C.find(Modifier);
  if (!Found)
    return std::nullopt;
  return readOperand(
      What,
      (Found->kind() == NodeKind::Keyword ? Found->children().front() : *Found)
          .text());
}

namespace {

/// Reads one clause of a leaf into its unit.
class ClauseReader {
public:
  ClauseReader(const Recipe &What, omp::Directive Leaf, const LeafClause &C,
               Unit &U)
      : What(What), Leaf(Leaf), C(C), U(U), Given(U.Given) {}

  Error checkNames();
  void noteConstants();

  /// The clause's expression, or \p Bare if it has none.
  Operand argument(int64_t Bare = 1) const {
    return C.Arguments.empty() ? Operand::literal(Bare)
                               : readOperand(What, C.Arguments.front().text());
  }
  MaybeOperand modifier(omp::Word Name) const {
    return readModifier(What, C, Name);
  }
  /// The keyword that is the clause's argument.
  std::string keyword() const {
    return StringRef(C.Arguments.front().text()).lower();
  }
  void addVariables(SmallVectorImpl<const VarSpec *> &List) const {
    for (Item I : C.Arguments)
      List.push_back(What.Operands.findVar(I.name()));
  }

  void readSchedule();
  void readDoacross();
  Error readDepend();
  Error readObject();
  Error readDetach();
  Error refuseUnlessFalse() const;

  const Recipe &What;
  omp::Directive Leaf;
  const LeafClause &C;
  Unit &U;
  Clauses &Given;

private:
  Error checkNames(Item I, ArrayRef<StringRef> Iterators);
  SmallVector<StringRef, 2> listIterators() const;
  Expected<Locator> readLocator(Item I) const;
  Expected<DependClause> readDependence() const;
  Error readDepobj();
};

} // namespace

//===-- Names -------------------------------------------------------------===//

static bool isAllMemory(Item I) {
  return StringRef(I.text()).equals_insensitive("omp_all_memory");
}

/// The two names in `*Table[Index]`.
static std::optional<std::pair<StringRef, StringRef>> splitTableEntry(Item I) {
  StringRef Text = I.text();
  if (!Text.consume_front("*") || !Text.consume_back("]"))
    return std::nullopt;
  auto [Table, Index] = Text.split('[');
  return std::pair(Table.trim(), Index.trim());
}

SmallVector<StringRef, 2> ClauseReader::listIterators() const {
  SmallVector<StringRef, 2> Names;
  if (std::optional<Item> Iterators = C.Source.find(omp::OMPW_iterator))
    for (Item Iterator : Iterators->children())
      Names.push_back(Iterator.name());
  return Names;
}

Error ClauseReader::checkNames(Item I, ArrayRef<StringRef> Iterators) {
  const Signature &Operands = What.Operands;
  auto IsValue = [&](StringRef Name) {
    const ValueSpec *Named = Operands.findValue(Name);
    if (Named && !C.isImplied())
      U.NamedArguments.push_back(Named->Argument);
    return Named != nullptr;
  };
  StringRef Text = I.text();
  if (takesAddresses(Leaf, C.Kind)) {
    auto Entry = splitTableEntry(I);
    if (IsValue(Text) || isAllMemory(I) ||
        (Entry && IsValue(Entry->first) &&
         is_contained(Iterators, Entry->second)))
      return Error::success();
  }
  if (I.kind() == NodeKind::TypeName)
    return fault(ErrorKind::Unsupported,
                 "an iterator's type is the front end's to apply");
  if (I.kind() == NodeKind::Variable && !Operands.findVar(I.name()))
    return fault(ErrorKind::UnknownName,
                 "'" + StringRef(I.name()) +
                     "' is in a clause, but is not among the variables");
  if ((I.kind() == NodeKind::Expression || I.kind() == NodeKind::Element) &&
      !Text.empty() && !IsValue(Text) && !is_contained(Iterators, Text)) {
    Operand::Kind Is = readOperand(What, Text).Is;
    if (Is == Operand::Unknown ||
        (Is == Operand::Allocator && C.Kind != omp::OMPC_allocate))
      return fault(ErrorKind::UnknownName,
                   "'" + Text +
                       "' is neither an integer literal nor among the values");
  }
  // What looks like an expression in these is a keyword.
  if (I.keyword() == omp::OMPW_original || I.keyword() == omp::OMPW_prefer_type)
    return Error::success();
  if (I.kind() == NodeKind::Iterator)
    Iterators = {};
  for (Item Child : I.children())
    if (Error Err = checkNames(Child, Iterators))
      return Err;
  return Error::success();
}

Error ClauseReader::checkNames() {
  // These speak of the enclosing loop's variables.
  if (C.Kind == omp::OMPC_inclusive || C.Kind == omp::OMPC_exclusive ||
      C.has(omp::OMPW_sink) || C.has(omp::OMPW_source))
    return Error::success();
  if ((isMootOnHost(C.Kind) && !C.isImplied()) ||
      C.Kind == omp::OMPC_uses_allocators)
    return Error::success();
  SmallVector<StringRef, 2> Iterators = listIterators();
  for (Item I : C.Source.items())
    if (Error Err = checkNames(I, Iterators))
      return Err;
  return Error::success();
}

void ClauseReader::noteConstants() {
  const syntax::FormSyntax *Form = What.Tree.grammar()[C.Kind].Form;
  if (!Form || C.isImplied())
    return;
  for (Span<syntax::OperandSyntax> Place :
       {Form->Arguments, Form->Modifiers, Form->PostModifiers})
    for (const syntax::OperandSyntax &Each : Place)
      if (Each.is(syntax::OperandSyntax::Constant))
        for (Item I : C.Source.items())
          if (I.role() == Each.Name && I.kind() == NodeKind::Expression)
            U.Constants.push_back(readOperand(What, I.text()));
}

//===-- Clauses with a structure ------------------------------------------===//

void ClauseReader::readSchedule() {
  ScheduleClause &Schedule = Given.Schedule.emplace();
  Schedule.Kind = omp::getScheduleKind(keyword());
  Schedule.ChunkSize = modifier(omp::OMPW_chunk_size);
  Schedule.IsMonotonic = C.has(omp::OMPW_monotonic);
  Schedule.IsNonmonotonic = C.has(omp::OMPW_nonmonotonic);
}

// offset := name [('+' | '-') amount]
void ClauseReader::readDoacross() {
  if (!C.has(omp::OMPW_sink)) {
    Given.IsSource = true;
    return;
  }
  auto &Offsets = Given.Sinks.emplace_back().Offsets;
  for (Item I : C.Arguments) {
    StringRef Text = I.text();
    size_t Sign = Text.find_first_of("+-");
    bool IsBare = Sign == StringRef::npos;
    Offsets.push_back(
        {Text, Text.substr(0, Sign).trim(),
         readOperand(What, IsBare ? "0" : Text.substr(Sign + 1).trim()),
         !IsBare && Text[Sign] == '-'});
  }
  if (Offsets.size() == 1 &&
      Offsets[0].Name.equals_insensitive("omp_cur_iteration") &&
      Offsets[0].IsNegative && Offsets[0].Amount.Text == "1")
    Offsets.clear();
}

Expected<Locator> ClauseReader::readLocator(Item I) const {
  SmallVector<StringRef, 2> Iterators = listIterators();
  auto ReadIndex = [&](StringRef Text) -> Operand {
    if (const StringRef *Name = find(Iterators, Text); Name != Iterators.end())
      return {Operand::Iterator, false, Name - Iterators.begin(), Text};
    return readOperand(What, Text.empty() ? "0" : Text);
  };
  if (isAllMemory(I))
    return Locator();
  if (auto Entry = splitTableEntry(I);
      Entry && What.Operands.findValue(Entry->first))
    return Locator{Locator::TableEntry, nullptr,
                   readOperand(What, Entry->first), ReadIndex(Entry->second)};

  const VarSpec *Var = I.kind() == NodeKind::Variable
                           ? What.Operands.findVar(I.name())
                           : nullptr;
  syntax::Children<Item> Steps = I.children();
  if (!Var && What.Operands.findValue(I.text()))
    return Locator{Locator::Address, nullptr, readOperand(What, I.text()), {}};
  if (Var && Steps.empty())
    return Locator{Locator::Variable, Var, {}, {}};
  if (!Var || Steps.size() != 1 || What.Operands.IsFortran ||
      Steps.front().kind() == NodeKind::Member)
    return fault(ErrorKind::BadListItem,
                 "'" + StringRef(I.text()) +
                     "' must be a variable with at most one subscript, or a "
                     "value with its address");
  // Sections are the same or apart, so each is known by its first element.
  Item Step = Steps.front();
  return Locator{
      Locator::Variable,
      Var,
      {},
      ReadIndex(
          (Step.kind() == NodeKind::Element ? Step : Step.children().front())
              .text())};
}

static DependenceType readDependenceType(const LeafClause &C) {
  syntax::WordId Word = C.find(omp::OMPW_dependence_type)->keyword();
  return Word == omp::OMPW_in              ? DependenceType::In
         : Word == omp::OMPW_mutexinoutset ? DependenceType::MutexInOutSet
         : Word == omp::OMPW_inoutset      ? DependenceType::InOutSet
         : Word == omp::OMPW_depobj        ? DependenceType::Object
                                           : DependenceType::InOut;
}

Expected<DependClause> ClauseReader::readDependence() const {
  DependClause Depend;
  Depend.Type = readDependenceType(C);
  if (std::optional<Item> Modifier = C.find(omp::OMPW_iterator))
    for (Item Each : Modifier->children()) {
      syntax::Children<Item> Parts = Each.children().front().children();
      auto Part = [&](unsigned I) {
        return readOperand(What, I < Parts.size() && !Parts[I].text().empty()
                                     ? Parts[I].text()
                                     : "1");
      };
      Depend.Iterators.push_back({Part(0), Part(1), Part(2)});
    }
  for (Item I : C.Arguments)
    if (Error Err = readLocator(I).moveInto(Depend.Locators.emplace_back()))
      return Err;
  return Depend;
}

Error ClauseReader::readDepend() {
  if (Leaf == omp::OMPD_depobj)
    return readDepobj();
  if (Leaf == omp::OMPD_ordered) {
    readDoacross();
    return Error::success();
  }
  return readDependence().moveInto(Given.Depend.emplace_back());
}

Error ClauseReader::readDepobj() {
  // A clause acts on its own object, or else on the directive's.
  std::optional<Item> Named;
  if (C.Kind != omp::OMPC_depend && !C.Arguments.empty())
    Named = C.Arguments.front();
  else if (auto Argument = What.Tree.root().argument())
    Named = Argument->arguments().front();
  std::optional<Locator> Object =
      Named ? expectedToOptional(readLocator(*Named)) : std::nullopt;
  if (!Object || Object->Is == Locator::AllMemory || Object->Index)
    return fault(ErrorKind::BadListItem,
                 "'depobj' needs a variable, or a value with its address, as "
                 "its object");

  DepobjAction &Action = Given.Depobj.emplace_back(
      DepobjAction{DepobjAction::Initialize, *Object, {}});
  if (C.Kind == omp::OMPC_depend)
    return readDependence().moveInto(Action.Dependence);
  if (C.Kind == omp::OMPC_destroy) {
    Action.Is = DepobjAction::Destroy;
    return Error::success();
  }
  std::optional<Item> Type = C.find(omp::OMPW_dependence_type);
  if (!Type || (C.Kind == omp::OMPC_init && Type->children().empty()))
    return fault(ErrorKind::BadDirective,
                 "'init' on 'depobj' needs a dependence type with its locator");
  Action.Dependence.Type = readDependenceType(C);
  if (C.Kind == omp::OMPC_init)
    return readLocator(Type->children().front())
        .moveInto(Action.Dependence.Locators.emplace_back());
  Action.Is = DepobjAction::Update;
  return Error::success();
}

/// `init`, `update` or `destroy`.
Error ClauseReader::readObject() {
  if (Leaf == omp::OMPD_depobj)
    return readDepobj();
  if (C.Arguments.empty() || isAllMemory(C.Arguments.front()))
    return fault(ErrorKind::BadListItem,
                 "'omp_all_memory' is not an interoperability object");
  return readLocator(C.Arguments.front())
      .moveInto(Given.InteropObjects.emplace_back());
}

Error ClauseReader::readDetach() {
  const VarSpec *Event = Given.Detach =
      What.Operands.findVar(C.Arguments.front().name());
  if (!Event->isScalar() ||
      (Event->Element.Size != 64 && !Event->holdsPointer()))
    return fault(ErrorKind::BadListItem,
                 "'" + Event->Name + "' is not an event handle");
  return Error::success();
}

/// The front end chooses the function of a `dispatch`.
Error ClauseReader::refuseUnlessFalse() const {
  if (C.Arguments.front().text() == "0")
    return Error::success();
  return fault(
      ErrorKind::Unsupported,
      "'" + StringRef(omp::getOpenMPClauseName(C.Kind.as<omp::Clause>())) +
          "' is the front end's to apply");
}

//===-- The clauses -------------------------------------------------------===//

/// Where a clause that is just one expression or condition is kept.
static MaybeOperand Clauses::*findOperandField(omp::Clause Kind) {
  switch (Kind) {
  case omp::OMPC_capture:
    return &Clauses::Capture;
  case omp::OMPC_collapse:
    return &Clauses::Collapse;
  case omp::OMPC_compare:
    return &Clauses::Compare;
  case omp::OMPC_filter:
    return &Clauses::Filter;
  case omp::OMPC_final:
    return &Clauses::Final;
  case omp::OMPC_hint:
    return &Clauses::Hint;
  case omp::OMPC_holds:
    return &Clauses::Holds;
  case omp::OMPC_init_complete:
    return &Clauses::InitComplete;
  case omp::OMPC_message:
    return &Clauses::Message;
  case omp::OMPC_nogroup:
    return &Clauses::Nogroup;
  case omp::OMPC_nowait:
    return &Clauses::Nowait;
  case omp::OMPC_num_tasks:
    return &Clauses::NumTasks;
  case omp::OMPC_priority:
    return &Clauses::Priority;
  case omp::OMPC_read:
    return &Clauses::Read;
  case omp::OMPC_safelen:
    return &Clauses::Safelen;
  case omp::OMPC_simd:
    return &Clauses::Simd;
  case omp::OMPC_simdlen:
    return &Clauses::Simdlen;
  case omp::OMPC_thread_limit:
    return &Clauses::ThreadLimit;
  case omp::OMPC_threads:
    return &Clauses::Threads;
  case omp::OMPC_transparent:
    return &Clauses::Transparent;
  case omp::OMPC_write:
    return &Clauses::Write;
  default:
    return nullptr;
  }
}

using SimpleReader = void (*)(ClauseReader &R, Clauses &Given);

/// The part of findSimpleReader for loops, and for the directives in them.
static SimpleReader findLoopReader(omp::Clause Kind) {
  switch (Kind) {
  case omp::OMPC_aligned:
    return [](ClauseReader &R, Clauses &Given) {
      for (Item I : R.C.Arguments)
        Given.Aligned.emplace_back(R.What.Operands.findVar(I.name()),
                                   R.modifier(omp::OMPW_alignment));
    };
  case omp::OMPC_bind:
    return [](ClauseReader &R, Clauses &Given) {
      Given.Bind = omp::getBindKind(R.keyword());
    };
  case omp::OMPC_dist_schedule:
  case omp::OMPC_schedule:
    return [](ClauseReader &R, Clauses &) { R.readSchedule(); };
  case omp::OMPC_doacross:
    return [](ClauseReader &R, Clauses &) { R.readDoacross(); };
  case omp::OMPC_exclusive:
  case omp::OMPC_inclusive:
    return [](ClauseReader &R, Clauses &Given) {
      (R.C.Kind == omp::OMPC_inclusive ? Given.IsInclusive
                                       : Given.IsExclusive) = true;
      for (Item I : R.C.Arguments)
        Given.Scanned.push_back(I.name());
    };
  case omp::OMPC_nontemporal:
    return [](ClauseReader &R, Clauses &Given) {
      R.addVariables(Given.Nontemporal);
    };
  case omp::OMPC_order:
    return [](ClauseReader &R, Clauses &Given) {
      Given.IsConcurrent = true;
      Given.IsReproducible = R.C.has(omp::OMPW_reproducible);
    };
  case omp::OMPC_ordered:
    return [](ClauseReader &R, Clauses &Given) {
      Given.Ordered = R.argument(/*Bare=*/0);
    };
  default:
    return nullptr;
  }
}

/// For a clause that cannot be wrong once its names are known.
static SimpleReader findSimpleReader(omp::Clause Kind) {
  if (omp::hasProperty(Kind, omp::Property::MemoryOrder))
    return [](ClauseReader &R, Clauses &Given) {
      Given.MemoryOrders.emplace_back(
          omp::getMemoryOrderKind(
              omp::getOpenMPClauseName(R.C.Kind.as<omp::Clause>())),
          R.argument());
    };
  switch (Kind) {
  case omp::OMPC_at:
    return [](ClauseReader &R, Clauses &Given) {
      Given.IsAtExecution = R.C.has(omp::OMPW_execution);
    };
  case omp::OMPC_copyin:
    return
        [](ClauseReader &R, Clauses &Given) { R.addVariables(Given.CopyIn); };
  case omp::OMPC_copyprivate:
    return [](ClauseReader &R, Clauses &Given) {
      R.addVariables(Given.CopyPrivate);
    };
  case omp::OMPC_device:
    return [](ClauseReader &R, Clauses &Given) {
      Given.Device = R.argument();
      Given.IsDeviceAncestor = R.C.has(omp::OMPW_ancestor);
    };
  case omp::OMPC_do:
  case omp::OMPC_for:
  case omp::OMPC_parallel:
  case omp::OMPC_sections:
  case omp::OMPC_taskgroup:
    return [](ClauseReader &R, Clauses &Given) {
      Given.Cancelled = omp::getOpenMPDirectiveKind(
          omp::getOpenMPClauseName(R.C.Kind.as<omp::Clause>()));
      Given.CancelCondition = R.argument();
    };
  case omp::OMPC_fail:
    return [](ClauseReader &R, Clauses &Given) {
      Given.Fail = omp::getMemoryOrderKind(R.keyword());
    };
  case omp::OMPC_grainsize:
    return [](ClauseReader &R, Clauses &Given) {
      Given.Grainsize = R.argument();
      Given.IsGrainsizeStrict = R.C.has(omp::OMPW_strict);
    };
  case omp::OMPC_if:
    return [](ClauseReader &R, Clauses &Given) {
      (R.Leaf == omp::OMPD_simd ? Given.SimdIf : Given.If) = R.argument();
    };
  case omp::OMPC_num_teams:
    return [](ClauseReader &R, Clauses &Given) {
      Given.NumTeams = R.argument();
      Given.LeastTeams = R.modifier(omp::OMPW_lower_bound);
    };
  case omp::OMPC_num_threads:
    return [](ClauseReader &R, Clauses &Given) {
      for (Item I : R.C.Arguments)
        Given.NumThreads.push_back(readOperand(R.What, I.text()));
      Given.IsNumThreadsStrict = R.C.has(omp::OMPW_strict);
    };
  case omp::OMPC_proc_bind:
    return [](ClauseReader &R, Clauses &Given) {
      Given.ProcBind = omp::getProcBindKind(R.keyword());
    };
  case omp::OMPC_severity:
    return [](ClauseReader &R, Clauses &Given) {
      Given.IsWarning = R.C.has(omp::OMPW_warning);
    };
  default:
    return findLoopReader(Kind);
  }
}

using CheckingReader = Error (*)(ClauseReader &R);

static CheckingReader findCheckingReader(omp::Clause Kind) {
  switch (Kind) {
  case omp::OMPC_depend:
    return [](ClauseReader &R) { return R.readDepend(); };
  case omp::OMPC_destroy:
  case omp::OMPC_init:
  case omp::OMPC_update:
    return [](ClauseReader &R) { return R.readObject(); };
  case omp::OMPC_detach:
    return [](ClauseReader &R) { return R.readDetach(); };
  case omp::OMPC_nocontext:
  case omp::OMPC_novariants:
    return [](ClauseReader &R) { return R.refuseUnlessFalse(); };
  default:
    return nullptr;
  }
}

bool isRead(omp::Clause Kind) {
  return findOperandField(Kind) || findSimpleReader(Kind) ||
         findCheckingReader(Kind) || isReadAsDataSharing(Kind) ||
         isReadAsTransformation(Kind);
}

Error readClause(const Recipe &What, omp::Directive Leaf, const LeafClause &C,
                 Unit &U) {
  auto Kind = C.Kind.as<omp::Clause>();
  ClauseSupport Support = getClauseSupport(Leaf, Kind);
  if (Support == ClauseSupport::Refused || Support == ClauseSupport::Unknown)
    return fault(ErrorKind::Unsupported,
                 "the clause '" + StringRef(omp::getOpenMPClauseName(Kind)) +
                     "' on '" + StringRef(omp::getOpenMPDirectiveName(Leaf)) +
                     "' is not supported");
  U.ClauseKinds.push_back(Kind);
  if (isReadAsTransformation(Kind))
    return Error::success();

  ClauseReader Reader(What, Leaf, C, U);
  if (Error Err = Reader.checkNames())
    return Err;
  Reader.noteConstants();
  if (Support == ClauseSupport::NoEffect)
    return Error::success();
  if (MaybeOperand Clauses::*Field = findOperandField(Kind))
    U.Given.*Field = Reader.argument();
  else if (SimpleReader Read = findSimpleReader(Kind))
    Read(Reader, U.Given);
  else if (CheckingReader Check = findCheckingReader(Kind))
    return Check(Reader);
  return Error::success();
}

} // namespace frond::ir

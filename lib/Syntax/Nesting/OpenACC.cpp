//===- OpenACC.cpp - OpenACC's rules of nesting ---------------------------===//

#include "Nesting/Rules.h"

#include "frond/OpenACC/ACC.h"

namespace frond::syntax::detail {
namespace {

using namespace acc;

struct Level {
  Clause Kind;
  /// The operand by which a loop sets the size, and the clause by which a
  /// compute construct does.
  WordId Size;
  Clause SizeClause;
};

/// From the outermost level of parallelism to the innermost.
constexpr Level Levels[] = {{ACCC_gang, ACCW_num, ACCC_num_gangs},
                            {ACCC_worker, ACCW_count, ACCC_num_workers},
                            {ACCC_vector, ACCW_count, ACCC_vector_length}};

/// The clause, if it holds for every device.
std::optional<ParsedClause> findForAll(ParsedDirective D, Clause Kind) {
  return D.has(ACCC_device_type) ? std::nullopt : D.find(Kind);
}

class OpenACCRules : NestingRules {
public:
  using NestingRules::NestingRules;

  Verdict run() const {
    if (parent() && parent()->Kind == ACCD_atomic)
      return notInside(*parent());
    if (findCompute() && hasProperty(Inner.as<Directive>(), Property::HostOnly))
      return notInside(*findCompute());
    if (Inner != ACCD_loop)
      return std::nullopt;
    Verdict Fault = checkLevels();
    return Fault ? Fault : checkSizes();
  }

private:
  Verdict checkLevels() const;
  Verdict checkSizes() const;

  const OuterLeaf *findCompute() const {
    for (const OuterLeaf &Leaf : Outer)
      if (hasProperty(Leaf.Kind.as<Directive>(), Property::Compute))
        return &Leaf;
    return nullptr;
  }

  Verdict notInside(const OuterLeaf &Leaf) const {
    return fault(
        DiagKind::BadNesting, D.nameRange(),
        {nameOf(Inner), " may not be nested inside ", nameOf(Leaf.Kind)}, Leaf);
  }
};

/// Within one compute construct, each loop is at a finer level than those
/// around it.
Verdict OpenACCRules::checkLevels() const {
  const OuterLeaf *Compute = findCompute();
  for (const OuterLeaf &Leaf : Outer) {
    if (&Leaf == Compute)
      break;
    for (const Level &Own : Levels) {
      std::optional<ParsedClause> Mine = findForAll(D, Own.Kind);
      for (const Level *L = &Own; Mine && L != std::end(Levels); ++L) {
        std::optional<ParsedClause> Theirs = findForAll(Leaf.Of, L->Kind);
        // Gangs may nest in different dimensions.
        if (Theirs && !Theirs->has(ACCW_dim))
          return fault(DiagKind::BadNesting, Mine->nameRange(),
                       {"a ", quoted(Mine->name()),
                        " loop may not be nested inside a ",
                        quoted(Theirs->name()), " loop"},
                       Leaf, Theirs);
      }
    }
  }
  return std::nullopt;
}

/// Only a kernels construct leaves the sizes to its loops.
Verdict OpenACCRules::checkSizes() const {
  const OuterLeaf *Compute = findCompute();
  if (!Compute && !IsComplete)
    return std::nullopt;
  for (ParsedClause C : D.clauses())
    for (const Level &L : Levels) {
      if (C.kind() != L.Kind || !C.has(L.Size))
        continue;
      std::string What = quoted(C.name()) + " may set a size only inside ";
      if (!Compute)
        return fault(DiagKind::BadNesting, C.range(), {What, "'kernels'"});
      if (Compute->Kind != ACCD_kernels)
        return fault(DiagKind::BadNesting, C.range(),
                     {What, "'kernels', not ", nameOf(Compute->Kind)},
                     *Compute);
      if (std::optional<ParsedClause> Set =
              findForAll(Compute->Of, L.SizeClause))
        return fault(DiagKind::BadNesting, C.range(),
                     {What, "a 'kernels' that has no ", quoted(Set->name())},
                     *Compute, Set);
    }

  std::optional<ParsedClause> Reduction = D.find(ACCC_reduction);
  if (!Compute && Reduction && findForAll(D, ACCC_gang))
    return fault(DiagKind::BadNesting, Reduction->nameRange(),
                 {"a 'gang' loop outside any compute construct may not have "
                  "'reduction'"});
  return std::nullopt;
}

} // namespace

Verdict checkOpenACCNesting(const Surroundings &Around, ParsedDirective D,
                            unsigned Version) {
  return OpenACCRules(Around, D, Version).run();
}

} // namespace frond::syntax::detail

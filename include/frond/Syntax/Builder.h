//===- Builder.h - Making a directive in code -------------------*- C++ -*-===//

#ifndef FROND_SYNTAX_BUILDER_H
#define FROND_SYNTAX_BUILDER_H

#include "frond/Syntax/Tree.h"

namespace frond::syntax {

/// One argument or modifier: a keyword, a directive's name, or host text.
struct Operand {
  template <typename T,
            std::enable_if_t<std::is_convertible_v<T, WordId>, int> = 0>
  Operand(T Word) : Word(Word) {}
  template <typename T,
            std::enable_if_t<std::is_convertible_v<T, DirectiveId>, int> = 0>
  Operand(T Name) : Name(Name) {}
  template <typename T,
            std::enable_if_t<std::is_convertible_v<const T &, std::string_view>,
                             int> = 0>
  Operand(const T &Text) : Text(Text) {}

  WordId Word;
  DirectiveId Name;
  std::string_view Text;
};

/// DirectiveBuilder(getOpenMPGrammar(), OMPD_parallel_for)
///     .add(OMPC_reduction, {OMPW_add}, {"sum"})
///     .add(OMPC_schedule, {OMPW_dynamic, "4"})
///     .build(Tree, Diags);
class DirectiveBuilder {
public:
  DirectiveBuilder(const Grammar &G, DirectiveId Kind,
                   HostLanguage Host = HostLanguage::C);

  /// Adds a clause. With no valid \p Clause, adds the directive's own argument,
  /// which must come first.
  DirectiveBuilder &add(ClauseId Clause, Span<Operand> Arguments = {}) {
    return add(Clause, {}, Arguments);
  }
  DirectiveBuilder &add(ClauseId Clause, Span<Operand> Modifiers,
                        Span<Operand> Arguments,
                        Span<Operand> PostModifiers = {});

  /// As parse(). Text that would not stay one operand is an error.
  bool build(DirectiveTree &Tree, DiagnosticList &Diags) const;

private:
  void append(const FormSyntax *Form, Span<Operand> List);

  const Grammar &G;
  DirectiveId Kind;
  HostLanguage Host;
  std::string Text;
  std::vector<Range> Operands;
};

} // namespace frond::syntax

#endif // FROND_SYNTAX_BUILDER_H

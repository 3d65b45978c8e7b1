//===- Match.cpp - Trying a rule's pattern on a clause --------------------===//

#include "Rules/Match.h"

#include "Support/Chars.h"

#include "frond/Syntax/Printer.h"

#include <set>

namespace frond::syntax {

std::string identify(Item I) {
  std::string Text = I.children().empty() ? std::string(I.name()) : print(I);
  return isFortran(I.tree().host()) ? toLower(std::move(Text)) : Text;
}

static bool isOneOf(Item I, Span<WordId> Words) {
  return Words.contains(I.keyword()) || Words.contains(I.role());
}

template <typename Predicate>
static bool anyOf(Children<Item> Items, Predicate Wanted) {
  return std::any_of(Items.begin(), Items.end(), Wanted);
}

static bool mentions(Item I, Span<std::string_view> Names) {
  std::string_view Text = I.text();
  for (std::size_t Begin = 0, End = 0; Begin < Text.size(); Begin = ++End) {
    while (End != Text.size() && isNameChar(Text[End]))
      ++End;
    for (std::string_view Name : Names)
      if (I.tree().isSameText(Name, Text.substr(Begin, End - Begin)))
        return true;
  }
  return false;
}

static bool hasTrait(Item Set, const Test &T) {
  return anyOf(Set.children(), [&](Item Trait) {
    return Trait.kind() == NodeKind::Trait &&
           Set.tree().isSameText(Trait.name(), T.Texts.front()) &&
           static_cast<std::int64_t>(Trait.children().size()) >= T.Low;
  });
}

namespace {

/// Is shown the items of one clause in turn.
class Tester {
public:
  Tester(const Test &T, ParsedClause C) : T(T), C(C) {}
  bool passes(Item I);

private:
  bool passes(std::int64_t Value);

  const Test &T;
  ParsedClause C;
  std::optional<std::set<std::string>> Seen;
  std::optional<std::int64_t> NumArguments;
};

} // namespace

bool Tester::passes(std::int64_t Value) {
  if (T.Asks == Test::Outside)
    return Value < T.Low || Value > T.High;
  if (T.Asks == Test::NotPowerOfTwo)
    return (Value & (Value - 1)) != 0;
  if (!NumArguments)
    NumArguments = C.arguments().size();
  return Value > *NumArguments;
}

bool Tester::passes(Item I) {
  switch (T.Asks) {
  case Test::Anything:
    break;
  case Test::Mentions:
  case Test::Omits:
    return mentions(I, T.Texts) == (T.Asks == Test::Mentions);
  case Test::Outside:
  case Test::NotPowerOfTwo:
  case Test::AboveCount: {
    std::optional<std::int64_t> Value = integerValue(I.text());
    return Value && passes(*Value);
  }
  case Test::Repeated:
    if (!Seen)
      Seen.emplace();
    return !Seen->insert(I.kind() == NodeKind::SelectorSet
                             ? toLower(std::string(I.name()))
                             : identify(I))
                .second;
  case Test::LastModifier: {
    const detail::Node *Next = &I.node() + I.node().Size;
    return Next == &C.node() + C.node().Size || Next->Where != I.place();
  }
  case Test::HasSection:
    return anyOf(I.children(),
                 [](Item Step) { return Step.kind() == NodeKind::Section; });
  case Test::CommonBlock:
    return I.kind() == NodeKind::Variable && I.name().front() == '/';
  case Test::HasTrait:
    return hasTrait(I, T);
  case Test::EndsIn:
    return (I.kind() == NodeKind::Directive ||
            I.kind() == NodeKind::DirectiveName) &&
           T.Directives.contains(
               I.tree().grammar()[I.directiveName()].Leaves.back());
  }
  return true;
}

std::optional<detail::View> match(const Pattern &P, ParsedClause C) {
  if (C.kind() != P.Clause ||
      (!P.MoreWords.empty() &&
       !anyOf(C.items(), [&](Item I) { return isOneOf(I, P.MoreWords); })))
    return std::nullopt;
  if (P.Words.empty() && P.Passes.Asks == Test::Anything && P.Spared == 0 &&
      !P.IsLacking)
    return C;

  Tester Asked(P.Passes, C);
  unsigned Count = 0;
  for (Item I : C.items())
    if ((P.Words.empty() ? I.place() == Place::Argument
                         : isOneOf(I, P.Words)) &&
        Asked.passes(I) && Count++ == P.Spared)
      return P.IsLacking ? std::nullopt : std::optional<detail::View>(I);
  // What did not parse may have had the item.
  if (P.IsLacking && (C.node().Flags & detail::Node::IsBroken) == 0)
    return C;
  return std::nullopt;
}

} // namespace frond::syntax

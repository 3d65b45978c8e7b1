//===- ParserImpl.h - The parser's state and its rules ----------*- C++ -*-===//
//
// A rule is given the exact range of text that it must account for. It appends
// nodes to the tree, or reports an error and returns false.
//
// Calls between the small rules cost a tenth of the time. So the few that every
// directive needs are flattened, and the rare ones are kept out of them.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_SYNTAX_PARSE_PARSERIMPL_H
#define FROND_LIB_SYNTAX_PARSE_PARSERIMPL_H

#include "Support/Chars.h"
#include "Support/Reporter.h"

#include "frond/Syntax/Parser.h"

#include <utility>

namespace frond::syntax::detail {

using Offset = std::uint32_t;

class Parser {
public:
  Parser(const Grammar &G, HostLanguage Host, DirectiveTree &Tree,
         DiagnosticList &Diags)
      : G(G), Host(Host), Fortran(isFortran(Host)), Tree(Tree),
        Nodes(Tree.Nodes), Pieces(Tree.Pieces), Report(Diags),
        AllVersions(G.allVersions()) {}

  bool run(std::string_view Source);

private:
  /// Neighbours in Pieces, by index because that vector grows as rules nest.
  struct PieceRun {
    std::size_t First = 0, End = 0;
    std::size_t size() const { return End - First; }
    bool empty() const { return First == End; }
  };

  /// A clause, or a directive's own argument, on its way into the tree.
  struct ClauseContext {
    const FormSyntax &Form;
    DirectiveId Directive;
    ClauseId Kind;
    Range Name;
  };

  struct Name {
    DirectiveId Kind;
    Range Text;
    bool IsEnd = false;
    /// How it was written.
    bool IsSqueezed = false, HasPlus = false, HasBlank = false;
    bool HasSpacedLeaf = false;
    VersionSet SpellingVersions = 0;
  };

  // ParseDirective.cpp
  Offset skipSentinel(Range R) const;
  [[gnu::flatten, gnu::noinline]] bool parseDirective(Range R);
  bool parseClause(DirectiveId Directive, Offset &At, Offset End);
  [[gnu::cold, gnu::noinline]] bool
  parseUnknownClause(DirectiveId Directive, Range Word, Offset &At, Offset End);
  bool parseParentheses(const ClauseContext &C, Offset &At, Offset End);
  const FormSyntax *formOf(DirectiveId Directive, ClauseId Kind) const;

  // ParseName.cpp
  template <typename IdType>
  const SpellingSyntax<IdType> *lookUp(const SpellingTable<IdType> &Table,
                                       Range Word) const;
  template <typename IdType>
  [[gnu::noinline]] const SpellingSyntax<IdType> *
  matchLongest(const SpellingTable<IdType> &Table, Offset &At,
               Offset End) const;
  [[gnu::noinline]] bool matchWords(std::string_view Words, Offset &At,
                                    Offset End, bool &IsSqueezed) const;
  const SpellingSyntax<DirectiveId> *matchLeaf(Offset &At, Offset End,
                                               bool IsFirst, Name &N) const;
  [[gnu::noinline]] const SpellingSyntax<DirectiveId> *
  matchOpener(Offset &At, Offset End, Name &N) const;
  const SpellingSyntax<ClauseId> *matchClause(Offset &At, Offset End) const;
  bool isLeafName(Range Word) const;
  [[gnu::flatten, gnu::noinline]] Name matchName(Range R, bool MayEnd) const;
  bool checkName(const Name &N, Offset End);
  [[gnu::noinline]] void checkSeparators(const Name &N);
  [[gnu::cold, gnu::noinline]] bool reportUnknownName(const Name &N,
                                                      Offset End);

  // ParseForm.cpp
  bool parseForm(const ClauseContext &C, PieceRun Run);
  [[gnu::flatten, gnu::noinline]] bool
  parseModifiers(const ClauseContext &C, Span<OperandSyntax> Operands,
                 PieceRun Run, Place Where);
  bool checkRequired(const ClauseContext &C, Span<OperandSyntax> Operands,
                     std::uint64_t Seen);
  bool parseModifier(const ClauseContext &C, Span<OperandSyntax> Operands,
                     Range R, bool IsLast, const OperandSyntax *&Matched);
  [[gnu::noinline]] bool parseNameModifier(Span<OperandSyntax> Operands,
                                           const Name &N);
  bool parseArguments(const ClauseContext &C, PieceRun Run, bool MayBeEmpty);
  [[gnu::noinline]] bool parseLabelledArguments(const ClauseContext &C,
                                                PieceRun Run);
  [[gnu::noinline]] bool parseWrappedList(const ClauseContext &C,
                                          const KeywordSyntax &Wrapper,
                                          Range R);
  [[gnu::noinline]] void splitAtBlanks(const ClauseContext &C, PieceRun &Run);
  [[gnu::noinline]] bool isPartOf(DirectiveId Directive, Range R) const;

  // ParseOperand.cpp
  const KeywordSyntax *matchKeyword(Span<KeywordSyntax> Keywords,
                                    Range R) const;
  [[gnu::flatten, gnu::noinline]] bool
  parseOperand(const OperandSyntax &Operand, const KeywordSyntax *Keyword,
               Range R);
  bool parseKeyword(const KeywordSyntax &Keyword, Range R);
  [[gnu::cold, gnu::noinline]] bool
  reportKeyword(Span<OperandSyntax> Operands, Range R, std::string_view What);
  bool parseShape(Shape Reads, Range R);
  [[gnu::noinline]] bool parseIdentifier(Range R);
  bool parseVariable(Shape Reads, Range R);
  [[gnu::flatten, gnu::noinline]] bool parseSteps(Offset At, Offset End);
  bool parseSubscripts(Offset &At, Offset End);
  void addSection(PieceRun Bounds);
  bool checkOperand(const OperandSyntax &Operand, std::size_t Self, Range R);
  bool checkSign(const OperandSyntax &Operand, Range R);

  // ParseIrregular.cpp
  [[gnu::noinline]] bool parseDeclaration(Range R, NodeKind Kind);
  [[gnu::noinline]] bool parseIterator(PieceRun Run);
  [[gnu::noinline]] bool parseSelectorSet(Range R);
  bool parseTrait(const SelectorSet &Set, Range R);
  bool parseScore(const SelectorSet &Set, Range R);
  [[gnu::noinline]] bool checkDistinct(std::size_t Parent,
                                       std::string_view What);

  // Pieces.cpp
  [[gnu::flatten, gnu::noinline]] bool scanBrackets(Offset &Next, Offset End,
                                                    PieceRun &Run,
                                                    bool InSubscript = false);
  [[gnu::noinline]] bool scanToEnd(Range R, PieceRun &Run);
  [[gnu::noinline]] Offset skipLiteral(Offset At, Offset End) const;
  [[gnu::noinline]] Offset skipTemplateArguments(Offset At, Offset End) const;
  Range join(PieceRun Run) const {
    return {Pieces[Run.First].Text.Begin, Pieces[Run.End - 1].Text.End};
  }
  /// The pieces of \p Run through the first that \p Terminator ends.
  PieceRun upTo(char Terminator, PieceRun Run) const {
    std::size_t I = Run.First;
    while (I != Run.End && Pieces[I++].Terminator != Terminator) {
    }
    return {Run.First, I};
  }

  std::string_view text(Range R) const { return {Text + R.Begin, R.size()}; }
  [[gnu::cold, gnu::noinline]] std::string quote(Range R) const {
    return quoted(text(R));
  }

  Offset skipBlanks(Offset At, Offset End) const {
    while (isBlank(Text[At]) && At < End)
      ++At;
    return At;
  }
  Range trim(Range R) const {
    R.Begin = skipBlanks(R.Begin, R.End);
    while (R.End > R.Begin && isBlank(Text[R.End - 1]))
      --R.End;
    return R;
  }
  Range wordAt(Offset At, Offset End) const {
    const char *Stop = Text + At;
    while (isNameChar(*Stop))
      ++Stop;
    return {At, std::min<Offset>(Stop - Text, End)};
  }
  /// Whether \p R is \p Word, which is in lower case.
  bool spells(Range R, std::string_view Word) const {
    if (R.size() != Word.size())
      return false;
    for (std::size_t I = 0; I != Word.size(); ++I)
      if (char C = Text[R.Begin + I]; C != Word[I] && fold(C) != Word[I])
        return false;
    return true;
  }
  char fold(char C) const { return Fortran ? toLower(C) : C; }

  std::size_t add(NodeKind Kind, Range Whole, Range Name,
                  std::size_t Id = WordId().index()) {
    std::size_t Self = Nodes.size();
    Nodes.emplace_back() = {
        Kind, Place::Argument, 0,   static_cast<std::uint16_t>(Id), WordId(),
        1,    Whole,           Name};
    return Self;
  }
  std::size_t add(NodeKind Kind, Range Whole) {
    return add(Kind, Whole, Whole);
  }
  /// Makes the nodes added since \p Parent its descendants.
  void close(std::size_t Parent) { Nodes[Parent].Size = Nodes.size() - Parent; }

  void require(const Feature &When, Range Where, const char *What = nullptr) {
    if (When.Versions != AllVersions || When.IsDeprecated)
      Tree.Requirements.push_back({&When, When.Versions, Where, What});
  }
  void require(VersionSet Versions, Range Where, const char *What = nullptr) {
    if (Versions != AllVersions)
      Tree.Requirements.push_back({nullptr, Versions, Where, What});
  }

  const Grammar &G;
  const HostLanguage Host;
  const bool Fortran;
  DirectiveTree &Tree;
  std::vector<Node> &Nodes;
  std::vector<Piece> &Pieces;
  Reporter Report;
  const VersionSet AllVersions;
  const char *Text = nullptr; ///< Ends in a null character.
  unsigned Depth = 0;
  /// Vendors' clauses are added last, so that the others stay neighbours.
  std::vector<Node> Extensions;
  directive::EnumSet<std::size_t, 256> VariableHashes = {};
};

} // namespace frond::syntax::detail

#endif // FROND_LIB_SYNTAX_PARSE_PARSERIMPL_H

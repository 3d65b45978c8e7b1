//===- CStatements.h - Statements from the tokens of C and C++ --*- C++ -*-===//
//
// Just enough of the grammar to tell where each statement ends. What looks like
// a macro in front of a statement is treated as a construct of unknown kind.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_LIB_SYNTAX_SOURCE_CSTATEMENTS_H
#define FROND_LIB_SYNTAX_SOURCE_CSTATEMENTS_H

#include "Source/Structure.h"

namespace frond::syntax::source {

class CStatements {
public:
  CStatements(Scan &S, Structure &Open) : S(S), Open(Open) {}

  void addWord(std::string_view Word, Range Where);
  /// Any other token, by its first character; "::" is given as '.'.
  void addToken(char Token, Offset At);
  void addDirective(const DirectiveRef &D);
  void addInclude();
  void endFile();

private:
  /// How much of a simple statement has been read. Frame::Count is the depth of
  /// its parentheses. The Body of a function is marked AfterCall.
  enum Stage : std::uint8_t {
    Plain,
    AfterName, ///< `name`
    AfterCall, ///< `name(...)`, or in those parentheses
    AfterBody, ///< `... {}`
    Header,    ///< The parentheses of an if, a switch or a loop.
    CaseLabel,
  };

  Frame *findSimple();
  bool startKeyword(std::string_view Word, Range Where);
  void startSimple(Stage From, Offset At);
  void continueSimple(Frame &F, char Token, Offset At);
  void endSimple();
  void makePrefix();
  void makeLabel();
  void closeBrace();
  void checkDeclaration(const Frame &F);
  bool isInFunction() const;

  Scan &S;
  Structure &Open;
  /// The word that the innermost simple statement began with.
  std::string_view FirstWord;
  char LastToken = 0;
  /// Executable directives outside all braces. They are at fault only if the
  /// file proves to be more than a fragment.
  std::vector<Diagnostic> Strays;
  bool HasFunction = false;
};

} // namespace frond::syntax::source

#endif // FROND_LIB_SYNTAX_SOURCE_CSTATEMENTS_H

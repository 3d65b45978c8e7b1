//===- FortranStatements.h - Fortran's constructs and their ends -*- C++
//-*-===//

#ifndef FROND_LIB_SYNTAX_SOURCE_FORTRANSTATEMENTS_H
#define FROND_LIB_SYNTAX_SOURCE_FORTRANSTATEMENTS_H

#include "Source/Structure.h"

namespace frond::syntax::source {

class FortranStatements {
public:
  FortranStatements(Scan &S, Structure &Open) : S(S), Open(Open) {}

  /// \p Text is in small letters, without blanks, comments or the insides of
  /// strings, so it reads the same in both source forms. It may start with a
  /// label. \p FirstWord is the first name as the file has it.
  void addStatement(std::string_view Text, Range FirstWord);
  void addDirective(const DirectiveRef &D);
  void addInclude();
  void endFile();

  /// Whether such a text is a label or an IF that still lacks its statement.
  static bool lacksAction(std::string_view Text);

private:
  void readStatement(std::string_view Text, unsigned Label, Range FirstWord);
  bool readDo(std::string_view Text, Offset At);
  bool readEnd(std::string_view Text);
  void readAction(std::string_view Text, Range FirstWord);
  void endLabelledLoops(unsigned Label);
  bool reachStatement(Span<FrameKind> Kinds);
  void abandonConstruct();
  void endUnit();
  void addEnd(const Directive &End);
  void pair(const Directive &End);

  Scan &S;
  Structure &Open;
  /// An interface body has an END that does not end the program unit.
  unsigned InterfaceDepth = 0;
  /// Constructs that were taken to end with their BLOCK.
  std::vector<DirectiveId> EndedByBlock;
};

} // namespace frond::syntax::source

#endif // FROND_LIB_SYNTAX_SOURCE_FORTRANSTATEMENTS_H

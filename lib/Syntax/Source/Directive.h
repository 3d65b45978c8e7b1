//===- Directive.h - One directive of a file --------------------*- C++ -*-===//

#ifndef FROND_LIB_SYNTAX_SOURCE_DIRECTIVE_H
#define FROND_LIB_SYNTAX_SOURCE_DIRECTIVE_H

#include "Source/Scan.h"

#include <memory>

namespace frond::syntax::source {

enum class Form : std::uint8_t {
  Line, ///< A pragma, or a Fortran directive.
  Attribute,
  DeclAttribute, ///< Its list is left out.
  Partial,       ///< A conditional cuts its text short.
};

struct Directive {
  DirectiveTree Tree;
  SourceMap Map;
  Form Written;
  /// Not even its name can be relied on. If false, the kind is valid.
  bool IsUnsure = false;
  /// Some clause is not understood.
  bool IsIncomplete = false;
  bool HasErrors = false;
  /// Block if the name is unknown.
  Association AppliesTo = Association::Block;
  unsigned BranchId;
  /// How many diagnostics the file had before it.
  std::size_t FirstDiag;
  /// The last teams or cancel directive right inside it.
  Range LastTeamsOrCancel;

  ParsedDirective root() const { return Tree.root(); }
  DirectiveId kind() const { return root().kind(); }
  /// In the file.
  Range nameRange() const { return Map.locate(root().nameRange()); }
  std::string name() const { return quoted(root().name()); }

  bool isOpenMP(DirectiveId Leaf) const;
  bool isExecutable() const;
  bool isMetadirective() const;
  bool isTransformation() const;
  bool takesOneStatement() const;
  bool takesLoops() const {
    return AppliesTo == Association::LoopNest ||
           AppliesTo == Association::LoopSeq;
  }
  bool takesBody() const {
    return AppliesTo == Association::Block || takesLoops();
  }
};

/// Shared by the copies of the structure that conditionals make.
using DirectiveRef = std::shared_ptr<Directive>;

/// Parses and checks \p Text, and reports what no macro could excuse.
DirectiveRef readDirective(Scan &S, const MappedText &Text, Form Written);

bool parses(const Scan &S, std::string_view Text);
bool hasMacro(const Scan &S, const Directive &D);

/// Checks the clauses of a Fortran end directive against those of the opener.
void checkTogether(Scan &S, const Directive &Opener, const Directive &End);

} // namespace frond::syntax::source

#endif // FROND_LIB_SYNTAX_SOURCE_DIRECTIVE_H

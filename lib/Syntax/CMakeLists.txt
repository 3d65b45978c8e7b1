# A folder includes only earlier ones: Support, Tree, Parse, Rules, Check,
# Nesting, Source.
#
# The steps of each part call each other in their inner loops, so each part is
# compiled as one unit.
set(parser
  ParseDirective.cpp ParseForm.cpp ParseIrregular.cpp ParseName.cpp
  ParseOperand.cpp Pieces.cpp)
list(TRANSFORM parser PREPEND Parse/)
set(checker
  Check/Check.cpp Check/CheckRepeats.cpp Check/CheckRestrictions.cpp
  Tree/Leaves.cpp Rules/Match.cpp)
set(nesting Nesting/Nesting.cpp Nesting/OpenACC.cpp Nesting/OpenMP.cpp)
set(source
  CLexer.cpp CStatements.cpp Directive.cpp FileKinds.cpp FortranStatements.cpp
  Placement.cpp Positions.cpp Preprocessor.cpp ScanC.cpp ScanFortran.cpp
  Source.cpp Structure.cpp)
list(TRANSFORM source PREPEND Source/)
set_source_files_properties(${source} PROPERTIES UNITY_GROUP source)
set_source_files_properties(${parser} PROPERTIES UNITY_GROUP parser)
set_source_files_properties(${checker} PROPERTIES UNITY_GROUP checker)

add_library(FrondSyntax STATIC
  ${parser}
  ${checker}
  ${nesting}
  ${source}
  Support/Diagnostic.cpp
  Support/Nearest.cpp
  Tree/Grammars.cpp
  Tree/Print.cpp
  Tree/Tree.cpp
  Parse/Builder.cpp
  Rules/Context.cpp
  Rules/Split.cpp)
target_include_directories(FrondSyntax PRIVATE .)
set_target_properties(FrondSyntax PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_link_libraries(FrondSyntax PUBLIC FrondTables)
frond_export(FrondSyntax Syntax)

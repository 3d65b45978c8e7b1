frond_tablegen(PipelineTables Pipeline.td SYNTAX)
frond_add_unittest(SyntaxTests
  SOURCES CasesTest.cpp ContextTest.cpp DiagnosticTest.cpp Generator.cpp
          ParserTest.cpp PipelineTest.cpp PrinterTest.cpp PropertyTest.cpp SplitterTest.cpp
  LIBRARIES Frond::Syntax PipelineTables)

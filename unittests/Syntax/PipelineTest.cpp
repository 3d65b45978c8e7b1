//===- PipelineTest.cpp - A grammar that the library has never seen -------===//

#include "Generator.h"
#include "Parsed.h"

#include "Pipeline.h.inc"

#include "Pipeline.inc"
#include "PipelineSyntax.inc"

using namespace frond::test;
using namespace testing;

static Parsed pipeline(std::string_view Text) {
  return Parsed(Text, HostLanguage::C, frond::pipe::grammar::Root);
}

TEST(Pipeline, ParsesAndSplits) {
  Parsed P = pipeline(
      "#pragma pipe stage batch size(4) size(stage: 2) emit(sorted: a[0:n])");
  EXPECT_THAT(P.check(), IsEmpty());
  EXPECT_EQ(P.root().kind(), frond::pipe::PD_stage_batch);
  EXPECT_THAT(P.split(), ElementsAre("stage: size(2) +keep(a)",
                                     "batch: size(4) emit(sorted: a[0:n])"));
}

TEST(Pipeline, Checks) {
  EXPECT_THAT(messages(pipeline("batch emit(sorted: a)").check(10)),
              ElementsAre("'sorted' needs Pipeline 2.0"));
  EXPECT_THAT(
      messages(pipeline("batch size(9) limit(8) emit(a[:], b[:])").check()),
      ElementsAre("'size(9)' must not be above 'limit(8)'",
                  "one section at most"));
  EXPECT_THAT(messages(pipeline("stage kep(a) limit(1)").check()),
              ElementsAre("unknown clause 'kep'; did you mean 'keep'?",
                          "'limit' is not allowed on 'stage'"));
}

TEST(Pipeline, PrintsWhatItParses) {
  Generator Source(frond::pipe::grammar::Root, HostLanguage::C);
  for (int I = 0; I != 200; ++I)
    expectRoundTrip(
        pipeline(Source.directive(Source.pick(Source.directives()), 4)));
}

//===- MarkerTest.cpp - Markers that are written by hand ------------------===//

#include "Harness.h"

#include "frond/IR/Lower.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

/// Lowers a function with this \p Body, and returns the errors. In it,
/// `REGION "directive" "signature", arguments...)` also branches to `body` or
/// to `after`, and POINT is the like for a point.
static std::string lowerText(std::string Body) {
  std::string Text = R"(
    declare i1 @__frond_region(i32, ptr, ptr, ptr, i32, i32, ...)
    declare void @__frond_point(i32, ptr, ptr, ptr, i32, i32, ...)
    declare void @__frond_end()
    declare ptr @__frond_var(i32)
    declare i1 @__frond_cancelled()
    declare i1 @__frond_body(i32)
    declare i1 @__frond_wants(i32)
    declare void @__frond_give(i32, ...)
    declare void @use(...)
    @file = constant [4 x i8] c"a.c\00"
  )";
  Regex String("\"([^\"]*)\"");
  SmallVector<StringRef> Groups;
  for (int N = 0; String.match(Body, &Groups); ++N) {
    Text += formatv("@s{0} = private constant [{1} x i8] c\"{2}\\00\"\n", N,
                    Groups[1].size() + 1, Groups[1]);
    Body = String.sub(
        N % 2 ? formatv(", ptr @s{0}, ptr @file, i32 3, i32 9", N).str()
              : formatv("ptr @s{0}", N).str(),
        Body);
  }
  Body = Regex("REGION([^\n]*)")
             .sub("%go = OPEN\\1\nbr i1 %go, label %body, label %after", Body);
  const std::string Type = " (i32, ptr, ptr, ptr, i32, i32, ...) ";
  Body = substitute(Body, "OPEN", "call i1" + Type + "@__frond_region(i32 1,");
  Body =
      substitute(Body, "POINT", "call void" + Type + "@__frond_point(i32 1,");
  Body = substitute(Body, "END", "call void @__frond_end()\n");
  Body = substitute(Body, "USE", "call void (...) @use");
  Text += "define void @f(i1 %c, i32 %n) personality ptr @use {\n"
          "entry:\n%x = alloca i32\n" +
          Body + "\n}";

  LLVMContext Context;
  SMDiagnostic Fault;
  std::unique_ptr<Module> M = parseAssemblyString(Text, Fault, Context);
  if (!M || verifyModule(*M, &errs()))
    return "bad test: " + Fault.getMessage().str() + Text;
  std::string Before = formatv("{0}", *M);
  std::string Errors = toString(frond::ir::lowerMarkers(*M));
  std::string After = formatv("{0}", *M);
  EXPECT_FALSE(verifyModule(*M, &errs())) << After;
  EXPECT_EQ(After == Before, !Errors.empty()) << After;
  EXPECT_EQ(After.find("__frond") == std::string::npos, Errors.empty());
  return substitute(Errors, "a.c:3:9: ", "here: ");
}

/// The same for a region whose marker ends in \p Marker, around \p Body.
static std::string lowerRegion(const std::string &Marker,
                               const std::string &Body = "",
                               const std::string &After = "") {
  return lowerText("REGION " + Marker + ")\nbody:\n" + Body +
                   "\nEND br label %after\nafter:\n" + After + "\nret void");
}

static const std::string Parallel = R"("parallel" "")";

TEST(Marker, MalformedSignatures) {
  const std::pair<const char *, const char *> Cases[] = {
      {"thing", "thing"},
      {"var 1x i32", "1x"},
      {"var x i24", "i24"},
      {"var x i32 align=3", "align=3"},
      {"var x i32 count=-1", "count=-1"},
      {"var x bytes=99999999999999999999", "bytes=99999999999999999999"},
      {"var x i32 shiny", "shiny"},
      {"var y i8", "y"},
      {"value n signed", "signed"},
      {"loop z <", "z"},
      {"loop y ==", "=="},
      {"loop y < lower=y", "lower=y"}};
  for (auto [Entry, Word] : Cases)
    EXPECT_EQ(toString(frond::ir::checkMarker("for", "var y i32; " +
                                                         std::string(Entry))),
              formatv("in the signature's entry '{0}', '{1}' is unknown, "
                      "repeated or out of place",
                      Entry, Word)
                  .str());
  EXPECT_EQ(lowerRegion(R"("parallel" "var x")"),
            "here: in the signature's entry 'var x', something is missing");
}

TEST(Marker, MalformedArguments) {
  const std::pair<const char *, const char *> Cases[] = {
      {R"("parallel" "var x i32")",
       "the signature asks for 1 arguments, but the marker has 0"},
      {R"("parallel" "var x i32", i32 0)",
       "argument 1 after the location, for 'var x i32', must be a pointer"},
      {R"("parallel" "var x i32 init", ptr %x, ptr null)",
       "argument 2 after the location, for 'var x i32 init', must be a "
       "function"},
      {R"ir("parallel firstprivate(x)" "var x i32", ptr null)ir",
       "'x' has no address"},
      {R"ir("single copyprivate(x)" "var x i32", ptr null)ir",
       "'x' has no address"},
      {R"("atomic" "var x i32", ptr null)", "'x' has no address"},
      {R"ir("parallel private(x)" "var x i32 indirect", ptr %x)ir",
       "'x' is indirect, so only a section of it can be private"},
      {R"("for" "var i i32; loop i <", ptr null, i32 0, i64 4, i32 1)",
       "the two bounds of the loop over 'i' differ in type"},
      {R"("single" "var i i32; loop i <", ptr null, i32 0, i32 4, i32 1)",
       "'single' takes no loop"},
      {R"("barrier" "")", "'barrier' takes no body"},
      {R"("end parallel" "fortran")", "an end directive has no marker"},
      {R"ir("parallel private(/block/)" "fortran")ir",
       "'/block/' is in a clause, but is not among the variables"}};
  for (auto [Marker, Message] : Cases)
    EXPECT_EQ(lowerRegion(Marker), "here: " + std::string(Message));
}

TEST(Marker, MalformedCalls) {
  EXPECT_EQ(lowerText("POINT " + Parallel + ")\nret void"),
            "here: 'parallel' needs a body");
  EXPECT_EQ(lowerText(R"(call void (i32, ptr, ptr, ptr, i32, i32, ...)
                @__frond_point(i32 2, "barrier" "") ret void)"),
            "here: the marker is not of version 1");
  EXPECT_EQ(lowerText("POINT ptr %x, ptr %x, ptr null, i32 0, i32 0) ret void"),
            "in function 'f': a marker's directive and signature must be "
            "constant C strings");
  EXPECT_EQ(lowerText("OPEN " + Parallel + ")\nret void"),
            "here: __frond_region must be followed at once by a branch on its "
            "result, which has no other use");
  EXPECT_EQ(lowerText("END ret void"),
            "in function 'f': __frond_end is outside every region");
  EXPECT_EQ(lowerRegion(Parallel, "call ptr @__frond_var(i32 0)"),
            "here: the argument of __frond_var is not the number of a variable "
            "of 'parallel'");
  for (const char *Use : {"USE(ptr @__frond_end)", "call i8 @__frond_end()"})
    EXPECT_EQ(lowerRegion(Parallel, Use),
              "in function 'f': __frond_end can only be declared and called, "
              "with `call` and with the type that is specified for it");
}

TEST(Marker, ControlThatCrossesABoundary) {
  EXPECT_EQ(lowerRegion(Parallel, "br i1 %c, label %after, label %on\non:"),
            "here: a branch goes into or out of the body of 'parallel', at the "
            "block 'after'");
  EXPECT_EQ(lowerRegion(Parallel, "br label %in\nin:",
                        "br i1 %c, label %in, label %on\non:"),
            "here: a branch goes into or out of the body of 'parallel', at the "
            "block 'in'");
  EXPECT_EQ(lowerRegion(Parallel, "END ret void\nrest:"),
            "here: __frond_end must be followed by a branch to what follows "
            "'parallel'");
  EXPECT_EQ(lowerRegion(Parallel, R"(POINT "cancel parallel" "")
                                     USE())"),
            "here: cancellation may take effect at 'cancel', so "
            "__frond_cancelled must follow it");
}

TEST(Marker, ValuesThatCrossABoundary) {
  EXPECT_EQ(lowerRegion(Parallel, "", "phi i32 [0, %entry], [1, %body]"),
            "here: a phi takes a value out of 'parallel'");
  EXPECT_EQ(lowerRegion(Parallel, "", "phi i32 [%n, %entry], [%n, %body]"), "");
  EXPECT_EQ(lowerRegion(Parallel, "USE(ptr %x)", "USE(ptr %x)"),
            "here: '%x' is used inside and outside 'parallel', but is not "
            "among its variables");
  EXPECT_EQ(lowerRegion(R"("parallel" "locals")", "USE(ptr %x)", "USE(ptr %x)"),
            "");
  EXPECT_EQ(lowerRegion(R"ir("single private(x)" "var x i32", ptr %x)ir",
                        "USE(ptr %x)"),
            "here: 'x' is private in 'single', but the body uses the original; "
            "ask for the copy's address");
  EXPECT_EQ(lowerText("%v = freeze <vscale x 2 x i8> poison\nREGION " +
                      Parallel +
                      ")\nbody: USE(<vscale x 2 x i8> %v) END br label %after\n"
                      "after: ret void"),
            "here: '%v' has a type that cannot be passed into 'parallel'");
}

TEST(Marker, Exceptions) {
  auto Invoke = [](const std::string &Next) {
    return "invoke void (...) @use() to label %" + Next +
           " unwind label %pad\n" + Next + ":\n";
  };
  const std::string Pad = "pad: %e = landingpad {ptr, i32} catch ptr null\n";
  const std::string Stop = "USE({ptr, i32} %e, ptr %x) unreachable\n";
  const std::string Resume = "resume {ptr, i32} %e\n";
  auto Lower = [&](const std::string &Before, const std::string &After,
                   const std::string &Handler) {
    return lowerText(Before + "REGION " + Parallel + ")\nbody:" + Invoke("in") +
                     "END br label %after\nafter:" + After + "ret void\n" +
                     Pad + Handler);
  };
  EXPECT_EQ(Lower("", "", Stop), "");
  EXPECT_EQ(Lower(Invoke("early"), "", Stop), "");
  EXPECT_EQ(Lower("", Invoke("late"), Stop), "");
  EXPECT_EQ(Lower("", "", Resume),
            "here: a 'resume' leaves the body of 'parallel'");
  EXPECT_NE(Lower(Invoke("early"), "", Resume), "");
}

TEST(Marker, InUnreachableCode) {
  EXPECT_EQ(lowerText("ret void\ndead: POINT \"nonsense\" \"\") END\n"
                      "%p = call ptr @__frond_var(i32 7) br label %dead"),
            "");
  EXPECT_EQ(lowerRegion(Parallel, "br label %on\ndead: br label %on\n"
                                  "on: %v = phi i32 [1, %body], [2, %dead]"),
            "");
}

TEST(Marker, ABodyMayLoopToItsStartOrForEver) {
  EXPECT_EQ(lowerRegion(Parallel, "%v = phi i32 [%n, %entry], [0, %body]\n"
                                  "br i1 %c, label %body, label %on\non:"),
            "");
  EXPECT_EQ(lowerRegion(R"("parallel sections" "")", "br label %body\nrest:"),
            "");
  EXPECT_EQ(lowerRegion(R"("atomic" "var x i32", ptr %x)",
                        "%v = phi i32 [%n, %entry]\n"
                        "%p = call ptr @__frond_var(i32 0)\n"
                        "store i32 %v, ptr %p"),
            "");
}

/// `if (Question) Then`, and then what follows; or else that, if \p IsInstead.
static std::string choose(const std::string &Question, const std::string &Then,
                          bool IsInstead = false) {
  std::string Text = "%@ = call i1 __frond_" + Question +
                     "\nbr i1 %@, label %@.yes, label %@.no\n@.yes:\n" + Then +
                     (IsInstead ? "\nEND br label %after" : "\nbr label %@.no");
  std::string Name = Question.substr(0, 1) + Question[Question.size() - 2];
  return substitute(substitute(Text + "\n@.no:\n", "@", Name), "__frond",
                    "@__frond");
}

TEST(Marker, SequencesOfLoops) {
  auto Lower = [](const std::string &Shape, const std::string &Body) {
    return lowerRegion("\"fuse\" \"var i i32; " + Shape +
                           "\", ptr %x, i32 0, i32 %n, i32 1, i32 0, i32 9, "
                           "i32 1",
                       Body);
  };
  const std::string Two = "sequence; loop i <; next; loop i <; end";
  const std::string First = choose("body(i32 0)", "");
  const std::string Both = First + choose("body(i32 1)", "");
  EXPECT_EQ(Lower(Two, Both), "");
  EXPECT_EQ(Lower(Two, Both + "%p = phi i32 [0, %b1.yes], [1, %b0.no]"), "");
  EXPECT_EQ(Lower(Two, First), "here: loop nest 1 of 'fuse' has no body");
  EXPECT_EQ(Lower(Two, Both + choose("body(i32 2)", "")),
            "here: the argument of __frond_body is not the number of a loop "
            "nest of 'fuse'");
  EXPECT_EQ(Lower(Two, "call i1 @__frond_body(i32 0)"),
            "here: __frond_body must be followed at once by a branch on its "
            "result, which has no other use");
  EXPECT_EQ(Lower("sequence; loop i <; next; loop i <", Both),
            "here: in the signature, a 'sequence' has no 'end'");
  EXPECT_EQ(Lower("loop i <; next; loop i <", Both),
            "here: in the signature's entry 'next', 'next' is unknown, "
            "repeated or out of place");
  EXPECT_EQ(Lower("sequence; loop i <; end; loop i <", Both),
            "here: in the signature's entry 'loop i <', 'loop' is unknown, "
            "repeated or out of place");
  EXPECT_EQ(Lower("transform 5:6 single; " + Two, Both),
            "a.c:5:6: 'single' is not a loop transformation");
}

TEST(Marker, LateArguments) {
  auto Lower = [](const std::string &Body) {
    return lowerRegion(
        R"("parallel for" "var i i32; loop i <", ptr null, i32 0, i32 0, i32 0)",
        Body);
  };
  auto Give = [](const std::string &Arguments) {
    return "call void (i32, ...) __frond_give(" + Arguments + ")";
  };
  // The step of 0 only keeps the place.
  const std::string Step = choose("wants(i32 3)", Give("i32 3, i32 %n"), true);
  EXPECT_EQ(Lower(Step), "");
  for (const std::string &Wrong :
       {std::string(), Give("i32 2, i32 %n"), Give("i32 3, i64 1")})
    EXPECT_EQ(Lower(choose("wants(i32 3)", Wrong, true)),
              "here: __frond_wants(3) must lead to __frond_give with that "
              "number and a value of its type");
  EXPECT_EQ(Lower(Step + choose("wants(i32 0)", "", true)),
            "here: the argument of __frond_wants is not the number of an "
            "argument for a value or a loop");
  EXPECT_EQ(Lower(Step + "call void (i32, ...) @__frond_give(i32 3, i32 1)"),
            "here: __frond_give is reached without __frond_wants");
}

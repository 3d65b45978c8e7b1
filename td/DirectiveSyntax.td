//===- DirectiveSyntax.td - Schema for what stands in parentheses ---------===//
//
// Part of DirectiveBase.td. Every clause and directive argument has the form
//
//   '(' [modifier, ... ':'] argument, ... [':' modifier, ...] ')'
//
//===----------------------------------------------------------------------===//

// How the parser reads one argument or modifier.
class Shape<string n> {
  string name = n;
}
def KeywordOnly : Shape<"Keyword">;          // One of the listed keywords.
def Expression : Shape<"Expression">;        // Balanced host-language text.
def Identifier : Shape<"Identifier">;        // A name or a defined operator.
def Variable : Shape<"Variable">;            // A whole variable.
def Subobject : Shape<"Subobject">;          // Also a[i], a[0:n] and a.b.
def Locator : Shape<"Locator">;              // Also any other lvalue.
def TypeName : Shape<"TypeName">;
def Declaration : Shape<"Declaration">;      // A type and a variable.
def DirectiveName : Shape<"DirectiveName">;
def NestedDirective : Shape<"Directive">;    // A directive with its clauses.
def Iterator : Shape<"Iterator">;            // [type] i = begin:end[:step]
def Selector : Shape<"Selector">;            // set = {trait[(...)], ...}

class Trait<string n> {
  string name = n;
}
def Optional : Trait<"Optional">;     // An argument that may be left out.
def Required : Trait<"Required">;     // A modifier that may not.
def Repeatable : Trait<"Repeatable">; // A modifier that may come again.
def Ultimate : Trait<"Ultimate">;     // A modifier that comes last.
def Alone : Trait<"Alone">;           // A modifier that excludes all others.
def Positive : Trait<"Positive">;     // These two are checked on literals.
def NonNegative : Trait<"NonNegative">;
def TY_Constant : Trait<"Constant">; // An integer constant expression.
def MayBeRange : Trait<"MayBeRange">; // An argument that may hold a colon.
def MayHoldCommas : Trait<"MayHoldCommas">; // The only operand in its place.
// An argument without a label counts as having the first.
def LabelledByDefault : Trait<"LabelledByDefault">;
// The argument with the first label leads, and a colon parts it from the list.
def FirstLabelLeads : Trait<"FirstLabelLeads">;
// Unique clauses that differ in this modifier, neither being "all", may meet.
def Distinguishing : Trait<"Distinguishing">;

// The type of an expression that is evaluated, if it is not an integer. On a
// Choice, it is that of what stands in a keyword's parentheses.
def TY_Logical : Trait<"Logical">;
def TY_Numeric : Trait<"Numeric">; // An integer or a real floating-point number.
def TY_String : Trait<"String">;

// A value of a clause, and so also a keyword of its syntax.
class EnumVal<string n, int v, bit uv> : Versioned {
  string name = n;
  int value = v;
  // False for a value that cannot be written in a program.
  bit isUserValue = uv;
  // The answer for a name that is no value. Exactly one value sets it.
  bit isDefault = false;

  // Its name in the language's Word enumeration.
  string word = n;

  // Set for a keyword with parentheses of its own, as in step(2).
  Shape takes = ?;
  bit takesList = false;
  bit mayTakeNothing = false;

  list<SourceLanguage> languages = [L_C, L_Fortran];
}

// A keyword that needs no C++ value.
class Keyword<string n, int min = 0, int max = Latest, string use = "">
    : EnumVal<n, 0, true> {
  let minVersion = min;
  let maxVersion = max;
  let instead = use;
}

// Shorthand for several keywords.
class Keywords<list<string> ns, int min = 0> {
  list<EnumVal> all = !foreach(n, ns, Keyword<n, min>);
}

// A keyword with parentheses.
class Call<string n, Shape s, int min = 0, bit many = false,
           bit optional = false> : Keyword<n, min> {
  let takes = s;
  let takesList = many;
  let mayTakeNothing = optional;
}

// A keyword whose name in C++ differs from its text.
class Operator<string n, string w, list<SourceLanguage> ls = [L_C, L_Fortran],
               int min = 0, int max = Latest, string use = "">
    : Keyword<n, min, max, use> {
  let word = w;
  let languages = ls;
}

// One argument or modifier: one of the keywords, or else text of the shape.
class Operand<string n, Shape s, list<Trait> ts = [], list<EnumVal> ks = [],
              int min = 0, int max = Latest> : Versioned<min, max> {
  string name = n;
  Shape shape = s;
  list<Trait> traits = ts;
  list<EnumVal> keywords = ks;

  // Keywords that may stand in front of it, with a colon.
  list<EnumVal> labels = [];

  // The version from which it may be a list. Only the last argument can.
  int listSince = Latest;
  // From which it may be text that is neither a keyword nor a variable.
  int otherTextSince = 0;
  // From which it may be a part of a variable.
  int partsSince = 0;
  // From which its array sections may have a stride in C and C++.
  int stridesSince = Latest;
}

class Choice<string n, list<EnumVal> ks, list<Trait> ts = [], int min = 0,
             int max = Latest> : Operand<n, KeywordOnly, ts, ks, min, max>;

// A modifier that is a single keyword.
class Flag<string n, int min = 0> : Choice<n, [Keyword<n, min>]>;

class ListOf<Shape s, list<Trait> ts = [], list<EnumVal> ks = [], int since = 0>
    : Operand<"list", s, ts, ks> {
  let listSince = since;
}

// A departure from the regular form.
class Quirk<string n, int min, int max, string use> : Versioned<min, max, use> {
  string name = n;
}
// (always to: x)
class BlanksBetweenModifiers<int min, int max, string use>
    : Quirk<"BlanksBetweenModifiers", min, max, use>;
// (val(x, y): 2)
class ModifierAroundList<int min, int max, string use>
    : Quirk<"ModifierAroundList", min, max, use>;
// (a(traits), b)
class ListOfCalls<int min, int max, string use>
    : Quirk<"ListOfCalls", min, max, use>;
// (source)
class ModifierWithoutColon<int min = 0, int max = Latest, string use = "">
    : Quirk<"ModifierWithoutColon", min, max, use>;
// (a; b), which reads as two clauses.
class Semicolons<int min> : Quirk<"Semicolons", min, Latest, "">;

// The versions are those in which the parentheses may be written.
class Form<list<Operand> args, list<Operand> before = [],
           list<Operand> after = [], list<Quirk> odd = []> : Versioned {
  list<Operand> arguments = args;
  list<Operand> modifiers = before;
  list<Operand> postModifiers = after;
  list<Quirk> quirks = odd;

  // The parentheses may be left out.
  bit isOptional = false;
}

class OptionalForm<list<Operand> args, list<Operand> before = [], int min = 0>
    : Form<args, before> {
  let isOptional = true;
  let minVersion = min;
}

// The names that a Selector may use: its sets, each with its traits. A trait
// that has properties is a Call. A set with no listed traits takes the names of
// directives.
class SelectorSet<EnumVal k, list<EnumVal> ts = [], bit scored = false> {
  bit takesScores = scored;
  EnumVal keyword = k;
  list<EnumVal> traits = ts;
}

// Ways to write a directive that not every language or version has.
class Notation<string n, int min, int max> : Versioned<min, max> {
  string name = n;
}
// Any clause may start with the name of the part of the directive it is for.
class NameModifiers<int min> : Notation<"NameModifiers", min, Latest>;
// Fortran may join the leaves of a name with '+'.
class PlusSeparators<int min> : Notation<"PlusSeparators", min, Latest>;
// Fortran may leave out the blanks in a name.
class OptionalBlanks : Notation<"OptionalBlanks", 0, Latest>;
// Fortran may put an end clause on the opening directive.
class EndClausesUpFront<int min> : Notation<"EndClausesUpFront", min, Latest>;

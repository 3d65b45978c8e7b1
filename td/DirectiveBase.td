//===- DirectiveBase.td - Schema for directive languages ------------------===//
//
// What a description is written in. Class and field names are those of LLVM's
// schema, with additions, so a description written for LLVM reads here too.
// docs/tablegen.md is the manual.
//
//===----------------------------------------------------------------------===//

#ifndef FROND_DIRECTIVE_BASE_TD
#define FROND_DIRECTIVE_BASE_TD

// The upper end of a version range that is still open.
defvar Latest = 0x7FFFFFFF;

// A description defines exactly one language.
class DirectiveLanguage {
  // Goes into query names: "Foo" gives getFooDirectiveKind.
  string name = ?;

  // Generated code lives in outerNamespace::cppNamespace.
  string outerNamespace = "frond";
  string cppNamespace = name;

  // Put in front of each enumerator.
  string directivePrefix = "";
  string clausePrefix = "";
  string wordPrefix = "Word_";

  // Lets FOO_x stand for Directive::FOO_x.
  bit makeEnumAvailableInNamespace = false;

  // Released versions, oldest first. 52 is written "5.2".
  list<int> versions = [];

  // Queries that are declared but left for the language's library to define.
  list<string> handWrittenQueries = [];

  // Read by LLVM's generator only.
  bit enableBitmaskEnumInNamespace = false;
  string includeHeader = "";
  string clauseEnumSetClass = "";
  string flangClauseBaseClass = "";
}

// Something that exists from version `min` through version `max`.
class Versioned<int min = 0, int max = Latest, string use = ""> {
  int minVersion = min;
  int maxVersion = max;

  // Still legal in the latest version, but on its way out.
  bit isDeprecated = false;

  // What to write in its place once it is deprecated or gone.
  string instead = use;
}

// Words separated by single blanks. Where several spellings are valid in one
// version, the one listed first is printed.
class Spelling<string s, int min = 0, int max = Latest> : Versioned<min, max> {
  string spelling = s;
}

// A named trait of directives or clauses, for hasProperty().
class Property<string n> {
  string name = n;
}

class SourceLanguage<string n> {
  string name = n;
}
def L_C : SourceLanguage<"C">; // C++ too.
def L_Fortran : SourceLanguage<"Fortran">;

// What a directive applies to.
class Association<string n> {
  string name = n;
}
def AS_None : Association<"None">;               // It stands alone.
def AS_Block : Association<"Block">;             // The next statement or block.
def AS_Declaration : Association<"Declaration">; // The next declaration.
def AS_Delimited : Association<"Delimited">;     // All up to its end directive.
def AS_Explicit : Association<"Explicit">;       // The things that it names.
def AS_LoopNest : Association<"LoopNest">;
def AS_LoopSeq : Association<"LoopSeq">;
def AS_Separating : Association<"Separating">;   // It divides a construct.
def AS_FromLeaves : Association<"FromLeaves">;   // Worked out for a compound.

class Category<string n> {
  string name = n;
}
def CA_Declarative : Category<"Declarative">;
def CA_Executable : Category<"Executable">;
def CA_Informational : Category<"Informational">;
def CA_Meta : Category<"Meta">;
def CA_Subsidiary : Category<"Subsidiary">;
def CA_Utility : Category<"Utility">;

include "DirectiveSyntax.td"

// A C++ enumeration of values that belongs to no single clause.
class ValueEnum<string n, list<EnumVal> vs> {
  string enumClauseValue = n;
  list<EnumVal> allowedClauseValues = vs;
}

// Which leaves of a compound directive receive a clause.
class Distribution<string n> {
  string name = n;
}
def AllLeaves : Distribution<"AllLeaves">;
def InnermostLeaf : Distribution<"InnermostLeaf">;
def OutermostLeaf : Distribution<"OutermostLeaf">;
// It describes the whole construct, and is kept with the innermost leaf.
def WholeConstruct : Distribution<"WholeConstruct">;
// Each item goes to the leaves where a clause that privatizes it went.
def PrivatizingLeaves : Distribution<"PrivatizingLeaves">;

class Clause<list<Spelling> ss> : Versioned {
  list<Spelling> spellings = ss;
  list<Property> properties = [];
  list<SourceLanguage> languages = [L_C, L_Fortran];

  // What stands in its parentheses. Unset if it has none.
  Form form = ?;
  Distribution distribution = AllLeaves;

  // At most one on a leaf, whichever list of the directive it is in.
  bit isUnique = false;
  // May be written on an end directive.
  bit isEndClause = false;
  // Gives its items private copies.
  bit isPrivatizing = false;
  // The clauses after it, up to the next such clause, form a separate group.
  bit startsGroup = false;

  // Names and fills a C++ enumeration of the clause's values.
  string enumClauseValue = "";
  list<EnumVal> allowedClauseValues = [];

  // Only a compiler adds it, so a search by name does not find it.
  bit isImplicit = false;

  // The answer for a name that is no clause. Exactly one clause sets it.
  bit isDefault = false;

  // Read by LLVM's generator only.
  string clangClass = "";
  string clangAccSpelling = "";
  string flangClass = "";
  string defaultValue = "";
  string prefix = "";
  bit isPrefixOptional = true;
  bit isValueList = false;
  bit isValueOptional = false;
  bit skipFlangUnparser = false;
}

// A clause on a directive. The clause's and the directive's own versions
// narrow the range further.
class VersionedClause<Clause c, int min = 1, int max = Latest, string use = "">
    : Versioned<min, max, use> {
  Clause clause = c;

  // Set where the clause is written differently on this directive.
  Form form = ?;
}

// Shorthand for a list of clauses that need no versions of their own.
class Clauses<list<Clause> cs, int min = 1> {
  list<VersionedClause> all = !foreach(c, cs, VersionedClause<c, min>);
}

class Directive<list<Spelling> ss> : Versioned {
  list<Spelling> spellings = ss;
  list<Property> properties = [];

  // What stands in parentheses after its name. Unset if nothing does.
  Form form = ?;

  // A clause is allowed if it is in any of these lists. A compound directive
  // that leaves all four empty takes the clauses of its leaves.
  list<VersionedClause> allowedClauses = [];
  list<VersionedClause> allowedOnceClauses = [];
  list<VersionedClause> allowedExclusiveClauses = []; // At most one of them.
  list<VersionedClause> requiredClauses = [];         // At least one of them.

  // For a compound directive, its leaves from the outermost in.
  list<Directive> leafConstructs = [];

  // For a leaf that is defined as several other directives in turn: those,
  // which a directive-name modifier may then name.
  list<Directive> constituents = [];

  // For an end directive, the directive that it ends, which supplies its
  // leaves, association, category, versions and clauses.
  Directive ends = ?;

  Association association = AS_FromLeaves;
  // A compound directive may leave it unset to take its first leaf's.
  Category category = ?;
  list<SourceLanguage> languages = [L_C, L_Fortran];

  // The answer for a name that is no directive. Exactly one directive sets it.
  bit isDefault = false;
}

include "DirectiveRules.td"

#endif // FROND_DIRECTIVE_BASE_TD

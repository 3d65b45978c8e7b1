//===- DirectiveRules.td - Schema for rules between records ---------------===//
//
// Part of DirectiveBase.td. A rule is an anonymous record: `def : Rule<...>;`.
//
//===----------------------------------------------------------------------===//

//===-- Compound names ----------------------------------------------------===//

// Any of `outer` may be put in front of a leaf in `inner`, or in front of a
// compound name that starts with one. No name holds a leaf twice.
class Composition<list<Directive> outer, list<Directive> inner, int min = 0,
                  int max = Latest> : Versioned<min, max> {
  list<Directive> heads = outer;
  list<Directive> next = inner;

  // If not empty, the only leaves that may come after the one from `inner`.
  list<Directive> thenOneOf = [];
  // Whether the name may end with the leaf from `inner`.
  bit mayEnd = true;
}

// No name has one of `later` anywhere after one of `earlier`.
class NeverAfter<list<Directive> earlier, list<Directive> later> {
  list<Directive> heads = earlier;
  list<Directive> next = later;
}

//===-- Clauses on compound directives ------------------------------------===//

class LeafRule<list<Directive> ds, Clause c> {
  list<Directive> directives = ds;
  Clause clause = c;
}

// The leaves inside these do not lend the clause to the compound directive.
class Shield<list<Directive> ds, Clause c, int min = 0, int max = Latest>
    : LeafRule<ds, c>, Versioned<min, max>;

// These leaves do not receive the clause when one of `inner` comes after them.
class Yield<list<Directive> ds, Clause c, list<Directive> inner>
    : LeafRule<ds, c> {
  list<Directive> to = inner;
}

// These leaves do not receive an item that one of `others` names, provided that
// either clause goes to another leaf.
class Withhold<list<Directive> ds, Clause c, list<Clause> others>
    : LeafRule<ds, c> {
  list<Clause> unlessIn = others;
}

// Where these leaves do not receive the clause but one inside them does, they
// get `other` for its items, except for those that one of `others` names.
class Imply<list<Directive> ds, Clause c, Clause other,
            list<Clause> others = [], string m = ""> : LeafRule<ds, c> {
  Clause implied = other;
  list<Clause> unlessIn = others;
  string modifier = m;
  // The implied clause names the variable and not the part of it.
  bit wholeVariable = false;
}

// Where these leaves receive the clause, those inside them that accept `other`
// get that, with the same modifiers and items.
class PassOn<list<Directive> ds, Clause c, Clause other> : LeafRule<ds, c> {
  Clause implied = other;
}

// To the leaves outside the one that receives it, the clause stands for
// `others`; for a loop's own variable, it stands for `forLoopVariable`.
class ActsAs<Clause c, list<Clause> others, list<Clause> forLoopVariable> {
  Clause clause = c;
  list<Clause> outside = others;
  list<Clause> outsideForLoopVariable = forLoopVariable;
}

//===-- Restrictions ------------------------------------------------------===//

// Something to ask of one argument or modifier.
class Test<string k, list<string> ts = [], int lo = 0, int hi = 0> {
  string kind = k;
  list<string> texts = ts;
  int low = lo;
  int high = hi;
  list<Directive> directives = [];
}
def Anything : Test<"Anything">;
// Its text has one of these names in it, or has none of them.
class Mentions<list<string> names> : Test<"Mentions", names>;
class Omits<list<string> names> : Test<"Omits", names>;
// These three hold only for an integer literal.
class Outside<int lo, int hi> : Test<"Outside", [], lo, hi>;
def NotPowerOfTwo : Test<"NotPowerOfTwo">;
def AboveCount : Test<"AboveCount">; // Above the number of arguments.
def Repeated : Test<"Repeated">;     // The same as an earlier one.
def LastModifier : Test<"LastModifier">;
def HasSection : Test<"HasSection">;
def CommonBlock : Test<"CommonBlock">;
// A selector set that has this trait, with at least so many properties.
class HasTrait<string name, int n = 0> : Test<"HasTrait", [name], n>;
// A directive, or the name of one, whose innermost leaf is one of these.
class EndsIn<list<Directive> ds> : Test<"EndsIn"> { let directives = ds; }

// A clause with an item that is one of `any` and passes `t`, and with one that
// is one of `also`. The lists name keywords or operands. An empty `any` stands
// for the arguments, and with no test either it asks for nothing.
class Pattern<list<string> any, list<string> also, Test t> {
  Clause clause = ?;
  list<string> words = any;
  list<string> moreWords = also;
  Test test = t;
  int spared = 0;
  bit isLacking = false;
}
class With<Clause c, list<string> any = [], list<string> also = [],
           Test t = Anything> : Pattern<any, also, t> {
  let clause = c;
}
class Where<Clause c, Test t, list<string> any = []> : With<c, any, [], t>;
// It has no such item, though it has one of `also`.
class Without<Clause c, list<string> any, list<string> also = [],
              Test t = Anything> : With<c, any, also, t> {
  let isLacking = true;
}
// It has more than `n` arguments that pass `t`.
class MoreThan<int n, Clause c, Test t = Anything> : Where<c, t> {
  let spared = n;
}
// The directive's own parentheses, in place of a clause.
class OwnArgument<list<string> any = []> : Pattern<any, [], Anything>;

class Each<list<Clause> cs> {
  list<Pattern> all = !foreach(c, cs, With<c>);
}

// In place of a list: every directive that takes the subject's clause.
defvar Anywhere = []<Directive>;

// Holds on the directives and on every compound directive that has one of
// them as a leaf.
class Restriction<string k, list<Directive> ds, list<Pattern> w,
                  list<Pattern> ws, int min, int max> : Versioned<min, max> {
  string kind = k;
  list<Directive> directives = ds;
  list<Pattern> subject = w; // One, or none for a rule about a group.
  list<Pattern> others = ws;
  list<SourceLanguage> languages = [L_C, L_Fortran];
  // Said in place of the message that the checker would make up.
  string message = "";
}

class Forbid<list<Directive> ds, Pattern w, int min = 0, int max = Latest,
             string say = ""> : Restriction<"Forbid", ds, [w], [], min, max> {
  let message = say;
}

// Weaker than Forbid: another leaf may take the keyword, and these then
// receive the clause without it.
class Refuse<list<Directive> ds, Pattern w, int min = 0, int max = Latest>
    : Restriction<"Refuse", ds, [w], [], min, max>;

class Conflict<list<Directive> ds, Pattern w, list<Pattern> ws, int min = 0,
               int max = Latest> : Restriction<"Conflict", ds, [w], ws, min, max>;

class Needs<list<Directive> ds, Pattern w, list<Pattern> ws, int min = 0,
            int max = Latest> : Restriction<"Needs", ds, [w], ws, min, max>;

// Where both are integer literals, the first item is not above the second.
class NotAbove<list<Directive> ds, Pattern w, Pattern limit>
    : Restriction<"NotAbove", ds, [w], [limit], 0, Latest>;

// A group beyond the one in allowedExclusiveClauses.
class AtMostOne<list<Directive> ds, list<Clause> cs, int min = 0,
                int max = Latest>
    : Restriction<"AtMostOne", ds, [], Each<cs>.all, min, max>;

// A group beyond the one in requiredClauses.
class AtLeastOne<list<Directive> ds, list<Pattern> ws, int min = 0,
                 int max = Latest>
    : Restriction<"AtLeastOne", ds, [], ws, min, max>;

// No clause comes after it.
class ComesLast<list<Directive> ds, Clause c>
    : Restriction<"ComesLast", ds, [With<c>], [], 0, Latest>;

// Only these clauses may follow a clause that starts a group.
class InGroups<list<Directive> ds, list<Clause> cs>
    : Restriction<"InGroups", ds, [], Each<cs>.all, 0, Latest>;

// No leaf receives one item from a clause of each list, or twice from a clause
// that is in both.
class Clash<list<Clause> some, list<Clause> others> {
  list<Clause> first = some;
  list<Clause> second = others;
}

// The same, on these leaves only.
class ClashOn<list<Directive> ds, Clause c, list<Clause> others>
    : LeafRule<ds, c> {
  list<Clause> unlessIn = others;
}

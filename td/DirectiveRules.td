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

// As outer leaves, these do not receive an item that one of `others` names.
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

// To the leaves outside the one that receives it, the clause stands for
// `others`; for a loop's own variable, it stands for `forLoopVariable`.
class ActsAs<Clause c, list<Clause> others, list<Clause> forLoopVariable> {
  Clause clause = c;
  list<Clause> outside = others;
  list<Clause> outsideForLoopVariable = forLoopVariable;
}

//===-- Restrictions ------------------------------------------------------===//

// A clause that has one of `any` and one of `also`, which name keywords or
// operands. An empty list asks for nothing.
class Pattern<list<string> any, list<string> also> {
  Clause clause = ?;
  list<string> words = any;
  list<string> moreWords = also;
}
class With<Clause c, list<string> any = [], list<string> also = []>
    : Pattern<any, also> {
  let clause = c;
}
// The directive's own parentheses, in place of a clause.
class OwnArgument<list<string> any = []> : Pattern<any, []>;

class Each<list<Clause> cs> {
  list<Pattern> all = !foreach(c, cs, With<c>);
}

// Holds on the directives and on every compound directive that has one of
// them as a leaf.
class Restriction<string k, list<Directive> ds, list<Pattern> w,
                  list<Pattern> ws, int min, int max> : Versioned<min, max> {
  string kind = k;
  list<Directive> directives = ds;
  list<Pattern> subject = w; // One, or none for a rule about a group.
  list<Pattern> others = ws;
}

class Forbid<list<Directive> ds, Pattern w, int min = 0, int max = Latest,
             string use = ""> : Restriction<"Forbid", ds, [w], [], min, max> {
  let instead = use;
}

// Weaker than Forbid: another leaf may take the keyword, and these then
// receive the clause without it.
class Refuse<list<Directive> ds, Pattern w, int min = 0, int max = Latest>
    : Restriction<"Refuse", ds, [w], [], min, max>;

class Conflict<list<Directive> ds, Pattern w, list<Pattern> ws, int min = 0,
               int max = Latest> : Restriction<"Conflict", ds, [w], ws, min, max>;

class Needs<list<Directive> ds, Pattern w, list<Pattern> ws, int min = 0,
            int max = Latest> : Restriction<"Needs", ds, [w], ws, min, max>;

// A group beyond the one in allowedExclusiveClauses.
class AtMostOne<list<Directive> ds, list<Clause> cs, int min = 0,
                int max = Latest>
    : Restriction<"AtMostOne", ds, [], Each<cs>.all, min, max>;

// A group beyond the one in requiredClauses.
class AtLeastOne<list<Directive> ds, list<Pattern> ws, int min = 0,
                 int max = Latest>
    : Restriction<"AtLeastOne", ds, [], ws, min, max>;

// Only these clauses may follow a clause that starts a group.
class InGroups<list<Directive> ds, list<Clause> cs>
    : Restriction<"InGroups", ds, [], Each<cs>.all, 0, Latest>;

// No leaf receives one item from a clause of each list, or twice from a clause
// that is in both.
class Clash<list<Clause> some, list<Clause> others> {
  list<Clause> first = some;
  list<Clause> second = others;
}

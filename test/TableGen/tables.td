// RUN: frond-tblgen --gen-directive-impl -I %{source}/td -I %S/Inputs %s | FileCheck %s
// RUN: frond-tblgen --gen-directive-doc -I %{source}/td -I %S/Inputs %s \
// RUN:   | FileCheck %s --check-prefix=DOC --match-full-lines

include "Toy.td"

def Away : Leaf<"away"> {
  let minVersion = 20;
  let languages = [L_Fortran];
}
def : Composition<[Fork], [Walk]>;
def : Composition<[Away], [Fork], 0, 20>;
def : Composition<[Away], [Fork], 30>;
def EndForkWalk : Compound<"end fork walk", [Fork, Walk]>;

// CHECK:      FROND_DIRECTIVE(D_away, "away")
// CHECK-NEXT: FROND_DIRECTIVE(D_away_fork, "away fork")
// CHECK:      FROND_CLAUSE(C_size, "size")

// CHECK:      Directive _ = static_cast<Directive>(-1);
// CHECK:      LeafRow<Directive, 3> LeafTable[] = {
// CHECK-NEXT:   {D_away, 0, {_, _, _}},
// CHECK-NEXT:   {D_fork, 0, {_, _, _}},
// CHECK-NEXT:   {D_unknown, 0, {_, _, _}},
// CHECK-NEXT:   {D_walk, 0, {_, _, _}},
// CHECK-NEXT:   {D_away_fork, 2, {D_away, D_fork, _}},
// CHECK-NEXT:   {D_away_fork_walk, 3, {D_away, D_fork, D_walk}},
// CHECK-NEXT:   {D_end_fork_walk, 2, {D_fork, D_walk, _}},
// CHECK-NEXT:   {D_fork_walk, 2, {D_fork, D_walk, _}},
// CHECK-NEXT: };
// CHECK:      LeafRowOf[] = {
// CHECK-NEXT:   0, 4, 5, 6, 1, 7, 2, 3,

// DOC:      # Toy reference
// DOC:      ### `away`
// DOC:      - Versions: from 2.0
// DOC-NEXT: - Languages: Fortran
// DOC:      ### `walk`
// DOC:      | `size` | from 2.0 | unique |
// DOC:      ## Compound directives
// DOC:      | `away fork walk` | combined | from 2.0 | Fortran | LoopNest |
// DOC:      | `fork walk` | combined | all | C, Fortran | LoopNest |
// DOC:      ## Clauses
// DOC:      | `size` | `size` | all |

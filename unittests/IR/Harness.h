//===- Harness.h - Running what the builder makes ---------------*- C++ -*-===//

#ifndef FROND_UNITTESTS_IR_HARNESS_H
#define FROND_UNITTESTS_IR_HARNESS_H

#include <gtest/gtest.h>

#include <string>
#include <vector>

struct Program;

/// Runs \p P unoptimised and optimised, \p Times each at 1, 2, 3 and 7 threads.
/// Each run must print \p Expected, pass its checks, and destroy each object
/// that it made once, innermost first.
void expectOutput(const Program &P, const std::string &Expected,
                  unsigned Times = 1);
/// The same for a program in the language of Toy.h, which is optimised both
/// with the fast paths and without them.
void expectOutput(const std::string &Source, const std::string &Expected,
                  unsigned Times = 1);
/// Expects what the program prints without its directives.
void expectSerial(const std::string &Source, unsigned Times = 1);
/// What \p Times runs print, without repeats.
std::vector<std::string> collectOutputs(const std::string &Source, int Threads,
                                        unsigned Times);

/// Finalizes, and returns the errors. The module must not change if any.
std::string findErrors(const std::string &Source);

struct Verdicts {
  unsigned Lowered = 0, Refused = 0;
};
/// Damages the program's IR in \p Count ways. Where that is still valid IR, so
/// must be what the lowering leaves.
Verdicts lowerMutants(const std::string &Source, unsigned Seed, unsigned Count);

/// \p Text with \p With in place of each \p Hole.
std::string substitute(std::string Text, const std::string &Hole,
                       const std::string &With);
/// One block for each of \p Choices, which stands in place of each `@`.
std::string forEach(const std::vector<std::string> &Choices,
                    const std::string &Text);

#endif // FROND_UNITTESTS_IR_HARNESS_H

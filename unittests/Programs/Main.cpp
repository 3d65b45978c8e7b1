//===- Main.cpp - frond-generate FIRST-SEED COUNT -------------------------===//
//
// Prints a C file that runs one program for each seed and prints its checksum.
//
//===----------------------------------------------------------------------===//

#include "Generator.h"

#include <charconv>
#include <iostream>

using namespace frond::test;

static constexpr std::string_view Prelude = R"(#include <stdio.h>
#include <string.h>
#ifdef _OPENMP
#include <omp.h>
static omp_lock_t lock;
#define LOCK(action, which) omp_##action##_lock(which)
#else
#define LOCK(action, which)
#endif
typedef unsigned long long u64;
enum { CELLS = 16 * 16 * 16 };
struct pair { u64 sum, bits; } pairs[32];
#pragma omp declare reduction(merge : struct pair : \
    omp_out.sum += omp_in.sum, omp_out.bits &= omp_in.bits) \
    initializer(omp_priv = {0, -1})

static inline u64 mix(u64 x) {
  x = (x + 1) * 0x9E3779B97F4A7C15;
  return x ^ x >> 29;
}

__attribute__((noinline)) static u64 digest(u64 sum, void *bytes, size_t size) {
  for (size_t k = 0; k < size; k++)
    sum = sum * 1000003 + ((unsigned char *)bytes)[k];
  return sum;
}

)";

static bool readNumber(std::string_view Text, unsigned &Value) {
  const char *End = Text.data() + Text.size();
  std::from_chars_result Result = std::from_chars(Text.data(), End, Value);
  return Result.ec == std::errc() && Result.ptr == End;
}

int main(int Argc, char **Argv) {
  unsigned First = 0, Count = 0;
  if (Argc != 3 || !readNumber(Argv[1], First) || !readNumber(Argv[2], Count)) {
    std::cerr << "usage: frond-generate FIRST-SEED COUNT\n";
    return 2;
  }
  std::cout << Prelude;
  std::string Calls;
  for (unsigned Seed = First; Seed != First + Count; ++Seed) {
    std::string Name = "program" + std::to_string(Seed);
    std::cout << Generator(Seed).writeProgram(Name);
    Calls += fill("  printf(\"$0 %llx\\n\", $0(argc));\n", {Name});
  }
  std::cout << "int main(int argc, char **argv) {\n  LOCK(init, &lock);\n"
            << Calls << "}\n";
  return std::cout.flush() ? 0 : 2;
}

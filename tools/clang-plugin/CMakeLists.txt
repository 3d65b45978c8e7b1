# A folder includes only those above it.
add_library(FrondClang MODULE
  Basic/Builder.cpp
  Basic/Directive.cpp
  Variants/Selectors.cpp
  Variants/Variants.cpp
  Lex/Lookahead.cpp
  Lex/Pragma.cpp
  Jumps/ComputedGotos.cpp
  Jumps/Jumps.cpp
  Loops/Loops.cpp
  Loops/Nests.cpp
  Markers/Marker.cpp
  Declarations/Allocate.cpp
  Declarations/Declarations.cpp
  Declarations/DeclareSimd.cpp
  Declarations/Reductions.cpp
  Constructs/Atomic.cpp
  Constructs/AtomicLocation.cpp
  Constructs/Clauses.cpp
  Constructs/Environment.cpp
  Constructs/Iterators.cpp
  Constructs/Late.cpp
  Constructs/Rewriter.cpp
  Plugin.cpp)
target_include_directories(FrondClang PRIVATE .)
# Clang's headers take far longer to compile than all of these files.
set_target_properties(FrondClang PROPERTIES
  PREFIX "" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden)
# The Clang that loads the plugin supplies its own symbols and LLVM's.
frond_use_llvm(FrondClang PRIVATE Frond::IR)
target_link_options(FrondClang PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)
install(TARGETS FrondClang LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

add_library(FrondClang MODULE
  Allocate.cpp
  Atomic.cpp
  AtomicLocation.cpp
  Builder.cpp
  Clauses.cpp
  ComputedGotos.cpp
  Declarations.cpp
  DeclareSimd.cpp
  Directive.cpp
  Environment.cpp
  Iterators.cpp
  Jumps.cpp
  Late.cpp
  Lookahead.cpp
  Loops.cpp
  Marker.cpp
  Nests.cpp
  Plugin.cpp
  Pragma.cpp
  Reductions.cpp
  Rewriter.cpp
  Selectors.cpp
  Variants.cpp)
# Clang's headers take far longer to compile than all of these files.
set_target_properties(FrondClang PROPERTIES
  PREFIX "" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_VISIBILITY_PRESET hidden)
# The Clang that loads the plugin supplies its own symbols and LLVM's.
frond_use_llvm(FrondClang PRIVATE Frond::IR)
target_link_options(FrondClang PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)
install(TARGETS FrondClang LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

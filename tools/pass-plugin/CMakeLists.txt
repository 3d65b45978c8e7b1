add_library(FrondPasses MODULE Plugin.cpp)
set_target_properties(FrondPasses PROPERTIES PREFIX "")
target_compile_definitions(FrondPasses PRIVATE FROND_VERSION="${PROJECT_VERSION}")
target_link_libraries(FrondPasses PRIVATE Frond::IR Frond::Polyhedral)
# The Clang plugin has its own copy of Frond::IR. An inline function that was not
# inlined must not bind to that copy, whose error classes have other IDs.
target_link_options(FrondPasses PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic-functions)
frond_export(FrondPasses Passes)

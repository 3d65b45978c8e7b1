# libLLVM exports a copy of isl, so a shared isl would run as a mixture of the
# two. This archive is isl alone; link it with --exclude-libs to keep it private.
set(FROND_ISL_LIBRARY ${LLVM_LIBRARY_DIR}/libPollyISL.a CACHE FILEPATH "isl, as an archive")
set(FROND_ISL_INCLUDE_DIR ${LLVM_MAIN_INCLUDE_DIR}/polly CACHE PATH "The folder that holds isl/")

# The run-time support is IR, which the pass carries as text.
set(runtime "")
foreach(name AArch64 Team X86)
  file(READ Runtime/${name}.ll text)
  string(APPEND runtime "constexpr StringLiteral ${name}Text = R\"ir(${text})ir\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Runtime/${name}.ll)
endforeach()
file(CONFIGURE OUTPUT Runtime.inc CONTENT "@runtime@" @ONLY)

add_library(FrondPolyhedral STATIC
  Model/Affine.cpp
  Model/Arrays.cpp
  Model/Invariants.cpp
  Model/Scalars.cpp
  Model/Scop.cpp
  Model/Statements.cpp
  Model/Variables.cpp

  Plan/Bands.cpp
  Plan/Dependences.cpp
  Plan/Members.cpp
  Plan/Packing.cpp
  Plan/Plan.cpp
  Plan/Schedule.cpp
  Plan/Tree.cpp

  CodeGen/Checks.cpp
  CodeGen/Generator.cpp
  CodeGen/Instances.cpp
  CodeGen/Loops.cpp
  CodeGen/Memory.cpp
  CodeGen/ScopExpander.cpp
  Parallelize.cpp
  Runtime/Runtime.cpp)
set_target_properties(FrondPolyhedral PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
target_include_directories(FrondPolyhedral PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(FrondPolyhedral SYSTEM PRIVATE ${FROND_ISL_INCLUDE_DIR})
# The time goes into isl, so more optimisation would only slow the build.
target_compile_options(FrondPolyhedral PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(FrondPolyhedral PUBLIC FrondIR PRIVATE ${FROND_ISL_LIBRARY})
frond_export(FrondPolyhedral Polyhedral)

add_subdirectory(Host/Library)

# A folder includes only those above it; docs/architecture.md says what each is.
add_library(FrondIR STATIC
  Support/Emitter.cpp
  Support/Errors.cpp
  Support/Target.cpp

  Markers/Kinds.cpp
  Markers/Signature.cpp

  Recipe/Clauses.cpp
  Recipe/Privates.cpp
  Recipe/Recipe.cpp
  Recipe/Support.cpp
  Recipe/Transformation.cpp

  Transform/Fuse.cpp
  Transform/Interchange.cpp
  Transform/Plan.cpp
  Transform/Reverse.cpp
  Transform/Specialize.cpp
  Transform/Split.cpp
  Transform/Term.cpp
  Transform/Tile.cpp
  Transform/Transformer.cpp
  Transform/Unroll.cpp

  Regions/Blocks.cpp
  Regions/CanonicalLoop.cpp
  Regions/CheckConstructs.cpp
  Regions/Copies.cpp
  Regions/Discover.cpp
  Regions/LateArguments.cpp
  Regions/Parts.cpp
  Regions/PlanLoops.cpp
  Regions/Prepare.cpp
  Regions/Region.cpp
  Regions/ScanParts.cpp
  Regions/Verify.cpp

  Analysis/Accumulators.cpp
  Analysis/Effects.cpp
  Analysis/Explain.cpp
  Analysis/FastPaths.cpp
  Analysis/Ownership.cpp
  Analysis/Strategy.cpp

  VectorABI/DeclareSimd.cpp
  VectorABI/VectorVariants.cpp

  CodeGen/ArraySections.cpp
  CodeGen/ByValue.cpp
  CodeGen/Cancellation.cpp
  CodeGen/Data.cpp
  CodeGen/DebugInfo.cpp
  CodeGen/Dependences.cpp
  CodeGen/Elements.cpp
  CodeGen/GeneratedLoops.cpp
  CodeGen/Inductions.cpp
  CodeGen/LoopNest.cpp
  CodeGen/Lowering.cpp
  CodeGen/Outline.cpp
  CodeGen/Schedules.cpp

  Host/Cancellation.cpp
  Host/Dependences.cpp
  Host/Devices.cpp
  Host/Host.cpp
  Host/LibraryLinker.cpp
  Host/Loops.cpp
  Host/Reductions.cpp
  Host/Runtime.cpp
  Host/Synchronization.cpp
  Host/TaskReductions.cpp
  Host/Tasks.cpp
  Host/Teams.cpp

  Host/Fast/Loops.cpp
  Host/Fast/Slots.cpp
  Host/Fast/TaskMerger.cpp
  Host/Fast/Tasks.cpp
  Host/Fast/Teams.cpp

  Passes/HoistLoads.cpp
  Passes/SimdLoops.cpp
  Passes/SpreadThreads.cpp

  Constructs/Atomic.cpp
  Constructs/Cancel.cpp
  Constructs/Constructs.cpp
  Constructs/Informational.cpp
  Constructs/Loop.cpp
  Constructs/Ordered.cpp
  Constructs/Parallel.cpp
  Constructs/Scan.cpp
  Constructs/Sections.cpp
  Constructs/Simd.cpp
  Constructs/Single.cpp
  Constructs/Synchronization.cpp
  Constructs/Target.cpp
  Constructs/Task.cpp
  Constructs/TaskIteration.cpp
  Constructs/Taskloop.cpp
  Constructs/Worksharing.cpp

  Builder/Builder.cpp
  Builder/Construct.cpp
  Builder/MarkerWriter.cpp

  Lower.cpp)
add_dependencies(FrondIR FrondHostBitcode)
# LLVM's headers take longer to compile than any one of these files.
set_target_properties(FrondIR PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 9)
target_include_directories(FrondIR PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(FrondIR PUBLIC FrondSyntax)
# It links no part of LLVM: a plugin must use its host's, and a program chooses.
frond_use_llvm(FrondIR PUBLIC)
frond_export(FrondIR IR)

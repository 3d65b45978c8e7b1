add_library(FrondIR STATIC
  Accumulators.cpp
  ByValue.cpp
  CanonicalLoop.cpp
  Constructs.cpp
  Copies.cpp
  Counters.cpp
  Data.cpp
  DebugInfo.cpp
  DeclareSimd.cpp
  Dependences.cpp
  Discover.cpp
  Effects.cpp
  Elements.cpp
  Emitter.cpp
  HoistLoads.cpp
  LateArguments.cpp
  LoopNest.cpp
  Lower.cpp
  Lowering.cpp
  Orphans.cpp
  Outline.cpp
  Prepare.cpp
  Privates.cpp
  Progress.cpp
  Recipe.cpp
  Region.cpp
  Runtime.cpp
  Schedule.cpp
  Signature.cpp
  SimdLoops.cpp
  Slots.cpp
  SpreadThreads.cpp
  TaskMerger.cpp
  TaskReductions.cpp
  Team.cpp
  VectorVariants.cpp
  Verify.cpp
  Waiting.cpp

  Builder/Builder.cpp
  Builder/Construct.cpp
  Builder/MarkerWriter.cpp

  Constructs/Atomic.cpp
  Constructs/Barrier.cpp
  Constructs/Cancel.cpp
  Constructs/Critical.cpp
  Constructs/Depobj.cpp
  Constructs/Dispatch.cpp
  Constructs/Distribute.cpp
  Constructs/GenericLoop.cpp
  Constructs/Hints.cpp
  Constructs/Interop.cpp
  Constructs/Loop.cpp
  Constructs/Masked.cpp
  Constructs/Ordered.cpp
  Constructs/Parallel.cpp
  Constructs/Scan.cpp
  Constructs/ScanParts.cpp
  Constructs/Scope.cpp
  Constructs/Sections.cpp
  Constructs/Simd.cpp
  Constructs/Single.cpp
  Constructs/Target.cpp
  Constructs/Task.cpp
  Constructs/TaskIteration.cpp
  Constructs/Taskgroup.cpp
  Constructs/Taskloop.cpp
  Constructs/Taskwait.cpp
  Constructs/Teams.cpp

  Transform/Apply.cpp
  Transform/Fuse.cpp
  Transform/GeneratedLoops.cpp
  Transform/Interchange.cpp
  Transform/Parts.cpp
  Transform/Plan.cpp
  Transform/Reverse.cpp
  Transform/Specialize.cpp
  Transform/Split.cpp
  Transform/Term.cpp
  Transform/Tile.cpp
  Transform/Transformer.cpp
  Transform/Unroll.cpp)
# LLVM's headers take longer to compile than any one of these files.
set_target_properties(FrondIR PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 9)
target_include_directories(FrondIR PRIVATE .)
target_link_libraries(FrondIR PUBLIC FrondSyntax)
# It links no part of LLVM: a plugin must use its host's, and a program chooses.
frond_use_llvm(FrondIR PUBLIC)
frond_export(FrondIR IR)

frond_add_program(frond-cc CommandLine.cpp Main.cpp)
frond_use_llvm(frond-cc PRIVATE LLVMOption LLVMTargetParser LLVMSupport)
add_dependencies(frond-cc FrondClang FrondPasses)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE bin_to_lib)
target_compile_definitions(frond-cc PRIVATE
  FROND_BIN_TO_LIB="${bin_to_lib}" FROND_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang")

set(resources ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/frond-cc)
configure_file(omp.h.in ${resources}/include/omp.h COPYONLY)
configure_file(runtime.cfg.in ${resources}/runtime.cfg @ONLY)
# frond-cc compiles these when it links for another target.
foreach(file DeviceInformation.c DeviceMemory.c Host.h Libomp.h MemorySpaces.c Routines.c)
  configure_file(routines/${file} ${resources}/routines/${file} COPYONLY)
endforeach()

add_library(FrondRoutines STATIC routines/Routines.c)
set_target_properties(FrondRoutines PROPERTIES
  ARCHIVE_OUTPUT_DIRECTORY ${resources} POSITION_INDEPENDENT_CODE ON)
# Users' programs link it, and they do not share this build's instrumentation.
target_compile_options(FrondRoutines PRIVATE -Os -g0 -fno-lto -fno-sanitize=all)
add_dependencies(frond-cc FrondRoutines)

install(DIRECTORY ${resources} DESTINATION ${CMAKE_INSTALL_LIBDIR})

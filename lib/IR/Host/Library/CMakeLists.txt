# This folder becomes bitcode, which LibraryLinker.cpp holds as an array.
set(sources
  Cancellation.cpp
  Devices.cpp
  Doacross.cpp
  Offers.cpp
  Reductions.cpp
  Schedules.cpp
  Spreading.cpp
  Tasks.cpp
  Waiting.cpp)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
file(GLOB headers *.h)

# The tests compile it for this machine too.
add_library(FrondHostLibrary OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(FrondHostLibrary PUBLIC ../..)
target_compile_options(FrondHostLibrary PRIVATE -fno-strict-aliasing -Wno-attributes)

set(clang ${LLVM_TOOLS_BINARY_DIR}/clang)
list(TRANSFORM sources PREPEND -include OUTPUT_VARIABLE includes)
set(array ${CMAKE_CURRENT_BINARY_DIR}/Bitcode.inc)
# It includes no system header, so the target stands for any with 64-bit words.
add_custom_command(OUTPUT ${array}
  COMMAND ${clang} -x c++ /dev/null ${includes} -std=c++17 -O2 -c -emit-llvm
    -target x86_64-unknown-linux-gnu -nostdinc -I${CMAKE_CURRENT_SOURCE_DIR}/../..
    -fPIC -fno-semantic-interposition -fno-exceptions -fno-rtti -fno-strict-aliasing
    -fno-vectorize -fno-slp-vectorize -fno-unroll-loops -o Library.bc
  COMMAND ${CMAKE_COMMAND} -DINPUT=Library.bc -DOUTPUT=${array}
    -P ${PROJECT_SOURCE_DIR}/cmake/WriteBytes.cmake
  DEPENDS ${sources} ${headers}
  COMMENT "Compiling the host's library to bitcode"
  VERBATIM)
add_custom_target(FrondHostBitcode DEPENDS ${array})

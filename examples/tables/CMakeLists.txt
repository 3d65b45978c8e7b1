cmake_minimum_required(VERSION 3.21)
project(Tables CXX)

# Any of these gives the same targets.
include(FetchContent)
if(FROND_GIT_URL)
  FetchContent_Declare(Frond GIT_REPOSITORY ${FROND_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Frond)
elseif(FROND_SOURCE)
  add_subdirectory(${FROND_SOURCE} _deps/frond-build)
else()
  find_package(Frond 0.1 REQUIRED)
endif()

add_executable(header-only Main.cpp)
target_link_libraries(header-only PRIVATE Frond::Headers)

# The headers-only package has no libraries.
if(TARGET Frond::Tables)
  add_executable(compiled Main.cpp)
  target_link_libraries(compiled PRIVATE Frond::Tables)
endif()

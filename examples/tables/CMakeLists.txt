cmake_minimum_required(VERSION 3.21)
project(Tables CXX)

# Uses a copy of Frond's sources if FROND_SOURCE names one, or else the package.
if(FROND_SOURCE)
  include(FetchContent)
  FetchContent_Declare(Frond SOURCE_DIR ${FROND_SOURCE})
  FetchContent_MakeAvailable(Frond)
else()
  find_package(Frond 0.1 REQUIRED)
endif()

add_executable(compiled Main.cpp)
target_link_libraries(compiled PRIVATE Frond::Tables)

add_executable(header-only Main.cpp)
target_link_libraries(header-only PRIVATE Frond::Headers)

add_library(FrondC SHARED Diagnostics.cpp IR.cpp Source.cpp Split.cpp Tables.cpp Tree.cpp)
set_target_properties(FrondC PROPERTIES
  UNITY_BUILD ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/Exports.map
  # An LLVM that is not the system's must still be found.
  INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_definitions(FrondC PRIVATE FROND_VERSION="${PROJECT_VERSION}")
target_include_directories(FrondC INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
frond_use_llvm(FrondC PRIVATE Frond::IR LLVM)
target_link_options(FrondC PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map LINKER:--gc-sections)
frond_export(FrondC C)

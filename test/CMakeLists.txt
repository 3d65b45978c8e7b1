# Whole-program tests. Each folder here is one CTest test, run by LLVM's lit;
# lit.cfg.py lists what a RUN line may use.

file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(suite IN LISTS entries)
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${suite} AND NOT suite STREQUAL "Inputs")
    add_test(NAME lit-${suite}
      COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit --succinct --verbose --no-progress-bar
              -Dbuild=${PROJECT_BINARY_DIR} -Dllvm=${LLVM_INSTALL_PREFIX}
              -Dcxx=${CMAKE_CXX_COMPILER} ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
    set_tests_properties(lit-${suite} PROPERTIES TIMEOUT 600)
  endif()
endforeach()

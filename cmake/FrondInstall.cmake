# What `cmake --install` lays out, besides the targets themselves. The component
# Headers can stand alone.

include(CMakePackageConfigHelpers)

set(FROND_INSTALL_CMAKEDIR ${CMAKE_INSTALL_LIBDIR}/cmake/Frond)
set(FROND_INSTALL_TDDIR ${CMAKE_INSTALL_DATADIR}/frond/td)

install(DIRECTORY include/frond ${FROND_GENERATED_DIR}/frond TYPE INCLUDE COMPONENT Headers
        REGEX "/frond/(IR|Polyhedral|Syntax)$" EXCLUDE
        PATTERN "*Syntax.inc" EXCLUDE PATTERN "*.md" EXCLUDE)
install(DIRECTORY include/frond/IR include/frond/Polyhedral include/frond/Syntax
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/frond)
install(DIRECTORY include/frond-c TYPE INCLUDE)
install(DIRECTORY td/ DESTINATION ${FROND_INSTALL_TDDIR})
install(FILES ${FROND_GENERATED_DIR}/frond/OpenMP/OMP.md
              ${FROND_GENERATED_DIR}/frond/OpenACC/ACC.md TYPE DOC COMPONENT Headers)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)

foreach(component Headers Compiled)
  install(EXPORT Frond${component}Targets NAMESPACE Frond::
          DESTINATION ${FROND_INSTALL_CMAKEDIR} COMPONENT ${component})
endforeach()
configure_package_config_file(cmake/FrondConfig.cmake.in FrondConfig.cmake
  INSTALL_DESTINATION ${FROND_INSTALL_CMAKEDIR} PATH_VARS FROND_INSTALL_TDDIR)
write_basic_package_version_file(FrondConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/FrondConfig.cmake
              ${PROJECT_BINARY_DIR}/FrondConfigVersion.cmake
        DESTINATION ${FROND_INSTALL_CMAKEDIR} COMPONENT Headers)
install(FILES cmake/FrondTableGen.cmake DESTINATION ${FROND_INSTALL_CMAKEDIR})

# Paths are relative, so that an installation can be moved.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE FROND_PC_TO_PREFIX)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
  BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} OUTPUT_VARIABLE FROND_PC_INCLUDEDIR)

function(frond_install_pkg_config name component)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "DESCRIPTION;REQUIRES;CFLAGS;LIBS" "")
  configure_file(cmake/frond.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT ${component})
endfunction()

frond_install_pkg_config(frond-headers Headers
  DESCRIPTION "Tables of OpenMP and OpenACC, header-only"
  CFLAGS -DFROND_HEADER_ONLY)
frond_install_pkg_config(frond Compiled
  DESCRIPTION "Tables, parser and checker of OpenMP and OpenACC"
  LIBS "-L\${libdir} -lFrondSyntax -lFrondTables")
frond_install_pkg_config(frond-ir Compiled
  DESCRIPTION "OpenMP code generation for LLVM; link LLVM ${LLVM_VERSION_MAJOR} after it"
  REQUIRES "frond = ${PROJECT_VERSION}"
  CFLAGS "-isystem ${LLVM_MAIN_INCLUDE_DIR}"
  LIBS "-L\${libdir} -lFrondIR")
frond_install_pkg_config(frond-c Compiled
  DESCRIPTION "Frond's C API"
  CFLAGS "-isystem ${LLVM_MAIN_INCLUDE_DIR}"
  LIBS "-L\${libdir} -lFrondC")

# What `cmake --install` lays out, besides the targets themselves.

include(CMakePackageConfigHelpers)

set(FROND_INSTALL_CMAKEDIR ${CMAKE_INSTALL_LIBDIR}/cmake/Frond)
set(FROND_INSTALL_TDDIR ${CMAKE_INSTALL_DATADIR}/frond/td)

install(DIRECTORY include/ ${FROND_GENERATED_DIR}/frond TYPE INCLUDE
        PATTERN "*Syntax.inc" EXCLUDE PATTERN "*.md" EXCLUDE)
install(DIRECTORY td/ DESTINATION ${FROND_INSTALL_TDDIR})
install(FILES ${FROND_GENERATED_DIR}/frond/OpenMP/OMP.md
              ${FROND_GENERATED_DIR}/frond/OpenACC/ACC.md TYPE DOC)
install(EXPORT FrondTargets NAMESPACE Frond:: DESTINATION ${FROND_INSTALL_CMAKEDIR})

configure_package_config_file(cmake/FrondConfig.cmake.in FrondConfig.cmake
  INSTALL_DESTINATION ${FROND_INSTALL_CMAKEDIR} PATH_VARS FROND_INSTALL_TDDIR)
write_basic_package_version_file(FrondConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES cmake/FrondTableGen.cmake
              ${PROJECT_BINARY_DIR}/FrondConfig.cmake
              ${PROJECT_BINARY_DIR}/FrondConfigVersion.cmake
        DESTINATION ${FROND_INSTALL_CMAKEDIR})

# Paths are relative, so that an installation can be moved.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX
  BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE FROND_PC_TO_PREFIX)
configure_file(cmake/frond.pc.in frond.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/frond.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

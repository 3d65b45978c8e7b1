# cpack reads this last, so here its command line can choose the package.

if(FROND_HEADERS_ONLY)
  list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)
  set(CPACK_INSTALL_CMAKE_PROJECTS ${build} Frond Headers /)
  set(CPACK_PACKAGE_NAME frond-headers)
  set(CPACK_PACKAGE_FILE_NAME frond-headers-${CPACK_PACKAGE_VERSION})
  set(CPACK_PACKAGE_DESCRIPTION
      "The tables of OpenMP and OpenACC as C++17 headers, which need no LLVM.")
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE all)
  foreach(field SHLIBDEPS GENERATE_SHLIBS DEPENDS RECOMMENDS SUGGESTS PROVIDES CONFLICTS REPLACES)
    set(CPACK_DEBIAN_PACKAGE_${field} "")
  endforeach()
endif()

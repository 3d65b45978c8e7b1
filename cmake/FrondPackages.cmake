# `cpack` makes the whole of Frond into a .deb and a .tar.gz, and with
# `-D FROND_HEADERS_ONLY=ON` the headers alone. scripts/package does both.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/\\\\.cache/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/FrondPackageChoice.cmake)
set(CPACK_PACKAGE_NAME frond)
set(CPACK_PACKAGE_VENDOR Frond)
set(CPACK_PACKAGE_CONTACT "The Frond project" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_FILE_NAME frond-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_DESCRIPTION
"Tables, a parser and a checker for OpenMP and OpenACC directives, OpenMP code
generation for LLVM with C++ and C APIs, and the programs frond, frond-cc and
frond-tblgen.")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# dpkg-shlibdeps finds the system's libraries, but may miss LLVM's. It cannot see
# what frond-cc runs and links, nor the headers that Frond's include.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libllvm${LLVM_VERSION_MAJOR}, clang-${LLVM_VERSION_MAJOR}, libomp-${LLVM_VERSION_MAJOR}-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "llvm-${LLVM_VERSION_MAJOR}-dev, zlib1g-dev, libzstd-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libpolly-${LLVM_VERSION_MAJOR}-dev")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_PROVIDES "frond-headers (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_PACKAGE_CONFLICTS frond-headers)
set(CPACK_DEBIAN_PACKAGE_REPLACES frond-headers)

include(CPack)

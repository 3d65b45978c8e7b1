add_subdirectory(frond)
add_subdirectory(pass-plugin)
add_subdirectory(clang-plugin)
add_subdirectory(frond-cc)

add_subdirectory(frond)
add_subdirectory(pass-plugin)

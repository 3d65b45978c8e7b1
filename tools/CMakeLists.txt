add_subdirectory(frond)

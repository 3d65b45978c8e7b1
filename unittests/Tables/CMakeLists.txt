# One suite, built for each way to link. Neither has LLVM on its paths.
set(sources KernelNameTest.cpp)
frond_add_unittest(TablesTests SOURCES ${sources} LIBRARIES Frond::Tables)
frond_add_unittest(HeadersTests SOURCES ${sources} LIBRARIES Frond::Headers)

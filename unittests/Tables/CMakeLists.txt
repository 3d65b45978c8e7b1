# One suite, built for each way to link. Neither has LLVM on its paths.
set(sources CompoundTest.cpp KernelNameTest.cpp OpenACCTest.cpp OpenMPTest.cpp
            SafetyTest.cpp)
frond_add_unittest(TablesTests SOURCES ${sources} LIBRARIES Frond::Tables)
frond_add_unittest(HeadersTests SOURCES ${sources} ConstexprTest.cpp
                   LIBRARIES Frond::Headers)

# The headers that any generated language needs.
add_library(FrondCore INTERFACE)
target_include_directories(FrondCore INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(FrondCore INTERFACE cxx_std_17)
frond_export(FrondCore Core COMPONENT Headers)

frond_tablegen(FrondOpenMPGenerated ../td/OMP.td DIRECTORY frond/OpenMP SYNTAX DOC)
frond_tablegen(FrondOpenACCGenerated ../td/ACC.td DIRECTORY frond/OpenACC SYNTAX DOC)
set(generated
  $<BUILD_INTERFACE:FrondOpenMPGenerated> $<BUILD_INTERFACE:FrondOpenACCGenerated>)

set(sources OpenACC/ACC.cpp OpenMP/KernelName.cpp OpenMP/OMP.cpp)

add_library(FrondTables STATIC ${sources})
target_link_libraries(FrondTables PUBLIC FrondCore ${generated})
# Most queries then fit in one line of the instruction cache.
target_compile_options(FrondTables PRIVATE -falign-functions=64)
frond_export(FrondTables Tables)

# The same sources, included by the headers.
add_library(FrondHeaders INTERFACE)
target_compile_definitions(FrondHeaders INTERFACE FROND_HEADER_ONLY)
target_link_libraries(FrondHeaders INTERFACE FrondCore ${generated})
frond_export(FrondHeaders Headers COMPONENT Headers)
foreach(source IN LISTS sources)
  configure_file(${source} ${FROND_GENERATED_DIR}/frond/${source} COPYONLY)
endforeach()

add_subdirectory(Syntax)
add_subdirectory(IR)
add_subdirectory(Polyhedral)
add_subdirectory(CAPI)

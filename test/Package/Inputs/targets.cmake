
# Appended to examples/tables: every route gives all of these.
foreach(name Core Headers Tables Syntax IR Polyhedral C Passes frond frond-cc frond-tblgen)
  if(NOT TARGET Frond::${name})
    message(SEND_ERROR "There is no Frond::${name}")
  endif()
endforeach()

frond_tablegen(OwnTables ../recipes/Recipe.td)
add_executable(own ../recipes/Main.cpp)
target_link_libraries(own PRIVATE OwnTables)

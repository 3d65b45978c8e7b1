cmake_minimum_required(VERSION 3.21)
project(Recipes CXX)

find_package(Frond 0.1 REQUIRED)

frond_tablegen(RecipeTables Recipe.td DOC)
add_executable(recipes Main.cpp)
target_link_libraries(recipes PRIVATE RecipeTables)

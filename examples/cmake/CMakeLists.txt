cmake_minimum_required(VERSION 3.22)
project(top_three LANGUAGES CXX)

find_package(plaudit 0.1 REQUIRED)

add_executable(top_three top_three.cpp)
target_link_libraries(top_three PRIVATE plaudit::plaudit)

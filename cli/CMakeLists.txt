# The whole command line, as a library: the Python package runs it too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(plaudit_commands STATIC ${sources})
target_include_directories(plaudit_commands PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(plaudit_commands PUBLIC plaudit_internals PRIVATE plaudit_server ICU::uc simdjson::simdjson)
plaudit_compile_by_folder(plaudit_commands)

add_executable(plaudit_cli main.cpp)
target_link_libraries(plaudit_cli PRIVATE plaudit_commands)
set_target_properties(plaudit_cli PROPERTIES
  OUTPUT_NAME plaudit RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

# The package is put together in the build tree, where PYTHONPATH=build/python finds it.
set(package ${CMAKE_CURRENT_BINARY_DIR}/plaudit)
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/plaudit
  plaudit/*.py plaudit/*.pyi plaudit/py.typed)
foreach(source IN LISTS sources)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/plaudit/${source} ${package}/${source} SYMBOLIC)
endforeach()

nanobind_add_module(plaudit_python NB_SUPPRESS_WARNINGS
  native/columns.cpp native/command.cpp native/delta.cpp native/index.cpp native/jobs.cpp
  native/lexicon.cpp native/module.cpp native/reviews.cpp native/screening.cpp native/sharing.cpp)
target_link_libraries(plaudit_python PRIVATE plaudit plaudit_commands)
plaudit_compile_by_folder(plaudit_python)
set_target_properties(plaudit_python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})

# The jobs' functions are made at run time, so type checkers and editors get a stub of them.
add_custom_command(TARGET plaudit_python POST_BUILD WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}
  COMMAND ${Python_EXECUTABLE} -B -m plaudit._signatures ${package})

# The binding's stub is kept with the sources, so that mypy needs no build. When the binding changes,
# remake it and run ./dev format.
add_custom_target(plaudit_python_stub DEPENDS plaudit_python
  COMMAND ${Python_EXECUTABLE} -m nanobind.stubgen -q -i ${package} -m _native
          -p ${CMAKE_CURRENT_SOURCE_DIR}/native/stub_patterns.txt
          -o ${CMAKE_CURRENT_SOURCE_DIR}/plaudit/_native.pyi)

if(SKBUILD)
  install(TARGETS plaudit_python DESTINATION plaudit COMPONENT python)
  install(FILES ${package}/_jobs.pyi ${package}/spark.pyi DESTINATION plaudit COMPONENT python)
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

# Only this file names the checkout, so that ccache can share the others between checkouts.
file(CONFIGURE OUTPUT source_dir.cpp
  CONTENT "const char* plaudit_source_dir() { return \"${PROJECT_SOURCE_DIR}\"; }\n")
add_library(plaudit_test_support STATIC ${CMAKE_CURRENT_BINARY_DIR}/source_dir.cpp)
target_include_directories(plaudit_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
# Optimising the tests' own code would take longer than running them.
target_compile_options(plaudit_test_support INTERFACE -O0)
target_link_libraries(plaudit_test_support INTERFACE plaudit_internals GTest::gmock GTest::gtest_main)

set(parts_without_threads delta lexicon match reader released text)

# One program for each folder, named after it. All share the first one's precompiled headers.
function(plaudit_add_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME part)
  if(PLAUDIT_SANITIZE_THREADS AND part IN_LIST parts_without_threads)
    return()
  endif()
  add_executable(${part}_tests ${ARGN})
  target_link_libraries(${part}_tests PRIVATE plaudit_test_support)
  plaudit_compile_by_folder(${part}_tests)
  if(part STREQUAL base)
    target_precompile_headers(base_tests PRIVATE ${PLAUDIT_COMMON_HEADERS} <fstream> <random> <gmock/gmock.h>)
  else()
    target_precompile_headers(${part}_tests REUSE_FROM base_tests)
  endif()
  gtest_discover_tests(${part}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

foreach(part base input text match lexicon select reader rank evidence problem opinion suspect learn screen delta index classic
             released)
  add_subdirectory(${part})
endforeach()

find_package(GTest REQUIRED)
include(GoogleTest)

add_library(plaudit_test_support INTERFACE)
target_include_directories(plaudit_test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(plaudit_test_support INTERFACE PLAUDIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising the tests' own code would take longer than running them.
target_compile_options(plaudit_test_support INTERFACE -O0)
target_link_libraries(plaudit_test_support INTERFACE plaudit_internals GTest::gmock GTest::gtest_main)

# One program for each folder, named after it. All share the first one's precompiled headers.
function(plaudit_add_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME part)
  add_executable(${part}_tests ${ARGN})
  target_link_libraries(${part}_tests PRIVATE plaudit_test_support)
  plaudit_compile_by_folder(${part}_tests)
  if(part STREQUAL base)
    target_precompile_headers(base_tests PRIVATE <random> <fmt/format.h> <gmock/gmock.h>)
  else()
    target_precompile_headers(${part}_tests REUSE_FROM base_tests)
  endif()
  gtest_discover_tests(${part}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

foreach(part base input text match lexicon select rank evidence opinion learn screen delta index classic)
  add_subdirectory(${part})
endforeach()

add_library(plaudit STATIC)
add_library(plaudit::plaudit ALIAS plaudit)
target_compile_features(plaudit PUBLIC cxx_std_20)
target_compile_definitions(plaudit PRIVATE PLAUDIT_VERSION="${PROJECT_VERSION}")
# Processors with SSSE3 alone get the plain kernels, and those with SVE get NEON's.
set(left_out "HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128")
if(PLAUDIT_SANITIZE_THREADS)
  # All kernels share the same data between threads, so one is enough to show a race.
  string(APPEND left_out "|HWY_SSE4|HWY_AVX3")
endif()
target_compile_definitions(plaudit PRIVATE "HWY_DISABLED_TARGETS=(${left_out})")
target_include_directories(plaudit
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(plaudit PRIVATE
  Threads::Threads absl::time fmt::fmt simdjson::simdjson ICU::uc ICU::i18n LibArchive::LibArchive
  PkgConfig::PlauditHighway PkgConfig::PlauditIsal PkgConfig::PlauditXxhash PkgConfig::PlauditZstd)

# For the front ends, tests, fuzz targets and benchmarks, which reach behind the public headers.
add_library(plaudit_internals INTERFACE)
target_include_directories(plaudit_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(plaudit_internals INTERFACE plaudit fmt::fmt)

foreach(part base input text match lexicon select reader topic engine rank problem evidence opinion suspect browse report learn screen delta index classic display jobs)
  add_subdirectory(${part})
endforeach()
plaudit_compile_by_folder(plaudit)

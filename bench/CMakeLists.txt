function(plaudit_add_benchmark name)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE plaudit_internals ${ARGN})
endfunction()

# Hyperscan is a peer, and exists only on x86.
add_library(hyperscan_if_found INTERFACE)
pkg_check_modules(Hyperscan IMPORTED_TARGET libhs)
if(Hyperscan_FOUND)
  target_link_libraries(hyperscan_if_found INTERFACE PkgConfig::Hyperscan)
  target_compile_definitions(hyperscan_if_found INTERFACE PLAUDIT_HAS_HYPERSCAN)
endif()

plaudit_add_benchmark(kernel_bench hyperscan_if_found)

plaudit_add_benchmark(index_bench)
find_library(STREAMVBYTE streamvbyte)
if(STREAMVBYTE)
  target_link_libraries(index_bench PRIVATE ${STREAMVBYTE})
  target_compile_definitions(index_bench PRIVATE PLAUDIT_HAS_STREAMVBYTE)
endif()
plaudit_add_benchmark(screen_bench)

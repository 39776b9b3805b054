target_sources(plaudit PRIVATE cpu_quota.cpp kernel.cpp large_array.cpp messages.cpp normalizers.cpp points.cpp threads.cpp string_table.cpp temporary_file.cpp version.cpp)

# See kernel.cpp.
if(PlauditHighway_VERSION VERSION_EQUAL 1.0.3 AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_definitions(plaudit PRIVATE PLAUDIT_WITHOUT_LIBHWY)
endif()

# Each NAME_fuzzer.cpp is a libFuzzer target.
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE plaudit_internals)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()

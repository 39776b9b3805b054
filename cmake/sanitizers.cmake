if(PLAUDIT_SANITIZE OR PLAUDIT_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(PLAUDIT_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

if(PLAUDIT_FUZZ AND PLAUDIT_TESTS)
  # The tests share this build, and would be several times slower if comparisons were traced too.
  add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
  # These check every pointer again, which adds half to the build's time. `./dev fuzz` keeps them.
  add_compile_options(-fno-sanitize=alignment,function,null,object-size,vptr)
elseif(PLAUDIT_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if((PLAUDIT_SANITIZE OR PLAUDIT_SANITIZE_THREADS) AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  # -mllvm -fast-isel would build sooner, but Clang 14 then miscompiles std::bit_ceil.
  add_link_options(-fuse-ld=lld)
endif()

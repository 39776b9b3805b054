file(GLOB seeds CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.csv
  ${PROJECT_SOURCE_DIR}/tests/cases/*.jsonl)
list(JOIN seeds "," seeds)

# NAME_fuzzer.cpp is a libFuzzer target, and among the tests it tries RUNS inputs, which should take
# about three seconds. With a count for a limit, and not a time, every machine tries the same ones.
function(plaudit_add_fuzzer name runs)
  set(target ${name}_fuzzer)
  add_executable(${target} ${target}.cpp)
  target_link_libraries(${target} PRIVATE plaudit_internals)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  target_compile_options(${target} PRIVATE -O0)
  if(name STREQUAL classic)
    target_precompile_headers(${target} PRIVATE ${PLAUDIT_COMMON_HEADERS})
  else()
    target_precompile_headers(${target} REUSE_FROM classic_fuzzer)
  endif()
  add_test(NAME Fuzz.${name}
    COMMAND ${target} -seed=1 -runs=${runs} -max_len=4096 -verbosity=0 -seed_inputs=${seeds})
endfunction()

plaudit_add_fuzzer(classic 1000)
plaudit_add_fuzzer(contacts 1000)
plaudit_add_fuzzer(index 1000)
plaudit_add_fuzzer(lexicon 1000)
plaudit_add_fuzzer(parquet 1000)
plaudit_add_fuzzer(questions 100)
plaudit_add_fuzzer(reviews 1000)
plaudit_add_fuzzer(screen 1000)
plaudit_add_fuzzer(sieve 1000)
plaudit_add_fuzzer(words 1000)

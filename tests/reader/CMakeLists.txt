plaudit_add_tests(network_test.cpp reader_test.cpp tokenizer_test.cpp)
if(TARGET reader_tests)
  target_link_libraries(reader_tests PRIVATE simdjson::simdjson)
endif()

plaudit_add_tests(arrow_test.cpp engine_test.cpp formats_test.cpp)

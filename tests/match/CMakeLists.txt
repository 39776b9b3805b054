plaudit_add_tests(matcher_test.cpp)

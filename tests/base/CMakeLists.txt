plaudit_add_tests(base_test.cpp)

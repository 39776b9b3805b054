plaudit_add_tests(classic_test.cpp)

plaudit_add_tests(names_test.cpp)

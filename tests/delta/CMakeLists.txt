plaudit_add_tests(binary_test.cpp)

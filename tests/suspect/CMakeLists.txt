plaudit_add_tests(copies_test.cpp)

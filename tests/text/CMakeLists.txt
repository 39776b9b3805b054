plaudit_add_tests(words_test.cpp)

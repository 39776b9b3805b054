plaudit_add_tests(lexicon_test.cpp)

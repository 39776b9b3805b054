plaudit_add_tests(learn_test.cpp)

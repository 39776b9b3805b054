plaudit_add_tests(rank_test.cpp)

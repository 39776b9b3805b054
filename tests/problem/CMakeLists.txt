plaudit_add_tests(finder_test.cpp problems_test.cpp wordings_test.cpp)

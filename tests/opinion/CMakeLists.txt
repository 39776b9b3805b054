plaudit_add_tests(changes_test.cpp languages_test.cpp model_test.cpp search_test.cpp topics_test.cpp)

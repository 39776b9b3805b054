plaudit_add_tests(date_test.cpp derived_test.cpp select_test.cpp value_test.cpp)

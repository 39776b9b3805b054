plaudit_add_tests(csv_test.cpp)

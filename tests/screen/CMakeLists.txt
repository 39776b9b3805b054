plaudit_add_tests(disguise_test.cpp screener_test.cpp substring_test.cpp)

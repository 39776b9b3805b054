plaudit_add_tests(attribution_test.cpp denial_test.cpp language_test.cpp matcher_test.cpp sieve_test.cpp)

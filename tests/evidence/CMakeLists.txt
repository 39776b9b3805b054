plaudit_add_tests(evidence_test.cpp)

plaudit_add_tests(approval_test.cpp breakdown_test.cpp rank_test.cpp)

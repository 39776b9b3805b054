plaudit_add_tests(
  contact_test.cpp disguise_test.cpp policy_test.cpp screener_test.cpp substring_test.cpp)

plaudit_add_tests(codec_test.cpp findings_test.cpp query_test.cpp safety_test.cpp upkeep_test.cpp)

plaudit_add_tests(arrow_test.cpp csv_test.cpp engine_test.cpp formats_test.cpp json_test.cpp
                  parquet_test.cpp)

target_sources(plaudit PRIVATE derived_columns.cpp entity_file.cpp row_audit.cpp scan.cpp)

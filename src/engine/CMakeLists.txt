target_sources(plaudit PRIVATE cell_mending.cpp derived_columns.cpp entity_file.cpp row_audit.cpp scan.cpp)

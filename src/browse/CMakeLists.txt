target_sources(plaudit PRIVATE contents.cpp harmless_columns.cpp review_list.cpp titles.cpp)

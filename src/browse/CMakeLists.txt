target_sources(plaudit PRIVATE contents.cpp filter_columns.cpp review_list.cpp)

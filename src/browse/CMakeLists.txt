target_sources(plaudit PRIVATE contents.cpp review_list.cpp)

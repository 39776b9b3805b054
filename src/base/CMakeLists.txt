target_sources(plaudit PRIVATE kernel.cpp points.cpp string_table.cpp version.cpp)

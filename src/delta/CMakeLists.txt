target_sources(plaudit PRIVATE delta.cpp)

target_sources(plaudit PRIVATE matcher.cpp term.cpp text_matcher.cpp word_filter.cpp)

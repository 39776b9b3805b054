target_sources(plaudit PRIVATE
  hash_filter.cpp matcher.cpp prefix_filter.cpp term.cpp text_matcher.cpp word_filter.cpp)

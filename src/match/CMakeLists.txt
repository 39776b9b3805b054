target_sources(plaudit PRIVATE
  attribution.cpp english.cpp hash_filter.cpp joints.cpp matcher.cpp plurals.cpp prefix_filter.cpp sieve_kernel.cpp term.cpp
  text_matcher.cpp word_filter.cpp word_sieve.cpp)

target_sources(plaudit PRIVATE
  attribution.cpp hash_filter.cpp language.cpp matcher.cpp piece_matcher.cpp prefix_filter.cpp
  sieve_kernel.cpp sieve_tables.cpp term.cpp text_matcher.cpp word_filter.cpp word_sieve.cpp)

set(lists ${PROJECT_SOURCE_DIR}/lexicons)
plaudit_embed(languages.inc
  kEnglishWords ${lists}/languages/english.txt
  kTopicsCsv ${lists}/topics.csv
  kWishesCsv ${lists}/wishes.csv)

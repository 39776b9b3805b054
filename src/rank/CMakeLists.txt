target_sources(plaudit PRIVATE
  compiled_lexicon.cpp intervals.cpp order.cpp part_tallies.cpp rank.cpp scorer.cpp tallies.cpp
  tally_row.cpp trends.cpp word_list_model.cpp)

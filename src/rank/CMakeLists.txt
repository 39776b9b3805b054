target_sources(plaudit PRIVATE
  batch_reader.cpp
  compiled_lexicon.cpp coverage.cpp entity_labels.cpp foreign_reviews.cpp intervals.cpp order.cpp
  part_tallies.cpp rank.cpp reader_model.cpp review_reader.cpp scorer.cpp tallies.cpp
  tally_row.cpp tally_scan.cpp trends.cpp word_list_model.cpp)

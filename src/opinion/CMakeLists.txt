target_sources(plaudit PRIVATE
  changes.cpp opinion_tallies.cpp remote_corpus.cpp sample.cpp stances.cpp search.cpp
  things.cpp topic_table.cpp topics.cpp wish_scores.cpp wishes.cpp)

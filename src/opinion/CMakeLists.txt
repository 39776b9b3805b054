target_sources(plaudit PRIVATE
  changes.cpp opinion_tallies.cpp remote_corpus.cpp sample.cpp stances.cpp search.cpp
  things.cpp foreign_things.cpp foreign_wishes.cpp topics.cpp wish_scores.cpp wishes.cpp)

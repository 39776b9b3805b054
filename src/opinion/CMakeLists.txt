target_sources(plaudit PRIVATE
  change_tests.cpp changes.cpp foreign_things.cpp foreign_wishes.cpp opinion_tallies.cpp
  problem_tallies.cpp problems.cpp remote_corpus.cpp sample.cpp search.cpp shift.cpp
  special_wishes.cpp stances.cpp things.cpp topics.cpp wish_scores.cpp wishes.cpp)

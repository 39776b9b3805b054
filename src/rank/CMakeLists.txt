target_sources(plaudit PRIVATE compiled_lexicon.cpp order.cpp rank.cpp scorer.cpp tallies.cpp)

target_sources(plaudit PRIVATE
  appearance.cpp automaton.cpp disguise_search.cpp disguised_terms.cpp folded_text.cpp glyphs.cpp
  hit_set.cpp review_score.cpp rule_book.cpp screen_posted.cpp screen_reviews.cpp screener.cpp
  term_finder.cpp)
add_subdirectory(contact)

target_sources(plaudit PRIVATE
  appearance.cpp automaton.cpp compiled_screen.cpp disguise_search.cpp disguised_terms.cpp
  folded_text.cpp glyphs.cpp hit_set.cpp rendered_text.cpp review_score.cpp rule_book.cpp
  screen_posted.cpp screen_reviews.cpp screener.cpp surroundings.cpp term_finder.cpp)
plaudit_embed(screening_words.inc kScreeningWords ${PROJECT_SOURCE_DIR}/lexicons/screening-words.txt)
add_subdirectory(contact)

target_sources(plaudit PRIVATE
  discovery.cpp problem_finder.cpp problem_table.cpp sampled_words.cpp wordings.cpp)

set(tables en ar de es fr id it ja ko nl pl pt ru tr vi zh)
list(TRANSFORM tables REPLACE ".+" "${PROJECT_SOURCE_DIR}/lexicons/problems/\\0.txt")
plaudit_embed_table(plaudit problem_tables.inc ${tables})

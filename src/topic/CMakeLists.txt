target_sources(plaudit PRIVATE about.cpp mention_finder.cpp phrasebook.cpp shared_topics.cpp topic_table.cpp)

set(tables en ar de es fr id it ja ko nl pl pt ru tr vi zh)
list(TRANSFORM tables REPLACE ".+" "${PROJECT_SOURCE_DIR}/lexicons/languages/\\0.txt")
plaudit_embed_table(plaudit phrasebooks.inc ${tables})

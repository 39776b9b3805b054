target_sources(plaudit PRIVATE bursts.cpp copies.cpp disclosures.cpp suspects.cpp)
plaudit_embed_table(plaudit disclosures.inc ${PROJECT_SOURCE_DIR}/lexicons/disclosures.txt)

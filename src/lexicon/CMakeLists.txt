target_sources(plaudit PRIVATE
  ban_list.cpp denial_rows.cpp lexicon.cpp lexicon_file.cpp liwc.cpp term_table.cpp)
include(built_in.cmake)

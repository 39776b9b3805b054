target_sources(plaudit PRIVATE
  escape.cpp explanation_text.cpp json.cpp opinions_text.cpp table.cpp text_formats.cpp trend_lines.cpp)

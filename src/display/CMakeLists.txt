target_sources(plaudit PRIVATE
  escape.cpp explanation_text.cpp json.cpp opinions_text.cpp suspects_text.cpp table.cpp
  text_formats.cpp text_lines.cpp trend_lines.cpp)

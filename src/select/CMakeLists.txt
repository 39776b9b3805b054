target_sources(plaudit PRIVATE
  calendar.cpp cell_value.cpp condition.cpp date_parts.cpp date_settler.cpp decimal.cpp
  entity_table.cpp examples.cpp filter.cpp mark_doubts.cpp month_names.cpp number.cpp rating.cpp
  row_picker.cpp uncounted.cpp written_date.cpp)

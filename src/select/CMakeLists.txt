target_sources(plaudit PRIVATE
  calendar.cpp condition.cpp date_settler.cpp decimal.cpp entity_table.cpp filter.cpp rating.cpp
  row_picker.cpp written_date.cpp)

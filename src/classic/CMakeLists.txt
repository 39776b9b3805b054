target_sources(plaudit PRIVATE
  delta_jobs.cpp hotel_totals.cpp hotels.cpp id_queue.cpp keywords.cpp line_reader.cpp
  review_score.cpp solve.cpp)

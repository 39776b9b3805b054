target_sources(plaudit PRIVATE
  learn_job.cpp opinion_jobs.cpp options.cpp rank_job.cpp reading.cpp report_job.cpp
  review_jobs.cpp screen_job.cpp table.cpp)

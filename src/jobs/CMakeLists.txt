# A file in list/ is a job, with nothing to add here.
file(GLOB jobs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} list/*.cpp)
list(TRANSFORM jobs REPLACE "list/(.*)\\.cpp" "PLAUDIT_JOB(\\1)" OUTPUT_VARIABLE lines)
list(JOIN lines "\n" lines)
file(CONFIGURE OUTPUT job_list.inc CONTENT "${lines}\n")
target_include_directories(plaudit PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

target_sources(plaudit PRIVATE
  gate.cpp job.cpp lists.cpp options.cpp ranking.cpp reading.cpp table.cpp terms.cpp ${jobs})

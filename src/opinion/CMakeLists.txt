target_sources(plaudit PRIVATE
  changes.cpp english_lists.cpp opinion_tallies.cpp remote_survey.cpp sample.cpp stances.cpp search.cpp
  things.cpp topic_table.cpp topics.cpp wish_scores.cpp wishes.cpp)

set(lists ${PROJECT_SOURCE_DIR}/lexicons)
plaudit_embed(english_lists.inc
  kTopicsCsv ${lists}/topics.csv
  kWishesCsv ${lists}/wishes.csv
  kWordClassesText ${lists}/word-classes.txt)

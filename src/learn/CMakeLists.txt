set(sources
  agreement.cpp check.cpp discover.cpp examples.cpp fit.cpp learn.cpp least_squares.cpp
  phrase_counts.cpp ratings.cpp)
target_sources(plaudit PRIVATE ${sources})
# A fused multiply-add rounds differently, and learned weights must not depend on the processor.
set_source_files_properties(${sources} TARGET_DIRECTORY plaudit
  PROPERTIES COMPILE_OPTIONS -ffp-contract=off)

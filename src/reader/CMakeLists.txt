target_sources(plaudit PRIVATE built_in_model.cpp network.cpp reader.cpp tokenizer.cpp)

# Link-time optimisation could part the weights' label from the code that names it.
set(weights ${CMAKE_CURRENT_SOURCE_DIR}/weights.bin)
# A compiler cache does not see what the assembler includes, so the command must change with it.
file(MD5 ${weights} weights_hash)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${weights})
set_source_files_properties(built_in_model.cpp TARGET_DIRECTORY plaudit PROPERTIES
  COMPILE_DEFINITIONS "PLAUDIT_READER_WEIGHTS=\"${weights}\";PLAUDIT_READER_HASH=${weights_hash}"
  COMPILE_OPTIONS -fno-lto OBJECT_DEPENDS ${weights} SKIP_UNITY_BUILD_INCLUSION ON)

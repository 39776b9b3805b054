# Embeds lexicons/NAME.csv for each name, as a row of the table in built_in.cpp.
set(built_in_names hotels opinions profanity)

set(rows "")
foreach(name IN LISTS built_in_names)
  set(path ${PROJECT_SOURCE_DIR}/lexicons/${name}.csv)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} csv)
  string(LENGTH "${csv}" bytes)
  string(APPEND rows "BuiltIn{\"${name}\", {R\"csv(${csv})csv\", ${bytes}}},\n")
endforeach()
file(CONFIGURE OUTPUT built_in_lexicons.inc CONTENT "@rows@" @ONLY)

target_sources(plaudit PRIVATE built_in.cpp)
target_include_directories(plaudit PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

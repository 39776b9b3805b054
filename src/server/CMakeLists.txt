# Only the command serves, so this is no part of the installed library.
find_package(Boost 1.74 CONFIG REQUIRED)
add_library(plaudit_server STATIC
  access.cpp http_server.cpp page_files.cpp request_log.cpp url.cpp work_queue.cpp)
target_link_libraries(plaudit_server PRIVATE plaudit_internals Boost::headers Threads::Threads)
set_source_files_properties(http_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
plaudit_compile_by_folder(plaudit_server)

file(GLOB page_files CONFIGURE_DEPENDS page/* ${PROJECT_SOURCE_DIR}/src/report/page/shared.*)
plaudit_embed_table(plaudit_server page_files.inc ${page_files})

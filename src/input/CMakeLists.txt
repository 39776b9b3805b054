target_sources(plaudit PRIVATE
  archive.cpp arrow_column.cpp arrow_feed.cpp byte_stream.cpp columns.cpp csv_layout.cpp
  csv_parser.cpp csv_record.cpp document.cpp encoding.cpp file_source.cpp gzip.cpp json_layout.cpp
  json_object.cpp json_parser.cpp kernels.cpp line_parser.cpp memory_source.cpp record_parser.cpp
  rows.cpp sample.cpp small_table.cpp text_feed.cpp text_file.cpp text_format.cpp text_scan.cpp
  utf8_check.cpp)

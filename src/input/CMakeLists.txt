target_sources(plaudit PRIVATE
  byte_stream.cpp columns.cpp document.cpp encoding.cpp field_roles.cpp file_source.cpp
  filename_ids.cpp headings.cpp kernels.cpp known_names.cpp layout_sample.cpp line_parser.cpp
  list_cell.cpp memory_source.cpp partitions.cpp record_parser.cpp rows.cpp text_feed.cpp
  text_file.cpp text_format.cpp text_scan.cpp utf8_check.cpp workbook.cpp
  archive/archive.cpp archive/gzip.cpp archive/sequential.cpp archive/unzstd.cpp archive/zip.cpp
  arrow/arrow_column.cpp arrow/arrow_feed.cpp arrow/arrow_times.cpp arrow/table_morsel.cpp
  parquet/page_header.cpp parquet/page_values.cpp parquet/paged_column.cpp parquet/snappy.cpp
  csv/csv_layout.cpp csv/csv_parser.cpp csv/csv_reading.cpp csv/csv_record.cpp
  csv/small_table.cpp
  json/json_layout.cpp json/json_object.cpp json/json_parser.cpp json/json_wrapper.cpp
  json/posted_review.cpp)

target_sources(plaudit PRIVATE
  bytes.cpp check.cpp corrections.cpp dictionary.cpp draft.cpp erasures.cpp extents.cpp
  file_access.cpp folder.cpp identity.cpp index.cpp intake.cpp keys.cpp manifest.cpp
  opinion_query.cpp page.cpp pair_filter.cpp postings.cpp rank_query.cpp reader.cpp removal.cpp
  repeats.cpp shortcuts.cpp schema.cpp segment.cpp segment_builder.cpp segment_writer.cpp source.cpp
  stored_findings.cpp stored_selection.cpp stored_topics.cpp stream_block.cpp table_difference.cpp
  tasks.cpp text_marks.cpp transaction.cpp word_codes.cpp word_counts.cpp word_store.cpp
  writer.cpp legacy/first_word_rules.cpp legacy/fused_stream.cpp)

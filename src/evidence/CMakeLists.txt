target_sources(plaudit PRIVATE
  entity_scan.cpp explain.cpp near_ids.cpp passes.cpp quotation.cpp sentence_collector.cpp
  spool.cpp term_collector.cpp)

target_sources(plaudit PRIVATE ledger.cpp scan.cpp)

target_sources(plaudit PRIVATE
  addresses.cpp contact_filter.cpp contact_finder.cpp digit_groups.cpp domain_endings.cpp
  number_context.cpp numbers.cpp plain_text.cpp spelled_out.cpp)

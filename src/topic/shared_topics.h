// The topics that all languages share, under their English names. The reader's jobs use these; a
// word list keeps to the table of its own language.
#pragma once

#include <cstdint>
#include <string_view>

#include "topic/topic_table.h"

namespace plaudit {

/// Its English rows come first.
const TopicTable& shared_topics();

/// The same rows and topics, and then those that are too loose for anything but a wish.
const TopicTable& shared_wish_topics();

/// Changes with either table, and with the rules for finding mentions. It builds neither.
std::uint64_t shared_topics_fingerprint();

/// Whether nobody wishes for it, as with bed bugs.
bool is_fault_topic(std::string_view name);

}  // namespace plaudit

#include "browse/titles.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/split.h"
#include "input/known_names.h"
#include "text/characters.h"

namespace plaudit {
namespace {

constexpr auto kTopicLabels = std::to_array<TopicLabel>({
    {"ads", "Few ads", "Ads"},
    {"bed bugs", "No bed bugs", "Bed bugs"},
    {"bugs", "No bugs", "Bugs"},
    {"build quality", "Well made", "Poorly made"},
    {"cleanliness", "Clean", "Not clean"},
    {"comfort", "Comfortable", "Uncomfortable"},
    {"construction", "No building work", "Building work"},
    {"crashes", "Stable", "Crashes"},
    {"durability", "Lasts", "Does not last"},
    {"ease of use", "Easy to use", "Hard to use"},
    {"fit", "Fits well", "Poor fit"},
    {"mould", "No mould", "Mould"},
    {"noise", "Quiet", "Noisy"},
    {"overheating", "Stays cool", "Overheats"},
    {"pests", "No pests", "Pests"},
    {"price", "Good value", "Poor value"},
    {"safety", "Feels safe", "Feels unsafe"},
    {"smell", "Smells fresh", "Bad smell"},
    {"smoke", "No smoke", "Smoke"},
    {"waiting time", "No long waits", "Long waits"},
});

/// Such as "strand_palace_hotel", which nobody would print so.
bool is_slug(std::string_view id) {
  return std::ranges::none_of(id, [](char c) { return c == ' ' || (c >= 'A' && c <= 'Z'); });
}

}  // namespace

std::string capitalised(std::string_view text) {
  if (text.empty()) return {};
  const auto [code, length] = read_code_point(text, 0);
  std::string word;
  append_utf8(static_cast<char32_t>(u_totitle(static_cast<UChar32>(code))), word);
  return word.append(text.substr(length));
}

IdTitles::IdTitles(std::span<const std::string_view> ids, std::string_view column)
    : before_number_(column.empty() ? "" : capitalised(column) + ' ') {
  std::ranges::replace(before_number_, '_', ' ');
  if (ids.size() < 2) return;
  std::string_view start = ids.front();
  for (const std::string_view id : ids) {
    // Each id must keep something of its own.
    const std::string_view head = id.substr(0, id.size() - 1);
    start = {start.begin(), std::ranges::mismatch(start, head).in1};
  }
  shared_bytes_ = start.find_last_of("_/") + 1;
}

std::string IdTitles::title_of(std::string_view id) const {
  if (id.find_first_not_of("0123456789") == id.npos) return before_number_ + std::string(id);
  const std::string_view own = id.substr(shared_bytes_);
  if (id.find('_') == id.npos || !is_slug(own)) return std::string(own);
  std::string title;
  for (const std::string_view word : split(own, '_')) {
    const bool stays_small =
        !title.empty() && is_in(" a and at by in of on the ", std::string(word));
    title.append(title.empty() ? "" : " ")
        .append(stays_small ? std::string(word) : capitalised(word));
  }
  return title.empty() ? std::string(id) : title;
}

std::string title_of_file(std::string_view name) {
  // One extension, or two if the last is that of compression. "com.example.app" has dots of its
  // own.
  std::filesystem::path path(name);
  if (is_in(" .gz .zst .xz .bz2 .zip ", path.extension())) path = path.stem();
  std::string title = capitalised(path.stem().string());
  std::ranges::replace(title, '_', ' ');
  return title;
}

std::span<const TopicLabel> topic_labels() { return kTopicLabels; }

std::string label_of(const Topic& topic) {
  const auto* const label = std::ranges::find(kTopicLabels, topic.name, &TopicLabel::topic);
  if (label == kTopicLabels.end()) return capitalised(topic.name);
  return std::string(topic.side == Side::kPraise ? label->praise : label->complaint);
}

}  // namespace plaudit

// An API wraps its reviews, and one answer may be larger than memory. So the wrapper is taken off
// as a stream, like compression, and what is left is read as any other JSON:
//
//     {"hotel":"A","total":2,"reviews":[{"text":"x"},{"text":"y"}]}
//     {"hotel":"A","text":"x"}{"hotel":"A","text":"y"}
//
// Only quotes and brackets are followed here; each review is checked when it is parsed.
// Tested in tests/input/json_test.cpp.
#include "input/json/json_wrapper.h"

#include <algorithm>
#include <utility>

#include "input/json/json_object.h"
#include "input/text_scan.h"

namespace plaudit {
namespace {

/// A longer string is no key and no id.
constexpr std::size_t kLongestToken = 1000;
constexpr std::size_t kMostLists = 50;
constexpr std::size_t kMostInheritedBytes = 8 << 10;

class UnwrappedStream final : public ByteStream {
 public:
  UnwrappedStream(std::unique_ptr<ByteStream> json, JsonUnwrapper::Plan plan)
      : json_(std::move(json)), unwrapper_(std::move(plan)) {}

  std::size_t read(char* out, std::size_t capacity) override {
    // Each review gains the inherited fields, so a long read could grow a thousandfold.
    constexpr std::size_t kMostRead = 16 << 10;
    while (used_ == ready_.size()) {
      if (unwrapper_.is_broken()) throw ReadError("this is not valid JSON, or is nested too deep");
      const std::size_t count = json_->read(out, std::min(capacity, kMostRead));
      if (count == 0 && unwrapper_.is_open()) {
        throw ReadError("the JSON never ends; the file may be cut off");
      }
      if (count == 0) return 0;
      ready_.clear();
      used_ = 0;
      unwrapper_.add({out, count}, ready_);
    }
    const std::size_t count = ready_.copy(out, capacity, used_);
    used_ += count;
    return count;
  }

  bool stalled() override { return used_ == ready_.size() && json_->stalled(); }

 private:
  std::unique_ptr<ByteStream> json_;
  JsonUnwrapper unwrapper_;
  std::string ready_;
  std::size_t used_ = 0;
};

}  // namespace

void JsonUnwrapper::add(std::string_view text, std::string& out) {
  for (std::size_t at = 0; at < text.size() && !is_broken_;) {
    if (review_depth_ > 0) {
      at = copy_review(text, at, out);
    } else if (in_string_) {
      const std::size_t start = std::exchange(at, pass_string(text, at));
      remember(text.substr(start, at - start));
      if (!in_string_) end_token(out);
    } else {
      take_sign(text[at++], out);
    }
  }
}

/// Returns the place after the closing quote, or the end of the text.
std::size_t JsonUnwrapper::pass_string(std::string_view text, std::size_t at) {
  while (in_string_ && at < text.size()) {
    const std::size_t quote = std::min(text.find('"', at), text.size());
    std::size_t run = quote;
    while (run > at && text[run - 1] == '\\') --run;
    is_escaped_ = (run == at && is_escaped_) != ((quote - run) % 2 == 1);
    if (quote == text.size()) return quote;
    in_string_ = std::exchange(is_escaped_, false);
    at = quote + 1;
  }
  return at;
}

std::size_t JsonUnwrapper::copy_review(std::string_view text, std::size_t at, std::string& out) {
  const std::size_t start = at;
  if (owes_comma_ && !is_ascii_space(text[at])) {
    owes_comma_ = false;
    if (text[at] != '}') out += ',';
  }
  do {
    if (in_string_) {
      at = pass_string(text, at);
      continue;
    }
    const char sign = text[at++];
    in_string_ = sign == '"';
    review_depth_ += sign == '{' ? 1 : 0;
    review_depth_ -= sign == '}' ? 1 : 0;
  } while (at < text.size() && review_depth_ > 0 && !owes_comma_);
  out += text.substr(start, at - start);
  return at;
}

void JsonUnwrapper::take_sign(char sign, std::string& out) {
  if (std::string_view("{}[],:\"").find(sign) == std::string_view::npos && !is_ascii_space(sign)) {
    return remember({&sign, 1});
  }
  end_token(out);
  if (is_line_end(sign)) out += sign;
  if (sign == '"') {
    token_ = sign;
    in_string_ = true;
  } else if (sign == '{' || sign == '[') {
    open(sign, out);
  } else if (sign == '}' || sign == ']') {
    close(sign, out);
  } else if (sign == ',' && !levels_.empty()) {
    levels_.back().wants_key = !levels_.back().is_array;
    levels_.back().has_value = false;
  }
}

void JsonUnwrapper::open(char bracket, std::string& out) {
  if (levels_.empty()) {
    levels_.push_back({.is_array = bracket == '[', .name = "parent", .wants_key = bracket == '{'});
    return;
  }
  Level& outer = levels_.back();
  is_broken_ = is_broken_ || outer.wants_key || std::exchange(outer.has_value, true) ||
               levels_.size() == JsonObjectReader::kMaxDepth;
  if (is_broken_) return;
  const bool is_item = bracket == '{' && outer.is_array;
  if (is_item && outer.key == plan_.list) {
    out += '{' + outer.inherited;
    review_depth_ = 1;
    owes_comma_ = !outer.inherited.empty();
    return;
  }
  if (is_item && (lists_.size() < kMostLists || lists_.contains(outer.key))) ++lists_[outer.key];
  Level inner{.is_array = bracket == '[',
              .key = outer.key,
              .name = outer.key.empty() ? "parent" : outer.key,
              .wants_key = bracket == '{',
              .inherited = outer.inherited};
  if (is_item && inner.name.ends_with('s')) inner.name.pop_back();
  levels_.push_back(std::move(inner));
}

void JsonUnwrapper::close(char bracket, std::string& out) {
  is_broken_ = is_broken_ || levels_.empty() || levels_.back().is_array != (bracket == ']');
  if (is_broken_) return;
  has_met_list_ = has_met_list_ || (bracket == ']' && levels_.back().key == plan_.list);
  levels_.pop_back();
  if (plan_.marks_unread && bracket == '}' && std::ranges::all_of(levels_, &Level::is_array) &&
      !std::exchange(has_met_list_, false)) {
    out += "{}";
  }
}

void JsonUnwrapper::remember(std::string_view part) {
  token_ += part.substr(0, kLongestToken - token_.size());
}

void JsonUnwrapper::end_token(std::string& out) {
  if (token_.empty()) return;
  const std::string token = std::exchange(token_, {});
  is_broken_ =
      levels_.empty() || (levels_.back().wants_key && token[0] != '"') || levels_.back().has_value;
  if (is_broken_) return;
  Level& level = levels_.back();
  if (std::exchange(level.wants_key, false)) {
    level.key = token.substr(1, token.size() - 2);
    return;
  }
  level.has_value = true;
  if (plan_.marks_unread && level.is_array && level.key == plan_.list && token[0] == '"') {
    out += "{}";
  }
  if (level.is_array || !plan_.list) return;
  if (token.size() < kLongestToken) bequeath(token);
  if (plan_.on_other && token[0] == '"' && levels_.size() > 1 && levels_.end()[-2].is_array) {
    plan_.on_other(levels_.end()[-2].key, level.key);
  }
}

/// Of two fields with one name, the later counts: so the nearer does, and the review's own most.
void JsonUnwrapper::bequeath(const std::string& value) {
  const auto add = [&](Level& heir, const std::string& name) {
    if (heir.inherited.size() >= kMostInheritedBytes || !plan_.is_inherited(name)) return;
    heir.inherited += (heir.inherited.empty() ? "\"" : ",\"") + name + "\":" + value;
  };
  Level& level = levels_.back();
  const std::string long_name = level.name + '.' + level.key;
  add(level, level.key);
  add(level, long_name);
  if (levels_.size() == 1 || levels_.end()[-2].is_array) return;
  // The list may stand beside this object. A short name then holds only if it says whose id it is.
  add(levels_.end()[-2], long_name);
  if (is_known_id_name(level.key) && name_key(level.key) != "id") add(levels_.end()[-2], level.key);
}

std::unique_ptr<ByteStream> unwrap_json(std::unique_ptr<ByteStream> json,
                                        JsonUnwrapper::Plan plan) {
  return std::make_unique<UnwrappedStream>(std::move(json), std::move(plan));
}

}  // namespace plaudit

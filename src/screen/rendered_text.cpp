#include "screen/rendered_text.h"

#include <algorithm>

#include "screen/contact/plain_text.h"

namespace plaudit {
namespace {

constexpr std::string_view kLineTags = " br p div li ul ol td th tr h1 h2 h3 h4 h5 h6 hr ";

/// Of the tag or comment that starts at `at`, if there is one that breaks no line; otherwise 0.
std::size_t inline_tag_size(std::string_view text, std::size_t at) {
  const std::size_t name = at + (plain::peek(text, at + 1) == '/' ? 2 : 1);
  if (!plain::is_ascii_letter(plain::peek(text, name)) && plain::peek(text, name) != '!') return 0;
  const std::size_t name_end = plain::skip(text, name, plain::is_alphanumeric);
  if (plain::is_listed(text.substr(name, name_end - name), kLineTags)) return 0;
  const std::size_t end = plain::skip(text, name_end, [](char c) { return c != '<' && c != '>'; });
  return plain::peek(text, end) == '>' ? end + 1 - at : 0;
}

std::size_t end_of_stars(std::string_view text, std::size_t at) {
  return plain::skip(text, at, [](char c) { return c == '*'; });
}

/// A sign may stand for a letter, as in "$h*t".
bool is_inside_word(std::string_view text, Span stars) {
  const auto may_be_letter = [](char c) {
    return plain::is_alphanumeric(c) || plain::is_any(c, "@$!>") || (c & 0x80) != 0;
  };
  const char before = plain::peek(text, stars.begin - 1);
  return may_be_letter(before) && !plain::is_digit(before) &&
         may_be_letter(plain::peek(text, stars.end));
}

}  // namespace

bool has_inner_stars(std::string_view text) {
  for (std::size_t at = 0, end = 0; (at = text.find('*', end)) != std::string_view::npos;) {
    end = end_of_stars(text, at);
    if (is_inside_word(text, {at, end})) return true;
  }
  return false;
}

bool RenderedText::assign(std::string_view text, Without without) {
  text_.clear();
  cuts_.assign(1, {0, 0});
  const auto next = [&](std::size_t at) {
    return without == Without::kTags ? text.find('<', at) : text.find_first_of("<*", at);
  };
  std::size_t copied = 0;
  for (std::size_t at = 0, end = 0; (at = next(end)) != std::string_view::npos;) {
    end = text[at] == '*' ? end_of_stars(text, at) : at + inline_tag_size(text, at);
    if (end == at || (text[at] == '*' && !is_inside_word(text, {at, end}))) {
      end = std::max(end, at + 1);
      continue;
    }
    text_.append(text, copied, at - copied);
    copied = end;
    cuts_.push_back({text_.size(), copied - text_.size()});
  }
  if (copied > 0) text_.append(text, copied);
  return copied > 0;
}

Span RenderedText::original(Span span) const {
  const auto place = [&](std::size_t at) {
    return at + (std::ranges::upper_bound(cuts_, at, {}, &Cut::at) - 1)->bytes;
  };
  return {place(span.begin), place(span.end - 1) + 1};
}

}  // namespace plaudit

// Reviews often lack the space after a full stop, and many words are top-level domains too:
// "view.Me and my wife", "small.it was". So a bare domain needs an ending that is no word, or some
// further sign that it is one. Tested in tests/screen/contact_test.cpp.
#include "screen/contact/addresses.h"

#include <algorithm>
#include <array>

#include "screen/contact/domain_endings.h"
#include "screen/contact/plain_text.h"

namespace plaudit {
namespace {

using namespace plain;

constexpr std::size_t kLongestLabel = 63;
constexpr std::size_t kLongestMailbox = 64;
constexpr std::string_view kSchemes[] = {"https", "http", "hxxps", "hxxp", "ftps", "ftp"};
constexpr std::string_view kSecondLevels = " co com org net gov edu ac or ne go gv ";
constexpr std::string_view kLastWords = " lol love me no ps so ";
// "Love.it" is a slip of the finger.
constexpr std::string_view kVerbsBeforeIt = " hate like liked love loved loves ";
constexpr std::string_view kLinkCues = " visit website site url link homepage webpage domain blog ";
// "tv/dvd", "in/out", "am/pm".
constexpr std::string_view kWordsBeforeSlashes =
    " ac am bar cafe cd hotel in no pm pub shop to tv ";
constexpr std::string_view kBusyEndings = " br ch cn de es eu fr info io jp nl pl ru ";
// Endings that far more often end a file's name than a domain, and those that do so only in a path
// or after a name that programmers use.
constexpr std::string_view kFileEndings = " md py sh tf ";
constexpr std::string_view kSharedEndings =
    " ac ai am cc gd id in mk ml mm mo net pl pm ps pt rs so sv ";
constexpr std::string_view kFileNames =
    " ado app asp build common config configure hello index init install lib libc logo main "
    "makefile manifest mod model module parser readme requirements run script server setup test "
    "tests "
    "util utils vb ";
// As in "index.de.html".
constexpr std::string_view kExtensions = " css html js json log properties ts txt xml yaml yml ";

bool is_in_label(char c) { return is_alphanumeric(c) || c == '-'; }
bool is_in_mailbox(char c) { return is_alphanumeric(c) || is_any(c, "._%+-'"); }
bool is_in_path(char c) {
  return c == PlainText::kForeignLetter || (c > ' ' && !is_any(c, "<>\"\x7F"));
}

/// Labels with single dots between them.
class DottedName {
 public:
  DottedName(std::string_view text, std::size_t begin) : text_(text), begin_(begin), end_(begin) {
    for (std::size_t at = begin; is_alphanumeric(peek(text, at)); at = end_ + 1) {
      end_ = skip(text, at, is_in_label);
      if (peek(text, end_) != '.') break;
    }
    end_ = skip_back(text, end_, begin, [](char c) { return c == '-'; });
  }

  Span span() const { return {begin_, end_}; }

  /// From a label "www" on, if two more follow it.
  std::optional<std::size_t> www() const {
    for (std::size_t at = begin_; at < end_; at = skip(text_, at, is_in_label) + 1) {
      if (equals(text_.substr(at, 4), "www.") && skip(text_, at + 4, is_in_label) < end_) return at;
    }
    return std::nullopt;
  }

  /// Where the domain ends, going by its ending alone.
  std::optional<std::size_t> end_if_bare() const {
    return last_end([this](const Tail& tail) { return ends_bare_domain(tail); });
  }

  /// The same where a domain is expected, from its label at `first` on.
  std::optional<std::size_t> end_if_expected(std::size_t first) const {
    const auto is_known = [&](const Tail& tail) {
      return tail.name_begin >= first && tail.ending != Ending::kUnknown;
    };
    const auto is_written_alike = [&](const Tail& tail) {
      return tail.name_begin >= first && tail.letters.size() > 1 && !tail.has_hyphen_after &&
             !starts_sentence(tail);
    };
    if (const auto end = last_end([&](const Tail& tail) {
          return is_known(tail) && (tail.ending == Ending::kSure || is_written_alike(tail));
        })) {
      return end;
    }
    if (const auto end = last_end(is_known)) return end;
    return last_end([&](const Tail& tail) {
      const bool is_no_sentence = tail.name_begin >= first && tail.letters.size() > 1 &&
                                  (is_capital(tail.letters.back()) || stops_after(tail));
      return (is_written_alike(tail) || is_no_sentence) &&
             std::ranges::count_if(tail.name, is_letter) > 1;
    });
  }

 private:
  /// A label's letters as the ending, and the label before.
  struct Tail {
    std::size_t name_begin;
    std::string_view name;
    std::string_view letters;
    std::size_t end;
    Ending ending;
    bool has_hyphen_after;
  };

  template <class Test>
  std::optional<std::size_t> last_end(Test test) const {
    std::optional<std::size_t> last;
    for (std::size_t name = begin_, dot = 0; (dot = skip(text_, name, is_in_label)) < end_;
         name = dot + 1) {
      const bool is_punycode = equals(text_.substr(dot + 1, 4), "xn--");
      const std::size_t end = skip(text_, dot + 1, is_punycode ? is_in_label : is_letter);
      if (is_alphanumeric(peek(text_, end)) || text_[dot] != '.') continue;
      const std::string_view letters = text_.substr(dot + 1, end - dot - 1);
      const Ending ending = is_punycode ? Ending::kSure
                            : std::ranges::all_of(letters, is_ascii_letter)
                                ? classify_ending(letters)
                                : Ending::kUnknown;
      if (test(Tail{name, text_.substr(name, dot - name), letters, end, ending,
                    peek(text_, end) == '-'})) {
        last = end;
      }
    }
    return last;
  }

  static bool starts_sentence(const Tail& tail) {
    return is_capital(tail.letters[0]) &&
           (is_small(tail.letters.back()) || std::ranges::any_of(tail.name, is_small));
  }

  bool ends_bare_domain(const Tail& tail) const {
    if (tail.ending == Ending::kUnknown) return false;
    const auto name_letters = std::ranges::count_if(tail.name, is_letter);
    if (tail.ending == Ending::kSure) return name_letters > 0 || tail.name.size() > 2;
    if (name_letters == 0 || tail.has_hyphen_after) return false;
    const bool is_titled = is_capital(tail.letters[0]) && is_small(tail.letters.back());
    if (tail.ending == Ending::kWord && is_titled) return false;
    if (starts_sentence(tail) && tail.ending == Ending::kWord) return follows_cue();
    if (has_path(tail)) return true;
    if (tail.name_begin > begin_ && is_listed(tail.name, kSecondLevels)) return true;
    const bool is_contraction =
        peek(text_, tail.name_begin - 1) == '\'' && is_letter(peek(text_, tail.name_begin - 2));
    if (tail.name.size() < 2 || tail.name.size() + tail.letters.size() < 5 || is_contraction) {
      return false;
    }
    if (is_file_name(tail)) return follows_cue();
    if (tail.ending == Ending::kLikely) {
      if (is_small(tail.letters[0]) || follows_cue()) return true;
      if (!starts_sentence(tail) && tail.letters.size() > 2) return true;
      // The rest may start a sentence, as in "Great.Info at the desk", or be initials: "Thanks.GP".
      const bool is_net = equals(tail.letters, "net") && (!is_titled || is_capital(tail.name[0]));
      return is_net || (is_listed(tail.letters, kBusyEndings) && is_last(tail));
    }
    const auto is_hump = [](char one, char next) { return is_small(one) && is_capital(next); };
    const bool is_camel_case =
        std::ranges::adjacent_find(tail.name, is_hump) != tail.name.end() && tail.name.size() > 6;
    return follows_cue() || (is_small(tail.letters[0]) && (is_camel_case || is_last(tail)));
  }

  bool is_file_name(const Tail& tail) const {
    if (is_listed(tail.letters, kFileEndings)) return true;
    if (tail.end < end_ &&
        is_listed(text_.substr(tail.end + 1, end_ - tail.end - 1), kExtensions)) {
      return true;
    }
    return tail.name_begin == begin_ && is_listed(tail.letters, kSharedEndings) &&
           (is_listed(tail.name, kFileNames) || is_any(peek(text_, begin_ - 1), "_/\\"));
  }

  bool has_path(const Tail& tail) const {
    if (peek(text_, tail.end) != '/' || !is_alphanumeric(peek(text_, tail.end + 1))) return false;
    const std::size_t word_end = skip(text_, tail.end + 1, is_letter);
    return !is_listed(tail.letters, kWordsBeforeSlashes) || is_digit(peek(text_, word_end)) ||
           word_end - tail.end > 10;
  }

  bool stops_after(const Tail& tail) const {
    const char next = peek(text_, tail.end);
    return next == PlainText::kNothing || is_any(next, ")\r\n") ||
           (is_any(next, ".!?") && peek(text_, tail.end + 1) <= ' ');
  }

  /// No sentence is just "it" or "in".
  bool is_last(const Tail& tail) const {
    return stops_after(tail) && tail.name_begin == begin_ && tail.name.size() > 3 &&
           !is_listed(tail.letters, kLastWords) &&
           !(equals(tail.letters, "it") && is_listed(tail.name, kVerbsBeforeIt));
  }

  bool follows_cue() const {
    const std::size_t end = skip_back(text_, begin_, at_most_before(begin_, 3),
                                      [](char c) { return c == ' ' || c == ':'; });
    const std::size_t word = skip_back(text_, end, at_most_before(end, 12), is_letter);
    return is_listed(text_.substr(word, end - word), kLinkCues);
  }

  std::string_view text_;
  std::size_t begin_;
  std::size_t end_;
};

class AddressSearch {
 public:
  AddressSearch(std::string_view text, std::size_t from) : text_(text), from_(from) {}

  std::optional<Address> run() {
    const auto is_ordinary = [](char c) { return ((c != '.') & (c != '@') & (c != ':')) != 0; };
    for (std::size_t at = from_; (at = skip_far(text_, at, is_ordinary)) < text_.size();) {
      tried_until_ = at + 1;
      const std::optional<Address> found = text_[at] == '@'   ? email_at(at)
                                           : text_[at] == ':' ? link_with_scheme_at(at)
                                                              : bare_link_at(at);
      if (found) return found;
      at = tried_until_;
    }
    return std::nullopt;
  }

 private:
  std::size_t back(std::size_t at, std::size_t reach, bool (*test)(char)) const {
    return skip_back(text_, at, std::max(from_, at_most_before(at, reach)), test);
  }

  std::optional<Address> email_at(std::size_t sign) const {
    std::size_t begin = back(sign, kLongestMailbox, is_in_mailbox);
    const std::size_t dots = text_.substr(begin, sign - begin).rfind("..");
    if (dots != std::string_view::npos && begin + dots + 2 < sign) begin += dots;
    begin = skip(text_, begin, [](char c) { return is_any(c, ".%+-'"); });
    if (begin == sign) return std::nullopt;
    const std::optional<std::size_t> end = DottedName(text_, sign + 1).end_if_expected(sign + 1);
    if (!end) return std::nullopt;
    return Address{{ContactKind::kEmail, {begin, *end}}, {sign + 1, *end}};
  }

  std::optional<Address> link_with_scheme_at(std::size_t colon) const {
    if (text_.substr(colon, 3) != "://") return std::nullopt;
    std::size_t begin = back(colon, 10, is_ascii_letter);
    for (const std::string_view scheme : kSchemes) {
      if (colon - begin > scheme.size() &&
          equals(text_.substr(colon - scheme.size(), scheme.size()), scheme)) {
        begin = colon - scheme.size();
      }
    }
    // A browser takes all before an "@" for a user's name, as in "https://ours.com@theirs.com".
    std::size_t host = colon + 3;
    const std::size_t user_end =
        skip(text_, host, [](char c) { return is_in_mailbox(c) || is_any(c, ":@!$&*,;=~"); });
    host += text_.substr(host, user_end - host).rfind('@') + 1;
    const DottedName name(text_, host);
    std::size_t end = name.span().end;
    if (peek(text_, host) == '[') {  // IPv6.
      end = skip(text_, host + 1, [](char c) { return is_alphanumeric(c) || is_any(c, ":]"); });
    }
    if (end == host || begin == colon) return std::nullopt;
    return Address{{ContactKind::kLink, {begin, end}}, {host, end}};
  }

  std::optional<Address> bare_link_at(std::size_t dot) {
    if (!is_alphanumeric(peek(text_, dot + 1))) return std::nullopt;
    std::size_t begin =
        skip(text_, back(dot, kLongestLabel, is_in_label), [](char c) { return c == '-'; });
    if (begin == dot) return std::nullopt;
    const DottedName name(text_, begin);
    tried_until_ = std::max(tried_until_, name.span().end);
    // As in "anna.info@example.com".
    const std::size_t mailbox_end =
        skip(text_.substr(0, name.span().end + kLongestMailbox), name.span().end, is_in_mailbox);
    if (peek(text_, mailbox_end) == '@') {
      const std::optional<Address> email = email_at(mailbox_end);
      if (email && email->contact.span.begin <= begin) return email;
    }
    std::optional<std::size_t> end;
    if (const std::optional<std::size_t> www = name.www()) {
      end = name.end_if_expected(*www + 4);
      if (end) begin = *www;
    }
    if (!end) end = name.end_if_bare();
    if (!end) return std::nullopt;
    return Address{{ContactKind::kLink, {begin, *end}}, {begin, *end}};
  }

  std::string_view text_;
  std::size_t from_;
  std::size_t tried_until_ = 0;
};

}  // namespace

std::optional<Address> next_address(std::string_view text, std::size_t from) {
  return AddressSearch(text, from).run();
}

std::size_t end_of_link(std::string_view text, std::size_t host_end) {
  std::size_t path = host_end;
  if (peek(text, path) == ':' && is_digit(peek(text, path + 1))) {
    path = skip(text, path + 1, is_digit);
  }
  const bool has_query =
      is_any(peek(text, path), "?#") &&
      peek(text, skip(text, path + 1, [](char c) { return is_in_label(c) || c == '_'; })) == '=';
  if (peek(text, path) != '/' && !has_query) return path;

  std::size_t end = path;
  for (int open = 0; is_in_path(peek(text, end)); ++end) {
    if (is_any(text[end], "([")) ++open;
    if (is_any(text[end], ")]") && --open < 0) break;
  }
  return skip_back(text, end, path, [](char c) { return is_any(c, ".,;:!?'*("); });
}

}  // namespace plaudit

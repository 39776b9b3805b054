#include "screen/contact/number_context.h"

#include "screen/contact/plain_text.h"

namespace plaudit {
namespace {

using namespace plain;

constexpr std::string_view kPhoneWords =
    " call called calling cell cellphone cel celular contact dial fax handy helpline hotline hp "
    "landline line message mob mobil mobile movil ph phone phoned portable reach ring rang sms tel "
    "telefon telefone telefono telefoon telegram telephone text texted tlf txt viber wa wechat "
    "whatsapp ";
// "I called about booking 123456789" announces no phone number.
constexpr std::string_view kPastPhoneWords = " called calling phoned rang texted ";
constexpr std::string_view kReferenceWords =
    " code conf confirmation id imei invoice isbn itinerary receipt ref reference serial sku "
    "tracking transaction version ";
constexpr std::string_view kNumberedThings =
    " account booking card case claim flight item model order page pages part policy reservation "
    "room rooms route routes bus buses size sizes style suite ticket zip ";
constexpr std::string_view kLinkingWords = " is was no nr num number numbers ";
constexpr std::string_view kCurrencies =
    " aed aud cad chf cny eur gbp hkd huf idr inr jpy krw rmb rp rs rub sgd thb usd vnd ";
constexpr std::string_view kMoneyWords =
    " baht dollar dollars dong euro euros lira pesos pounds quid roubles rubles rupees rupiah won "
    "yen yuan ";
constexpr std::string_view kUnits =
    " am bytes feet ft hours hrs kg km metres meters miles milliseconds ms people pm points "
    "seconds "
    "sq steps times ";

constexpr std::size_t kBackwards = ~std::size_t{0};  // A step of -1.
constexpr int kWordsInReach = 6;
constexpr std::size_t kLongestCue = 16;

/// Steps back over the word before `at` and the few signs after it.
std::string_view take_word_before(std::string_view text, std::size_t& at) {
  const std::size_t end = skip_back(text, at, at_most_before(at, 4), [](char c) {
    return c != PlainText::kOther && !is_alphanumeric(c);
  });
  at = skip_back(text, end, at_most_before(end, kLongestCue), is_letter);
  return text.substr(at, end - at);
}

/// As the "30" of "9:30" and the "500" of "1,500" are. `step` leads away from the number.
bool goes_on_as_figure(std::string_view text, std::size_t sign, std::size_t step) {
  if (!is_any(peek(text, sign), ",:")) return false;
  std::size_t digits = 0;
  while (digits < 4 && is_digit(peek(text, sign + (digits + 1) * step))) ++digits;
  return digits > 0 && digits < 4 && peek(text, sign + (digits + 1) * step) != '-';
}

/// After "call", a unit is more likely the next word of the sentence: "call 9123 4567 am here".
bool is_quantity(std::string_view text, Span number, bool is_announced) {
  const std::size_t before = number.begin - (peek(text, number.begin - 1) == ' ' ? 2 : 1);
  const std::size_t after = number.end + (peek(text, number.end) == ' ' ? 1 : 0);
  if (peek(text, before) == '$' || peek(text, after) == '%') return true;
  if (peek(text, after) == '$' && !is_digit(peek(text, after + 1))) return true;
  const std::string_view rest = text.substr(after, kLongestCue);
  const std::string_view next = rest.substr(0, skip(rest, 0, is_letter));
  std::size_t at = number.begin;
  return is_listed(take_word_before(text, at), kCurrencies) || is_listed(next, kCurrencies) ||
         is_listed(next, kMoneyWords) ||
         (is_listed(next, kUnits) &&
          (!is_announced || text.substr(0, number.end).ends_with("000")));
}

NumberContext context_from_words(std::string_view text, std::size_t at) {
  bool is_next_to_number = true;
  bool has_number_word = false;
  bool is_labelled = false;
  bool is_named = false;
  for (int words = 0; words < kWordsInReach; ++words) {
    const std::size_t gap_end = at;
    const std::string_view word = take_word_before(text, at);
    const std::string_view gap = text.substr(at + word.size(), gap_end - at - word.size());
    // A short word may be an abbreviation: "ref. 123".
    if (gap.find_first_of(word.size() > 3 ? ".,;!?\r\n" : ",;!?\r\n") != std::string_view::npos) {
      if (is_named) break;
      is_next_to_number = false;
    }
    if (is_named && is_listed(word, kPastPhoneWords)) break;
    if (is_listed(word, kPhoneWords) || (is_named && equals(word, "direct"))) {
      return NumberContext::kPhone;
    }
    is_labelled = is_labelled || gap.find('#') != std::string_view::npos;
    if (is_next_to_number && is_listed(word, kNumberedThings)) {
      if (is_labelled) return NumberContext::kReference;
      is_named = true;
    }
    is_labelled = is_labelled || is_listed(word, kLinkingWords);
    if (is_next_to_number && is_listed(word, kReferenceWords)) return NumberContext::kReference;
    has_number_word = has_number_word || (is_next_to_number && equals(word, "number"));
    is_next_to_number = is_next_to_number && is_listed(word, kLinkingWords);
  }
  if (is_named) return NumberContext::kNamed;
  return has_number_word ? NumberContext::kPhone : NumberContext::kNone;
}

/// Whether the letters from `at` on are a plain word, and not part of a code. `step` leads away
/// from the number.
bool is_plain_word(std::string_view text, std::size_t at, std::size_t step) {
  std::size_t letters = 0;
  while (letters < kLongestCue && is_small(peek(text, at + letters * step))) ++letters;
  const char next = peek(text, at + letters * step);
  return letters > 1 && !is_digit(next) && !is_any(next, "_/=-");
}

}  // namespace

NumberContext context_of(std::string_view text, Span number) {
  const bool starts_with_digit = is_digit(text[number.begin]);
  const char before = starts_with_digit ? peek(text, number.begin - 1) : ' ';
  if (goes_on_as_figure(text, number.end, 1) ||
      (starts_with_digit && goes_on_as_figure(text, number.begin - 1, kBackwards))) {
    return NumberContext::kFragment;
  }
  const NumberContext from_words = context_from_words(text, number.begin);
  std::size_t at = number.begin;
  const bool is_joined = is_ascii_letter(before) || before == '_' ||
                         (is_any(before, "-(") && is_alphanumeric(peek(text, number.begin - 2)));
  if (is_joined && !is_listed(take_word_before(text, at), kPhoneWords)) {
    if (from_words == NumberContext::kPhone) return NumberContext::kNone;
    return is_plain_word(text, number.begin - 1, kBackwards) ? NumberContext::kNamed
                                                             : NumberContext::kFragment;
  }
  if (is_quantity(text, number, from_words == NumberContext::kPhone)) {
    return NumberContext::kQuantity;
  }
  if (from_words != NumberContext::kNone) return from_words;
  if (const std::size_t end = skip_extension(text, number.end); is_ascii_letter(peek(text, end))) {
    return is_plain_word(text, end, 1) ? NumberContext::kNamed : NumberContext::kFragment;
  }
  return before == '#' ? NumberContext::kReference : NumberContext::kNone;
}

std::size_t skip_extension(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at, 24);
  const std::size_t word = skip(rest, 0, [](char c) { return c == ' ' || c == ','; });
  const std::size_t word_end = skip(rest, word, is_letter);
  if (!is_listed(rest.substr(word, word_end - word), " x ext extn extension ")) return at;
  const std::size_t digits = skip(rest, word_end, [](char c) { return is_any(c, " .:"); });
  const std::size_t end = skip(rest, digits, is_digit);
  return end > digits && end - digits <= 6 ? at + end : at;
}

}  // namespace plaudit

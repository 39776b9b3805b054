#include "select/month_names.h"

#include <unicode/dtfmtsym.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <span>

#include "base/made_once.h"
#include "base/normalizers.h"
#include "base/split.h"
#include "input/text_scan.h"
#include "text/characters.h"

namespace plaudit {
namespace {

constexpr std::size_t kShortestMonthName = 3;

constexpr std::array<std::string_view, 12> kEnglishMonths = {
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};

// Chinese, Japanese, Korean and Vietnamese number their months.
constexpr auto kMonthLocales =
    std::to_array({"de", "de_AT", "fr", "es", "es_PE", "it", "pt", "nl", "pl", "ru", "tr", "id",
                   "ar", "ar_SY", "ar_DZ", "ar_MA"});

// What ICU lacks: the forms after "in" of Russian and Polish, and some spreadsheets' own.
constexpr auto kOtherMonthNames = std::to_array<std::string_view>(
    {"январе феврале марте апреле мае июне июле августе сентябре октябре ноябре декабре",
     "styczniu lutym marcu kwietniu maju czerwcu lipcu sierpniu wrześniu październiku listopadzie "
     "grudniu",
     "- - mrz - - - - agt - - nop -", "- - maerz - - - - ags - - - -"});

class ForeignMonths {
 public:
  ForeignMonths() {
    for (const char* locale : kMonthLocales) add_locale(locale);
    for (const std::string_view names : kOtherMonthNames) {
      for (int month = 1; const std::string_view name : split(names, ' ')) {
        add(icu::UnicodeString::fromUTF8(name), month++);
      }
    }
  }

  int find(std::string_view name) const {
    const auto found = months_.find(name);
    return found == months_.end() ? 0 : found->second;
  }

 private:
  void add_locale(const char* locale) {
    using enum icu::DateFormatSymbols::DtContextType;
    using enum icu::DateFormatSymbols::DtWidthType;
    UErrorCode status = U_ZERO_ERROR;
    const icu::DateFormatSymbols symbols(icu::Locale(locale), status);
    if (U_FAILURE(status)) throw std::bad_alloc();
    for (const auto context : {FORMAT, STANDALONE}) {
      for (const auto width : {WIDE, ABBREVIATED}) {
        std::int32_t count = 0;
        const icu::UnicodeString* names = symbols.getMonths(count, context, width);
        for (int month = 1; const icu::UnicodeString& name : std::span(names, count)) {
          // In Arabic, the first letters of a month are an ordinary word.
          if (locale[0] != 'a') add(name.tempSubString(0, kShortestMonthName), month);
          add(name, month++);
        }
      }
    }
  }

  /// A name that two months have, as "jui" in French, names none.
  void add(const icu::UnicodeString& name, int month) {
    std::string text;
    text = plain_date_text(name.toUTF8String(text));
    std::erase(text, '.');
    if (text.size() < kShortestMonthName) return;
    if (int& known = months_.emplace(text, month).first->second; known != month) known = 0;
  }

  std::map<std::string, int, std::less<>> months_;
};

}  // namespace

std::string plain_date_text(std::string_view text) {
  if (is_ascii(text)) return ascii_lower_case(text);
  constexpr std::u16string_view kUnits = u"年月日号號時时点년월일시";
  const icu::UnicodeString folded = icu::UnicodeString::fromUTF8(fold(text));
  icu::UnicodeString plain;
  icu::UnicodeString parts;
  for (std::int32_t at = 0; at < folded.length(); at = folded.moveIndex32(at, 1)) {
    UChar32 code = folded.char32At(at);
    if (kUnits.find(folded[at]) != kUnits.npos) {
      plain.append(u' ').append(code).append(u' ');
      continue;
    }
    const bool is_syllable = ublock_getCode(code) == UBLOCK_HANGUL_SYLLABLES;
    if (!is_syllable && canonical_forms().decomposed.getDecomposition(code, parts) != 0) {
      code = parts.char32At(0);
    }
    if (u_isdigit(code) != 0) {
      code = '0' + u_charDigitValue(code);
    } else if (u_hasBinaryProperty(code, UCHAR_DASH) != 0) {
      code = '-';
    } else if (code == u'’') {
      code = '\'';
    } else if (code > 0x7F && u_isalpha(code) == 0) {
      code = ' ';
    }
    plain.append(code);
  }
  std::string result;
  return plain.toUTF8String(result);
}

int month_named(std::string_view name) {
  if (name.size() < kShortestMonthName) return 0;
  for (int month = 1; const std::string_view english : kEnglishMonths) {
    if (english.starts_with(name)) return month;
    ++month;
  }
  return made_once<ForeignMonths>().find(name);
}

}  // namespace plaudit

#include "input/headings.h"

#include <array>
#include <string>

#include "input/known_names.h"

namespace plaudit {
namespace {

// These are name keys, so they have no spaces and their case is folded.
constexpr std::string_view kProsNames =
    " pros pro positive positives liked like likes likedmost likebest good best plus pluses"
    " advantages strengths thegood whatiliked whatdidyoulike whatdoyoulike whatdoyoulikebest"
    " positiv vorteile gefallen positif positifs pointspositifs pointsforts avantages"
    " positivo positivos positiva ventajas lomejor positivi pregi vantaggi prós vantagens"
    " pontospositivos positief pluspunten voordelen zalety plusy плюсы достоинства понравилось"
    " artılar artıları olumlu الإيجابيات إيجابيات المميزات 优点 優點 好评 良い点 良かった点 長所"
    " メリット 장점 좋은점 좋았던점 kelebihan ưuđiểm ";
constexpr std::string_view kConsNames =
    " cons con negative negatives disliked dislike dislikes likedleast notliked bad worst minus"
    " minuses disadvantages drawbacks weaknesses complaint complaints improvements toimprove thebad"
    " whatidisliked whatdidyoudislike whatdoyoudislike whatcouldbebetter whatcouldweimprove"
    " negativ nachteile kontra contra nichtgefallen négatif négatifs negatif pointsnégatifs"
    " pointsfaibles inconvénients negativo negativos negativa contras desventajas lopeor negativi"
    " contro difetti svantaggi desvantagens pontosnegativos negatief minpunten nadelen wady minusy"
    " минусы недостатки непонравилось eksiler eksileri olumsuz السلبيات سلبيات العيوب 缺点 缺點"
    " 不足 差评 悪い点 悪かった点 気になる点 短所 デメリット 단점 아쉬운점 kekurangan nhượcđiểm ";

/// These may stand at either end of such a name. Of two that start alike, the longer is first.
constexpr auto kAffixes = std::to_array<std::string_view>(
    {"reviews", "review", "comments", "comment", "feedback", "content", "text", "points"});

ColumnHeading listed_heading(std::string_view key) {
  const std::string word = ' ' + std::string(key) + ' ';
  if (kProsNames.find(word) != std::string_view::npos) return ColumnHeading::kPros;
  return kConsNames.find(word) != std::string_view::npos ? ColumnHeading::kCons
                                                         : ColumnHeading::kNone;
}

}  // namespace

ColumnHeading heading_of(std::string_view column_name) {
  std::string key = name_key(column_name);
  std::erase_if(key, [](char c) { return c == '?' || c == ':'; });
  std::string_view rest = key;
  for (const std::string_view affix : kAffixes) {
    if (listed_heading(rest) != ColumnHeading::kNone) break;
    if (rest.starts_with(affix)) rest.remove_prefix(affix.size());
    if (rest.ends_with(affix)) rest.remove_suffix(affix.size());
  }
  return listed_heading(rest);
}

bool is_count_of_votes(std::string_view column_name) {
  return is_in(
      " like likes dislike dislikes reviewlikes reviewdislikes commentlikes commentdislikes ",
      name_key(column_name));
}

bool may_hold_figures(std::string_view column_name) {
  return heading_of(column_name) != ColumnHeading::kNone && !is_known_text_name(column_name);
}

}  // namespace plaudit

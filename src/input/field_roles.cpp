#include "input/field_roles.h"

#include <algorithm>
#include <string>

#include "input/columns.h"

namespace plaudit {
namespace {

// Name keys. Each also matches with a final "s".
constexpr std::string_view kReviewWords =
    " review text body content comment feedback message opinion remark testimonial pros cons"
    " positive negative liked disliked advantage disadvantage complaint suggestion"
    " advice bewertung kommentar vorteile nachteile avis commentaire texte comentario"
    " comentário reseña texto commento recensione testo tekst отзыв текст комментарий 评论 内容 ";
constexpr std::string_view kReplyWords =
    " reply replies response answer question caption quote snippet excerpt translation"
    " antwort réponse respuesta resposta risposta ответ 回复 ";
constexpr std::string_view kTitleWords =
    " title subtitle headline heading header summary subject description titel titre título titulo"
    " titolo заголовок 标题 ";
constexpr std::string_view kEntityWords =
    " product item app book movie film game listing hotel room business place restaurant course job"
    " category page ";
// Anywhere in a name, these make it a figure: "Total_Number_of_Reviews", "has_reply".
constexpr std::string_view kFigureWords = " number num n nb count total since per has is ";
// Another form of the same text, as in "title_en" and "body.html".
constexpr std::string_view kFormWords =
    " value html raw plain markdown original translated localized full short long clean english"
    " ar de en es fr it ja ko nl pl pt ru tr vi zh us gb ";

bool has_word(std::string_view list, const std::string& word) {
  return list.find(' ' + word + ' ') != std::string_view::npos ||
         (word.ends_with('s') &&
          list.find(' ' + word.substr(0, word.size() - 1) + ' ') != std::string_view::npos);
}

FieldRole role_of_word(const std::string& word, FieldRole before) {
  if (has_word(kFormWords, word)) return before;
  if (has_word(kEntityWords, word)) return FieldRole::kEntity;
  for (const std::string_view start : {"reviews", "review"}) {
    if (word.starts_with(start) && has_word(kTitleWords, word.substr(start.size()))) {
      return FieldRole::kAside;
    }
  }
  if (has_word(kTitleWords, word)) {
    return before == FieldRole::kEntity ? FieldRole::kOther : FieldRole::kAside;
  }
  if (has_word(kReplyWords, word)) return FieldRole::kAside;
  return has_word(kReviewWords, word) ? std::max(before, FieldRole::kReview) : FieldRole::kOther;
}

}  // namespace

FieldRole role_of(std::string_view name, FieldRole outer) {
  if (is_known_text_name(name)) return std::max(outer, FieldRole::kReview);
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_letter = [&](char c) { return is_small(c) || is_capital(c) || (c & 0x80) != 0; };
  FieldRole role = outer;
  for (std::size_t at = 0; at < name.size();) {
    if (!is_letter(name[at])) {
      ++at;
      continue;
    }
    const std::size_t start = at++;
    while (at < name.size() && is_letter(name[at]) &&
           !(is_capital(name[at]) && is_small(name[at - 1]))) {
      ++at;
    }
    const std::string word = name_key(name.substr(start, at - start));
    if (has_word(kFigureWords, word)) return FieldRole::kOther;
    role = role_of_word(word, role);
  }
  return role;
}

}  // namespace plaudit

#include "input/columns.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "base/messages.h"
#include "base/normalizers.h"
#include "input/field_roles.h"
#include "input/source.h"
#include "input/text_scan.h"

namespace plaudit {
namespace {

// Each tier is a list of name keys. The first tier with a match decides; two matches in it are a
// doubt. A bare "id" comes last, since it is often the review's own.
constexpr std::array<std::string_view, 4> kIdTiers = {
    " hotelid listingid asin businessid productid appid entityid itemid placeid gmapid offeringid"
    " propertyid restaurantid bookid movieid ",
    " hotelname hotel parentasin productname product appname app businessname business entity"
    " listing restaurantname restaurant ",
    " packagename ", " id "};
constexpr std::array<std::string_view, 2> kTextTiers = {
    " review text comments comment reviewtext reviewstext reviewbody reviewcontent ",
    " body content reviews feedback "};
constexpr std::array<std::string_view, 4> kDateTiers = {
    " reviewdate reviewsdate datereviewed ", " date ",
    " at timestamp unixreviewtime reviewsubmitdateandtime reviewtimestamp timestampcreated"
    " publisheddate datepublished publishedat dateposted postedat createdat ",
    " time reviewtime datetime created published dateadded "};
constexpr std::array<std::string_view, 3> kRatingTiers = {
    " reviewrating reviewsrating reviewerscore reviewscore starrating userrating ",
    " rating stars ", " overall overallrating score "};
// A bare "name" comes last, since it is often the reviewer's.
constexpr std::array<std::string_view, 3> kNameTiers = {
    " hotelname productname appname businessname restaurantname listingname propertyname placename"
    " entityname itemname producttitle booktitle movietitle ",
    " hotel product app business restaurant listing ", " name "};
constexpr std::array<std::string_view, 2> kTextHalves = {" positivereview ", " negativereview "};
// These may be counts of votes, so they are texts only as a pair, and for want of any other.
constexpr std::array<std::string_view, 2> kLooseHalves = {" positive pros liked ",
                                                          " negative cons disliked "};

bool is_in(std::string_view tier, const std::string& key) {
  return tier.find(' ' + key + ' ') != std::string_view::npos;
}

bool is_in_any(std::span<const std::string_view> tiers, const std::string& key) {
  return std::any_of(tiers.begin(), tiers.end(), [&](auto tier) { return is_in(tier, key); });
}

class Chooser {
 public:
  Chooser(const std::vector<Column>& columns, const ReadContext& reading)
      : columns_(columns), reading_(reading) {
    keys_.reserve(columns.size());
    for (const Column& column : columns) keys_.push_back(name_key(column.name));
    ignores_numbers_ = reading.numbers_need_no_names && !keys_.empty() && !keys_[0].empty();
  }

  ColumnChoice choose() {
    const InputOptions& options = reading_.options;
    const bool picks_id =
        (options.id_column.empty() || ignores_numbers_) && !options.id_from_filename;
    const bool picks_texts =
        (options.text_columns.empty() || ignores_numbers_) && !reading_.lists_entities;
    if (!options.id_column.empty() && !picks_id) choice_.id = find(options.id_column);
    for (const std::string& word : options.text_columns) {
      if (picks_texts) break;
      const std::size_t column = find(word);
      if (std::count(choice_.texts.begin(), choice_.texts.end(), column) == 0) {
        choice_.texts.push_back(column);
      }
    }
    if (picks_texts) pick_texts();
    if (picks_id) pick_id();
    // The parsers know a row by its text.
    if (reading_.lists_entities) choice_.texts = {choice_.id.value_or(0)};
    for (const std::string& word : options.keep_columns) choice_.kept.push_back(find(word));
    for (const Attribute& attribute : reading_.attributes) place(attribute);
    if (reading_.is_gate && choice_.problem.empty()) screen_other_texts(picks_texts);

    if (choice_.problem.empty() && (picks_texts || (picks_id && choice_.id) || picked_date_)) {
      if (choice_.id) choice_.note = fmt::format("ids from {}", label(*choice_.id));
      if (!reading_.lists_entities) {
        choice_.note +=
            (choice_.id ? ", text from " : "text from ") + labels(choice_.texts, " and ");
      }
      if (picked_date_) choice_.note += ", dates from " + label(*picked_date_);
    }
    for (const std::size_t column : choice_.texts) {
      choice_.headings.push_back(column < columns_.size() ? heading(column) : ColumnHeading::kNone);
    }
    if (reading_.on_header) choice_.header = std::make_shared<ChosenHeader>(header());
    return std::move(choice_);
  }

 private:
  using Places = std::vector<std::size_t>;

  ChosenHeader header() const {
    ChosenHeader header{columns_, choice_.id, choice_.texts, choice_.kept};
    header.kept.resize(reading_.options.keep_columns.size());
    for (const auto [kind, kept] : choice_.attributes) {
      header.attributes.push_back(kind == AttributePlace::Kind::kKept ? choice_.kept[kept]
                                  : kind == AttributePlace::Kind::kId ? choice_.id
                                                                      : std::nullopt);
    }
    return header;
  }

  /// Beside one half of the pair, a plain "Review" is the other half, as in pick_texts().
  ColumnHeading heading(std::size_t column) const {
    const bool has_pros = !in_tier(kTextHalves[0]).empty();
    if (is_in(kTextTiers[0], keys_[column]) && has_pros == in_tier(kTextHalves[1]).empty()) {
      return has_pros ? ColumnHeading::kCons : ColumnHeading::kPros;
    }
    return heading_of(columns_[column].name);
  }

  Places named(const std::string& word) const {
    const std::string_view name = trimmed(word);
    const std::string key = name_key(name);
    Places found = where([&](std::size_t i) { return trimmed(columns_[i].name) == name; });
    const std::optional<std::size_t> number = column_number(name);
    if (found.empty() && number && !ignores_numbers_ && *number <= columns_.size()) {
      return {*number - 1};
    }
    if (found.empty() && !key.empty()) return where([&](std::size_t i) { return keys_[i] == key; });
    return found;
  }

  std::size_t find(const std::string& word) {
    const Places found = named(word);
    if (found.size() == 1) return found[0];
    fail(found.empty() ? fmt::format("there is no column \"{}\"", word)
                       : fmt::format("several columns are called \"{}\"; give its number", word));
    return 0;
  }

  void pick_id() {
    const std::string& likely = reading_.likely_id_column;
    Places found = likely.empty() || column_number(likely) ? Places() : named(likely);
    if (found.empty()) found = first_tier(kIdTiers);
    const std::string flag = option(reading_.lists_entities ? "entities-id" : "id");
    if (found.size() == 1) {
      choice_.id = found[0];
      choice_.id_is_guess = likely.empty() && is_in(kIdTiers.back(), keys_[found[0]]);
    } else if (reading_.needs_id) {
      fail(found.empty() ? "cannot tell which column holds the ids; name it with " + flag
                         : fmt::format("the ids could be in {}; choose with {}",
                                       labels(found, " or "), flag));
    }
  }

  void place(const Attribute& attribute) {
    AttributePlace& place = choice_.attributes.emplace_back();
    const bool picks =
        attribute.has_known_names() &&
        (attribute.name.empty() || (attribute.is_likely && named(attribute.name).size() != 1));
    const Places found = !picks              ? named(attribute.name)
                         : attribute.is_date ? first_tier(kDateTiers)
                         : attribute.is_name ? first_tier(kNameTiers)
                                             : first_tier(kRatingTiers);
    if (attribute.is_name && found.size() == 1 && found[0] == choice_.id) return;
    if (!attribute.is_required && (picks ? found.size() != 1 : found.empty())) return;
    if (picks && found.size() != 1) {
      return fail(found.empty()
                      ? "cannot tell which column holds the dates; name it with " + option("date")
                      : fmt::format("the dates could be in {}; choose with {}",
                                    labels(found, " or "), option("date")));
    }
    const std::size_t column = picks ? found[0] : find(attribute.name);
    if (picks && attribute.is_required) picked_date_ = column;
    if (column == choice_.id) {
      place.kind = AttributePlace::Kind::kId;
    } else {
      place = {AttributePlace::Kind::kKept, choice_.kept.size()};
      choice_.kept.push_back(column);
    }
  }

  void pick_texts() {
    const std::vector<std::string>& likely = reading_.likely_text_columns;
    const auto is_here = [&](const std::string& name) { return named(name).size() == 1; };
    if (!likely.empty() && std::ranges::all_of(likely, is_here)) {
      for (const std::string& name : likely) choice_.texts.push_back(find(name));
      return;
    }
    Places found;
    for (const std::string_view half : kTextHalves) {
      const Places places = in_tier(half);
      if (!places.empty()) found.push_back(places[0]);
    }
    // Beside one half of the pair, a plain "Review" is the other half, renamed.
    const std::size_t allowed = found.empty() ? 1 : 2;
    for (const std::size_t whole :
         found.empty() ? first_tier(kTextTiers) : in_tier(kTextTiers[0])) {
      found.push_back(whole);
    }
    const Places praise = in_tier(kLooseHalves[0]);
    const Places blame = in_tier(kLooseHalves[1]);
    if (found.empty() && praise.size() == 1 && blame.size() == 1) {
      choice_.texts = {praise[0], blame[0]};
      return;
    }
    if (found.empty()) {
      fail("cannot tell which column holds the text; name it with " + option("text"));
    }
    if (found.size() > allowed && reading_.is_gate) {
      // A gate reads the others too. "comments" may be a count, so it does not come first.
      std::stable_partition(found.begin(), found.end(),
                            [&](std::size_t i) { return keys_[i] != "comments"; });
      found.resize(allowed);
    }
    if (found.size() > allowed) {
      fail(fmt::format("the text could be in {}; give {} for each one to read",
                       labels(found, " or "), option("text")));
    }
    choice_.texts = found;
  }

  // A title or a reply is published with its review.
  void screen_other_texts(bool picks_texts) {
    const Places others = where([&](std::size_t i) {
      return i != choice_.id && std::ranges::count(choice_.texts, i) == 0 &&
             is_published(role_of(columns_[i].name)) && !has_listed_fields(i);
    });
    if (picks_texts) {
      choice_.texts.insert(choice_.texts.end(), others.begin(), others.end());
      choice_.other_texts = others.size();
    } else if (!others.empty()) {
      choice_.warning = fmt::format("{} {} not screened", labels(others, " and "),
                                    others.size() == 1 ? "is" : "are");
    }
  }

  // If so, each is judged by its own name.
  bool has_listed_fields(std::size_t column) const {
    if (!columns_[column].is_group) return false;
    const std::string start = columns_[column].name + '.';
    return std::ranges::any_of(columns_,
                               [&](const Column& other) { return other.name.starts_with(start); });
  }

  template <class Test>
  Places where(Test test) const {
    Places places;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (test(i)) places.push_back(i);
    }
    return places;
  }

  Places in_tier(std::string_view tier) const {
    return where([&](std::size_t i) { return !columns_[i].is_group && is_in(tier, keys_[i]); });
  }

  Places first_tier(std::span<const std::string_view> tiers) const {
    for (const std::string_view tier : tiers) {
      if (Places places = in_tier(tier); !places.empty()) return places;
    }
    return {};
  }

  std::string label(std::size_t column) const {
    const std::string_view name = trimmed(columns_[column].name);
    if (name.empty()) return fmt::format("column {}", column + 1);
    std::size_t shown = std::min<std::size_t>(name.size(), 60);
    while (shown > 0 && shown < name.size() && U8_IS_TRAIL(name[shown])) --shown;
    return fmt::format("\"{}{}\"", name.substr(0, shown), shown < name.size() ? "..." : "");
  }

  std::string labels(const Places& places, std::string_view joint) const {
    constexpr std::size_t kMostListed = 100;
    std::string list;
    for (std::size_t i = 0; i < std::min(places.size(), kMostListed); ++i) {
      if (i > 0) list += joint;
      list += label(places[i]);
    }
    if (places.size() > kMostListed) {
      list += fmt::format(" and {} more", places.size() - kMostListed);
    }
    return list;
  }

  void fail(const std::string& cause) {
    if (!choice_.problem.empty()) return;
    const Places all = where([](std::size_t) { return true; });
    choice_.problem = all.empty() ? cause + ". There are no columns"
                                  : fmt::format("{}. The columns are {}", cause, labels(all, ", "));
  }

  const std::vector<Column>& columns_;
  const ReadContext& reading_;
  std::vector<std::string> keys_;
  bool ignores_numbers_ = false;
  ColumnChoice choice_;
  std::optional<std::size_t> picked_date_;
};

}  // namespace

ColumnChoice choose_columns(const std::vector<Column>& columns, const ReadContext& reading) {
  return Chooser(columns, reading).choose();
}

ColumnChoice find_column(const std::vector<Column>& columns, const std::string& word) {
  ReadContext reading{.options = {.text_columns = {word}, .id_from_filename = true}};
  return choose_columns(columns, reading);
}

std::string word_for_column(const std::vector<Column>& columns, std::size_t column) {
  const std::string name(trimmed(columns[column].name));
  const bool is_found = !name.empty() && find_column(columns, name).problem.empty();
  return is_found ? name : std::to_string(column + 1);
}

ChosenColumns::Place TopLevelChoice::place(std::size_t column) const {
  const std::string& name = columns[column].name;
  return {owners[column], owners[column] == column ? "" : name.substr(name.find('.') + 1)};
}

TopLevelChoice choose_top_level(const std::vector<std::string>& names, const ReadContext& reading) {
  TopLevelChoice top;
  for (const std::string& name : names) {
    top.owners.push_back(top.columns.size());
    top.columns.push_back({name});
  }
  const auto add_if_nested = [&](const std::string& word) {
    const std::size_t dot = word.find('.');
    if (dot == std::string::npos || find_column(top.columns, word).problem.empty()) return;
    const ColumnChoice owner = find_column(top.columns, word.substr(0, dot));
    if (!owner.problem.empty()) return;
    top.owners.push_back(top.owners[owner.texts[0]]);
    top.columns.push_back({word, /*is_group=*/true});
  };
  add_if_nested(reading.options.id_column);
  for (const std::string& word : reading.options.text_columns) add_if_nested(word);
  for (const std::string& word : reading.options.keep_columns) add_if_nested(word);
  for (const Attribute& attribute : reading.attributes) add_if_nested(attribute.name);
  top.choice = choose_columns(top.columns, reading);
  return top;
}

namespace {

ChosenColumns choose_for_host(const std::vector<std::string>& names, const ReadContext& reading,
                              const RunOptions& run) {
  const TopLevelChoice top = choose_top_level(names, reading);
  if (!top.choice.problem.empty()) throw option_error(top.choice.problem);
  if (!top.choice.note.empty()) note(run, NoteCode::kChoice, top.choice.note);
  ChosenColumns chosen;
  if (top.choice.id) chosen.id = top.place(*top.choice.id);
  for (const std::size_t column : top.choice.texts) chosen.texts.push_back(top.place(column));
  for (const std::size_t column : top.choice.kept) chosen.kept.push_back(top.place(column));
  return chosen;
}

}  // namespace

ChosenColumns choose_columns(const std::vector<std::string>& names, const InputOptions& options,
                             bool needs_id, const RunOptions& run) {
  return choose_for_host(names, {.options = options, .needs_id = needs_id}, run);
}

ChosenColumns choose_screened_columns(const std::vector<std::string>& names,
                                      const InputOptions& options, const RunOptions& run) {
  return choose_for_host(names, {.options = options, .needs_id = false, .is_gate = true}, run);
}

void announce(const ColumnChoice& choice, const std::string& file, ReadContext& reading) {
  if (!choice.problem.empty()) {
    throw option_error((file.empty() ? file : file + ": ") + choice.problem + reading.advice);
  }
  if (choice.header) reading.on_header(*choice.header);
  reading.attribute_places = std::make_shared<std::vector<AttributePlace>>(choice.attributes);
  reading.headings = choice.headings;
  reading.id_is_guess = reading.id_is_guess || choice.id_is_guess;
  if (!choice.note.empty()) reading.note_choice(file, choice.note);
  if (!choice.warning.empty()) reading.note_choice(file, choice.warning, NoteCode::kDoubtful);
}

std::string name_key(std::string_view name) {
  constexpr std::size_t kLongestName = 1024;  // Beyond it, this is a review in a header's place.
  name = name.substr(0, kLongestName);
  std::string key;
  UErrorCode status = U_ZERO_ERROR;
  if (is_ascii(name)) {
    key = name;
  } else {
    const icu::StringPiece given(name.data(), static_cast<std::int32_t>(name.size()));
    case_folder().normalize(icu::UnicodeString::fromUTF8(given), status).toUTF8String(key);
  }
  std::erase_if(key, [](char c) { return is_ascii_space(c) || c == '_' || c == '-' || c == '.'; });
  return ascii_lower_case(key);
}

bool is_known_text_name(std::string_view name) {
  const std::string key = name_key(name);
  return is_in_any(kTextTiers, key) || is_in_any(kTextHalves, key);
}

bool is_known_id_name(std::string_view name) { return is_in_any(kIdTiers, name_key(name)); }

bool may_hold_reviewers_names(std::string_view name) {
  return is_in(kNameTiers.back(), name_key(name));
}

std::optional<std::size_t> column_number(std::string_view word) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size() || number == 0) return std::nullopt;
  return number;
}

}  // namespace plaudit

#include "input/columns.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <charconv>
#include <span>

#include "base/messages.h"
#include "input/field_roles.h"
#include "input/source.h"
#include "input/text_scan.h"

namespace plaudit {
namespace {

class Chooser {
 public:
  Chooser(const std::vector<Column>& columns, const ReadContext& reading)
      : columns_(columns), reading_(reading) {
    keys_.reserve(columns.size());
    for (const Column& column : columns) {
      keys_.push_back(name_key(column.name));
      inner_keys_.push_back(inner_key(column.name));
    }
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
    if (choice_.is_one_entity) {
      choice_.note +=
          fmt::format(R"({}no column of ids, so all reviews are of one entity, "{}"; {} names one)",
                      choice_.note.empty() ? "" : "; ", kOnlyEntity, option("id"));
    }
    if (choice_.problem.empty()) plan_cells();
    if (reading_.on_header) choice_.header = std::make_shared<ChosenHeader>(header());
    return std::move(choice_);
  }

  std::string all_labels() const {
    return labels(where([](std::size_t) { return true; }), ", ");
  }

 private:
  using Places = std::vector<std::size_t>;

  ChosenHeader header() const {
    ChosenHeader header{columns_, choice_.id, choice_.texts, choice_.kept};
    header.name_is_guess = name_is_guess_;
    header.kept.resize(reading_.options.keep_columns.size());
    for (const auto [kind, kept] : choice_.attributes) {
      header.attributes.push_back(kind == AttributePlace::Kind::kKept ? choice_.kept[kept]
                                  : kind == AttributePlace::Kind::kId ? choice_.id
                                                                      : std::nullopt);
    }
    return header;
  }

  void plan_cells() {
    CellPlan& cells = choice_.cells;
    for (const std::size_t column : choice_.texts) cells.headings.push_back(heading(column));
    const bool has_comment = std::ranges::count(cells.headings, ColumnHeading::kNone) > 0;
    for (std::size_t at = 0; has_comment && !reading_.is_gate && at < choice_.texts.size(); ++at) {
      if (may_hold_figures(columns_[choice_.texts[at]].name)) cells.texts_or_figures.push_back(at);
    }
    for (std::size_t at = 0; reading_.counts_days_from_1904 && at < choice_.kept.size(); ++at) {
      if (names_some_date(keys_[choice_.kept[at]]) || std::ranges::count(kept_dates_, at) > 0) {
        cells.days_from_1904.push_back(at);
      }
    }
  }

  /// Beside one half of the pair, a plain "Review" is the other half, as in pick_texts().
  ColumnHeading heading(std::size_t column) const {
    const bool has_pros = !in_tier(text_halves()[0]).empty();
    if (is_in(text_tiers()[0], keys_[column]) && has_pros == in_tier(text_halves()[1]).empty()) {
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
    if (found.empty()) found = first_tier(id_tiers());
    const std::string flag = option(reading_.lists_entities ? "entities-id" : "id");
    if (found.size() == 1) {
      choice_.id = found[0];
      choice_.id_is_guess = likely.empty() && (is_in(id_tiers().back(), keys_[found[0]]) ||
                                               is_in(id_tiers().back(), inner_keys_[found[0]]));
    } else if (reading_.needs_id && reading_.may_be_one_entity && found.empty()) {
      choice_.is_one_entity = true;
    } else if (reading_.needs_id) {
      fail(found.empty() ? "cannot tell which column holds the ids; name it with " + flag
                         : fmt::format("the ids could be in {}; choose with {}",
                                       labels(found, " or "), flag));
    }
  }

  Places well_known(const Attribute& attribute) const {
    if (!attribute.known_names.empty()) return first_tier({&attribute.known_names, 1});
    if (attribute.is_rating) return first_tier(rating_tiers());
    if (attribute.is_date) {
      const Places found = first_tier(date_tiers());
      return found.empty() ? other_dates({}) : found;
    }
    // In Apify's reviews of Google Maps, "title" is the place, and "name" the reviewer.
    const bool is_of_maps = !in_tier(" placeid ").empty() && !in_tier(" publishedatdate ").empty();
    const Places titles = is_of_maps ? in_tier(" title ") : Places();
    return titles.empty() ? first_tier(name_tiers()) : titles;
  }

  /// The columns that may well have the review's date. Those that promise a real one come first.
  Places other_dates(std::optional<std::size_t> taken) const {
    Places found = where([&](std::size_t i) {
      return i != taken && i != choice_.id && !columns_[i].is_group &&
             (names_review_date(keys_[i]) || names_review_date(inner_keys_[i]));
    });
    const auto doubt = [&](std::size_t i) {
      const auto has = [&](const char* word) { return keys_[i].find(word) != std::string::npos; };
      return has("iso") || has("utc") ? 0 : has("date") || has("stamp") ? 1 : 2;
    };
    std::ranges::stable_sort(found, {}, doubt);
    std::erase_if(found, [&, least = found.empty() ? 0 : doubt(found[0])](std::size_t i) {
      return doubt(i) > least;
    });
    return found;
  }

  void place(const Attribute& attribute) {
    AttributePlace& place = choice_.attributes.emplace_back();
    const bool is_open =
        attribute.has_known_names() && (attribute.name.empty() || attribute.is_likely);
    const bool picks = is_open && (attribute.name.empty() || named(attribute.name).size() != 1);
    const Places found = picks ? well_known(attribute) : named(attribute.name);
    const bool is_never_id = attribute.is_name || !attribute.known_names.empty();
    if (is_never_id && found.size() == 1 && found[0] == choice_.id) return;
    if (!attribute.is_required && (picks ? found.size() != 1 : found.empty())) return;
    if (picks && found.size() != 1) {
      const std::string what = attribute.is_date ? "date" : attribute.is_name ? "name" : "rating";
      return fail(found.empty()
                      ? fmt::format("cannot tell which column holds the {}s; name it with {}", what,
                                    option(what))
                      : fmt::format("the {}s could be in {}; choose with {}", what,
                                    labels(found, " or "), option(what)));
    }
    const std::size_t column = picks ? found[0] : find(attribute.name);
    if (picks && attribute.is_required && attribute.is_date) picked_date_ = column;
    if (!choice_.problem.empty()) return;
    if (attribute.is_name && is_open) {
      name_is_guess_ = may_hold_reviewers_names(columns_[column].name);
    }
    if (column == choice_.id) {
      place.kind = AttributePlace::Kind::kId;
      return;
    }
    place = {AttributePlace::Kind::kKept, choice_.kept.size()};
    choice_.kept.push_back(column);
    if (!attribute.is_date) return;
    kept_dates_.push_back(place.kept);
    if (const Places others = is_open ? other_dates(column) : Places(); !others.empty()) {
      choice_.cells.stand_ins.push_back({place.kept, choice_.kept.size()});
      choice_.kept.push_back(others[0]);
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
    for (const std::string_view half : text_halves()) {
      const Places places = in_tier(half);
      if (!places.empty()) found.push_back(places[0]);
    }
    // Beside one half of the pair, a plain "Review" is the other half, renamed.
    const std::size_t allowed = found.empty() ? 1 : 2;
    for (const std::size_t whole :
         found.empty() ? first_tier(text_tiers()) : in_tier(text_tiers()[0])) {
      found.push_back(whole);
    }
    Places sides = pros_and_cons(found);
    if (found.empty() && sides.size() > 1) {
      choice_.texts = sides;
      return;
    }
    // Beside both halves, a comment is a third text.
    if (found.size() == 3 && heading(found[2]) == ColumnHeading::kNone) {
      sides.push_back(found[2]);
      found.pop_back();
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
    // A gate takes them among its other texts, which a row may lack.
    if (!reading_.is_gate) choice_.texts.insert(choice_.texts.end(), sides.begin(), sides.end());
  }

  /// The columns of pros and cons that are not `taken`. A name such as "complaint" or "positive"
  /// may be of something else, so it counts only where there is one of each side.
  Places pros_and_cons(const Places& taken) const {
    Places found = where([&](std::size_t i) {
      return std::ranges::count(taken, i) == 0 &&
             heading_of(columns_[i].name) != ColumnHeading::kNone && !has_listed_fields(i) &&
             !is_count_of_votes(columns_[i].name);
    });
    const auto is_pros = [&](std::size_t i) {
      return heading_of(columns_[i].name) == ColumnHeading::kPros;
    };
    const auto cons = std::stable_partition(found.begin(), found.end(), is_pros);
    if (cons == found.begin() || cons == found.end()) {
      std::erase_if(found, [&](std::size_t i) {
        return !is_in(" pros cons advantages disadvantages ", keys_[i]);
      });
    }
    return found;
  }

  // A title or a reply is published with its review.
  void screen_other_texts(bool picks_texts) {
    const Places sides = pros_and_cons({});
    const Places others = where([&](std::size_t i) {
      return i != choice_.id && std::ranges::count(choice_.texts, i) == 0 &&
             (is_published(role_of(columns_[i].name)) || std::ranges::count(sides, i) > 0) &&
             !has_listed_fields(i);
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

  Places first_tier(NameTiers tiers) const {
    for (const std::vector<std::string>* keys : {&keys_, &inner_keys_}) {
      for (const std::string_view tier : tiers) {
        Places places =
            where([&](std::size_t i) { return !columns_[i].is_group && is_in(tier, (*keys)[i]); });
        if (!places.empty()) return places;
      }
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
    choice_.problem = columns_.empty() ? cause + ". There are no columns"
                                       : fmt::format("{}. The columns are {}", cause, all_labels());
  }

  const std::vector<Column>& columns_;
  const ReadContext& reading_;
  std::vector<std::string> keys_;
  std::vector<std::string> inner_keys_;
  bool ignores_numbers_ = false;
  ColumnChoice choice_;
  std::optional<std::size_t> picked_date_;
  bool name_is_guess_ = false;
  Places kept_dates_;  // Among the kept values.
};

}  // namespace

ColumnChoice choose_columns(const std::vector<Column>& columns, const ReadContext& reading) {
  return Chooser(columns, reading).choose();
}

std::string list_columns(const std::vector<Column>& columns) {
  const ReadContext reading;
  return Chooser(columns, reading).all_labels();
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
  reading.cell_plan = std::make_shared<CellPlan>(choice.cells);
  reading.id_is_guess = reading.id_is_guess || choice.id_is_guess;
  if (!choice.note.empty()) reading.note_choice(file, choice.note);
  if (!choice.warning.empty()) reading.note_choice(file, choice.warning, NoteCode::kDoubtful);
}

std::optional<std::size_t> column_number(std::string_view word) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size() || number == 0) return std::nullopt;
  return number;
}

}  // namespace plaudit

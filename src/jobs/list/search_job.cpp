#include <array>

#include "base/messages.h"
#include "display/opinions_text.h"
#include "jobs/job.h"
#include "jobs/terms.h"
#include "opinion/search.h"

namespace plaudit::jobs::search_job {
namespace {

constexpr Flag kFor{.name = "--for",
                    .value = "WISHES",
                    .help = "What you care about, in your own words.",
                    .is_required = true,
                    .keyword = "wishes"};

/// Each entity takes a paragraph there.
constexpr std::uint64_t kTopForPeople = 10;

Cell evidence_list(const SearchResult& result, const FoundEntity& entity, CellStore& store) {
  std::vector<Cell> cells;
  for (std::size_t at = 0; at < result.wishes.size(); ++at) {
    const WishEvidence& wish = entity.wishes[at];
    cells.insert(cells.end(), {result.wishes[at], wish.reviews_for, wish.reviews_against});
    for (const std::optional<Quotation>& quoted : {wish.quotation, wish.other_quotation}) {
      cells.insert(cells.end(), {quoted ? quoted->row : Cell(),
                                 quoted ? store.text(display::plain_text(*quoted)) : Cell()});
    }
  }
  return store.nest(std::move(cells));
}

void tell_meanings(const SearchResult& result, Call& call) {
  constexpr std::array kAims = {"praise", "absence", "presence"};
  CellStore store;
  std::vector<Cell> cells;
  for (std::size_t at = 0; at < result.wishes.size(); ++at) {
    const WishMeaning& meaning = result.meanings[at];
    cells.insert(cells.end(), {result.wishes[at], meaning.counts(),
                               kAims.at(static_cast<std::size_t>(meaning.aim)), meaning.subject,
                               store.list(meaning.words), meaning.reviews, meaning.reviews_for,
                               meaning.reviews_against});
  }
  call.tell(
      {store.nest(std::move(cells)), store.list(result.dropped_wishes), store.list(result.unread)});
}

void write_rows(const SearchResult& result, const Call& call) {
  std::vector<Column> columns = call.job.columns;
  for (const std::string& wish : result.wishes) {
    columns.insert(columns.end() - 1,
                   {.name = wish, .type = Column::Type::kPoints, .yields = true});
  }
  Table table = call.table(std::move(columns));
  std::vector<Cell> row;
  CellStore store;
  for (std::size_t place = 0; const FoundEntity& entity : result.entities) {
    store.clear();
    row = {++place, entity.id, entity.score, entity.reviews};
    for (const WishEvidence& wish : entity.wishes) row.push_back(value_or_null(wish.score));
    row.push_back(has_lists(call.form()) ? evidence_list(result, entity, store) : Cell());
    table.write(row);
  }
}

void run(Call& call) {
  const std::optional<std::string> wishes = call.options.text(kFor);
  if (!wishes) {
    throw option_error("say what you are looking for, as in " +
                       kFor.option("quiet room, good breakfast"));
  }
  const bool is_for_people = call.form() == Form::kForPeople;
  SearchOptions options{.top = call.options.integer(kTopFlag),
                        .min_reviews = call.options.integer(kMinReviewsFlag).value_or(0),
                        .quotations = call.form() != Form::kFlat,
                        .topics_path = call.options.text(kTopicsFlag).value_or("")};
  if (is_for_people) options.top = options.top.value_or(kTopForPeople);
  const SearchResult result =
      call.given.corpus != nullptr
          ? search(*call.given.corpus, call.scorer(), *wishes, options, call.run)
          : search(call.reviews, call.scorer(), *wishes, options, call.run);
  if (is_for_people) return display::write_search_text(result, call.entities().get(), call.output);
  tell_meanings(result, call);
  write_rows(result, call);
}

}  // namespace

Job describe() {
  using enum Column::Type;
  return {
      .name = "search",
      .usage = "[FILE... | INDEX] --for WISHES",
      .summary = "Find what best meets your wishes, by what reviews say of each",
      .description =
          "Prints rank, id, score, reviews and a score from 0 to 100 for each wish. "
          "JSON adds each wish's reviews for and against, and a quotation of each. A table "
          "shows the best 10 with these. Standard error says how the wishes were read.",
      .examples = {"plaudit search reviews.csv --for 'Quiet room, near the metro, no bed bugs' "
                   "--top 5"},
      .place = 10,
      .own_groups = {{"Search", {&kFor, &kTopFlag, &kMinReviewsFlag, &kTopicsFlag}}, term_flags()},
      .main_flag = &kFor,
      .columns = {{"rank", kInteger},
                  {"id"},
                  {.name = "score", .type = kPoints, .has_bar = true},
                  {"reviews", kInteger},
                  {"wishes",
                   kList,
                   {{"wish"},
                    {"for", kInteger},
                    {"against", kInteger},
                    {"row", kInteger},
                    {"quotation"},
                    {"other_row", kInteger},
                    {"other_quotation"}}}},
      .facts = {{"wishes",
                 kList,
                 {{"wish"},
                  {"counts", kBool},
                  {"aim"},
                  {"subject"},
                  list_of(kText, "words"),
                  {"reviews", kInteger},
                  {"for", kInteger},
                  {"against", kInteger}}},
                list_of(kText, "dropped_wishes"),
                list_of(kText, "unread_wishes")},
      .for_assistants =
          "Use for 'which is best for someone who wants X and Y?'. Give the wishes in plain "
          "words, in any language. Each entity gets a score from 0 to 100, and each wish "
          "its reviews for and against, with quotations. facts says how each wish was "
          "understood; tell the user of any that did not count.",
      .sharing = Sharing::kQuestions,
      .run = run};
}

}  // namespace plaudit::jobs::search_job

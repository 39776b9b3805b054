// What the machines of a Spark cluster send each other.
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "binding.h"
#include "columns.h"
#include "input/known_names.h"
#include "jobs/ranking.h"
#include "opinion/corpus.h"
#include "select/uncounted.h"
#include "suspect/suspects.h"

namespace plaudit::python {
namespace {

using enum Column::Type;

// Partial tallies travel between machines as a key and integers that can simply be summed. The
// first byte of a key says whether the rest is a tally's, or an id with its name and no numbers.
constexpr char kTallyKey = 't';
constexpr char kNameKey = 'n';

Columns tallies_to_columns(const TallyTable& tallies) {
  std::vector<Column> columns{{"key", kText}};
  while (columns.size() <= tallies.width()) {
    columns.push_back({std::to_string(columns.size()), kInteger});
  }
  Columns rows(std::move(columns));
  const auto write = [&](const std::string& key, const std::vector<std::int64_t>& cells) {
    std::vector<Cell> row = {key};
    row.insert(row.end(), cells.begin(), cells.end());
    rows.write(row);
  };
  for (std::uint32_t entity = 0; entity < tallies.ids().size(); ++entity) {
    write(kTallyKey + std::string(tallies.ids()[entity]), tallies.rows().flat(entity));
  }
  tallies.labels().for_each([&](std::string_view id, std::string_view name) {
    write(kNameKey + PartKey{.group = name, .id = id}.text(),
          std::vector<std::int64_t>(tallies.width()));
  });
  return rows;
}

void add_tallies(TallyTable& tallies, const std::vector<nb::bytes>& keys,
                 const std::vector<std::vector<std::int64_t>>& columns) {
  std::vector<std::int64_t> cells(tallies.width());
  for (std::size_t row = 0; row < keys.size(); ++row) {
    const std::string_view key = view_of(keys[row]);
    if (key.starts_with(kNameKey)) {
      const PartKey named = PartKey::parse(key.substr(1));
      tallies.labels().add(named.id, named.group);
      continue;
    }
    for (std::size_t column = 0; column < cells.size(); ++column) {
      cells[column] = columns.at(column).at(row);
    }
    tallies.add(key.substr(1), cells.data());
  }
}

/// The row, id, sketch and quotation of each review that may be a copy.
Columns sketch_columns(const Reviews& reviews, Run& run) {
  Columns columns;
  jobs::Table table(columns, {{"row", kInteger}, {"id"}, {"sketch"}, {"quotation"}});
  for_each_sketch(
      reviews,
      [&](const Suspect& review, const Sketch& sketch) {
        const auto bytes = std::bit_cast<std::array<char, sizeof(Sketch)>>(sketch);
        table.write({review.row, jobs::text_or_null(review.id),
                     std::string_view(bytes.data(), bytes.size()), review.quotation});
      },
      run.options());
  return columns;
}

/// For sketches in the order of their rows, end to end: the place of each copy, and of its
/// original.
std::vector<std::pair<std::uint32_t, std::uint32_t>> copies_in_band(const nb::bytes& bytes,
                                                                    std::size_t band) {
  std::deque<Sketch> sketches(bytes.size() / sizeof(Sketch));
  for (std::size_t at = 0; at < sketches.size(); ++at) {
    std::memcpy(&sketches[at], bytes.c_str() + at * sizeof(Sketch), sizeof(Sketch));
  }
  std::vector originals(sketches.size(), kNoOriginal);
  find_originals(sketches, band, originals, {});
  std::vector<std::pair<std::uint32_t, std::uint32_t>> copies;
  for (std::uint32_t at = 0; at < originals.size(); ++at) {
    if (originals[at] != kNoOriginal) copies.emplace_back(at, originals[at]);
  }
  return copies;
}

}  // namespace

void bind_sharing(nb::module_& module) {
  nb::class_<TallyTable>(module, "Tallies")
      .def("add", &add_tallies)
      .def("to_columns", &tallies_to_columns);
  nb::class_<PartRanker>(module, "Ranker")
      .def("__init__",
           [](PartRanker* self, const Options& call, const Scorer& scorer) {
             new (self) PartRanker(jobs::make_ranker(call, scorer));
           })
      .def(
          "tally",
          [](const PartRanker& ranker, const Reviews& reviews, Run& run) {
            return ranker.tally(reviews, run.options());
          },
          WithoutGil())
      .def("finish", [](const PartRanker& ranker, const TallyTable& tallies) {
        Columns columns;
        jobs::RankTable(ranker, columns, tallies.labels().columns).write(tallies);
        return columns;
      });

  module.attr("SKETCH_BANDS") = Sketch::kBands;
  module.attr("BAND_BYTES") = Sketch::kBandBytes;
  module.def("sketch_columns", &sketch_columns, WithoutGil());
  module.def("copies_in_band", &copies_in_band);
  module.def("may_hold_review_ids", [](const std::string& name) {
    return std::ranges::any_of(review_id_attributes(), [&](const Attribute& one) {
      return is_in(one.known_names, name_key(name));
    });
  });

  module.def("answer",
             [](const Reviews& reviews, const nb::bytes& question, const Scorer& scorer, Run& run) {
               const std::string_view asked = view_of(question);
               std::string answer;
               {
                 const GilRelease no_gil;
                 answer = RemoteCorpus::answer(asked, reviews, scorer, run.options());
               }
               return bytes_of(answer);
             });
  module.def("merge_answers",
             [](const nb::bytes& question, const std::function<nb::bytes()>& next) {
               return bytes_of(RemoteCorpus::merge_answers(
                   view_of(question), [&] { return std::string(view_of(next())); }));
             });
}

}  // namespace plaudit::python

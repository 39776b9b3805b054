#include "engine/derived_columns.h"

#include <algorithm>
#include <memory>
#include <tuple>
#include <utility>

#include "input/source.h"
#include "reader/reader.h"

namespace plaudit {
namespace {

void add_languages(const Batch& batch, std::vector<std::string_view>& cells) {
  for (const ReviewFinding& finding : batch.findings) cells.push_back(finding.language);
  if (!batch.findings.empty()) return;
  reader::Reader reader;
  for (std::size_t review = 0; review < batch.size(); ++review) {
    cells.push_back(reader.language_of(batch.texts_of(review)));
  }
}

/// So that a condition can name ids that are in no column, such as those of --id-from-filename.
void add_ids(const Batch& batch, std::vector<std::string_view>& cells) {
  cells.insert(cells.end(), batch.ids.begin(), batch.ids.end());
}

}  // namespace

std::vector<DerivedColumn>& derived_columns() {
  static std::vector<DerivedColumn> columns = {
      {"language", DerivedColumn::Basis::kFindings, add_languages},
      {std::string(kEntityColumn), DerivedColumn::Basis::kIds, add_ids}};
  return columns;
}

std::optional<DerivedColumn> derived_column(std::string_view word, const EntityTable* entities) {
  if (const auto* column = entities != nullptr ? entities->column(word) : nullptr) {
    const auto look_up = [entities, column](const Batch& batch, auto& cells) {
      for (const std::string_view id : batch.ids) {
        const std::uint32_t entity = entities->ids.find(id);
        cells.push_back(entity == StringTable::kAbsent ? std::string_view() : (*column)[entity]);
      }
    };
    return DerivedColumn{std::string(word), DerivedColumn::Basis::kIds, look_up};
  }
  for (const DerivedColumn& column : derived_columns()) {
    if (name_key(column.name) == name_key(word)) return column;
  }
  return std::nullopt;
}

Derivation::Derivation(std::vector<Attribute>& attributes, std::size_t attributes_at_end,
                       std::vector<std::string>& kept, const EntityTable* entities) {
  for (std::string& word : std::exchange(kept, {})) {
    std::optional<std::size_t>& attribute = attribute_of_kept_.emplace_back();
    if (derived_column(word, nullptr)) {
      attribute = attributes.size() - attributes_at_end;
      attributes.insert(attributes.begin() + std::ptrdiff_t(*attribute), {std::move(word)});
    } else {
      kept.push_back(std::move(word));
    }
  }
  for (Attribute& attribute : attributes) {
    std::optional<std::size_t>& number = column_of_attribute_.emplace_back();
    std::optional<DerivedColumn> column = derived_column(attribute.name, entities);
    if (!column) continue;
    attribute.is_required = false;
    number = std::ranges::find(columns_, column->name, &DerivedColumn::name) - columns_.begin();
    if (number == columns_.size()) columns_.push_back(std::move(*column));
  }
}

bool Derivation::ask_for_more(ReadContext& reading) const {
  const auto asked = [&] {
    return std::tuple(reading.needs_text, reading.needs_findings, reading.only_ids);
  };
  const auto before = asked();
  const std::vector<AttributePlace>& places = *reading.attribute_places;
  for (std::size_t at = 0; at < places.size(); ++at) {
    const std::optional<std::size_t>& column = column_of_attribute_[at];
    if (!column || places[at].kind != AttributePlace::Kind::kAbsent) continue;
    const DerivedColumn::Basis basis = columns_[*column].basis;
    if (basis == DerivedColumn::Basis::kIds) continue;
    (basis == DerivedColumn::Basis::kText ? reading.needs_text : reading.needs_findings) = true;
    if (basis == DerivedColumn::Basis::kText || !reading.has_findings) reading.only_ids = nullptr;
  }
  return asked() != before;
}

ChosenHeader Derivation::completed(ChosenHeader header) const {
  for (std::ptrdiff_t kept = -1; const std::optional<std::size_t>& attribute : attribute_of_kept_) {
    ++kept;
    if (!attribute) continue;
    const std::optional<std::size_t>& own = header.attributes[*attribute];
    header.kept.insert(header.kept.begin() + kept, own.value_or(header.columns.size()));
    if (!own) {
      header.columns.push_back({columns_[column_of_attribute_[*attribute].value_or(0)].name});
    }
  }
  return header;
}

void ColumnDeriver::add_columns(UnpickedBatch& rows) {
  using enum AttributePlace::Kind;
  /// Where the cells of one of the new batch's kept columns are: at `first`, and `step` apart.
  struct Cells {
    const std::string_view* first;
    std::size_t step;
  };
  const Batch& given = *rows.batch;
  const auto own_cells = [&](std::size_t kept) {
    return Cells{given.size() > 0 ? &given.kept[kept] : nullptr, given.kept_columns};
  };

  // The kept columns that were asked for come first, and then one for each attribute.
  std::vector<Cells> columns(plan_.attribute_of_kept_.size());
  auto places = std::make_shared<std::vector<AttributePlace>>(*rows.places);
  cells_.resize(plan_.columns_.size());
  for (std::vector<std::string_view>& cells : cells_) cells.clear();
  for (std::size_t at = 0; at < places->size(); ++at) {
    AttributePlace& place = (*places)[at];
    Cells& column = columns.emplace_back(place.kind == kKept ? own_cells(place.kept)
                                                             : Cells{given.ids.data(), 1});
    place.kept = columns.size() - 1;
    const std::optional<std::size_t>& derived = plan_.column_of_attribute_[at];
    if (place.kind != kAbsent || !derived) continue;
    if (cells_[*derived].empty()) plan_.columns_[*derived].derive(given, cells_[*derived]);
    column = {cells_[*derived].data(), 1};
    place.kind = kKept;
  }
  for (std::size_t at = 0, own = 0; at < plan_.attribute_of_kept_.size(); ++at) {
    const std::optional<std::size_t>& attribute = plan_.attribute_of_kept_[at];
    columns[at] = attribute ? columns[(*places)[*attribute].kept] : own_cells(own++);
  }

  batch_ = given;
  batch_.kept_columns = columns.size();
  batch_.kept.clear();
  for (std::size_t review = 0; review < given.size(); ++review) {
    for (const auto [first, step] : columns) batch_.kept.push_back(first[review * step]);
  }
  rows.batch = &batch_;
  rows.places = std::move(places);
}

}  // namespace plaudit

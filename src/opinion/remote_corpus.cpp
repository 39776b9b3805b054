#include <cstring>
#include <type_traits>

#include "opinion/corpus.h"
#include "plaudit/error.h"

namespace plaudit {
namespace {

constexpr char kSampleQuestion = 's';
constexpr char kTallyQuestion = 't';
constexpr char kProblemQuestion = 'p';
constexpr char kPeriodQuestion = 'd';

/// The flat rows of a TallyTable, by key.
struct FlatTallies {
  std::map<std::string, std::vector<std::int64_t>> rows;

  void merge(const FlatTallies& other) {
    for (const auto& [key, cells] : other.rows) {
      std::vector<std::int64_t>& own = rows[key];
      own.resize(cells.size());
      for (std::size_t at = 0; at < cells.size(); ++at) add_checked(own[at], cells[at]);
    }
  }
};

// Each type lists its members once, for writing and for reading.
void members(auto& io, SamplePlan& plan) {
  io(plan.ids, plan.chosen_bytes, plan.others_bytes, plan.has_days);
}
void members(auto& io, TextSample::Text& text) { io(text.text, text.copies, text.first_day); }
void members(auto& io, TextSample& sample) {
  io(sample.most_bytes, sample.bytes, sample.ceiling, sample.by_hash);
}
void members(auto& io, ReviewSample& sample) { io(sample.chosen, sample.others, sample.advice); }
void members(auto& io, TopicTable::Row& row) {
  io(row.term, row.topics, row.language, row.is_discovered);
}
void members(auto& io, WordingRow& row) { io(row.wording, row.problem, row.language); }
void members(auto& io, PartPlan& parts) { io(parts.per, parts.group_column); }
void members(auto& io, TallyPlan& plan) {
  io(plan.terms, plan.unwanted, plan.ids, plan.others, plan.splits, plan.quotes, plan.wanted_quotes,
     plan.problems.wordings, plan.problems.topics, plan.problems.scope, plan.parts);
}
void members(auto& io, ProblemPlan& plan) {
  io(plan.wordings, plan.entity, plan.parts, plan.along_column, plan.scope);
}
void members(auto& io, ProblemTallies& tallies) { io(tallies.counts, tallies.quotes); }
void members(auto& io, FlatTallies& tallies) { io(tallies.rows); }
void members(auto& io, OpinionTallies::Quote& quote) {
  auto& [row, column, begin, end, before, hit, after] = quote.quotation;
  io(quote.merit, row, column, begin, end, before, hit, after);
}

class Packer {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

  std::string bytes;

 private:
  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_same_v<Value, OpinionTallies>) {
      put(value.ids.size());
      for (std::uint32_t at = 0; at < value.ids.size(); ++at) put(std::string(value.ids[at]));
      (*this)(value.rows, value.quotes, value.coverage);
    } else if constexpr (std::is_same_v<Value, std::string>) {
      put(value.size());
      bytes += value;
    } else if constexpr (requires { value.first; }) {
      (*this)(value.first, value.second);
    } else if constexpr (requires { value.size(); }) {
      put(value.size());
      for (const auto& item : value) put(item);
    } else if constexpr (std::is_trivially_copyable_v<Value>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      members(*this, const_cast<Value&>(value));
    }
  }
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }

  template <class Value>
  Value next() {
    Value value{};
    get(value);
    return value;
  }

 private:
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) {
      throw Error("a message between machines is cut off; do all run the same release?");
    }
    rest_.remove_prefix(size);
    return {rest_.data() - size, size};
  }

  template <class Value>
  void get(Value& value) {
    if constexpr (std::is_same_v<Value, OpinionTallies>) {
      for (auto left = next<std::uint32_t>(); left > 0; --left) {
        value.ids.insert(next<std::string>());
      }
      for (auto left = next<std::size_t>(); left > 0; --left) {
        const auto row = next<OpinionTallies::Row>();
        const std::uint32_t own = value.row_of(row.entity, row.topic, row.is_after != 0);
        value.rows[own].counts = row.counts;
      }
      (*this)(value.quotes, value.coverage);
    } else if constexpr (std::is_same_v<Value, std::string>) {
      value = take(next<std::size_t>());
    } else if constexpr (requires { value.first; }) {
      (*this)(value.first, value.second);
    } else if constexpr (requires { typename Value::mapped_type; }) {
      for (auto left = next<std::size_t>(); left > 0; --left) {
        get(value[next<typename Value::key_type>()]);
      }
    } else if constexpr (requires { value.size(); }) {
      for (auto left = next<std::size_t>(); left > 0; --left) get(value.emplace_back());
    } else if constexpr (std::is_trivially_copyable_v<Value>) {
      std::memcpy(static_cast<void*>(&value), take(sizeof value).data(), sizeof value);
    } else {
      members(*this, value);
    }
  }

  std::string_view rest_;
};

template <class... Values>
std::string pack(const Values&... values) {
  Packer packer;
  packer(values...);
  return std::move(packer.bytes);
}

template <class Answer>
std::string merge_all(const std::function<std::string()>& next) {
  auto all = Unpacker(next()).next<Answer>();
  for (std::string bytes; !(bytes = next()).empty();) all.merge(Unpacker(bytes).next<Answer>());
  return pack(all);
}

}  // namespace

ReviewSample RemoteCorpus::sample(const SamplePlan& plan) {
  return Unpacker(ask_(pack(kSampleQuestion, plan))).next<ReviewSample>();
}

OpinionTallies RemoteCorpus::tally(const TallyPlan& plan) {
  return Unpacker(ask_(pack(kTallyQuestion, plan))).next<OpinionTallies>();
}

ProblemTallies RemoteCorpus::tally(const ProblemPlan& plan) {
  return Unpacker(ask_(pack(kProblemQuestion, plan))).next<ProblemTallies>();
}

TallyTable RemoteCorpus::tally(const PeriodPlan& plan, const Scorer& scorer) {
  TallyTable table = period_ranker(scorer, plan).empty_table();
  const auto flat = Unpacker(ask_(pack(kPeriodQuestion, plan))).next<FlatTallies>();
  for (const auto& [key, cells] : flat.rows) table.add(key, cells.data());
  return table;
}

std::string RemoteCorpus::answer(std::string_view question, const Reviews& reviews,
                                 const Scorer& scorer, const RunOptions& run) {
  Unpacker plan(question);
  const auto kind = plan.next<char>();
  if (kind == kSampleQuestion) {
    return pack(draw_sample(reviews, plan.next<SamplePlan>(), scorer, run));
  }
  if (kind == kProblemQuestion) return pack(tally_problems(reviews, plan.next<ProblemPlan>(), run));
  if (kind == kTallyQuestion) {
    return pack(tally_opinions(reviews, scorer, plan.next<TallyPlan>(), run));
  }
  const TallyTable table = period_ranker(scorer, plan.next<PeriodPlan>()).tally(reviews, run);
  FlatTallies flat;
  for (std::uint32_t row = 0; row < table.ids().size(); ++row) {
    flat.rows.emplace(table.ids()[row], table.rows().flat(row));
  }
  return pack(flat);
}

std::string RemoteCorpus::merge_answers(std::string_view question,
                                        const std::function<std::string()>& next) {
  if (question.starts_with(kSampleQuestion)) return merge_all<ReviewSample>(next);
  if (question.starts_with(kProblemQuestion)) return merge_all<ProblemTallies>(next);
  return question.starts_with(kTallyQuestion) ? merge_all<OpinionTallies>(next)
                                              : merge_all<FlatTallies>(next);
}

}  // namespace plaudit

// The scan alone, on one core and text in memory, beside Hyperscan: kernel_bench REVIEWS TERMS

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "engine/scan.h"
#include "match/batch_matcher.h"
#include "rank/compiled_lexicon.h"

#ifdef PLAUDIT_HAS_HYPERSCAN
#include <hs.h>
#endif

namespace plaudit {
namespace {

/// Every review, each followed by a line break.
struct Collector : BatchWorker {
  void process(const Batch& batch) override {
    for (const std::string_view review : batch.texts) {
      (text += review) += '\n';
      ends.push_back(text.size());
    }
  }

  std::string text;
  std::vector<std::size_t> ends;
};

template <class CountHits>
void report(std::string_view tool, std::size_t bytes, CountHits&& count_hits) {
  std::chrono::duration<double> best = std::chrono::hours(1);
  std::size_t hits = 0;
  for (int run = 0; run < 5; ++run) {
    const auto start = std::chrono::steady_clock::now();
    hits = count_hits();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  fmt::print("{},{},{},{}\n", tool, best.count(), bytes, hits);
}

void time_plaudit(const Collector& reviews, const Lexicon& lexicon) {
  Batch batch{.readable = {reviews.text}};
  std::size_t begin = 0;
  for (const std::size_t end : reviews.ends) {
    batch.texts.push_back(std::string_view(reviews.text).substr(begin, end - begin));
    begin = end;
  }
  batch.ids.resize(batch.texts.size());
  const Scorer scorer(lexicon);
  BatchMatcher matcher(scorer.compiled().text_matcher(), BatchMatcher::Counting::kMatches);
  report("Plaudit", reviews.text.size(), [&] {
    std::size_t hits = 0;
    matcher.for_each_review(batch,
                            [&](const ReviewMatches& found) { hits += found.matches.size(); });
    return hits;
  });
}

#ifdef PLAUDIT_HAS_HYPERSCAN
/// Caseless literals, with ASCII word boundaries checked for each match.
void time_hyperscan(const std::string& text, const Lexicon& lexicon) {
  std::vector<const char*> literals;
  std::vector<std::size_t> lengths;
  std::vector<unsigned> ids;
  for (const Lexicon::Entry& entry : lexicon.entries()) {
    ids.push_back(literals.size());
    literals.push_back(entry.term.c_str());
    lengths.push_back(entry.term.size());
  }
  const std::vector<unsigned> flags(literals.size(), HS_FLAG_CASELESS);
  hs_database_t* database = nullptr;
  hs_compile_error_t* error = nullptr;
  hs_scratch_t* scratch = nullptr;
  if (hs_compile_lit_multi(literals.data(), flags.data(), ids.data(), lengths.data(),
                           literals.size(), HS_MODE_BLOCK, nullptr, &database,
                           &error) != HS_SUCCESS ||
      hs_alloc_scratch(database, &scratch) != HS_SUCCESS) {
    throw std::runtime_error("Hyperscan cannot compile the terms");
  }
  struct Context {
    const char* text;
    const std::size_t* lengths;
    std::size_t hits;
  };
  const auto on_match = [](unsigned id, unsigned long long, unsigned long long end, unsigned,
                           void* data) {
    auto& context = *static_cast<Context*>(data);
    const auto in_word = [&](std::size_t at) {
      const auto byte = static_cast<unsigned char>(context.text[at]);
      return (byte | 0x20U) - 'a' < 26 || byte - unsigned{'0'} < 10;
    };
    const std::size_t begin = end - context.lengths[id];
    context.hits += !in_word(end) && (begin == 0 || !in_word(begin - 1));
    return 0;
  };
  report("Hyperscan", text.size(), [&] {
    Context context{text.c_str(), lengths.data(), 0};
    hs_scan(database, text.data(), text.size(), 0, scratch, on_match, &context);
    return context.hits;
  });
  hs_free_scratch(scratch);
  hs_free_database(database);
}
#endif

}  // namespace
}  // namespace plaudit

int main(int argc, char** argv) {
  using namespace plaudit;
  if (argc != 3) {
    fmt::print(stderr, "usage: kernel_bench REVIEWS TERMS\n");
    return 2;
  }
  Collector reviews;
  scan(Reviews::from_files({argv[1]}), {}, {.threads = 1},
       [&]() -> BatchWorker& { return reviews; });
  const Lexicon lexicon = Lexicon().add_file(argv[2]);
  fmt::print("tool,seconds,bytes,hits\n");
  time_plaudit(reviews, lexicon);
#ifdef PLAUDIT_HAS_HYPERSCAN
  time_hyperscan(reviews.text, lexicon);
#endif
}

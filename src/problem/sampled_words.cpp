#include "problem/sampled_words.h"

#include <algorithm>

#include "base/split.h"
#include "engine/scan.h"
#include "rank/reader_model.h"
#include "text/characters.h"
#include "text/word_blocks.h"

namespace plaudit {
namespace {

using SampledToken = SampledWords::Token;

/// A clause takes a side from this stance on.
constexpr int kClearStance = 15;
constexpr std::uint32_t kAskedForWords = 8;

class WordSampler : public BatchWorker {
 public:
  WordSampler(const ProblemRules& rules, SampledWords& sample) : finder_(rules), sample_(sample) {}

  void process(const Batch& batch) override {
    for_each_word_block(batch, words_, [&](std::size_t first, std::size_t end) {
      finder_.start(words_);
      reader_model()->for_each_review({batch, words_, first, end, {}}, judgement_,
                                      [&](const JudgedReview& review) { add(batch, review); });
    });
  }

  /// Forms are numbered in the order of the input, whatever the threads.
  void commit() override {
    std::size_t token = 0;
    for (const auto& [end, language] : reviews_) {
      for (; token < end; ++token) {
        const std::size_t begin = token == 0 ? 0 : tokens_[token - 1].form;
        const std::string_view word =
            std::string_view(spelled_).substr(begin, tokens_[token].form - begin);
        const std::uint32_t form = sample_.spellings.insert(word);
        if (form == sample_.forms.size()) sample_.forms.emplace_back();
        sample_.forms[form].vote_for(language);
        sample_.tokens.emplace_back(tokens_[token]).form = form;
      }
      sample_.starts.push_back(sample_.tokens.size());
    }
    tokens_.clear();
    reviews_.clear();
    spelled_.clear();
  }

 private:
  void add(const Batch& batch, const JudgedReview& review) {
    const std::size_t start = tokens_.size();
    for (std::uint32_t word = review.first_word; word < review.end_word(); ++word) {
      spelled_ += words_[word];
      tokens_.push_back({static_cast<std::uint32_t>(spelled_.size()), words_.starts_clause(word)});
    }
    reviews_.emplace_back(tokens_.size(),
                          std::max(language_with_code(review.language), kInEnglish));
    const auto tokens_of = [&](std::uint32_t first, std::uint32_t end) {
      return std::span(tokens_).subspan(start + first - review.first_word, end - first);
    };
    for (const auto& [words, points] : review.opinions) {
      for (SampledToken& token : tokens_of(words.first_word, words.end_word())) {
        token.complains = points <= -kClearStance * kPointsPerStance;
        token.praises = points >= kClearStance * kPointsPerStance;
      }
    }
    for (const ProblemFinder::Finding& finding : finder_.find(batch, review)) {
      std::uint32_t first = finding.words.first_word;
      std::uint32_t end = finding.words.end_word();
      for (SampledToken& token : tokens_of(first, end)) token.is_in_table = true;
      if (finding.problem == ProblemRules::kAnyRequestNumber) {
        const std::uint32_t most = std::min(end + kAskedForWords, review.end_word());
        while (end < most && in_one_sentence(batch, review, first, end)) ++end;
        for (SampledToken& token : tokens_of(finding.words.end_word(), end)) {
          token.is_asked_for = true;
        }
        continue;
      }
      const std::uint32_t most = std::min(end + Wordings::kLongestClause, review.end_word());
      while (first + Wordings::kLongestClause > end && !words_.starts_clause(first)) --first;
      while (end < most && !words_.starts_clause(end)) ++end;
      for (SampledToken& token : tokens_of(first, end)) token.is_near_table = true;
    }
    for (const ProblemFinder::Cue& cue : finder_.cues()) {
      for (SampledToken& token : tokens_of(cue.first_word(), cue.end_word())) {
        token.is_negator |= cue.role == ProblemRules::Role::kNegator;
        token.is_vague |= cue.role == ProblemRules::Role::kVague;
      }
    }
  }

  ProblemFinder finder_;
  SampledWords& sample_;
  WordBuffer words_{WordBuffer::Positions::kKeep};
  Judgement judgement_;
  std::vector<SampledToken> tokens_;  // Until commit(), `form` is the word's end in `spelled_`.
  std::string spelled_;
  std::vector<std::pair<std::size_t, LanguageNumber>> reviews_;  // Each with the end of its tokens.
};

std::string_view english_stem(std::string_view word) {
  constexpr std::size_t kShortestStem = 3;
  for (const std::string_view ending : {"ies", "ied", "ing", "ed", "es", "s", "e", "y"}) {
    if (word.size() < kShortestStem + ending.size() || !word.ends_with(ending) ||
        word.ends_with("ss")) {
      continue;
    }
    word.remove_suffix(ending.size());
    break;
  }
  if (word.size() > 2 * kShortestStem && (word.ends_with("is") || word.ends_with("iz"))) {
    word.remove_suffix(1);
  }
  // "Jamming" is "jam", and so "buzz" must be "buz".
  if (word.size() > kShortestStem && word.back() == word[word.size() - 2]) word.remove_suffix(1);
  return word;
}

}  // namespace

std::string_view stem_of(std::string_view word, LanguageNumber language) {
  if (language == kInEnglish) return english_stem(word);
  // Elsewhere, the endings are many, and a word is known well enough by how it starts.
  constexpr int kStemLetters = 6;
  std::size_t end = 0;
  for (int letters = 0; letters < kStemLetters && end < word.size(); ++letters) {
    end += read_code_point(word, end).length;
  }
  return word.substr(0, end);
}

SampledWords::SampledWords(std::span<const DatedText> texts, const ProblemRules& rules,
                           const RunOptions& run) {
  std::vector<Review> reviews;
  reviews.reserve(texts.size());
  for (const DatedText& dated : texts) reviews.push_back({"", std::string(dated.text)});
  scan_with<WordSampler>(Reviews::from_memory(std::move(reviews)),
                         {.needs_id = false, .ordered = true},
                         {.threads = run.threads, .on_progress = run.on_progress}, rules, *this);
  for (std::uint32_t form = 0; form < forms.size(); ++form) {
    forms[form].stem = stems.insert(stem_of(spellings[form], forms[form].language));
  }
}

}  // namespace plaudit

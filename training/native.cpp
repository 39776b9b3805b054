// What training calls through ctypes: the product's own tokeniser and reader, and the network's
// memories in floating point, which PyTorch would run a token at a time.
#include <unicode/translit.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "reader/model.h"
#include "reader/tokenizer.h"
#include "text/characters.h"

namespace {

using namespace plaudit::reader;

constexpr std::size_t kHalf = kWidth / 2;
constexpr float kMostNote = 4;

float bounded(float value) { return std::min(std::max(value, -kMostNote), kMostNote); }
float rate_of(float value) { return std::min(std::max(value, 0.0F), 1.0F); }

/// Calls `visit(token, first_channel, forgets)` along each memory's way, or against it.
template <class Visit>
void walk(std::size_t count, const bool* starts, bool backwards, Visit visit) {
  for (const std::size_t channel : {std::size_t{0}, kHalf}) {
    const bool rightwards = (channel == 0) != backwards;
    for (std::size_t step = 0; step < count; ++step) {
      const std::size_t token = rightwards ? step : count - 1 - step;
      visit(token, channel, step == 0 || starts[rightwards ? token : token + 1]);
    }
  }
}

}  // namespace

extern "C" {

std::size_t model_size() { return sizeof(Model); }

std::size_t fold(const char* text, std::size_t size, char* out, std::size_t room) {
  return plaudit::fold_letters({text, size}).copy(out, room);
}

std::size_t traditional(const char* text, std::size_t size, char* out, std::size_t room) {
  static UErrorCode status = U_ZERO_ERROR;
  static const auto* const rules =
      icu::Transliterator::createInstance("Hans-Hant", UTRANS_FORWARD, status);
  auto word = icu::UnicodeString::fromUTF8(std::string_view(text, size));
  rules->transliterate(word);
  std::string bytes;
  return word.toUTF8String(bytes).copy(out, room);
}

std::uint64_t hash(const char* text, std::size_t size, bool is_ending) {
  const std::string padded = std::string(text, size) + std::string(16, ' ');
  return spelling_hash({padded.data(), size}, is_ending);
}

/// Writes each token's row, begin and end, and whether it starts a sentence.
std::size_t tokenize(const Model* model, const char* text, std::size_t size, std::int32_t* out) {
  Tokenizer tokenizer(*model, {text, size}, Heading::kNone);
  std::array<Token, kMostSentenceTokens> room;
  for (std::size_t count = 0;;) {
    const auto tokens = tokenizer.next(room.data()).tokens;
    if (tokens.empty()) return count;
    for (const Token& token : tokens) {
      const std::array<std::size_t, 4> values = {token.entry.row(), token.begin, token.end,
                                                 &token == tokens.data()};
      std::ranges::copy(values, out + 4 * count++);
    }
  }
}

Reader* new_reader(const Model* model) { return new Reader(*model); }

/// Reads the texts of a review, which `ends` divide. `things` are in the first. Writes the approval
/// or -1, the count of clauses, and each clause's begin, end and stance. Returns the language.
const char* read_review(Reader* reader, const char* text, const std::int32_t* ends,
                        const std::int32_t* headings, std::size_t text_count, Thing* things,
                        std::size_t thing_count, std::int32_t* out) {
  Review review;
  std::vector<Clause> clauses;
  for (std::size_t at = 0, begin = 0; at < text_count; begin = ends[at++]) {
    reader->read({text + begin, ends[at] - begin}, static_cast<Heading>(headings[at]), review,
                 {things, at == 0 ? thing_count : 0}, &clauses);
  }
  *out++ = review.approval.value().value_or(-1);
  *out++ = clauses.size();
  for (const Clause& clause : clauses) {
    *out++ = clause.begin;
    *out++ = clause.end;
    *out++ = clause.stance;
  }
  return reader->language(review).data();
}

/// For timing: reads texts that zero bytes divide, and returns a sum of all that it found.
std::size_t read_all(Reader* reader, const char* texts, std::size_t size) {
  std::size_t sum = 0;
  for (const char* at = texts; at < texts + size;) {
    const std::string_view text = at;
    Review review;
    reader->read(text, Heading::kNone, review);
    sum += review.approval.value().value_or(0) + reader->language(review).size();
    at += text.size() + 1;
  }
  return sum;
}

[[gnu::flatten]] void remember(std::size_t count, const bool* starts,
                               const float* __restrict projected, float* __restrict memories,
                               float* __restrict heard) {
  std::array<float, kHalf> memory{};
  walk(count, starts, false, [&](std::size_t token, std::size_t channel, bool forgets) {
    if (forgets) memory = {};
    const float* const own = projected + 3 * kWidth * token + channel;
#pragma omp simd
    for (std::size_t i = 0; i < kHalf; ++i) {
      memories[kWidth * token + channel + i] = memory[i];
      heard[kWidth * token + channel + i] = bounded(own[2 * kWidth + i]) * memory[i];
      memory[i] += rate_of(own[i]) * (bounded(own[kWidth + i]) - memory[i]);
    }
  });
}

/// The gradient of remember(). A value beyond its bounds keeps a slope that would bring it back,
/// so that no gate is shut for good.
[[gnu::flatten]] void remember_slopes(std::size_t count, const bool* starts,
                                      const float* __restrict projected,
                                      const float* __restrict memories,
                                      const float* __restrict heard_slopes,
                                      float* __restrict slopes) {
  const auto inward = [](float slope, float excess) { return slope * excess >= 0 ? slope : 0; };
  std::array<float, kHalf> later{};
  walk(count, starts, true, [&](std::size_t token, std::size_t channel, bool forgets) {
    if (forgets) later = {};
    const float* const own = projected + 3 * kWidth * token + channel;
    float* const out = slopes + 3 * kWidth * token + channel;
#pragma omp simd
    for (std::size_t i = 0; i < kHalf; ++i) {
      const float memory = memories[kWidth * token + channel + i];
      const float slope = heard_slopes[kWidth * token + channel + i];
      const float rate = rate_of(own[i]);
      const float note = bounded(own[kWidth + i]);
      const float gain = bounded(own[2 * kWidth + i]);
      out[i] = inward(later[i] * (note - memory), own[i] - rate);
      out[kWidth + i] = inward(later[i] * rate, own[kWidth + i] - note);
      out[2 * kWidth + i] = inward(slope * memory, own[2 * kWidth + i] - gain);
      later[i] = later[i] * (1 - rate) + slope * gain;
    }
  });
}
}

#include "match/word_sieve.h"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "base/kernel.h"
#include "text/characters.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "match/word_sieve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "base/bit_masks-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace plaudit::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

// One lane cannot hold a look-up table. This target is never chosen.
bool sift(const WordSieve::Tables& /*tables*/, JoinedTexts& /*texts*/,
          WordSieve::Scratch& /*scratch*/, JoinedTexts& /*excerpts*/) {
  return false;
}

#else

constexpr std::size_t kQuickWordBytes = 16;

enum ByteKind : std::uint8_t {
  kInWord = 1,
  kMayJoin = 2,  ///< Whether it parts two words depends on more than itself.
  kEndsPiece = 4,
  kEndsClause = 8,
};

constexpr auto kByteKinds = [] {
  std::array<std::uint8_t, 256> kinds{};
  for (int byte = 0; byte < 256; ++byte) {
    const int small = byte | 0x20;
    if ((byte >= '0' && byte <= '9') || (small >= 'a' && small <= 'z')) kinds[byte] = kInWord;
    if (byte >= 0x80 || byte == '\'' || byte == '`' || byte == '&') kinds[byte] = kMayJoin;
  }
  kinds[' '] = kEndsPiece;
  kinds['.'] = kinds[','] = kinds['\n'] = kEndsPiece | kEndsClause;
  return kinds;
}();

HWY_INLINE unsigned kind_of(char byte) { return kByteKinds[static_cast<unsigned char>(byte)]; }

/// A bit for each of 64 bytes that may start a term, is not ASCII, or is the "#" of a reference.
HWY_INLINE std::uint64_t places_that_matter(const WordSieve::Tables& tables, const char* bytes) {
  const ByteTag tag;
  const hn::RebindToSigned<ByteTag> signed_tag;
  const auto is_above = [&](auto vector, std::int8_t limit) HWY_ATTR {
    return hn::RebindMask(tag, hn::Gt(hn::BitCast(signed_tag, vector), hn::Set(signed_tag, limit)));
  };
  std::uint64_t dull = 0;
  for (std::size_t lane = 0; lane < kKernelBlock; lane += hn::Lanes(tag)) {
    const char* const first = bytes + lane;
    // No word starts after a small letter. The sum takes what follows "z" past the signed top.
    auto refusing =
        hn::VecFromMask(tag, is_above(hn::Add(load_bytes(first - 1), hn::Set(tag, 5)), 'a' + 4));
    for (std::size_t place = 0; place < WordSieve::kPrefixBytes; ++place) {
      const auto table = hn::LoadDup128(tag, tables.refusing[place].data());
      refusing = hn::Or(refusing, by_low_nibble(table, load_bytes(first + place)));
    }
    const auto is_plain = is_above(hn::Xor(load_bytes(first), hn::Set(tag, '#')), 0);
    dull |= lane_bits(hn::And(hn::Eq(refusing, hn::Set(tag, 0xFF)), is_plain)) << lane;
  }
  return ~dull;
}

/// Copies kQuickWordBytes, and returns how many of the first are ASCII letters or digits.
HWY_INLINE std::size_t copy_word(const char* word, char* out) {
  const hn::CappedTag<std::uint8_t, kQuickWordBytes> tag;
  const auto bytes = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(word));
  hn::StoreU(bytes, tag, reinterpret_cast<std::uint8_t*>(out));
  const auto is_among = [&](auto vector, std::uint8_t first, std::uint8_t last) HWY_ATTR {
    const auto excess = hn::SaturatedSub(hn::Sub(vector, hn::Set(tag, first)),
                                         hn::Set(tag, static_cast<std::uint8_t>(last - first)));
    return hn::Eq(excess, hn::Zero(tag));
  };
  const auto in_word =
      hn::Or(is_among(hn::Or(bytes, hn::Set(tag, 0x20)), 'a', 'z'), is_among(bytes, '0', '9'));
  return hwy::Num0BitsBelowLS1Bit_Nonzero64(~lane_bits(in_word, tag));
}

HWY_INLINE bool may_start_phrase(const WordSieve::Tables& tables, const char* word) {
  unsigned buckets = tables.phrase_buckets;
  for (std::size_t place = 0; place < WordSieve::kPrefixBytes; ++place) {
    buckets &= ~tables.refusing[place][word[place] & 0x0F];
  }
  return buckets != 0;
}

/// Whether a match may start at, or hold in its first bytes, a place that matters.
HWY_INLINE bool may_be_in_match(std::string_view text, std::size_t at) {
  const auto byte = static_cast<unsigned char>(text[at]);
  const char before = *(text.data() + at - 1);
  if (byte == '#') return before == '&';
  if (byte < 0x80) return kind_of(text[at]) == kInWord && kind_of(before) != kInWord;
  if (byte < 0xC0) return false;
  const CharacterTraits traits = CharacterTraits::of(read_code_point(text, at).code);
  return traits.kind() > CharacterKind::kApostrophe && traits.simple_fold() < 0x80;
}

/// The stretch around `at` that is read the same by itself, from `done` on. Empty if none is
/// needed.
HWY_NOINLINE Span piece_around(std::string_view text, std::size_t at, std::size_t done,
                               unsigned ending) {
  if (at < done || !may_be_in_match(text, at)) return {};
  Span piece{at, at};
  while (piece.begin > done && (kind_of(text[piece.begin - 1]) & kEndsPiece) == 0) --piece.begin;
  while ((kind_of(text[piece.end]) & ending) == 0) ++piece.end;
  return piece;
}

/// Replaces each place by the offset in `first` of what it adds, and the one after them by the end.
template <bool kPhrases>
HWY_INLINE void write_excerpt(const WordSieve::Tables& tables, std::string_view text,
                              std::span<std::uint32_t> places, char* first) {
  const char* const in = text.data();
  char* out = first;
  std::size_t done = 0;
  for (std::uint32_t& place : places) {
    const std::size_t at = std::exchange(place, out - first);
    const std::size_t length = copy_word(in + at, out);
    const unsigned neighbours = (kind_of(*(in + at - 1)) | kind_of(in[at + length]));
    if (HWY_LIKELY((neighbours & (kInWord | kMayJoin)) == 0 && length != 0 && at >= done &&
                   !(kPhrases && may_start_phrase(tables, in + at)))) {
      out[length] = '\n';
      out += length + 1;
      done = at + length;
    } else if (const Span piece = piece_around(text, at, done, kPhrases ? kEndsClause : kEndsPiece);
               piece.end != 0) {
      out = std::copy(in + piece.begin, in + piece.end, out);
      *out++ = '\n';
      done = piece.end;
    }
  }
  *(places.data() + places.size()) = out - first;
}

bool sift(const WordSieve::Tables& shared_tables, JoinedTexts& texts, WordSieve::Scratch& scratch,
          JoinedTexts& excerpts) {
  const WordSieve::Tables tables = shared_tables;  // So that they stay in registers.
  const std::string_view text = texts.view();
  const std::size_t block_count = text.size() / kKernelBlock + 1;
  scratch.all_blocks.reserve(block_count);
  scratch.busy_blocks.reserve(block_count);
  WordSieve::Block* const all = scratch.all_blocks.data();
  WordSieve::Block* const busy = scratch.busy_blocks.data();
  std::size_t busy_count = 0;
  std::size_t count = 0;
  for (std::size_t number = 0; number < block_count; ++number) {
    const std::uint64_t places = places_that_matter(tables, text.data() + number * kKernelBlock);
    all[number] = {places, count};
    busy[busy_count] = {places, number};
    busy_count += places != 0 ? 1 : 0;
    count += hwy::PopCount(places);
  }
  constexpr std::size_t kBytesWorthOnePlace = 24;
  if (count > kKernelBlock + text.size() / kBytesWorthOnePlace) return false;

  scratch.places.reserve(count + kKernelBlock);
  std::uint32_t* const places = scratch.places.data();
  std::uint32_t* next = places;
  for (const WordSieve::Block& block : std::span(busy, busy_count)) {
    next = write_few_positions(block.places, block.number * kKernelBlock, next);
  }
  while (next != places && next[-1] >= text.size()) --next;

  const std::span<const std::uint32_t> starts = texts.starts();
  const std::size_t offset = excerpts.size();
  const JoinedTexts::Room room = excerpts.make_room(starts.size(), text.size() + count);
  if (tables.phrase_buckets != 0) {
    write_excerpt<true>(tables, text, {places, next}, room.bytes);
  } else {
    write_excerpt<false>(tables, text, {places, next}, room.bytes);
  }
  for (std::size_t number = 0; number < starts.size(); ++number) {
    const WordSieve::Block& block = all[starts[number] / kKernelBlock];
    const std::uint64_t earlier = (std::uint64_t{1} << starts[number] % kKernelBlock) - 1;
    room.starts[number] = offset + places[block.number + hwy::PopCount(block.places & earlier)];
  }
  excerpts.add_size(*next);
  return true;
}

#endif

}  // namespace plaudit::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plaudit {
namespace {

/// Contractions and "<br />" reach across a space, and a reference's name looks like a word. So an
/// excerpt may have these words where its text has not, or lack them.
bool knows_unsteady_word(const Matcher& matcher) {
  const auto knows = [&](std::string_view word) {
    const WordClass known = matcher.classify(word);
    return known.word != 0 || known.stem != 0;
  };
  const auto knows_contraction = [&](std::string_view word) {
    return knows(word) || knows(word.substr(0, word.size() - 1)) ||
           knows(word.substr(0, word.size() - 2));
  };
  constexpr std::array<std::string_view, 12> kOthers = {"n",   "t",    "nt", "n't", "br",   "p",
                                                        "amp", "quot", "lt", "gt",  "apos", "nbsp"};
  return std::ranges::any_of(kUsualContractions, knows_contraction) ||
         std::ranges::any_of(kOthers, knows);
}

}  // namespace

std::optional<WordSieve> WordSieve::of(const Matcher& matcher) {
  // With more in a bucket, too many mixtures of their letters pass.
  constexpr std::size_t kMostTerms = 32;
  if (!matcher.negators().empty() || matcher.is_english() || matcher.terms().size() > kMostTerms ||
      knows_unsteady_word(matcher)) {
    return std::nullopt;
  }
  std::vector<std::pair<std::string_view, bool>> prefixes;  // And whether of a phrase.
  for (const Term& term : matcher.terms()) {
    const std::string_view prefix = std::string_view(term.words[0]).substr(0, kPrefixBytes);
    const auto is_odd = [](char byte) { return (byte & 0x80) != 0 || byte == '\''; };
    if (std::ranges::any_of(prefix, is_odd)) return std::nullopt;
    prefixes.emplace_back(prefix, term.words.size() > 1);
  }
  // A short prefix lets any byte follow, for its whole bucket. So like goes with like.
  std::ranges::sort(prefixes, {}, [](const auto& prefix) {
    return std::tuple(prefix.first.size(), prefix.second, prefix.first);
  });

  WordSieve sieve;
  for (auto& table : sieve.tables_.refusing) table.fill(0xFF);
  for (std::size_t number = 0; number < prefixes.size(); ++number) {
    const auto& [prefix, is_phrase] = prefixes[number];
    const auto bucket =
        static_cast<std::uint8_t>(0x80 >> (prefixes.size() - 1 - number) * 8 / prefixes.size());
    if (is_phrase) sieve.tables_.phrase_buckets |= bucket;
    for (std::size_t place = 0; place < kPrefixBytes; ++place) {
      for (int bits = 0; bits < 16; ++bits) {
        if (place >= prefix.size() || bits == (prefix[place] & 0x0F)) {
          sieve.tables_.refusing[place][bits] &= ~bucket;
        }
      }
    }
  }
  return sieve;
}

bool WordSieve::sift(JoinedTexts& texts, Scratch& scratch, JoinedTexts& excerpts) const {
  return !plain_kernel_chosen() && PLAUDIT_CHOSEN(sift)(tables_, texts, scratch, excerpts);
}

}  // namespace plaudit
#endif

// The reader: a small learned model that finds praise and complaint in sixteen languages. It cuts
// a text into sentences of tokens (tokenizer.h), gives each token a few numbers in the light of its
// sentence (network.h), and pools those over a clause or a named thing. All of it is in integers,
// so a text reads the same on every processor. docs/reader.md says how good it is.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace plaudit::reader {

struct Model;

/// The weights inside the program. They are used where they lie, so nothing is loaded.
const Model& built_in_model();

/// Changes whenever the built-in model may read a text differently. For whatever stores results.
std::string_view model_name();

/// What a text stood under. Under cons, "a better breakfast" is a complaint and "nothing" is not.
/// A sentence that starts with a label such as "Cons:" changes it for the rest of its text.
enum class Heading : std::uint8_t { kNone, kPros, kCons };

/// From -100, the strongest complaint, to 100, the strongest praise. 0 is no view.
using Stance = std::int8_t;

/// A sentence, or a part of one whose neighbours take the other side. Offsets are in bytes.
struct Clause {
  std::size_t begin = 0;
  std::size_t end = 0;
  Stance stance = 0;
  bool starts_sentence = true;

  bool operator==(const Clause&) const = default;
};

/// Something that a text names. The caller gives its bytes, and the reader what is said of it.
struct Thing {
  std::size_t begin = 0;
  std::size_t end = 0;
  Stance stance = 0;

  bool operator==(const Thing&) const = default;
};

enum class Side : std::uint8_t { kNone, kPraise, kComplaint, kMixed };

/// How stances add up: those of a review's clauses, or of the things that someone asks about.
class Approval {
 public:
  void add(Stance stance);

  /// From 0 to 100, or none if no stance took a view. It is a weighted mean, so saying the same
  /// again leaves it as it is. It is 50 only if there is both praise and complaint.
  std::optional<int> value() const;
  Side side() const;

  bool operator==(const Approval&) const = default;

 private:
  std::int64_t praise_ = 0;
  std::int64_t complaint_ = 0;
  std::int64_t weight_ = 0;
};

inline constexpr std::size_t kMostLanguages = 48;

/// What the texts of one review come to. Pass the same one for each of its text columns.
struct Review {
  Approval approval;
  std::array<std::int32_t, kMostLanguages> language_votes{};

  bool operator==(const Review&) const = default;
};

/// Holds some 130 KB of working room, whatever the texts' length. Keep one for each thread.
class Reader {
 public:
  explicit Reader(const Model& model = built_in_model());
  Reader(Reader&&) noexcept;
  Reader& operator=(Reader&&) noexcept;
  ~Reader();

  /// Adds `text` to `review`, sets the stance of each of `things`, and appends to `clauses`, if
  /// given, every clause, with a view or without. The text may hold HTML and bytes that are not
  /// UTF-8. `things` are in order of `begin`, and may overlap.
  void read(std::string_view text, Heading heading, Review& review, std::span<Thing> things = {},
            std::vector<Clause>* clauses = nullptr);

  /// Sets the same stances of `things`, and passes over the sentences that have none. `earlier` has
  /// the votes of the review's texts before this one.
  void read_things(std::string_view text, Heading heading, Review earlier, std::span<Thing> things);

  /// Adds only the votes that read() would add. They come from the first few hundred words.
  void vote_on_language(std::string_view text, Review& review);

  /// An ISO 639-1 code such as "de", or "und" if it cannot be told. It lives as long as the model.
  std::string_view language(const Review& review) const;
  /// The same for a review's texts, without reading them.
  std::string_view language_of(std::span<const std::string_view> texts) {
    Review review;
    for (const std::string_view text : texts) vote_on_language(text, review);
    return language(review);
  }

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace plaudit::reader

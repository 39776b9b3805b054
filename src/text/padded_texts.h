#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "text/joined_texts.h"

namespace plaudit {

/// Asks for the memory some way beyond `reached`, and `further` bytes more. A frame's texts come
/// from main memory, and lie end to end as a rule. If nothing is there, nothing happens.
inline void fetch_ahead(const char* reached, std::size_t further = 0) {
  constexpr std::uintptr_t kLead = 4096;
  const std::uintptr_t upcoming = reinterpret_cast<std::uintptr_t>(reached) + kLead + further;
  __builtin_prefetch(reinterpret_cast<const void*>(upcoming));  // NOLINT(*-int-to-ptr)
}

/// Texts that a kernel may read beyond, since it loads whole blocks. Most lie well inside the
/// memory that they were read into, and stay there. Only the others are copied.
class PaddedTexts {
 public:
  /// So many bytes can be read on each side of a text. They may be anything.
  static constexpr std::size_t kBefore = 8;
  static constexpr std::size_t kAfter = 80;
  static_assert(kAfter <= JoinedTexts::kMargin);

  /// `readable` is as in Batch. The result lasts until the next call.
  std::span<const std::string_view> of(std::span<const std::string_view> texts,
                                       std::span<const std::string_view> readable) {
    copies_.clear();
    copied_.clear();
    std::string_view stretch;
    for (std::size_t n = 0; n < texts.size(); ++n) {
      if (has_room(texts[n], stretch)) [[likely]] {
        continue;
      }
      const auto after = std::ranges::upper_bound(readable, start_of(texts[n]), {}, start_of);
      if (after != readable.begin() && has_room(texts[n], after[-1])) {
        stretch = after[-1];
      } else {
        copies_.append(texts[n]);
        copied_.push_back(n);
      }
    }
    if (copied_.empty()) return texts;
    texts_.assign(texts.begin(), texts.end());
    const char* const first = copies_.view().data();
    for (std::size_t copy = 0; copy < copied_.size(); ++copy) {
      std::string_view& text = texts_[copied_[copy]];
      text = {first + copies_.starts()[copy], text.size()};
    }
    return texts_;
  }

 private:
  static std::uintptr_t start_of(std::string_view text) {
    return reinterpret_cast<std::uintptr_t>(text.data());
  }

  static bool has_room(std::string_view text, std::string_view stretch) {
    return start_of(text) >= start_of(stretch) + kBefore &&
           start_of(text) + text.size() + kAfter <= start_of(stretch) + stretch.size();
  }

  JoinedTexts copies_;
  std::vector<std::size_t> copied_;
  std::vector<std::string_view> texts_;
};

}  // namespace plaudit

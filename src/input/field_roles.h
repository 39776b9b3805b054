#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace plaudit {

/// What a field holds, going by its name. A gate reads all that is published with a review.
enum class FieldRole : std::uint8_t {
  kOther,
  kEntity,  ///< "product": a title inside it is the site's own.
  kReview,  ///< "body", "cons", "Negative_Review", "comment_en".
  kAside,   ///< Published too, but no review by itself: "title", "ownerResponse.text".
};
inline constexpr std::size_t kFieldRoles = 4;

inline bool is_published(FieldRole role) { return role >= FieldRole::kReview; }

/// The last word of a name decides, so "review_title" is published and "title_length" is not.
/// `outer` is the role of the field that this one is nested in.
FieldRole role_of(std::string_view name, FieldRole outer = FieldRole::kOther);

}  // namespace plaudit

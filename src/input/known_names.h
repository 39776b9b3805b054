// What exports call their columns. docs/input.md and docs/selecting.md list these for users.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace plaudit {

/// Each tier is name keys, with a space at each end. The first tier with a match decides; two
/// matches in it are a doubt.
using NameTiers = std::span<const std::string_view>;

NameTiers id_tiers();
NameTiers text_tiers();
NameTiers date_tiers();
NameTiers rating_tiers();
NameTiers name_tiers();
/// Booking.com's two texts: the praise, and the complaints.
NameTiers text_halves();

bool is_in(std::string_view tier, const std::string& key);

/// The form in which names are compared: without case, spaces, underscores, hyphens or dots.
std::string name_key(std::string_view name);
/// The key of a field inside a wrapper that says nothing, as in "properties.date". Empty for
/// others.
std::string inner_key(std::string_view name);

bool is_known_text_name(std::string_view name);
bool is_known_id_name(std::string_view name);
/// Of a column that was picked for the entities' names. A bare "name" is often the reviewer's.
bool may_hold_reviewers_names(std::string_view name);
/// Such as "iso_date" or "review_datetime_utc", but not "reply_date" or "scraped_at".
bool names_review_date(const std::string& key);
/// Of anything, such as "stay_date".
bool names_some_date(const std::string& key);

}  // namespace plaudit

#include "input/known_names.h"

#include <algorithm>
#include <array>

#include "base/normalizers.h"
#include "base/split.h"
#include "input/text_scan.h"

namespace plaudit {
namespace {

// A new name goes in a late tier, so that it raises no doubt in a file that had none.

// A bare "id" comes last, since it is often the review's own.
constexpr auto kIdTiers = std::to_array<std::string_view>(
    {" hotelid listingid asin businessid productid appid entityid itemid placeid gmapid offeringid"
     " propertyid restaurantid bookid movieid ",
     " hotelname hotel parentasin productname product appname app businessname business entity"
     " listing restaurantname restaurant ",
     " packagename ", " productasin locationid placeinfoid placeinfo/id companyid googleid ",
     " producttitle placename placeinfoname placeinfo/name companyname locationbusinessname ",
     " id "});
constexpr auto kTextTiers = std::to_array<std::string_view>(
    {" review text comments comment reviewtext reviewstext reviewbody reviewcontent ",
     " body content reviews feedback ", " reviewdescription reviewcomment reviewtextpublished "});
constexpr auto kDateTiers = std::to_array<std::string_view>(
    {" reviewdate reviewsdate datereviewed ", " date ",
     " at timestamp unixreviewtime reviewsubmitdateandtime reviewtimestamp timestampcreated"
     " publisheddate datepublished publishedat dateposted postedat createdat ",
     " time reviewtime datetime created published dateadded "});
constexpr auto kRatingTiers = std::to_array<std::string_view>(
    {" reviewrating reviewsrating reviewerscore reviewscore starrating userrating ",
     " rating stars ", " overall overallrating score ",
     " ratingscore ratingvalue reviewstars fivestarratingpublished "});
// A bare "name" comes last, since it is often the reviewer's.
constexpr auto kNameTiers = std::to_array<std::string_view>(
    {" hotelname productname appname businessname restaurantname listingname propertyname placename"
     " entityname itemname producttitle booktitle movietitle ",
     " hotel product app business restaurant listing ",
     " placeinfoname placeinfo/name companyname locationbusinessname apptitle ", " name "});
constexpr auto kTextHalves =
    std::to_array<std::string_view>({" positivereview ", " negativereview "});

// In a key, the longer of two words that start alike is first.
constexpr std::string_view kDateWords =
    "datetime timestamp date time published publish posted created create submitted written";
constexpr std::string_view kDateTrimmings =
    "reviewed reviews review at on of utc iso unix epoch ms local exact full parsed real";

bool is_in_any(NameTiers tiers, std::string_view name) {
  return std::ranges::any_of(tiers, [own = name_key(name), inner = inner_key(name)](auto tier) {
    return is_in(tier, own) || is_in(tier, inner);
  });
}

bool take_word(std::string_view& key, std::string_view words) {
  for (const std::string_view word : split(words, ' ')) {
    if (!key.starts_with(word)) continue;
    key.remove_prefix(word.size());
    return true;
  }
  return false;
}

}  // namespace

NameTiers id_tiers() { return kIdTiers; }
NameTiers text_tiers() { return kTextTiers; }
NameTiers date_tiers() { return kDateTiers; }
NameTiers rating_tiers() { return kRatingTiers; }
NameTiers name_tiers() { return kNameTiers; }
NameTiers text_halves() { return kTextHalves; }

bool is_in(std::string_view tier, const std::string& key) {
  return tier.find(' ' + key + ' ') != std::string_view::npos;
}

std::string name_key(std::string_view name) {
  constexpr std::size_t kLongestName = 1024;  // Beyond it, this is a review in a header's place.
  name = name.substr(0, kLongestName);
  std::string key;
  UErrorCode status = U_ZERO_ERROR;
  if (is_ascii(name)) {
    key = name;
  } else {
    const icu::StringPiece given(name.data(), static_cast<std::int32_t>(name.size()));
    case_folder().normalize(icu::UnicodeString::fromUTF8(given), status).toUTF8String(key);
  }
  std::erase_if(key, [](char c) { return is_ascii_space(c) || c == '_' || c == '-' || c == '.'; });
  return ascii_lower_case(key);
}

std::string inner_key(std::string_view name) {
  constexpr std::string_view kWrappers = " properties attributes review node fields source data ";
  const std::size_t end = name.find_first_of("./");
  if (end == name.npos || !is_in(kWrappers, name_key(name.substr(0, end)))) return {};
  const std::string key = name_key(name.substr(end + 1));
  // In Google's Takeout, this is the place that was reviewed. Elsewhere it may be the reviewer's.
  return key == "locationname" ? "placename" : key;
}

bool is_known_text_name(std::string_view name) {
  return is_in_any(kTextTiers, name) || is_in_any(kTextHalves, name);
}

bool is_known_id_name(std::string_view name) { return is_in_any(kIdTiers, name); }

bool may_hold_reviewers_names(std::string_view name) {
  return is_in_any(std::span(kNameTiers).last(1), name);
}

bool names_review_date(const std::string& key) {
  bool has_date_word = false;
  for (std::string_view rest = key; !rest.empty();) {
    if (take_word(rest, kDateWords)) {
      has_date_word = true;
    } else if (!take_word(rest, kDateTrimmings)) {
      return false;
    }
  }
  return has_date_word;
}

bool names_some_date(const std::string& key) {
  return names_review_date(key) || key.starts_with("date") || key.ends_with("date");
}

}  // namespace plaudit

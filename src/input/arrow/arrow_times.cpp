#include "input/arrow/arrow_times.h"

#include <absl/time/time.h>
#include <fmt/format.h>
#include <unicode/timezone.h>

#include <algorithm>
#include <cstring>
#include <ctime>
#include <optional>
#include <string_view>

#include "plaudit/error.h"

namespace plaudit {
namespace {

constexpr std::int64_t kSecondsInDay = 86'400;
/// No calendar reaches so many ticks, and sums and products of them do not overflow.
constexpr std::int64_t kFarTicks = std::int64_t{1} << 40;

/// The quotient, rounded down, and the remainder.
std::pair<std::int64_t, std::int64_t> divide(std::int64_t ticks, std::int64_t unit) {
  const std::int64_t rest = ticks % unit;
  return rest < 0 ? std::pair(ticks / unit - 1, rest + unit) : std::pair(ticks / unit, rest);
}

std::string iso_time(std::time_t seconds, const char* format) {
  std::tm parts{};
  char text[64];
  if (gmtime_r(&seconds, &parts) == nullptr) return {};
  // strftime() would write the year 1 as "1".
  return fmt::format("{:04}{}", parts.tm_year + 1900LL,
                     std::string_view(text, std::strftime(text, sizeof text, format, &parts)));
}

std::string iso_day(std::int64_t day) {
  return iso_time(std::clamp(day, -kFarTicks, kFarTicks) * kSecondsInDay, "-%m-%d");
}

/// Such as "+08:00", or "UTC+8" and "GMT-0530" as Java has them: east of Greenwich is positive.
std::optional<absl::TimeZone> fixed_zone(std::string_view name) {
  for (const std::string_view start : {"UTC", "GMT", "UT", "Z"}) {
    if (name.starts_with(start)) name.remove_prefix(start.size());
  }
  if (name.empty()) return absl::UTCTimeZone();
  std::string digits(name.substr(1));
  std::erase(digits, ':');
  constexpr std::size_t kMostDigits = 4;
  if ((name[0] != '+' && name[0] != '-') || digits.empty() || digits.size() > kMostDigits ||
      digits.find_first_not_of("0123456789") != digits.npos) {
    return std::nullopt;
  }
  const int number = std::stoi(digits);
  const int minutes = digits.size() > 2 ? number / 100 * 60 + number % 100 : number * 60;
  return absl::FixedTimeZone((name[0] == '-' ? -60 : 60) * minutes);
}

/// The rules are the system's, which are kept up to date. ICU only knows the zones' other names.
absl::TimeZone zone_named(const std::string& name) {
  if (const std::optional<absl::TimeZone> fixed = fixed_zone(name)) return *fixed;
  icu::UnicodeString canonical;
  UErrorCode status = U_ZERO_ERROR;
  icu::TimeZone::getCanonicalID(icu::UnicodeString::fromUTF8(name), canonical, status);
  std::string other_name;
  canonical.toUTF8String(other_name);
  // The name comes from a file, and must not lead out of the folder of zones.
  const bool is_plain =
      name[0] >= 'A' && name[0] <= 'Z' && name.find_first_of(".:") == std::string::npos;
  absl::TimeZone zone;
  if (is_plain && absl::LoadTimeZone(name, &zone)) return zone;
  if (!other_name.empty() && absl::LoadTimeZone(other_name, &zone)) return zone;
  throw Error(fmt::format(
      R"(this system does not know the time zone "{}"; install or update its tzdata package)",
      name));
}

TimeWriter timestamp_writer(std::int64_t unit, const std::string& zone_name) {
  const std::optional zone =
      zone_name.empty() ? std::nullopt : std::optional(zone_named(zone_name));
  return [unit, zone](std::int64_t ticks) {
    const auto [whole, fraction] = divide(ticks, unit);
    const std::int64_t seconds = std::clamp(whole, -kFarTicks, kFarTicks);
    const int minutes = zone ? zone->At(absl::FromUnixSeconds(seconds)).offset / 60 : 0;
    std::string text = iso_time(seconds + std::int64_t{60} * minutes, "-%m-%dT%T");
    if (fraction != 0) text += std::to_string(unit + fraction).replace(0, 1, 1, '.');
    if (!zone) return text;
    if (minutes == 0) return text + 'Z';
    return fmt::format("{}{}{:02}:{:02}", text, minutes < 0 ? '-' : '+', std::abs(minutes) / 60,
                       std::abs(minutes) % 60);
  };
}

/// Metadata is a count, and then each key and value after its length.
std::string_view metadata_value(const ArrowSchema& field, std::string_view key) {
  const char* at = field.metadata;
  const auto number = [&] {
    std::int32_t value = 0;
    std::memcpy(&value, std::exchange(at, at + sizeof value), sizeof value);
    return value;
  };
  const auto text = [&] {
    const std::int32_t size = number();
    return std::string_view(std::exchange(at, at + size), size);
  };
  for (std::int32_t left = at != nullptr ? number() : 0; left > 0; --left) {
    const bool is_it = text() == key;
    if (const std::string_view value = text(); is_it) return value;
  }
  return {};
}

/// A Period counts its own length from 1970. `details` is such as {"freq": "Q-DEC"}.
TimeWriter period_writer(std::string_view details) {
  details = details.substr(0, details.rfind('"'));
  const std::string_view length = details.substr(details.rfind('"') + 1);
  const auto in_year = [](std::int64_t count, fmt::format_string<std::int64_t, std::int64_t> form) {
    return [=](std::int64_t ticks) {
      const auto [years, rest] = divide(std::clamp(ticks, -kFarTicks, kFarTicks), count);
      return fmt::format(form, 1970 + years, rest + 1);
    };
  };
  const auto in_seconds = [](std::int64_t count) {
    return [=](std::int64_t ticks) {
      return iso_time(std::clamp(ticks, -kFarTicks, kFarTicks) * count, "-%m-%dT%T");
    };
  };
  if (length == "D") return iso_day;
  if (length == "M") return in_year(12, "{}-{:02}");
  if (length == "Q-DEC") return in_year(4, "{}Q{}");
  if (length == "Y-DEC" || length == "A-DEC") return in_year(1, "{0}");
  if (length == "h" || length == "H") return in_seconds(3600);
  if (length == "min" || length == "T") return in_seconds(60);
  if (length == "s" || length == "S") return in_seconds(1);
  if (length == "W-SUN") {
    return [](std::int64_t week) {
      constexpr std::int64_t kThursdayOfWeekZero = -7;
      const std::int64_t day = 7 * std::clamp(week, -kFarTicks, kFarTicks) + kThursdayOfWeekZero;
      return iso_time(day * kSecondsInDay, "-W%V");
    };
  }
  throw Error(fmt::format(
      R"(periods of "{}" cannot be read as dates; convert them with .dt.to_timestamp())", length));
}

}  // namespace

TimeWriter time_writer(const ArrowSchema& field) {
  const std::string_view format = field.format;
  if (format == "tdD") return iso_day;
  if (format == "tdm") {
    return [](std::int64_t ticks) { return iso_day(divide(ticks, 1000 * kSecondsInDay).first); };
  }
  if (format == "l" && metadata_value(field, "ARROW:extension:name") == "pandas.period") {
    return period_writer(metadata_value(field, "ARROW:extension:metadata"));
  }
  for (std::int64_t unit = 1; const std::string_view start : {"tss:", "tsm:", "tsu:", "tsn:"}) {
    if (format.starts_with(start)) return timestamp_writer(unit, field.format + start.size());
    unit *= 1000;
  }
  return nullptr;
}

}  // namespace plaudit

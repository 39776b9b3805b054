// Days as the API writes them ("2017-03-05"), and its periods ("2017-W05", "2017-03", "2017-Q1").

const DAY = 24 * 60 * 60 * 1000;

const dayAt = (time) => new Date(time).toISOString().slice(0, 10);

export const addDays = (day, count) => dayAt(Date.parse(day) + count * DAY);
export const daysBetween = (first, last) => (Date.parse(last) - Date.parse(first)) / DAY;

/** The first day of the month that is `count` months after that of `day`. */
export function monthStart(day, count = 0) {
  const [year, month] = day.split("-").map(Number);
  return dayAt(Date.UTC(year, month - 1 + count));
}

const monthsFrom = (since, count) => ({ since, until: addDays(monthStart(since, count), -1) });

/** The first and last day of a period or a day. Both are empty if it is neither. */
export function daysOf(period) {
  const [, year, kind, number] = period.match(/^(\d{4})(?:-([WQ]?)(\d\d?))?$/) ?? [];
  if (!year) {
    const day = /^\d{4}-\d\d-\d\d$/.test(period) && !Number.isNaN(Date.parse(period)) ? period : "";
    return { since: day, until: day };
  }
  if (kind === "W") {
    // The first ISO week is the one with 4 January.
    const fourth = `${year}-01-04`;
    const since = addDays(fourth, 7 * (number - 1) - ((new Date(fourth).getUTCDay() + 6) % 7));
    return { since, until: addDays(since, 6) };
  }
  const months = number ? (kind === "Q" ? 3 : 1) : 12;
  return monthsFrom(monthStart(`${year}-01`, months * ((number ?? 1) - 1)), months);
}

/** The days that both ranges have. An end that is empty is open. */
export function overlap(one, other) {
  const ends = (end) =>
    [one, other]
      .map((range) => daysOf(range[end] ?? "")[end])
      .filter(Boolean)
      .sort();
  return { since: ends("since").at(-1), until: ends("until")[0] };
}

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** "5 Mar 2017", "Mar 2017", "Q1 2017", "W05 2017" or "2017". */
export function formatDate(dayOrPeriod) {
  const [year, part, day] = dayOrPeriod.split("-");
  return [day && Number(day), MONTHS[part - 1] ?? part, year].filter(Boolean).join(" ");
}

export function formatRange({ since, until }) {
  if (since && until) return `${formatDate(since)} to ${formatDate(until)}`;
  if (since) return `from ${formatDate(since)}`;
  return until ? `until ${formatDate(until)}` : "";
}

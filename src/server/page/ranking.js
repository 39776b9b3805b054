// The overall ranking.

import { get, getInFull } from "./api.js";
import { among, dataset, nameOf, scoreInWords } from "./dataset.js";
import { daysBetween, daysOf, formatDate, overlap } from "./dates.js";
import { h, svg } from "./dom.js";
import { formatInterval, formatReviews, formatScore } from "./format.js";
import { emptiness } from "./panel.js";
import {
  STRETCHED,
  cardHead,
  csvLink,
  entityLink,
  hasInterval,
  moreButton,
  pathThrough,
  scaleOf,
  scoreBars,
  warnings,
} from "./parts.js";
import { reviewsButton } from "./reviews.js";
import { formatCount } from "./shared.js";

export const OVERALL = { by: "fair", intervals: true };

const FEWEST_REVIEWS_A_POINT = 3;
// The server takes 2,000 bytes in a parameter.
const MOST_ID_BYTES = 1500;

function inBatches(ids) {
  const batches = [];
  let room = 0;
  for (const id of ids) {
    const bytes = new Blob([`"${id}"|`]).size;
    if (bytes > room) {
      batches.push([]);
      room = MOST_ID_BYTES;
    }
    batches.at(-1).push(id);
    room -= bytes;
  }
  return batches;
}

/** Returns what draws an entity's score over time. The lines share their scales. */
async function trendLines(ids, filters, signal) {
  const { since, until } = overlap(filters, {
    since: dataset.first_date,
    until: dataset.last_date,
  });
  const days = daysBetween(since, until);
  const per = days > 4 * 365 ? "year" : days > 365 ? "quarter" : "month";
  const question = { by: "mean", per, "min-reviews": FEWEST_REVIEWS_A_POINT };
  const rows = [];
  for (const batch of inBatches(ids)) {
    rows.push(...(await get("rank", { ...among(batch, filters), ...question }, signal)));
  }
  const timeOf = (row) => Date.parse(daysOf(row.period).since);
  const x = scaleOf(rows.map(timeOf));
  const y = scaleOf(rows.map((row) => row.score));
  return (id) => {
    const own = rows.filter((row) => row.id === id);
    return (
      own.length > 1 &&
      svg(
        "svg",
        STRETCHED,
        svg("title", `${formatDate(own[0].period)} to ${formatDate(own.at(-1).period)}`),
        svg("path", { d: pathThrough(own.map((row) => [x(timeOf(row)), y(row.score)])) }),
      )
    );
  };
}

export const scoreCell = (row, barOf) =>
  h(
    "td.score",
    { title: hasInterval(row) && `95% interval: ${formatInterval(row)}` },
    h("div", h("b", formatScore(row.score)), barOf(row)),
  );

/** Not all reviews count in a score: to the reader, for one, some take no view. */
export const scoredReviews = (row) => ({ entity: row.id, counted: true });

export const reviewsCell = (row) =>
  h(
    "td.reviews",
    reviewsButton(
      scoredReviews(row),
      `${formatReviews(row.reviews)} of ${nameOf(row)}`,
      formatCount(row.reviews),
    ),
  );

export const headings = (columns) =>
  h(
    "thead",
    h(
      "tr",
      Object.entries(columns).map(
        ([kind, text]) => text && h(`th.${kind}`, { scope: "col" }, text),
      ),
    ),
  );

export async function drawRanking(filters, top, showMore, signal) {
  const question = { ...filters, ...OVERALL };
  const { rows: found, notes } = await getInFull("rank", { ...question, top: top + 1 }, signal);
  if (found.length === 0) return emptiness("No reviews to rank");
  const rows = found.slice(0, top);
  const barOf = scoreBars(rows);
  const ids = rows.map((row) => row.id);
  const trendOf = dataset.first_date && (await trendLines(ids, filters, signal));
  return [
    cardHead(
      "Best overall",
      `${scoreInWords()}, pulled towards the average where reviews are few.`,
      csvLink("rank", question, "the ranking"),
    ),
    warnings(notes),
    h(
      "table.ranking",
      { "aria-label": "Ranking" },
      headings({
        rank: "#",
        who: "Name",
        reviews: "Reviews",
        score: "Score",
        trend: trendOf && "Over time",
      }),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            h("td.rank", row.rank),
            h("th.who", { scope: "row" }, entityLink(row)),
            reviewsCell(row),
            scoreCell(row, barOf),
            trendOf && h("td.trend", trendOf(row.id)),
          ),
        ),
      ),
    ),
    found.length > top && moreButton(showMore),
  ];
}

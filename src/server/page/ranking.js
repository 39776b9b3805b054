// The overall ranking.

import { get, getInFull } from "./api.js";
import { basis } from "./basis.js";
import { among, dataset, introduce, isApproval, nameOf, scoreInWords, usualMinimum } from "./dataset.js";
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
  hasStars,
  keptFacts,
  moreButton,
  pathThrough,
  scaleOf,
  scoreBars,
  stars,
} from "./parts.js";
import { reviewsButton } from "./reviews.js";
import { formatCount } from "./shared.js";

const MOST_RANKED = 5000;
const OVERALL = { by: "fair", intervals: true };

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

/** The rows that `rank` gives for just these entities. */
export async function rankSome(ids, filters, question, signal) {
  const rows = [];
  for (const batch of inBatches(ids)) {
    rows.push(...(await get("rank", { ...among(batch, filters), ...question }, signal)));
  }
  return rows;
}

/** The entities' rows in the overall ranking or, if it is too long to fetch, their plain means. */
export async function standingsOf(ids, chosen, signal) {
  const rowsIn = (rows) => ids.map((id) => rows.find((row) => row.id === id));
  let question = { ...chosen, ...OVERALL };
  const all = await get("rank", { ...question, top: MOST_RANKED }, signal);
  if (all.length < MOST_RANKED) {
    const sum = (part) => all.reduce((total, row) => total + part(row), 0);
    return {
      question,
      rows: rowsIn(all),
      count: all.length,
      average: sum((row) => row.total ?? row.score * row.reviews) / sum((row) => row.reviews),
    };
  }
  if (rowsIn(all).every(Boolean)) return { question, rows: rowsIn(all) };
  question = { ...among(ids, chosen), by: "mean", intervals: true };
  const means = await get("rank", question, signal);
  return { question, rows: rowsIn(means.map((row) => ({ ...row, rank: undefined }))) };
}

/** Asks a job for a list of entities, with the usual minimum of reviews if any has so many. */
export async function askForList(job, asked, top, signal) {
  const minimum = !asked["min-reviews"] && usualMinimum();
  const ask = async (question) => {
    const answer = await getInFull(job, { ...question, top: top + 1 }, signal);
    await introduce(answer.rows, signal);
    return { ...answer, question, rows: answer.rows.slice(0, top), hasMore: answer.rows.length > top };
  };
  const answer = minimum && (await ask({ ...asked, "min-reviews": minimum }));
  if (!answer || answer.rows.length === 0) return ask(asked);
  return { ...answer, limitInWords: `Among those with ${minimum} reviews or more.` };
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
  const rows = await rankSome(ids, filters, question, signal);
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

export const scoreName = () => (isApproval() ? "Approval" : "Score");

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
  const { rows, notes, question, hasMore, limitInWords } = await askForList(
    "rank",
    { ...filters, ...OVERALL },
    top,
    signal,
  );
  if (rows.length === 0) return emptiness("No reviews to rank");
  const isRated = rows.some(hasStars);
  const barOf = scoreBars(rows);
  const ids = rows.map((row) => row.id);
  const trendOf = dataset.first_date && (await trendLines(ids, filters, signal));
  return [
    cardHead(
      "Best overall",
      [`${scoreInWords()}, pulled towards the average where reviews are few. `, limitInWords],
      csvLink("rank", question, "the ranking"),
    ),
    basis({ notes }, signal),
    h(
      "table.ranking",
      { "aria-label": "Ranking" },
      headings({
        rank: "#",
        who: "Name",
        reviews: "Reviews",
        rated: isRated && "Stars",
        score: scoreName(),
        trend: trendOf && "Over time",
      }),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            h("td.rank", row.rank),
            h("th.who", { scope: "row" }, entityLink(row), keptFacts(row)),
            reviewsCell(row),
            isRated && h("td.rated", stars(row)),
            scoreCell(row, barOf),
            trendOf && h("td.trend", trendOf(row.id)),
          ),
        ),
      ),
    ),
    hasMore && moreButton(showMore),
  ];
}

// What to fix first, and what people ask for.

import { get, getInFull } from "./api.js";
import { dataset, versionColumn } from "./dataset.js";
import { formatDate } from "./dates.js";
import { h, svg } from "./dom.js";
import { capitalised, formatReviews, formatShare } from "./format.js";
import { quotation } from "./marks.js";
import { STRETCHED, bar, cardHead, choice, csvLink, moreButton, pathThrough } from "./parts.js";
import { reviewsButton } from "./reviews.js";
import { change, read } from "./state.js";

const FIRST_PROBLEMS = 5;
const REQUESTS_LISTED = 6;
const MOST_POINTS = 32;
const FEWEST_REVIEWS_A_POINT = 10;
const REPORTS_TO_FILL = 6;

/** What one review says is no finding. */
const isRepeated = (row) => row.reviews > 1;

/** Neighbouring steps, joined until each run has enough reviews for a share to mean something. */
function runsOf(steps) {
  const all = steps.reduce((sum, step) => sum + step.reviews, 0);
  const enough = Math.max(FEWEST_REVIEWS_A_POINT, all / MOST_POINTS);
  const runs = [];
  let left = all;
  for (const [place, { reviews }] of steps.entries()) {
    if (runs.length === 0 || (runs.at(-1).reviews >= enough && left >= enough / 2)) {
      runs.push({ first: place, reviews: 0 });
    }
    runs.at(-1).end = place + 1;
    runs.at(-1).reviews += reviews;
    left -= reviews;
  }
  return runs;
}

function rateLine(problem, counts, steps, formatStep) {
  const runs = runsOf(steps);
  if (runs.length < 2) return undefined;
  const shares = runs.map(
    (run) => counts.slice(run.first, run.end).reduce((sum, count) => sum + count) / run.reviews,
  );
  const peak = Math.max(...shares);
  // One or two reports must not look like a wave.
  const height = Math.max(peak, REPORTS_TO_FILL / Math.max(...runs.map((run) => run.reviews)));
  const x = (place) => place / (runs.length - 1);
  const points = shares.map((share, place) => [x(place), share / height]);
  const start = steps.findIndex(({ step }) => step === problem.since);
  const startX = x(runs.findIndex((run) => start < run.end));
  const [first, last] = [steps[0], steps.at(-1)].map(({ step }) => formatStep(step));
  const words = `From ${first} to ${last}: ${formatShare(shares[0])} of reviews at first, ${formatShare(peak)} at most, ${formatShare(shares.at(-1))} lately`;
  return h(
    "figure",
    { title: words, role: "img", "aria-label": words },
    svg(
      "svg",
      STRETCHED,
      svg("path.area", { d: pathThrough([[0, 0], ...points, [1, 0]]) }),
      svg("path.rate", { d: pathThrough(points) }),
      start >= 0 && svg("path.start", { d: `M${100 * startX} 0V100` }),
    ),
    h("figcaption", h("bdi", first), h("bdi", last)),
  );
}

function costFigure({ cost }, unit) {
  const digits = unit === "stars" ? 2 : 1;
  const size = Math.max(cost, 0).toFixed(digits);
  return h(
    "div.figure.cost",
    h("b", Number(size) > 0 ? `−${size}` : `<${10 ** -digits}`),
    h("small", unit === "stars" ? "stars" : "approval"),
  );
}

const reviewsOf = (kind, row, entity, ...content) =>
  reviewsButton(
    { entity, [kind]: row.problem },
    `${row.problem}: ${formatReviews(row.reviews)}`,
    content,
  );

export async function drawProblems(entity, chosen, signal) {
  const top = Number(read("problems")) || FIRST_PROBLEMS;
  const ask = async (along) => {
    const question = { ...chosen, entity, along, top };
    return { question, ...(await getInFull("problems", { ...question, top: top + 1 }, signal)) };
  };
  const byVersion = versionColumn() && (await ask(versionColumn()));
  const hasVersions = Boolean(byVersion) && runsOf(byVersion.facts.steps).length > 1;
  const canChoose = hasVersions && Boolean(dataset.first_date);
  const along = hasVersions && !(canChoose && read("along") === "time");
  const { question, rows, facts } = along ? byVersion : await ask("");
  const repeated = rows.filter(isRepeated);
  const formatStep = along ? String : formatDate;
  const item = (row, place) =>
    h(
      "li.problem.minus",
      h("span.place", place + 1),
      h(
        "h3",
        h("bdi", capitalised(row.problem)),
        row.since && h("span.badge", "Commoner since ", h("bdi", formatStep(row.since))),
      ),
      h(
        "div.figure.reach",
        reviewsOf("problem", row, entity, h("b", formatShare(row.share))),
        h("small", formatReviews(row.reviews)),
        row.others_share !== null && h("small", `others: ${formatShare(row.others_share)}`),
      ),
      costFigure(row, facts.cost_unit),
      rateLine(row, facts.histories[rows.indexOf(row)].reviews, facts.steps, formatStep),
      quotation(row.quotation),
    );
  const alongOptions = [
    ["", "By version"],
    ["time", "By month"],
  ];
  const what = facts.cost_unit === "stars" ? "the stars" : "approval";
  return [
    cardHead(
      "What to fix first",
      repeated.length > 0 &&
        `The costliest first, by how far the reviews that report it pull ${what} down.`,
      canChoose &&
        choice("Line", alongOptions, read("along"), (value) =>
          change({ along: value }, { replace: true }),
        ),
      csvLink("problems", question, "the problems"),
    ),
    repeated.length > 0
      ? h("ol.problems", repeated.slice(0, top).map(item))
      : h("p.nothing", "No problem is reported more than once."),
    repeated.length > top &&
      moreButton(() => change({ problems: top + 2 * FIRST_PROBLEMS }, { replace: true })),
  ];
}

/** Resolves to nothing if nothing is asked for. */
export async function drawRequests(entity, chosen, signal) {
  const question = { ...chosen, entity, requests: true, top: REQUESTS_LISTED };
  const rows = (await get("problems", question, signal)).filter(isRepeated);
  const item = (row) =>
    h(
      "li",
      h("h3", h("bdi", capitalised(row.problem))),
      reviewsOf("request", row, entity, formatReviews(row.reviews)),
      quotation(row.quotation),
    );
  return (
    rows.length > 0 && [
      cardHead("What people ask for", undefined, csvLink("problems", question, "the requests")),
      h("ul.requests", rows.map(item)),
    ]
  );
}

/** Of all the entities together. Resolves to nothing if there are none. */
export async function drawCommonProblems(chosen, signal) {
  const question = { ...chosen, top: FIRST_PROBLEMS };
  const rows = (await get("problems", question, signal)).filter(isRepeated);
  const largest = Math.max(...rows.map((row) => row.share));
  const item = (row) =>
    h(
      "li.share.minus",
      h("span", h("bdi", capitalised(row.problem))),
      reviewsOf("problem", row, undefined, formatShare(row.share)),
      bar(row.share / largest, true),
    );
  return (
    rows.length > 0 && [
      cardHead(
        "Costliest problems",
        "With their share of the reviews.",
        csvLink("problems", question, "the problems"),
      ),
      h("ol.common", rows.map(item)),
    ]
  );
}

// The view of who got better or worse since a date, and why.

import { getInFull } from "./api.js";
import { basis } from "./basis.js";
import { dataset, introduce, isApproval, nameOf, scoreInWords } from "./dataset.js";
import { addDays, daysBetween, daysOf, formatDate, monthStart, overlap } from "./dates.js";
import { afterPause, announce, fill, h } from "./dom.js";
import { formatReviews, formatScore, formatSigned } from "./format.js";
import { Panel, emptiness } from "./panel.js";
import { cardHead, choice, csvLink, entityLink, moreButton, scoreBars } from "./parts.js";
import { drawReasons } from "./reasons.js";
import { reviewsButton } from "./reviews.js";
import { formatCount } from "./shared.js";
import { change, filters, listFilters, read, readAll } from "./state.js";

const FIRST_LISTED = 10;
const MOST_FETCHED = 2000;
const SPANS = [
  [3, "3 months"],
  [6, "6 months"],
  [12, "1 year"],
  [24, "2 years"],
];

/** Dates to offer, counted back from the latest review, and the one to start with. */
function datesOnOffer() {
  const { since, until } = overlap(filters(), {
    since: dataset.first_date,
    until: dataset.last_date,
  });
  const middle = addDays(since, Math.ceil(daysBetween(since, until) / 2));
  const offered = SPANS.map(([months, label]) => [monthStart(until, 1 - months), label]);
  // Up to a year, as long as about half of the time is left before it.
  const usual = offered.slice(0, -1).findLast(([day]) => daysBetween(day, middle) < 15);
  return { offered: offered.filter(([day]) => day > since), usual: usual?.[0] ?? middle };
}

function reasons(row, periods, isOpen) {
  const topics = row.topics.split("; ");
  const panel = new Panel();
  const ontoggle = () => {
    if (details.open) panel.show(row.id, (signal) => drawReasons(row, topics, periods, signal));
    const others = readAll("why").filter((id) => id !== row.id);
    const why = details.open ? [...others, row.id] : others;
    if (details.isConnected) change({ why }, { replace: true });
  };
  const details = h(
    "details",
    { open: isOpen, ontoggle },
    h(
      "summary",
      "Why",
      h("span.unseen", `, ${nameOf(row)}:`),
      topics.map((topic) => h("bdi.tag", topic)),
    ),
    panel.element,
  );
  return details;
}

/** That of the figures as they are shown, so that they add up. */
const shownChange = (row) => (isApproval() ? Math.round(row.after) - Math.round(row.before) : row.change);

const asScore = (row) => ({ ...row, score: row.change });

function changeItem(row, at, barOf) {
  const periods = [{ until: addDays(at, -1) }, { since: at }];
  const end = (score, reviews, dates, word) =>
    h(
      "div.end",
      h("b", formatScore(score)),
      reviewsButton(
        { entity: row.id, counted: true, ...dates },
        `${formatReviews(reviews)} ${word}`,
        formatReviews(reviews),
      ),
    );
  const interval = row.low !== null && `${formatSigned(row.low)} to ${formatSigned(row.high)}`;
  return h(
    "li.change",
    h("h3", entityLink(row)),
    end(row.before, row.reviews_before, periods[0], "before"),
    h("span.to", { "aria-hidden": "true" }, "→"),
    end(row.after, row.reviews_after, periods[1], "since"),
    h(
      "div.end.delta",
      h("span.badge", formatSigned(shownChange(row))),
      h("small", { title: "95% interval" }, interval),
    ),
    barOf(asScore(row)),
    row.topics && reasons(row, periods, readAll("why").includes(row.id)),
  );
}

const VERDICTS = {
  worse: { heading: "Got worse", tone: "minus", nobody: "None clearly got worse." },
  better: { heading: "Got better", tone: "plus", nobody: "None clearly got better." },
  unclear: { heading: "No clear change", tone: "neutral" },
};

const listedCount = (verdict) => Number(read(verdict)) || FIRST_LISTED;

function verdictSection(verdict, rows, at, barOf, isCut) {
  const { heading, tone, nobody } = VERDICTS[verdict];
  if (rows.length === 0 && !nobody) return undefined;
  const top = listedCount(verdict);
  const shown = rows.slice(0, top);
  return h(
    `section.sheet.${tone}`,
    { "aria-label": heading },
    cardHead(
      [heading, h("span.badge", formatCount(rows.length), isCut && "+")],
      verdict === "unclear" && "Chance could explain these differences.",
    ),
    rows.length === 0
      ? h("p.nothing", nobody)
      : [
          h(
            "div.change.labels",
            { "aria-hidden": "true" },
            ["Name", "Before", "", "Since", "Change"].map((text) => h("span", text)),
          ),
          h(
            "ul",
            shown.map((row) => changeItem(row, at, barOf)),
          ),
        ],
    rows.length > top &&
      moreButton(() => change({ [verdict]: top + 2 * FIRST_LISTED }, { replace: true })),
  );
}

/** A change is not set against the general trend, so the reader should know that. */
function generalTrend(facts) {
  const [before, since] = [facts.before, facts.after].map((points) => h("b", formatScore(points)));
  const unit = isApproval() ? " of 100." : " points.";
  return h("p.overall", "All reviews together went from ", before, " to ", since, unit);
}

async function drawChanges({ rows, facts, notes }, at, signal) {
  if (rows.length === 0) {
    return h(
      "div.sheet",
      emptiness(
        "Nothing to compare",
        `Nothing has reviews both before ${formatDate(at)} and since. Try another date.`,
      ),
    );
  }
  const judged = (verdict) => rows.filter((row) => row.verdict === verdict);
  announce(`${judged("worse").length} got worse and ${judged("better").length} got better`);
  const verdicts = Object.keys(VERDICTS);
  const listed = verdicts.flatMap((verdict) => judged(verdict).slice(0, listedCount(verdict)));
  await introduce(listed, signal);
  const barOf = scoreBars(listed.map(asScore), false);
  const cutVerdict = rows.length === MOST_FETCHED && rows.at(-1).verdict;
  return [
    dataset.entities > 1 && generalTrend(facts),
    h("div.sheet", basis({ notes }, signal)),
    verdicts.map((verdict) =>
      verdictSection(verdict, judged(verdict), at, barOf, verdict === cutVerdict),
    ),
  ];
}

export function changesView() {
  const setDate = (at) => change({ at, why: [] }, { replace: true });
  const title = h("h1", { tabindex: -1 });
  const dateBox = h("input", {
    type: "date",
    min: dataset.first_date,
    max: dataset.last_date,
    oninput: afterPause(
      () => dateBox.value && dateBox.validity.valid && setDate(dateBox.value),
      350,
    ),
  });
  const spans = h("div");
  const download = h("div.push");
  const panel = new Panel("div.stack");
  const element = h(
    "div",
    h(
      "header.heading",
      title,
      h(
        "p.lead",
        `${scoreInWords()}, before that day and since. Only changes beyond chance count.`,
      ),
      h("div.toolbar", h("label", "Since", dateBox), spans, download),
    ),
    panel.element,
  );
  // Showing more rows needs no new answer.
  let latest = {};

  async function answerTo(question, signal) {
    const key = JSON.stringify(question);
    if (latest.key !== key) {
      const reply = await getInFull("changes", { ...question, top: MOST_FETCHED }, signal);
      latest = { key, ...reply };
    }
    return latest;
  }

  function update() {
    const { offered, usual } = datesOnOffer();
    const at = daysOf(read("at")).since || usual;
    const question = { at, ...listFilters() };
    title.textContent = `What changed since ${formatDate(at)}`;
    document.title = `${title.textContent} · Plaudit`;
    if (document.activeElement !== dateBox) dateBox.value = at;
    fill(spans, offered.length > 0 && choice("The latest", offered, at, setDate));
    fill(download, csvLink("changes", question, "the changes"));
    panel.show([question, Object.keys(VERDICTS).map(read)], async (signal) =>
      drawChanges(await answerTo(question, signal), at, signal),
    );
  }

  return { element, update };
}

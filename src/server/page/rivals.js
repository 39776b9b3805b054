// An entity beside the competitors that were picked for it: overall, and topic by topic.

import { get } from "./api.js";
import { seriesKey } from "./chart.js";
import { among, introduce, nameOf } from "./dataset.js";
import { h, icon } from "./dom.js";
import { emptiness } from "./panel.js";
import { bar, cardHead, csvLink, entityLink, hasStars, scoreBars, stars } from "./parts.js";
import { headings, reviewsCell, scoreCell, scoreName, standingsOf } from "./ranking.js";
import { reviewsButton } from "./reviews.js";
import { formatCount } from "./shared.js";
import { change } from "./state.js";
import { topicLabel } from "./topics.js";

// More than there are, since a side that was cut off would count as none.
const TOPICS_FETCHED = 10000;
const TOPICS_COMPARED = 12;
const FEWEST_OPINIONS = 3;
// In standard errors.
const CLEAR_LEAD = 2;

const introduceIds = (ids, signal) =>
  introduce(
    ids.map((id) => ({ id })),
    signal,
  );

function comparisonTable(ids, { rows, average }) {
  const everyone = average !== undefined && { score: average };
  const barOf = scoreBars([...rows, everyone].filter(Boolean));
  const isRated = rows.some(hasStars);
  const removeButton = (entity) =>
    h(
      "button.button.quiet",
      {
        "aria-label": `Stop comparing with ${nameOf(entity)}`,
        onclick: () => change({ vs: ids.slice(1).filter((id) => id !== entity.id) }),
      },
      icon("close"),
    );
  return h(
    "table.comparison",
    { "aria-label": "Comparison" },
    headings({
      who: "Name",
      reviews: "Reviews",
      rated: isRated && "Stars",
      score: scoreName(),
      remove: h("span.unseen", "Remove"),
    }),
    h(
      "tbody",
      ids.map((id, place) => {
        const row = rows[place];
        const entity = row ?? { id };
        return h(
          "tr",
          h(
            "th.who",
            { scope: "row" },
            seriesKey(place, place === 0 ? h("bdi", nameOf(entity)) : entityLink(entity)),
          ),
          row ? reviewsCell(row) : h("td.reviews", 0),
          isRated && h("td.rated", stars(row)),
          row ? scoreCell(row, barOf) : h("td"),
          h("td.remove", place > 0 && removeButton(entity)),
        );
      }),
      everyone &&
        h(
          "tr.average",
          h("th.who", { scope: "row" }, "Average of all"),
          h("td.reviews"),
          isRated && h("td.rated"),
          scoreCell(everyone, barOf),
          h("td"),
        ),
    ),
  );
}

export async function drawComparison(ids, chosen, signal) {
  await introduceIds(ids, signal);
  const standings = await standingsOf(ids, chosen, signal);
  return [
    cardHead(
      "Compare",
      "Add competitors to see what each does better.",
      csvLink("rank", standings.question, "the ranking"),
    ),
    comparisonTable(ids, standings),
  ];
}

function opinionsOn(topic, rows) {
  const count = (side) =>
    rows.find((row) => row.topic === topic && row.side === side)?.reviews ?? 0;
  const [praise, all] = [count("praise"), count("praise") + count("complaint")];
  return { praise, all, share: praise / all, isEnough: all >= FEWEST_OPINIONS };
}

/** By the test of two proportions. */
function isAhead(one, other) {
  const pooled = (one.praise + other.praise) / (one.all + other.all);
  const error = Math.sqrt(pooled * (1 - pooled) * (1 / one.all + 1 / other.all));
  return one.share - other.share > CLEAR_LEAD * error;
}

/** Marks each that is clearly ahead of some other, and clearly behind none. */
function compared(topic, lists) {
  const cells = lists.map((rows) => opinionsOn(topic, rows));
  const judged = cells.filter((cell) => cell.isEnough);
  for (const cell of judged) {
    cell.leads =
      judged.some((other) => isAhead(cell, other)) && !judged.some((other) => isAhead(other, cell));
  }
  return {
    topic,
    cells,
    isComparable: judged.length > 1,
    hasLeader: judged.some((cell) => cell.leads),
    opinions: judged.reduce((sum, cell) => sum + cell.all, 0),
  };
}

function topicCell(id, topic, { praise, all, share, isEnough, leads }) {
  if (!isEnough) return h("td.few", "Too few");
  const score = Math.round(100 * share);
  const label = `${nameOf({ id })}, ${topic}: ${praise} of ${all} opinions are praise`;
  return h(
    leads ? "td.leads" : "td",
    h(
      "div",
      reviewsButton({ entity: id, topic }, label, h("b", score)),
      leads && h("span.badge", "Better"),
      h("small", `of ${formatCount(all)}`),
    ),
    bar(share, share < 0.5),
  );
}

function strengths(id, place, rows) {
  const led = rows.filter((row) => row.cells[place].leads);
  const labels = led.map(({ topic }) => h("bdi.tag", topicLabel({ topic, side: "praise" })));
  return (
    led.length > 0 && h("li", seriesKey(place, h("bdi", nameOf({ id }))), " does better:", labels)
  );
}

export async function drawRivalTopics(ids, chosen, signal) {
  await introduceIds(ids, signal);
  const question = { ...among(ids, chosen), top: TOPICS_FETCHED };
  const present = (await get("rank", among(ids, chosen), signal)).map((row) => row.id);
  const lists = [];
  // One at a time, to leave the server room for others.
  for (const entity of ids) {
    lists.push(present.includes(entity) ? await get("topics", { ...question, entity }, signal) : []);
  }
  const rows = [...new Set(lists.flat().map((row) => row.topic))]
    .map((topic) => compared(topic, lists))
    .filter((row) => row.isComparable)
    .sort((a, b) => b.hasLeader - a.hasLeader || b.opinions - a.opinions)
    .slice(0, TOPICS_COMPARED);
  const head = cardHead(
    "What each does better",
    "Of 100 opinions on a topic, how many are praise. “Better” is a lead that chance is unlikely to explain.",
  );
  if (rows.length === 0) return [head, emptiness("Too few opinions to compare")];
  return [
    head,
    h(
      "ul.strengths",
      ids.map((id, place) => strengths(id, place, rows)),
    ),
    h(
      "div.scroller",
      h(
        "table.rivals",
        { "aria-label": "Topics by competitor" },
        h(
          "thead",
          h(
            "tr",
            h("th", { scope: "col" }, "Topic"),
            ids.map((id, place) =>
              h("th", { scope: "col" }, seriesKey(place, h("bdi", nameOf({ id })))),
            ),
          ),
        ),
        h(
          "tbody",
          rows.map(({ topic, cells }) =>
            h(
              "tr",
              h("th", { scope: "row" }, h("bdi", topicLabel({ topic, side: "praise" }))),
              cells.map((cell, place) => topicCell(ids[place], topic, cell)),
            ),
          ),
        ),
      ),
    ),
  ];
}

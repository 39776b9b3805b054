// Why an entity changed: how often each topic was complained of and praised, before and since.

import { get } from "./api.js";
import { formatDate, overlap } from "./dates.js";
import { h } from "./dom.js";
import { capitalised, formatShare } from "./format.js";
import { excerpt } from "./marks.js";
import { reviewsButton } from "./reviews.js";
import { filters } from "./state.js";

const LABELS = { complaint: "Complaints", praise: "Praise", all: "Mentions" };

/** In each period, the share of the reviews that take `side` on the topic, and the latest. */
async function measure(row, topic, side, periods, signal) {
  const question = { entity: row.id, topic, side: side === "all" ? "" : side, limit: 1 };
  const [before, since] = await Promise.all(
    periods.map(async (dates, place) => {
      const chosen = { ...filters(), ...overlap(filters(), dates) };
      const { total, reviews } = await get("reviews", { ...chosen, ...question }, signal);
      const share = total / [row.reviews_before, row.reviews_after][place];
      return { dates, share, example: reviews[0] };
    }),
  );
  return { side, before, since, rise: since.share - before.share };
}

function moveLine(entity, topic, { side, before, since, rise }, isMain) {
  const figure = ({ dates, share }, word) => {
    if (share === 0) return h("span", "0%");
    const label = `${LABELS[side]} on ${topic} ${word}: ${formatShare(share)}`;
    return reviewsButton({ entity, topic, side, ...dates }, label, formatShare(share));
  };
  const isGood = rise > 0 === (side === "praise");
  const tone = !isMain || side === "all" ? "neutral" : isGood ? "plus" : "minus";
  return h(
    `p.move.${tone}`,
    h("span", LABELS[side]),
    figure(before, "before"),
    h("span", "→"),
    figure(since, "since"),
  );
}

function reasonItem(entity, topic, measures) {
  const largest = Math.max(...measures.map(({ rise }) => Math.abs(rise)));
  const main = measures.filter(({ rise }) => Math.abs(rise) > largest / 3);
  // What people say now tells more than what they no longer say.
  const rising = main.find(({ rise }) => rise > 0);
  const example = rising ? rising.since.example : main[0]?.before.example;
  return h(
    "li",
    h("h4", h("bdi", capitalised(topic))),
    measures.map((one) => moveLine(entity, topic, one, main.includes(one))),
    example && [excerpt(example), h("small", !rising && "Before: ", formatDate(example.date))],
  );
}

/** `periods` are the dates before the change and those since. */
export async function drawReasons(row, topics, periods, signal) {
  const items = [];
  // One topic at a time, to leave the server room for others.
  for (const topic of topics) {
    const measureAll = (...sides) =>
      Promise.all(sides.map((side) => measure(row, topic, side, periods, signal)));
    let measures = await measureAll("complaint", "praise");
    // A topic can be named for being suddenly spoken of, with no word of opinion.
    if (measures.every(({ rise }) => rise === 0)) {
      measures = [...(await measureAll("all")), ...measures];
    }
    items.push(reasonItem(row.id, topic, measures));
  }
  return h("ul.reasons", items);
}

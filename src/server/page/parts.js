// Small parts that several views use.

import { csvAddress } from "./api.js";
import { isApproval, keptOf, nameOf } from "./dataset.js";
import { h, icon } from "./dom.js";
import { formatColumn } from "./format.js";
import { viewAddress } from "./state.js";

export const entityLink = (entity) =>
  h("a.name", { href: viewAddress({ entity: entity.id }) }, h("bdi", nameOf(entity)));

/** What the table of entities says of one, such as its price and district. */
export const keptFacts = (entity) =>
  keptOf(entity).length > 0 &&
  h(
    "p.facts",
    keptOf(entity).map(([name, value]) =>
      h("span", h("bdi", formatColumn(name)), " ", h("bdi.value", value)),
    ),
  );

export const hasStars = (row) => typeof row?.stars === "number";

export const stars = (row) =>
  hasStars(row) &&
  h("span.stars", row.stars.toFixed(1), h("i", { role: "img", "aria-label": "stars" }, "★"));

export const csvLink = (route, parameters, what) =>
  h(
    "a.button.quiet",
    {
      href: csvAddress(route, parameters),
      download: `${route}.csv`,
      "aria-label": `Download ${what} as CSV`,
    },
    icon("download"),
    "CSV",
  );

export const cardHead = (title, subtitle, ...tools) =>
  h("header.card-head", h("div", h("h2", title), subtitle && h("p", subtitle)), tools);

export const moreButton = (onclick) => h("button.more", { onclick }, "Show more");

/** A row of buttons, one of which is pressed. `options` are pairs of a value and its label. */
export const choice = (label, options, chosen, choose) =>
  h(
    "div.choice",
    { role: "group", "aria-label": label },
    options.map(([value, text]) =>
      h("button", { "aria-pressed": String(value === chosen), onclick: () => choose(value) }, text),
    ),
  );

export const percent = (fraction) => `${(100 * fraction).toFixed(2)}%`;

/** Maps the range of `values` to 0..1, and whatever lies outside it to the nearer end. */
export function scaleOf(values) {
  const least = Math.min(...values);
  const range = Math.max(...values) - least;
  return (value) => (range > 0 ? Math.min(1, Math.max(0, (value - least) / range)) : 0.5);
}

const stretch = (from, to) => ({ marginLeft: percent(from), width: percent(to - from) });

export const bar = (fraction, isMinus) =>
  h(
    "span.bar.track",
    fraction > 0 && h(isMinus ? "i.minus" : "i", { style: stretch(0, fraction) }),
  );

/** Returns what draws any of these scores as a bar from a common zero, with its interval. */
export function scoreBars(rows, isOutOf100 = isApproval()) {
  const scores = [0, ...rows.map((row) => row.score)];
  // The wide interval of an entity with one review is cut off, or it would dwarf every bar.
  const margin = 0.25 * (Math.max(...scores) - Math.min(...scores));
  const ends = rows.flatMap(({ score, low, high }) => [
    Math.max(low ?? score, score - margin),
    Math.min(high ?? score, score + margin),
  ]);
  const scale = scaleOf(isOutOf100 ? [0, 100] : [...scores, ...ends]);
  return ({ score, low, high }) =>
    h(
      isOutOf100 ? "span.bar.whole" : "span.bar",
      h(score < 0 ? "i.minus" : "i", {
        style: stretch(scale(Math.min(score, 0)), scale(Math.max(score, 0))),
      }),
      hasInterval({ low }) && h("u", { style: stretch(scale(low), scale(high)) }),
    );
}

export const hasInterval = (row) => typeof row.low === "number";

/** The path of a line through points whose x and y are from 0 to 1, in a box of 100 by 100. */
export const pathThrough = (points) =>
  `M${points.map(([x, y]) => `${(100 * x).toFixed(2)} ${(100 - 100 * y).toFixed(2)}`).join("L")}h0`;

export const STRETCHED = {
  viewBox: "0 0 100 100",
  preserveAspectRatio: "none",
  "aria-hidden": "true",
};

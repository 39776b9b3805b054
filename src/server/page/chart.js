// Draws scores over time. Only the lines are SVG, stretched to fit, so text keeps its size.

import { evenScore, nameOf } from "./dataset.js";
import { daysOf, formatDate } from "./dates.js";
import { h, svg } from "./dom.js";
import { formatInterval, formatReviews, formatScore } from "./format.js";
import { STRETCHED, hasInterval, pathThrough, percent, scaleOf } from "./parts.js";
import { reviewsButton } from "./reviews.js";

const MOST_TIME_LABELS = 7;
const MOST_DOTS = 60;

/** Round numbers that enclose the range in about four steps. */
function ticksOver(least, most) {
  const rough = (most - least || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.floor(least / step);
  const count = Math.max(1, Math.ceil(most / step) - first) + 1;
  return Array.from({ length: count }, (_, at) => Number(((first + at) * step).toPrecision(10)));
}

/** The band of a period with two reviews is cut off, or it would flatten the line. */
function scoreTicks(own, all) {
  const scores = [evenScore(), ...all.map((row) => row.score)];
  const [least, most] = [Math.min(...scores), Math.max(...scores)];
  const margin = 0.3 * (most - least);
  const banded = own.filter(hasInterval);
  return ticksOver(
    Math.min(least, ...banded.map((row) => Math.max(row.low, least - margin))),
    Math.max(most, ...banded.map((row) => Math.min(row.high, most + margin))),
  );
}

/** A name with the colour of its line. */
export const seriesKey = (place, ...name) => h(`span.key.series-${place}`, name);

function periodButton(row, others) {
  const lines = [
    formatReviews(row.reviews),
    hasInterval(row) && `95% interval ${formatInterval(row)}`,
  ].filter(Boolean);
  const label = `${formatDate(row.period)}: ${[formatScore(row.score), ...lines].join(", ")}`;
  const beside = others.map((rows) => rows.find((other) => other.period === row.period));
  return reviewsButton(
    { entity: row.id, counted: true, ...daysOf(row.period) },
    label,
    h(
      "span.tip",
      h("span", h("b", formatDate(row.period)), h("b", formatScore(row.score))),
      lines.map((line) => h("small", line)),
      beside.map(
        (other, place) =>
          other &&
          h("span", seriesKey(place + 1, h("bdi", nameOf(other))), formatScore(other.score)),
      ),
    ),
  );
}

/** The periods are one stop for the Tab key, however many they are. */
function stepByArrows(event) {
  const item = event.target.parentElement;
  const next = { ArrowLeft: item.previousSibling, ArrowRight: item.nextSibling }[event.key]
    ?.firstChild;
  if (!next) return;
  event.preventDefault();
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
}

/** Each series is one entity's rows from `rank --per`. The first has the band and the buttons. */
export function chart(series) {
  const [own, ...others] = series;
  const all = series.flat();
  const periods = [...new Set(all.map((row) => row.period))].sort();
  const [first, last] = [periods[0], periods.at(-1)];
  const startOf = (period) => Date.parse(daysOf(period).since);
  const endOf = (period) => Date.parse(`${daysOf(period).until}T24:00Z`);
  const time = scaleOf([startOf(first), endOf(last)]);
  const x = (period) => time((startOf(period) + endOf(period)) / 2);
  const ticks = scoreTicks(own, all);
  const y = scaleOf(ticks);

  const along = (rows, key) => rows.map((row) => [x(row.period), y(row[key])]);
  const banded = own.filter(hasInterval);
  const outline = [...along(banded, "high"), ...along(banded, "low").reverse()];
  const lines = series.map(
    (rows, place) =>
      rows.length > 0 && svg(`path.line.series-${place}`, { d: pathThrough(along(rows, "score")) }),
  );

  const column = (row) => {
    const [left, right] = [time(startOf(row.period)), time(endOf(row.period))];
    const button = periodButton(row, others);
    button.tabIndex = row === own.at(-1) ? 0 : -1;
    button.append(h("i", { style: { bottom: percent(y(row.score)) } }));
    return h(
      left > 0.5 ? "li.late" : "li",
      { style: { left: percent(left), width: percent(right - left) } },
      button,
    );
  };

  const labelled = [];
  for (const period of periods) {
    const gap = labelled.length === 0 ? Infinity : x(period) - x(labelled.at(-1));
    if (gap >= 1 / MOST_TIME_LABELS) labelled.push(period);
  }

  return h(
    own.length > MOST_DOTS ? "div.chart.dense" : "div.chart",
    ticks.map((tick) =>
      h(
        tick === evenScore() ? "div.level.zero" : "div.level",
        { style: { bottom: percent(y(tick)) }, "aria-hidden": "true" },
        h("span", String(tick).replace("-", "−")),
      ),
    ),
    svg(
      "svg",
      STRETCHED,
      banded.length > 0 && svg("path.band", { d: `${pathThrough(outline)}z` }),
      lines.reverse(),
    ),
    h(
      "div.times",
      { "aria-hidden": "true" },
      labelled.map((period) =>
        h("span", { style: { left: percent(x(period)) } }, formatDate(period)),
      ),
    ),
    h("ol", { onkeydown: stepByArrows }, own.map(column)),
  );
}

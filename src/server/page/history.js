// An entity's score over time, beside those of its competitors.

import { get } from "./api.js";
import { chart, seriesKey } from "./chart.js";
import { among, introduce, nameOf, scoreInWords } from "./dataset.js";
import { daysBetween, daysOf } from "./dates.js";
import { h } from "./dom.js";
import { capitalised } from "./format.js";
import { emptiness } from "./panel.js";
import { cardHead, choice, csvLink } from "./parts.js";
import { scoreName } from "./ranking.js";
import { change } from "./state.js";

const PERIOD_DAYS = { week: 7, month: 30, quarter: 91, year: 365 };
const ENOUGH_REVIEWS = 8;
const FEWEST_PERIODS = 3;
const MOST_PERIODS = 40;
const MOST_PERIODS_OFFERED = 110;

/** The periods worth offering, and the shortest of them whose points would not be mere noise. */
function periodsFor(months) {
  const days = daysBetween(daysOf(months[0].period).since, daysOf(months.at(-1).period).until);
  const reviews = months.reduce((sum, month) => sum + month.reviews, 0);
  const count = (per) => days / PERIOD_DAYS[per];
  const offered = Object.keys(PERIOD_DAYS).filter(
    (per) => count(per) <= MOST_PERIODS_OFFERED || per === "year",
  );
  const telling = offered.filter((per) => count(per) >= FEWEST_PERIODS - 0.5);
  const steady = telling.find(
    (per) => count(per) <= MOST_PERIODS && reviews / count(per) >= ENOUGH_REVIEWS,
  );
  return { offered, best: steady ?? telling.at(-1) ?? offered[0] };
}

export async function drawHistory(ids, filters, chosenPeriod, signal) {
  const months = await get(
    "rank",
    { ...among([ids[0]], filters), by: "mean", per: "month" },
    signal,
  );
  if (months.length === 0) {
    return [cardHead(`${scoreName()} over time`), emptiness("No reviews with a date")];
  }
  const { offered, best } = periodsFor(months);
  const per = offered.includes(chosenPeriod) ? chosenPeriod : best;
  const question = { ...among(ids, filters), by: "mean", intervals: true, per };
  const rows = await get("rank", question, signal);
  await introduce(rows, signal);
  const own = rows.filter((row) => row.id === ids[0]);
  const isBeside = ({ period }) => period >= own[0].period && period <= own.at(-1).period;
  const series = ids.map((id) => rows.filter((row) => row.id === id && isBeside(row)));
  return [
    cardHead(
      `${scoreName()} over time`,
      `${scoreInWords()}. The band is the 95% interval.`,
      choice(
        "Period",
        offered.map((name) => [name, capitalised(name)]),
        per,
        (name) => change({ per: name }, { replace: true }),
      ),
      csvLink("rank", question, "the scores over time"),
    ),
    chart(series),
    ids.length > 1 &&
      h(
        "p.keys",
        series.map(([row], place) => row && seriesKey(place, h("bdi", nameOf(row)))),
      ),
  ];
}

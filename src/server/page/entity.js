// The view of one entity: its standing, its history, its topics and the words behind its score.

import { get } from "./api.js";
import { seriesKey } from "./chart.js";
import { among, dataset, isApproval, nameOf } from "./dataset.js";
import { fill, h, icon } from "./dom.js";
import { formatInterval, formatReviews, formatScore, formatShare, formatSigned } from "./format.js";
import { drawHistory } from "./history.js";
import { quotation } from "./marks.js";
import { Panel, emptiness } from "./panel.js";
import { cardHead, csvLink, entityLink, hasInterval, moreButton, scoreBars } from "./parts.js";
import { entityPicker } from "./picker.js";
import { OVERALL, headings, reviewsCell, scoreCell, scoredReviews } from "./ranking.js";
import { reviewsButton } from "./reviews.js";
import { formatCount } from "./shared.js";
import { change, filters, read, readAll } from "./state.js";
import { entityTopics, twoSides } from "./topics.js";

// Each has a colour of its own.
const MOST_COMPETITORS = 5;
const MOST_RANKED = 5000;
const FIRST_TOPICS = 5;
const TERMS_LISTED = 8;
const SENTENCES_LISTED = 4;
const SCORE_SIDES = {
  praise: { heading: "Raised the score", nothing: "Nothing." },
  complaint: { heading: "Lowered the score", nothing: "Nothing." },
};

/** The entities' rows in the overall ranking or, if it is too long to fetch, their plain means. */
async function standingsOf(ids, chosen, signal) {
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

async function drawFigures(row, count, chosen, signal) {
  const figure = (name, value, aside) =>
    h("div.sheet", h("dt", name), h("dd", value, aside && h("small", aside)));
  const sideFigure = async (name, side) => {
    const question = { ...chosen, entity: row.id, side, limit: 1 };
    const total = isApproval() ? row[side] : (await get("reviews", question, signal)).total;
    const share = formatShare(total / row.reviews);
    return figure(
      name,
      reviewsButton({ entity: row.id, side }, `${name}: ${share}`, share),
      formatReviews(total),
    );
  };
  const score = formatScore(row.score);
  return h(
    "dl.figures",
    figure(
      isApproval() ? "Approval, of 100" : "Score",
      reviewsButton(scoredReviews(row), `Score: ${score}`, score),
      hasInterval(row) && `likely ${formatInterval(row)}`,
    ),
    row.rank &&
      count !== 1 &&
      figure("Rank", formatCount(row.rank), count && `of ${formatCount(count)}`),
    figure(
      isApproval() ? "Reviews with a view" : "Reviews",
      reviewsButton(scoredReviews(row), formatReviews(row.reviews), formatCount(row.reviews)),
    ),
    await Promise.all([sideFigure("Positive", "praise"), sideFigure("Negative", "complaint")]),
  );
}

function comparisonTable(ids, { rows, average }) {
  const everyone = average !== undefined && { score: average };
  const barOf = scoreBars([...rows, everyone].filter(Boolean));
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
      score: "Score",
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
          row ? [reviewsCell(row), scoreCell(row, barOf)] : [h("td.reviews", 0), h("td")],
          h("td.remove", place > 0 && removeButton(entity)),
        );
      }),
      everyone &&
        h(
          "tr.average",
          h("th.who", { scope: "row" }, "Average of all"),
          h("td"),
          scoreCell(everyone, barOf),
          h("td"),
        ),
    ),
  );
}

async function drawComparison(ids, chosen, signal) {
  const standings = await standingsOf(ids, chosen, signal);
  return [
    cardHead(
      "Compare",
      "Pick competitors to see how it differs.",
      csvLink("rank", standings.question, "the ranking"),
    ),
    comparisonTable(ids, standings),
  ];
}

async function drawTopics(ids, chosen, top, signal) {
  const hasCompetitors = ids.length > 1;
  const question = { ...(hasCompetitors ? among(ids, chosen) : chosen), entity: ids[0], top };
  const topics = await get("topics", question, signal);
  const isFull = (side) => topics.filter((topic) => topic.side === side).length === top;
  const others = hasCompetitors ? "its competitors" : "the others";
  const order = `What sets it apart from ${others} comes first.`;
  return [
    cardHead(
      "What people say",
      ["As a share of the reviews. ", dataset.entities > 1 && order],
      csvLink("topics", question, "the topics"),
    ),
    entityTopics(topics, ids[0], hasCompetitors ? "Competitors" : "Others"),
    (isFull("praise") || isFull("complaint")) &&
      moreButton(() => change({ top: top + 2 * FIRST_TOPICS }, { replace: true })),
  ];
}

async function drawTerms(entity, chosen, signal) {
  const question = { ...chosen, entity, top: TERMS_LISTED, quotations: 1 };
  // The row that sums up all the other terms has no quotation.
  const terms = (await get("explain", question, signal)).filter(
    (term) => term.quotations.length > 0,
  );
  const item = ({ term, negated, count, points }) =>
    h(
      "li.term",
      reviewsButton(
        { entity, term, negated },
        undefined,
        h("bdi", negated ? `not ${term}` : term),
        h("small", `${formatCount(count)}×`),
      ),
      h("b", formatSigned(points)),
    );
  return [
    cardHead(
      "Words behind the score",
      "How often each was used, and the points that it gave in all.",
      csvLink("explain", question, "the words"),
    ),
    twoSides(SCORE_SIDES, (side) =>
      terms.filter((term) => term.points > 0 === (side === "praise")).map(item),
    ),
  ];
}

async function drawSentences(entity, chosen, signal) {
  const question = { ...chosen, entity, top: SENTENCES_LISTED };
  const sentences = await get("explain", question, signal);
  const item = ({ quotation: sentence, row }) =>
    h("li.sentence", quotation(sentence, []), h("small", `row ${formatCount(row)}`));
  return [
    cardHead(
      "Sentences behind the score",
      "Those that raised it most, and those that lowered it most.",
      csvLink("explain", question, "the sentences"),
    ),
    twoSides(SCORE_SIDES, (side) =>
      sentences.filter((one) => (one.effect === "raised") === (side === "praise")).map(item),
    ),
  ];
}

export function entityView(id) {
  const competitors = () =>
    [...new Set(readAll("vs"))].filter((other) => other !== id).slice(0, MOST_COMPETITORS);
  const title = h("h1", { tabindex: -1 }, h("bdi", nameOf({ id })));
  const alias = h("p.lead", { hidden: nameOf({ id }).endsWith(id) }, h("bdi", id));
  const figures = new Panel();
  const history = new Panel("section.sheet.history");
  const comparison = new Panel();
  const picker = entityPicker({
    label: "Add a competitor",
    iconName: "add",
    excluded: () => [id, ...competitors()],
    pick: (other) => change({ vs: [...competitors(), other] }),
  });
  const topics = new Panel("section.sheet");
  const terms = new Panel("section.sheet");
  const details = h(
    "div.stack",
    h(
      "div.columns",
      dataset.first_date && history.element,
      dataset.entities > 1 && h("section.sheet.compare", comparison.element, picker),
    ),
    topics.element,
    terms.element,
  );
  const element = h("div", h("header.heading", title, alias), figures.element, details);
  let name = nameOf({ id });

  async function drawStanding(chosen, signal) {
    const {
      rows: [row],
      count,
    } = await standingsOf([id], chosen, signal);
    details.hidden = !row;
    if (!row) {
      return h(
        "div.sheet",
        emptiness("No reviews", "There is nothing of this name among the chosen reviews."),
      );
    }
    name = nameOf(row);
    fill(title, h("bdi", name));
    alias.hidden = name.endsWith(id);
    if (element.isConnected) document.title = `${name} · Plaudit`;
    return drawFigures(row, count, chosen, signal);
  }

  function update() {
    const ids = [id, ...competitors()];
    const chosen = filters();
    const per = read("per");
    const top = Number(read("top")) || FIRST_TOPICS;
    document.title = `${name} · Plaudit`;
    picker.hidden = ids.length > MOST_COMPETITORS;
    const ranked = figures.show(chosen, (signal) => drawStanding(chosen, signal));
    if (dataset.entities > 1) {
      // Both need the whole ranking, which the server remembers once it has made it.
      comparison.show([ids, chosen], (signal) =>
        ranked.then(() => drawComparison(ids, chosen, signal)),
      );
    }
    if (dataset.first_date) {
      history.show([ids, chosen, per], (signal) => drawHistory(ids, chosen, per, signal));
    }
    topics.show([ids, chosen, top], (signal) => drawTopics(ids, chosen, top, signal));
    terms.show(chosen, (signal) => (isApproval() ? drawSentences : drawTerms)(id, chosen, signal));
  }

  return { element, update, id };
}

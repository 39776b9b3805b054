// The view of one entity: its standing, what to fix, its topics, its history and its rivals.

import { get, getInFull, queryOf } from "./api.js";
import { basis } from "./basis.js";
import { among, dataset, introduce, isApproval, nameOf } from "./dataset.js";
import { daysOf, monthStart } from "./dates.js";
import { fill, h, icon } from "./dom.js";
import { drawSentences, drawTerms } from "./explanation.js";
import { formatInterval, formatReviews, formatScore, formatShare } from "./format.js";
import { drawHistory } from "./history.js";
import { Panel, emptiness } from "./panel.js";
import { cardHead, csvLink, hasInterval, hasStars, keptFacts, moreButton, stars } from "./parts.js";
import { entityPicker } from "./picker.js";
import { drawProblems, drawRequests } from "./problems.js";
import { scoredReviews, standingsOf } from "./ranking.js";
import { reviewsButton } from "./reviews.js";
import { drawComparison, drawRivalTopics } from "./rivals.js";
import { formatCount } from "./shared.js";
import { change, filters, read, readAll } from "./state.js";
import { entityTopics } from "./topics.js";

// Each has a colour of its own.
const MOST_COMPETITORS = 5;
const FIRST_TOPICS = 5;

async function drawFigures(row, count, chosen, signal) {
  const figure = (name, value, aside) =>
    h("div", h("dt", name), h("dd", value, aside && h("small", aside)));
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
    hasStars(row) && figure("Stars", stars(row)),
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

const BRIEF_SPANS = [
  [1, "The latest month"],
  [3, "The latest 3 months"],
  [12, "The latest 12 months"],
];

/** Each period but the last is set against the one before it. */
function briefMenu(entity, chosen) {
  const link = (text, since) =>
    h("a", { href: `api/brief?${queryOf({ ...chosen, entity, since })}`, target: "_blank" }, text);
  const last = daysOf(chosen.until).until || dataset.last_date;
  const spans = last ? BRIEF_SPANS.map(([months, text]) => [text, monthStart(last, 1 - months)]) : [];
  return h(
    "details.brief",
    h("summary.button", icon("page"), "Brief to print"),
    h(
      "div.popup",
      chosen.since && link("The chosen dates", chosen.since),
      spans.filter(([, since]) => since > dataset.first_date).map((span) => link(...span)),
      link("All the reviews"),
    ),
  );
}

export function entityView(id) {
  const competitors = () =>
    [...new Set(readAll("vs"))].filter((other) => other !== id).slice(0, MOST_COMPETITORS);
  const title = h("h1", { tabindex: -1 }, h("bdi", nameOf({ id })));
  const about = h("div");
  const tools = h("div.push");
  const figures = new Panel();
  const problems = new Panel("section.sheet");
  const requests = new Panel("section.sheet");
  const topics = new Panel("section.sheet");
  const history = new Panel("section.sheet.history");
  const comparison = new Panel();
  const picker = entityPicker({
    label: "Add a competitor",
    iconName: "add",
    excluded: () => [id, ...competitors()],
    pick: (other) => change({ vs: [...competitors(), other] }),
  });
  const rivals = new Panel("section.sheet");
  const terms = new Panel("section.sheet");
  const details = h(
    "div.stack",
    problems.element,
    requests.element,
    topics.element,
    h(
      "div.columns",
      dataset.first_date && history.element,
      dataset.entities > 1 && h("section.sheet.compare", comparison.element, picker),
    ),
    rivals.element,
    terms.element,
  );
  const element = h(
    "div",
    h("header.heading.entity", h("div", title, about), tools),
    figures.element,
    details,
  );

  async function drawStanding(chosen, signal) {
    const [standings, byLanguage] = await Promise.all([
      standingsOf([id], chosen, signal),
      getInFull("rank", { ...among([id], chosen), group: "language" }, signal),
      introduce([{ id }], signal),
    ]);
    const [row] = standings.rows;
    fill(title, h("bdi", nameOf({ id })));
    fill(about, keptFacts({ id }));
    if (element.isConnected) document.title = `${nameOf({ id })} · Plaudit`;
    details.hidden = !row;
    tools.hidden = !row;
    if (!row) {
      return h(
        "div.sheet",
        emptiness("No reviews", "There is nothing of this name among the chosen reviews."),
      );
    }
    const languages = byLanguage.rows.map(({ group, reviews }) => ({ language: group, reviews }));
    return h(
      "div.sheet.standing",
      await drawFigures(row, standings.count, chosen, signal),
      basis({ entity: id, languages, notes: byLanguage.notes }, signal),
    );
  }

  function update() {
    const ids = [id, ...competitors()];
    const chosen = filters();
    const per = read("per");
    const top = Number(read("top")) || FIRST_TOPICS;
    document.title = `${nameOf({ id })} · Plaudit`;
    picker.hidden = ids.length > MOST_COMPETITORS;
    fill(tools, briefMenu(id, chosen));
    const ranked = figures.show(chosen, (signal) => drawStanding(chosen, signal));
    problems.show([chosen, read("along"), read("problems")], (signal) =>
      drawProblems(id, chosen, signal),
    );
    requests.show(chosen, (signal) => drawRequests(id, chosen, signal));
    if (dataset.entities > 1) {
      // Both need the whole ranking, which the server remembers once it has made it.
      comparison.show([ids, chosen], (signal) =>
        ranked.then(() => drawComparison(ids, chosen, signal)),
      );
    }
    if (ids.length > 1) {
      rivals.show([ids, chosen], (signal) => drawRivalTopics(ids, chosen, signal));
    } else {
      rivals.clear();
    }
    if (dataset.first_date) {
      history.show([ids, chosen, per], (signal) => drawHistory(ids, chosen, per, signal));
    }
    topics.show([ids, chosen, top], (signal) => drawTopics(ids, chosen, top, signal));
    terms.show(chosen, (signal) => (isApproval() ? drawSentences : drawTerms)(id, chosen, signal));
  }

  return { element, update, id };
}

// The sheet that shows the reviews behind a number.

import { get } from "./api.js";
import { among, introduce, isApproval, nameOf } from "./dataset.js";
import { formatDate, formatRange, overlap } from "./dates.js";
import { fill, h, icon } from "./dom.js";
import { capitalised, formatColumn, formatReviews, formatSigned } from "./format.js";
import { marked, passages, setAs } from "./marks.js";
import { Panel, emptiness } from "./panel.js";
import { choice } from "./parts.js";
import { formatCount } from "./shared.js";
import { change, filters, read, readAll } from "./state.js";

const PAGE_SIZE = 20;

const SUSPICIONS = {
  copy: ({ like }) => `A copy of row ${formatCount(like)}`,
  automated: () => "An automated notice",
  paid: () => "Written for a free or cheaper product",
  burst: () => "One of a burst of reviews",
  stars: () => "Its stars and its text disagree",
};

// Finding the suspects of a large index is slow, so a list of reviews never waits for that.
let areSuspectsKnown = false;

export async function countSuspects(entity, signal) {
  const question = { ...filters(), "without-suspects": "", entity, suspects: "only", limit: 1 };
  const { total } = await get("reviews", question, signal);
  areSuspectsKnown = true;
  return total;
}

// The address holds each of these as "r.NAME". With `others`, the reviews are of the entities that
// the one in view is compared with. `wish` is a place among the wishes, and `about` its text.
const FIELDS = [
  "side",
  "entity",
  "others",
  "topic",
  "problem",
  "request",
  "suspects",
  "term",
  "negated",
  "counted",
  "wish",
  "about",
  "since",
  "until",
];
const ASKED_WORDS = ["term", "topic", "wish", "problem", "request"];
const inAddress = (question) =>
  Object.fromEntries(FIELDS.map((name) => [`r.${name}`, question[name]]));
const questionAsked = () => Object.fromEntries(FIELDS.map((name) => [name, read(`r.${name}`)]));

/** A number that opens its reviews. `label` says what it counts, for a screen reader. */
export const reviewsButton = (question, label, ...content) =>
  h(
    "button.number",
    {
      "aria-haspopup": "dialog",
      "aria-label": label,
      onclick: () => change(inAddress({ side: "all", ...question }), { memo: { isSheet: true } }),
    },
    content,
  );

function parametersOf({ side, others, about: _, since, until, ...asked }) {
  let chosen = filters();
  // Topics are discovered in the chosen reviews, so these must be the ones that were counted.
  if (asked.topic && read("vs")) chosen = among([read("entity"), ...readAll("vs")], chosen);
  if (others) chosen = among([read("entity")], chosen, "!=");
  if (asked.suspects) chosen["without-suspects"] = "";
  return {
    ...chosen,
    ...overlap(chosen, { since, until }),
    ...asked,
    for: asked.wish && read("for"),
    side: side === "all" ? "" : side,
    suspects: asked.suspects || (areSuspectsKnown ? "mark" : ""),
  };
}

function reviewText(review, column, parameters) {
  const characters = [...review.texts[column]];
  const [hits, mentions] = [review.hits, review.mentions].map((spans) =>
    spans.filter((span) => span.column === column),
  );
  const whole = [{ begin: 0, end: characters.length }];
  const isOfWords = ASKED_WORDS.some((name) => parameters[name]);
  const shown = passages(characters, isOfWords && mentions.length === 0 ? hits : mentions);
  const draw = (stretches) => [
    stretches.map((stretch) => [
      stretch.begin > 0 && " … ",
      marked(characters, stretch, hits, mentions),
    ]),
    stretches.at(-1).end < characters.length && " … ",
  ];
  const text = h("span", draw(shown));
  let isWhole = false;
  const toggle = ({ target }) => {
    isWhole = !isWhole;
    fill(text, draw(isWhole ? whole : shown));
    target.textContent = isWhole ? "Show less" : "Read all";
  };
  const isCut = shown[0].end - shown[0].begin < characters.length;
  return (
    characters.length > 0 &&
    h(
      "p",
      setAs(review.texts[column]),
      text,
      isCut && [" ", h("button.link", { onclick: toggle, lang: "en" }, "Read all")],
    )
  );
}

function badge({ points, approval }) {
  const draw = (isMinus, ...content) => h(isMinus ? "span.badge.minus" : "span.badge", content);
  if (!isApproval()) return draw(points < 0, formatSigned(points), h("span.unseen", " points"));
  return approval === null ? draw(false, "No view") : draw(approval < 50, `${approval}/100`);
}

const reviewItem = (review, parameters) =>
  h(
    "li.review",
    h(
      "header",
      !(parameters.problem || parameters.request) && badge(review),
      !parameters.entity && h("strong", h("bdi", nameOf(review))),
      review.date && h("time", formatDate(review.date)),
    ),
    review.suspect.length > 0 &&
      h(
        "div.suspicions",
        review.suspect.map((reason) => h("span.tag.suspect", SUSPICIONS[reason](review))),
      ),
    review.texts.map((_, column) => reviewText(review, column, parameters)),
    h(
      "footer",
      Object.entries(review.kept).map(
        ([name, value]) =>
          (value ?? "") !== "" && h("span", h("bdi", formatColumn(name)), ": ", h("bdi", String(value))),
      ),
      h("span.row", `row ${formatCount(review.row)}`),
    ),
  );

/** Each page of reviews ends with a button that the next page replaces. */
async function drawPage(parameters, offset, signal) {
  const { total, reviews } = await get(
    "reviews",
    { ...parameters, offset, limit: PAGE_SIZE },
    signal,
  );
  await introduce(reviews, signal);
  const shown = offset + reviews.length;
  const next = new Panel();
  const more = () =>
    next.show(shown, async () => (await drawPage(parameters, shown, signal)).content);
  const label = `Show more (${formatCount(total - shown)} left)`;
  if (shown < total) next.element.append(h("button.more", { onclick: more }, label));
  const list = h(
    "ul",
    reviews.map((review) => reviewItem(review, parameters)),
  );
  return { total, first: reviews[0], content: [list, next.element] };
}

function titleOf({ term, negated, topic, problem, request, suspects, about }) {
  if (suspects) return "Suspect reviews";
  if (term) return `“${negated === "true" ? "not " : ""}${term}”`;
  return capitalised(about || topic || problem || request || "reviews");
}

function sideChoice({ side, topic, wish }) {
  let labels = { praise: "Positive", complaint: "Negative" };
  if (topic) labels = { praise: "Praise", complaint: "Complaints" };
  if (wish) labels = { praise: "For", complaint: "Against" };
  const choose = (other) => change({ "r.side": other }, { replace: true });
  return choice("Side", Object.entries({ all: "All", ...labels }), side, choose);
}

export function reviewsSheet() {
  const title = h("h2", { id: "reviews-title" });
  const subtitle = h("p");
  const sides = h("div");
  const panel = new Panel("div.sheet-body");
  const dialog = h(
    "dialog",
    {
      "aria-labelledby": title.id,
      oncancel: leave,
      onclick: (event) => event.target === dialog && leave(event),
    },
    h(
      "header.sheet-head",
      h("div", title, subtitle),
      h("button.button.quiet", { "aria-label": "Close", onclick: leave }, icon("close")),
      sides,
    ),
    panel.element,
  );
  // So that the keyboard can scroll it.
  panel.element.tabIndex = 0;

  function leave(event) {
    event.preventDefault();
    if (history.state?.isSheet) history.back();
    else change(inAddress({}), { replace: true });
  }

  async function draw(question, signal) {
    const { total, first, content } = await drawPage(parametersOf(question), 0, signal);
    const whose = question.entity
      ? nameOf(first ?? { id: question.entity })
      : question.others && "the others";
    fill(
      subtitle,
      h("b", formatReviews(total)),
      whose && [" of ", h("bdi", whose)],
      formatRange(question) && `, ${formatRange(question)}`,
    );
    panel.element.scrollTop = 0;
    return total > 0 ? content : emptiness("No such reviews");
  }

  function update() {
    const question = questionAsked();
    if (!question.side) {
      dialog.close();
      panel.clear();
      subtitle.replaceChildren();
      return;
    }
    title.textContent = titleOf(question);
    const hasSides = !(question.term || question.problem || question.request || question.suspects);
    fill(sides, hasSides && sideChoice(question));
    if (!dialog.open) dialog.showModal();
    panel.show(parametersOf(question), (signal) => draw(question, signal));
  }

  return { element: dialog, update };
}

// The results of a search, and how its wishes were read.

import { getWithNotes } from "./api.js";
import { nameOf } from "./dataset.js";
import { announce, h } from "./dom.js";
import { capitalised, formatReviews } from "./format.js";
import { quotation } from "./marks.js";
import { emptiness } from "./panel.js";
import { bar, cardHead, csvLink, entityLink, moreButton, warnings } from "./parts.js";
import { reviewsButton } from "./reviews.js";
import { formatCount } from "./shared.js";

const READING =
  /^"(.*)" is read as (praise of|no|mentions of) (.*?)(?: \((.*)\))?: (\d+) for, (\d+) against$/s;
const AIMS = {
  "praise of": "read as praise on",
  no: "read as few mentions of",
  "mentions of": "read as many mentions of",
};

/** The notes are those that the command prints. A wish that no review speaks of has no reading. */
function readingOf(wish, notes) {
  const match = notes.map((note) => note.text.match(READING)).find((found) => found?.[1] === wish);
  if (!match) return undefined;
  const [, , aim, subject, terms = "", inFavour, against] = match;
  return {
    aim,
    subject,
    for: Number(inFavour),
    against: Number(against),
    terms: terms.split(", ").filter((term) => term && term !== "..."),
  };
}

const questionOn = (wish, entity) => ({
  entity: entity?.id,
  wish: wish.place + 1,
  about: wish.text,
});

function sideCounts(counts, wish, entity) {
  const count = (key, side) => {
    const words = `${formatCount(counts[key])} ${key}`;
    if (counts[key] === 0) return h("span", words);
    const question = { ...questionOn(wish, entity), side };
    const label = `${words} ${wish.text}${entity ? `, ${nameOf(entity)}` : ""}`;
    return h(side === "praise" ? "span.plus" : "span.minus", reviewsButton(question, label, words));
  };
  return h("p.counts", count("for", "praise"), count("against", "complaint"));
}

function readingItem(wish) {
  const { text, reading } = wish;
  if (!reading) {
    return h(
      "li.unheard",
      h("strong", h("bdi", capitalised(text))),
      h("p.meaning", "counts for nothing, as no review speaks of it"),
    );
  }
  const also = reading.terms.length > 0 && `: ${reading.terms.join(", ")}`;
  return h(
    "li",
    h("strong", h("bdi", capitalised(text))),
    h("p.meaning", `${AIMS[reading.aim]} `, h("bdi", reading.subject), also),
    sideCounts(reading, wish),
  );
}

/** A wish that is named like another column, such as "rank", has a suffix. */
const scoreOf = (entity, wish) =>
  [entity[`${wish}_2`], entity[wish]].find((score) => typeof score === "number") ?? 0;

function wishCell(entity, wish) {
  const said = entity.wishes[wish.place];
  const score = Math.round(scoreOf(entity, wish.text));
  const isJudged = said.for + said.against > 0;
  const { aim, subject, terms } = wish.reading;
  const isAgainst = said.against > said.for;
  const silence = aim === "no" ? "No review reports it." : "No review gives an opinion.";
  return h(
    isAgainst ? "div.wish.minus" : "div.wish",
    h(
      "div.measure",
      h("bdi", capitalised(wish.text)),
      h(
        "b",
        isJudged
          ? reviewsButton(questionOn(wish, entity), `${wish.text}: ${score} of 100`, score)
          : score,
      ),
    ),
    bar(score / 100, isAgainst),
    isJudged ? sideCounts(said, wish, entity) : h("p.counts", silence),
    said.quotation && quotation(said.quotation, [subject, ...terms]),
  );
}

const resultItem = (entity, wishes) =>
  h(
    "li.result",
    h(
      "header",
      h("span.place", entity.rank),
      h("h3", entityLink(entity)),
      reviewsButton({ entity: entity.id }, undefined, formatReviews(entity.reviews)),
      h("div.match", bar(entity.score / 100), h("b", Math.round(entity.score)), h("small", "/100")),
    ),
    wishes.length > 0 &&
      h(
        "div.wishes",
        wishes.map((wish) => wishCell(entity, wish)),
      ),
  );

export async function drawResults(question, top, showMore, signal) {
  const { answer, notes } = await getWithNotes("search", { ...question, top: top + 1 }, signal);
  if (answer.length === 0) return h("div.sheet", emptiness("No reviews to search"));
  const wishes = answer[0].wishes.map(({ wish }, place) => ({
    place,
    text: wish,
    reading: readingOf(wish, notes),
  }));
  const heard = wishes.filter((wish) => wish.reading);
  // Each unheard wish has its own line.
  const otherNotes = notes.filter((note) => !note.text.startsWith("no review speaks of"));
  announce(`Best match: ${nameOf(answer[0])}`);
  return [
    wishes.length > 0 &&
      h("ul.readings", { "aria-label": "How your wishes were read" }, wishes.map(readingItem)),
    warnings(otherNotes),
    h(
      "section.sheet",
      cardHead(
        heard.length > 0 ? "Best matches" : "Best overall",
        undefined,
        csvLink("search", question, "the results"),
      ),
      h(
        "ol.results",
        answer.slice(0, top).map((entity) => resultItem(entity, heard)),
      ),
      answer.length > top && moreButton(showMore),
    ),
  ];
}

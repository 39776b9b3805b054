// The results of a search, and how its wishes were read.

import { getInFull } from "./api.js";
import { basis } from "./basis.js";
import { nameOf } from "./dataset.js";
import { announce, h } from "./dom.js";
import { capitalised, formatReviews } from "./format.js";
import { quotation } from "./marks.js";
import { emptiness } from "./panel.js";
import { bar, cardHead, csvLink, entityLink, keptFacts, moreButton, stars } from "./parts.js";
import { askForList, rankSome } from "./ranking.js";
import { reviewsButton } from "./reviews.js";
import { formatCount } from "./shared.js";
import { filters } from "./state.js";

const MOST_SHOWN_WORDS = 5;
const AIMS = {
  praise: "Goes by what people say of",
  absence: "The fewer reports the better, of",
  presence: "The more mentions the better, of",
};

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
  if (!reading.counts) {
    const lack = reading.reviews > 0 ? "gives an opinion of it" : "speaks of it";
    return h(
      "li.unheard",
      h("strong", h("bdi", capitalised(text))),
      h("p.meaning", `Counts for nothing, as no review ${lack} in those words`),
    );
  }
  const shown = reading.words.slice(0, MOST_SHOWN_WORDS);
  const also = shown.length > 0 && `: ${shown.join(", ")}`;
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
  const { aim, subject, words } = wish.reading;
  const isAgainst = said.against > said.for;
  const silence = aim === "absence" ? "No report of it was found." : "No opinion of it was found.";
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
    said.quotation && quotation(said.quotation, [subject, ...words]),
    said.other_quotation &&
      h(
        isAgainst ? "div.other.plus" : "div.other.minus",
        h("b", "But"),
        quotation(said.other_quotation, [subject, ...words]),
      ),
  );
}

const resultItem = (entity, standing, wishes) =>
  h(
    "li.result",
    h(
      "header",
      h("span.place", entity.rank),
      h("h3", entityLink(entity)),
      h(
        "div.about",
        stars(standing),
        reviewsButton({ entity: entity.id }, undefined, formatReviews(entity.reviews)),
        keptFacts(entity),
      ),
      h("div.match", bar(entity.score / 100), h("b", Math.round(entity.score)), h("small", "/100")),
    ),
    wishes.length > 0 &&
      h(
        "div.wishes",
        wishes.map((wish) => wishCell(entity, wish)),
      ),
  );

export async function drawResults(asked, top, showMore, signal) {
  const answer = await askForList("search", asked, top, signal);
  const { rows, facts, notes } = answer;
  if (rows.length === 0) return h("div.sheet", emptiness("No reviews to search"));
  const wishes = facts.wishes.map((reading, place) => ({ place, text: reading.wish, reading }));
  const heard = wishes.filter((wish) => wish.reading.counts);
  // A ranking says what was left out, and each unheard wish has its own line.
  const { notes: ofRanking } = await getInFull("rank", { ...filters(), top: 1 }, signal);
  const otherNotes = [
    ...ofRanking.filter((note) => note.kind === "info"),
    ...notes.filter((note) => note.kind === "warning" && note.code !== "wish-unused"),
  ];
  const ids = rows.map((row) => row.id);
  const standings = await rankSome(ids, filters(), {}, signal);
  const standingOf = (entity) => standings.find((row) => row.id === entity.id);
  const readings = (label, some) =>
    some.length > 0 && h(`ul.readings.${label}`, { "aria-label": `Wishes ${label}` }, some.map(readingItem));
  announce(`Best match: ${nameOf(rows[0])}`);
  return [
    readings("understood", heard),
    readings("unused", wishes.filter((wish) => !heard.includes(wish))),
    h(
      "section.sheet.listing",
      cardHead(
        heard.length > 0 ? "Best matches" : "Best overall",
        answer.limitInWords,
        csvLink("search", answer.question, "the results"),
      ),
      basis({ notes: otherNotes }, signal),
      h(
        "ol.results",
        rows.map((entity) => resultItem(entity, standingOf(entity), heard)),
      ),
      answer.hasMore && moreButton(showMore),
    ),
  ];
}

// The sentences or the words that moved an entity's score most.

import { get } from "./api.js";
import { h } from "./dom.js";
import { formatSigned } from "./format.js";
import { quotation } from "./marks.js";
import { cardHead, csvLink } from "./parts.js";
import { reviewsButton } from "./reviews.js";
import { formatCount } from "./shared.js";
import { twoSides } from "./topics.js";

const TERMS_LISTED = 8;
const SENTENCES_LISTED = 4;
const SCORE_SIDES = {
  praise: { heading: "Raised the score", nothing: "Nothing." },
  complaint: { heading: "Lowered the score", nothing: "Nothing." },
};

export async function drawTerms(entity, chosen, signal) {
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

export async function drawSentences(entity, chosen, signal) {
  const question = { ...chosen, entity, top: SENTENCES_LISTED };
  const sentences = await get("explain", question, signal);
  const item = ({ quotation: sentence, row }) =>
    h("li.sentence", quotation(sentence), h("small", `row ${formatCount(row)}`));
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

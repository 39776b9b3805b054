// What is praised and what is complained of, in all the reviews or in those of one entity.

import { dataset } from "./dataset.js";
import { h } from "./dom.js";
import { capitalised, formatReviews, formatShare } from "./format.js";
import { quotation } from "./marks.js";
import { bar } from "./parts.js";
import { reviewsButton } from "./reviews.js";

const SIDES = {
  praise: { heading: "People like", verb: "praise", nothing: "Nothing is clearly praised." },
  complaint: {
    heading: "People dislike",
    verb: "complain of",
    nothing: "Nothing is clearly complained of.",
  },
};

/** To praise the noise is to say "Quiet". */
export const topicLabel = ({ topic, side }) =>
  dataset.labels.find((label) => label.topic === topic)?.[side] ?? capitalised(topic);

/** The good and the bad, in two lists side by side. `itemsOf(side)` gives each its items. */
export const twoSides = (wording, itemsOf) =>
  h(
    "div.sides",
    Object.entries(wording).map(([side, { heading, nothing }]) => {
      const items = itemsOf(side);
      return h(
        side === "praise" ? "section.plus" : "section.minus",
        h("h3", heading),
        items.length > 0 ? h("ul", items) : h("p.nothing", nothing),
      );
    }),
  );

/** `largest` is the share that fills a bar. */
function shareLine(topic, share, largest, whose, ...label) {
  const { side, topic: name } = topic;
  const reviews = whose.others ? "the others’ reviews" : "reviews";
  const words = `${formatShare(share)} of ${reviews} ${SIDES[side].verb} ${name}`;
  return h(
    whose.others ? "div.share.others" : "div.share",
    h("span", label),
    share > 0
      ? reviewsButton({ ...whose, topic: name, side }, words, formatShare(share))
      : h("span", "0%"),
    bar(share / largest, side === "complaint"),
  );
}

const largestShare = (topics) =>
  Math.max(...topics.flatMap((topic) => [topic.share, topic.others_share ?? 0]));

export const topicSummary = (topics) =>
  twoSides(SIDES, (side) =>
    topics
      .filter((topic) => topic.side === side)
      .map((topic) =>
        h(
          "li",
          shareLine(
            topic,
            topic.share,
            largestShare(topics),
            {},
            h("bdi", topicLabel(topic)),
          ),
        ),
      ),
  );

export const entityTopics = (topics, entity, othersName) =>
  twoSides(SIDES, (side) =>
    topics
      .filter((topic) => topic.side === side)
      .map((topic) =>
        h(
          "li.topic",
          h(
            "div.topic-name",
            h("h4", { title: topic.words }, h("bdi", topicLabel(topic))),
            reviewsButton(
              { entity, topic: topic.topic, side },
              undefined,
              formatReviews(topic.reviews),
            ),
          ),
          h(
            "div",
            shareLine(topic, topic.share, largestShare(topics), { entity }, "Here"),
            topic.others_share !== null &&
              shareLine(topic, topic.others_share, largestShare(topics), { others: 1 }, othersName),
          ),
          topic.quotation && quotation(topic.quotation, topic.words.split("; ")),
        ),
      ),
  );

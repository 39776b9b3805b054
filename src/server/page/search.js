// The first view: one box, and under it the results or else the overall ranking.

import { get } from "./api.js";
import { dataset } from "./dataset.js";
import { formatDate } from "./dates.js";
import { afterPause, fill, h, icon } from "./dom.js";
import { formatReviews } from "./format.js";
import { Panel } from "./panel.js";
import { cardHead, csvLink } from "./parts.js";
import { drawCommonProblems } from "./problems.js";
import { drawRanking } from "./ranking.js";
import { searchable } from "./shared.js";
import { change, filters, listFilters, read } from "./state.js";
import { topicSummary } from "./topics.js";
import { drawResults } from "./wishes.js";

const FIRST_RESULTS = 10;
const FIRST_RANKED = 20;
const MOST_SUGGESTIONS = 7;
const TOPICS_LISTED = 6;
// Nobody wishes for noise.
const WISHES = {
  __proto__: null,
  ads: "no ads",
  bugs: "no bugs",
  cleanliness: "clean",
  crashes: "no crashes",
  noise: "quiet",
  price: "good value",
  smell: "no smell",
};

function datasetInWords() {
  const { name, reviews, first_date: first, last_date: last } = dataset;
  const month = (day) => formatDate(day.slice(0, 7));
  return [
    formatReviews(reviews),
    " in ",
    h("bdi", name),
    first && `, ${month(first)} to ${month(last)}`,
  ];
}

export function searchView() {
  const box = h("input", {
    type: "search",
    "aria-label": "Your wishes",
    placeholder: "Your wishes, in your own words",
    maxlength: 500,
    autocomplete: "off",
    enterkeyhint: "search",
    oninput: afterPause(ask),
  });
  const suggestions = h("div.suggestions", { role: "group", "aria-label": "Suggested wishes" });
  const results = new Panel("div.found");
  const ranking = new Panel("section.sheet.listing");
  const problems = new Panel("section.sheet.summary");
  const topics = new Panel("section.sheet.summary");
  const overview = h("div.columns", ranking.element, h("div.stack", problems.element, topics.element));
  const element = h(
    "div",
    h(
      "header.hero",
      h("h1", { tabindex: -1 }, "What matters to you?"),
      h("p.lead", datasetInWords()),
      h("form.box", { role: "search", onsubmit: submit }, icon("search"), box),
      suggestions,
    ),
    results.element,
    overview,
  );
  let topicNames = [];
  let asked;

  function ask() {
    if (!element.isConnected || box.value === read("for")) return;
    // One search is one step back, however many keys it took.
    const replace = Boolean(read("for") && box.value);
    asked = box.value;
    change({ for: box.value, top: "" }, { replace });
  }

  function submit(event) {
    event.preventDefault();
    ask();
    // This puts a phone's keyboard away.
    if (matchMedia("(pointer: coarse)").matches) box.blur();
  }

  function suggest() {
    const add = (name) => {
      box.value = [box.value.replace(/[\s,.]+$/, ""), name].filter(Boolean).join(", ");
      ask();
    };
    // Nobody who looks for a hotel wishes for "hotel".
    const said = searchable(`${box.value} ${dataset.id_column}`)
      .split(/[^\p{L}\p{N}-]+/u)
      .join(" ");
    const unused = topicNames.filter((name) => !` ${said} `.includes(` ${searchable(name)} `));
    fill(
      suggestions,
      unused
        .slice(0, MOST_SUGGESTIONS)
        .map((name) => h("button.chip", { onclick: () => add(name) }, icon("add"), h("bdi", name))),
    );
  }

  async function drawTopics(chosen, signal) {
    const question = { ...chosen, top: TOPICS_LISTED };
    const found = await get("topics", question, signal);
    const asWish = ({ topic }) => WISHES[topic] ?? topic;
    topicNames = [...new Set(found.map(asWish))];
    suggest();
    return [
      cardHead(
        "What people talk about",
        "As a share of the reviews.",
        csvLink("topics", question, "the topics"),
      ),
      topicSummary(found),
    ];
  }

  function update() {
    // What was typed since the last pause must stay.
    if (asked !== read("for")) box.value = asked = read("for");
    const wishes = asked.trim();
    const chosen = filters();
    const listed = listFilters();
    const first = wishes ? FIRST_RESULTS : FIRST_RANKED;
    const top = Number(read("top")) || first;
    const showMore = () => change({ top: top + 2 * first }, { replace: true });
    document.title = `${wishes || dataset.name} · Plaudit`;
    overview.hidden = Boolean(wishes);
    element.classList.toggle("searching", Boolean(wishes));
    if (wishes) {
      const question = { for: wishes, ...listed };
      results.show([question, top], (signal) => drawResults(question, top, showMore, signal));
    } else {
      results.clear();
      ranking.show([listed, top], (signal) => drawRanking(listed, top, showMore, signal));
      problems.show(chosen, (signal) => drawCommonProblems(chosen, signal));
    }
    topics.show(chosen, (signal) => drawTopics(chosen, signal));
    suggest();
  }

  return { element, update, box };
}

// What a card's numbers rest on: the languages, what was left out and why, and the suspects.

import { queryOf } from "./api.js";
import { oneOf } from "./conditions.js";
import { dataset } from "./dataset.js";
import { fill, h } from "./dom.js";
import { setCondition } from "./filters.js";
import { capitalised, formatLanguage, formatShare } from "./format.js";
import { countSuspects, reviewsButton } from "./reviews.js";
import { formatCount } from "./shared.js";
import { change, filters, read } from "./state.js";

const LANGUAGES_SHOWN = 4;
const LEFT_OUT = ["uncounted", "no-view"];

function languageShares(languages) {
  const all = languages.reduce((sum, one) => sum + one.reviews, 0);
  const named = languages
    .filter(({ language }) => language && language !== "und")
    .sort((a, b) => b.reviews - a.reviews);
  const button = ({ language, reviews }) =>
    h(
      "button.number",
      {
        title: `Only reviews in ${formatLanguage(language)}`,
        onclick: () => setCondition("language", "=", oneOf("language", [language])),
      },
      h("b", h("bdi", formatLanguage(language))),
      ` ${formatShare(reviews / all)}`,
    );
  const shown = named.filter(({ reviews }) => reviews >= all / 100).slice(0, LANGUAGES_SHOWN);
  const more = named.length - shown.length;
  return h("p.languages", shown.map(button), more > 0 && h("span", `and ${more} more`));
}

/** It stays empty if there are none, or if the server has no time to look for them. */
function suspectsSwitch(entity, signal) {
  const element = h("div.suspects", { "aria-busy": "true" });
  const draw = (count) => {
    const words = `${formatCount(count)} suspect review${count === 1 ? "" : "s"}`;
    const input = h("input", {
      type: "checkbox",
      role: "switch",
      "aria-label": `Leave out ${words}`,
      checked: Boolean(read("without-suspects")),
      onchange: () => change({ "without-suspects": input.checked ? "true" : "" }),
    });
    return [h("label", input, "Leave out"), reviewsButton({ entity, suspects: "only" }, undefined, words)];
  };
  countSuspects(entity, signal)
    .catch(() => 0)
    .then((count) => {
      fill(element, count > 0 && draw(count));
      element.ariaBusy = "false";
    });
  return element;
}

/** Without `languages`, those of all the reviews are shown while no filter is on. */
export function basis({ entity, languages, notes }, signal) {
  const sentence = (note) => `${capitalised(note.text)}. `;
  const leftOut = notes.filter((note) => LEFT_OUT.includes(note.code)).map(sentence);
  const isUnfiltered = String(queryOf(filters())) === "";
  return h(
    "div.basis",
    languageShares(languages ?? (isUnfiltered ? dataset.languages : [])),
    h("p.left-out", leftOut.map((text) => text.replace(/\d+/g, (digits) => formatCount(Number(digits))))),
    suspectsSwitch(entity, signal),
    notes.filter((note) => note.kind === "warning").map((note) => h("p.notice", sentence(note))),
  );
}

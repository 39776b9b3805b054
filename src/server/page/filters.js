// The controls that choose reviews by date and by kept column, and the chips that show the choice.

import { condition, conditionInWords, oneOf, parseCondition } from "./conditions.js";
import { dataset, usualMinimum } from "./dataset.js";
import { daysOf, formatRange } from "./dates.js";
import { afterPause, fill, h, icon } from "./dom.js";
import { capitalised, formatColumn, formatLanguage } from "./format.js";
import { change, filters, read } from "./state.js";

const MOST_NUMBERS_LISTED = 11;
const MOST_LANGUAGES_LISTED = 16;

const isOn = (column, operator) => (text) => {
  const parsed = parseCondition(text);
  return parsed.column === column && parsed.operator === operator;
};

function valuesOf(column, operator) {
  const text = filters().where.find(isOn(column, operator));
  return text ? parseCondition(text).values : [];
}

export function setCondition(column, operator, text) {
  const others = filters().where.filter((other) => !isOn(column, operator)(other));
  change({ where: [...others, text] }, { replace: true });
}

// Each control has an `element`, and most an `update()` that makes it agree with the address.

function box(attributes, valueNow, apply) {
  const oninput = afterPause(() => element.validity.badInput || apply(element.value.trim()), 350);
  const element = h("input", { ...attributes, oninput });
  return {
    element,
    update: () => element === document.activeElement || (element.value = valueNow()),
  };
}

const dateBox = (end, label) =>
  box(
    { type: "date", "aria-label": label, min: dataset.first_date, max: dataset.last_date },
    () => daysOf(read(end))[end],
    // A year that is half typed is a valid one, such as 0020.
    (day) => day.startsWith("0") || change({ [end]: day }, { replace: true }),
  );

const minimumBox = () =>
  box(
    { type: "number", min: 1, placeholder: usualMinimum() || 1, "aria-label": "Fewest reviews to be listed" },
    () => read("min-reviews"),
    (count) => /^\d*$/.test(count) && change({ "min-reviews": count }, { replace: true }),
  );

const operandBox = (column, operator, attributes) =>
  box(
    attributes,
    () => valuesOf(column, operator).join(" "),
    (typed) => setCondition(column, operator, typed && condition(column, operator, typed)),
  );

function valueToggle(column, value, label = value || "empty") {
  const toggle = () => {
    const others = valuesOf(column, "=").filter((other) => other !== value);
    const values = input.checked ? [...others, value] : others;
    setCondition(column, "=", values.length > 0 ? oneOf(column, values) : "");
  };
  const input = h("input.unseen", { type: "checkbox", onchange: toggle });
  return {
    element: h("label.chip", input, h("bdi", label)),
    update: () => (input.checked = valuesOf(column, "=").includes(value)),
  };
}

function columnControls({ name, values, is_numeric: isNumeric, is_of_entities: isOfEntities }) {
  // A price is a range however few there are.
  const isRange = isNumeric && (isOfEntities || values.length > MOST_NUMBERS_LISTED);
  if (values.length > 0 && !isRange) {
    const collator = new Intl.Collator(undefined, { numeric: true });
    return values
      .map(String)
      .sort(collator.compare)
      .map((value) => valueToggle(name, value));
  }
  if (!isNumeric) {
    return [
      operandBox(name, "~", { placeholder: "Has the word", "aria-label": `${name} has the word` }),
    ];
  }
  return [
    [">=", "at least"],
    ["<=", "at most"],
  ].map(([operator, words]) =>
    operandBox(name, operator, {
      type: "number",
      step: "any",
      placeholder: capitalised(words),
      "aria-label": `${name} ${words}`,
    }),
  );
}

function activeChips() {
  const { where, since, until } = filters();
  const minimum = read("min-reviews");
  const chip = (text, changes) =>
    h(
      "button.chip.on",
      { "aria-label": `Remove filter ${text}`, onclick: () => change(changes) },
      h("bdi", capitalised(text)),
      icon("close"),
    );
  return [
    ...(since || until ? [chip(formatRange({ since, until }), { since: "", until: "" })] : []),
    ...where.map((text) =>
      chip(conditionInWords(text), { where: where.filter((other) => other !== text) }),
    ),
    ...(read("without-suspects") ? [chip("without suspects", { "without-suspects": "" })] : []),
    ...(minimum ? [chip(`with ${minimum} or more reviews`, { "min-reviews": "" })] : []),
  ];
}

export function filterBar() {
  const groups = dataset.columns
    .filter((column) => column.name.toLowerCase() !== "language")
    .map((column) => [column.name, columnControls(column)]);
  if (dataset.languages.length > 1) {
    const toggles = dataset.languages
      .slice(0, MOST_LANGUAGES_LISTED)
      .map(({ language }) => valueToggle("language", language, formatLanguage(language)));
    groups.push(["Language", toggles]);
  }
  if (dataset.first_date) {
    groups.unshift([
      "Dates",
      [dateBox("since", "From"), { element: h("span", "to") }, dateBox("until", "Until")],
    ]);
  }
  if (dataset.entities > 1) groups.push(["Min. reviews", [minimumBox()]]);

  const form = h(
    "div.filter-form",
    { id: "filter-form", hidden: true, onkeydown: closeOnEscape },
    h(
      "div",
      groups.map(([name, controls]) =>
        h(
          "fieldset",
          h("legend", formatColumn(name)),
          h(
            "div",
            controls.map((control) => control.element),
          ),
        ),
      ),
    ),
  );
  const chips = h("div.active-filters");
  const button = h(
    "button.button",
    {
      hidden: groups.length === 0,
      "aria-expanded": "false",
      "aria-controls": form.id,
      onclick: toggle,
    },
    icon("filter"),
    "Filters",
  );

  function toggle() {
    form.hidden = !form.hidden;
    button.ariaExpanded = String(!form.hidden);
  }

  function closeOnEscape(event) {
    if (event.key !== "Escape") return;
    toggle();
    button.focus();
  }

  function update() {
    for (const [, controls] of groups) controls.forEach((control) => control.update?.());
    const active = activeChips();
    fill(chips, active.length > 0 && h("span", "Only"), active);
  }

  return { button, elements: [form, chips], update };
}

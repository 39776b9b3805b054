// A box that finds an entity by its name, as an ARIA combobox.

import { get } from "./api.js";
import { nameOf, remember } from "./dataset.js";
import { afterPause, fill, h, icon } from "./dom.js";
import { capitalised, formatReviews } from "./format.js";

const MOST_OPTIONS = 8;
let pickerCount = 0;

/** Calls `pick` with the id. `excluded()` are the ids not to offer. */
export function entityPicker({ label, iconName, pick, excluded = () => [] }) {
  const listId = `picker-${++pickerCount}`;
  const list = h("ul", { id: listId, role: "listbox", "aria-label": label });
  const message = h("p", { role: "status" });
  // A press on the list must not take the focus from the box, which would close it.
  const popup = h(
    "div.popup",
    { hidden: true, onmousedown: (event) => event.preventDefault() },
    list,
    message,
  );
  const input = h("input", {
    role: "combobox",
    placeholder: label,
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": label,
    "aria-controls": listId,
    "aria-expanded": "false",
    "aria-autocomplete": "list",
    onclick: look,
    oninput: afterPause(look),
    onblur: close,
    onkeydown: steer,
  });
  let entities = [];
  let active = 0;
  let listedFor;
  let request;

  function close() {
    request?.abort();
    popup.hidden = true;
    input.ariaExpanded = "false";
    input.removeAttribute("aria-activedescendant");
  }

  function activate(place) {
    active = (place + entities.length) % entities.length;
    [...list.children].forEach((option, at) => (option.ariaSelected = String(at === active)));
    input.setAttribute("aria-activedescendant", `${listId}-${active}`);
  }

  function choose(entity) {
    input.value = "";
    close();
    pick(entity.id);
  }

  async function look() {
    if (document.activeElement !== input) return;
    request?.abort();
    const { signal } = (request = new AbortController());
    const typed = input.value;
    const unwanted = excluded();
    try {
      const found = await get(
        "entities",
        { q: typed.trim(), limit: MOST_OPTIONS + unwanted.length },
        signal,
      );
      entities = remember(found)
        .filter(({ id }) => !unwanted.includes(id))
        .slice(0, MOST_OPTIONS);
      message.textContent = entities.length > 0 ? "" : "No name matches.";
    } catch (error) {
      if (signal.aborted) return;
      entities = [];
      message.textContent = capitalised(error.message);
    }
    listedFor = typed;
    fill(
      list,
      entities.map((entity, at) =>
        h(
          "li",
          { id: `${listId}-${at}`, role: "option", onclick: () => choose(entity) },
          h("bdi", nameOf(entity)),
          h("small", formatReviews(entity.reviews)),
        ),
      ),
    );
    popup.hidden = false;
    input.ariaExpanded = "true";
    if (entities.length > 0) activate(0);
  }

  async function steer(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") close();
    if (step) {
      event.preventDefault();
      if (popup.hidden) look();
      else if (entities.length > 0) activate(active + step);
    }
    if (event.key === "Enter" && !event.isComposing) {
      // A fast typist is ahead of the list.
      if (listedFor !== input.value) await look();
      if (!popup.hidden && listedFor === input.value && entities.length > 0) {
        choose(entities[active]);
      }
    }
  }

  return h("div.picker", icon(iconName), input, popup);
}

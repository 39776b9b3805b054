// A part of the page that waits for the server, with its loading, failed and empty states.

import { queryOf } from "./api.js";
import { fill, h } from "./dom.js";
import { capitalised } from "./format.js";
import { change, listFilters } from "./state.js";

export class Panel {
  #inputs;
  #request;

  constructor(selector = "div") {
    this.element = h(`${selector}.panel`);
  }

  /**
   * Shows what `draw(signal)` resolves to, unless `inputs` are those that it shows already. The old
   * content stays, dimmed, until then, and an older request is cancelled.
   */
  async show(inputs, draw) {
    if (JSON.stringify(inputs) === this.#inputs) return;
    this.#inputs = JSON.stringify(inputs);
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    this.element.ariaBusy = "true";
    if (!this.element.hasChildNodes()) this.element.append(skeleton());

    const content = await draw(signal).catch((error) =>
      failure(error, () => {
        this.#inputs = undefined;
        this.show(inputs, draw);
      }),
    );
    if (signal.aborted) return;
    fill(this.element, content);
    this.element.ariaBusy = "false";
  }

  clear() {
    this.#request?.abort();
    this.#inputs = undefined;
    this.element.ariaBusy = "false";
    this.element.replaceChildren();
  }
}

const skeleton = () =>
  h(
    "div.skeleton",
    h("span.unseen", "Loading"),
    Array.from({ length: 5 }, () => h("i")),
  );

function clearFiltersButton() {
  const set = [...queryOf(listFilters()).keys()];
  const clear = () => change(Object.fromEntries(set.map((name) => [name, ""])));
  return set.length > 0 && h("button.button", { onclick: clear }, "Clear filters");
}

const failure = (error, retry) =>
  h(
    "div.message.failure",
    { role: "alert" },
    h("strong", "That did not work"),
    h("p", capitalised(error.message)),
    h("div", h("button.button", { onclick: retry }, "Try again"), clearFiltersButton()),
  );

export const emptiness = (heading, advice) =>
  h("div.message", h("strong", heading), advice && h("p", advice), h("div", clearFiltersButton()));

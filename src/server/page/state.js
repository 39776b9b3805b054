// The whole state of the page is the query of its address, so that any view can be sent as a link.

import { queryOf } from "./api.js";

const current = () => new URLSearchParams(location.search);

export const read = (name) => current().get(name) ?? "";
export const readAll = (name) => current().getAll(name);

/** What chooses the reviews in every view, under the API's own names. */
export const filters = () => ({
  where: readAll("where"),
  since: read("since"),
  until: read("until"),
  "without-suspects": read("without-suspects"),
});

/** The same for the lists of entities, which can also leave out those with few reviews. */
export const listFilters = () => ({ ...filters(), "min-reviews": read("min-reviews") });

function addressOf(parameters) {
  const query = String(queryOf(parameters));
  return location.pathname + (query && `?${query}`);
}

/** The address of another view of the same reviews. */
export const viewAddress = (parameters) => addressOf({ ...parameters, ...listFilters() });

let onChange;

export function visit(address, { replace = false, memo = null } = {}) {
  if (replace || address === location.pathname + location.search) {
    history.replaceState(history.state, "", address);
  } else {
    history.pushState(memo, "", address);
  }
  onChange({ isReturn: false });
}

/** Sets some parameters and keeps the rest. With `replace`, Back skips this step. */
export function change(changes, options) {
  const kept = Object.fromEntries([...current().keys()].map((name) => [name, readAll(name)]));
  visit(addressOf({ ...kept, ...changes }), options);
}

/** Calls `listener` now and after each change. Links within the page then need no reload. */
export function watch(listener) {
  onChange = listener;
  addEventListener("popstate", () => listener({ isReturn: true }));
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (link?.pathname !== location.pathname || wantsNewTab) return;
    event.preventDefault();
    visit(link.pathname + link.search);
  });
  listener({ isReturn: true });
}

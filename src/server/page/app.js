// Starts the page, and shows the view that its address names.

import { changesView } from "./changes.js";
import { dataset, loadDataset } from "./dataset.js";
import { fill, h } from "./dom.js";
import { entityView } from "./entity.js";
import { filterBar } from "./filters.js";
import { Panel } from "./panel.js";
import { entityPicker } from "./picker.js";
import { reviewsSheet } from "./reviews.js";
import { searchView } from "./search.js";
import { byId } from "./shared.js";
import { read, viewAddress, visit, watch } from "./state.js";

function start(stage) {
  // Views are kept, so that Back finds one as it was left.
  const search = searchView();
  const changes = dataset.first_date && changesView();
  let entity;
  let shown;

  const filters = filterBar();
  const sheet = reviewsSheet();
  const finder = entityPicker({
    label: "Find by name",
    iconName: "search",
    pick: (id) => visit(viewAddress({ entity: id })),
  });
  fill(byId("tools"), !dataset.onlyId && finder, filters.button);
  fill(byId("filters"), filters.elements);
  document.body.append(sheet.element);

  function viewAsked() {
    if (!read("entity") && read("view") === "changes" && changes) return changes;
    // With one entity there is nothing to choose among, so its page is the home page.
    const id = read("entity") || (!read("for") && dataset.onlyId);
    if (!id) return search;
    if (entity?.id !== id) entity = entityView(id);
    return entity;
  }

  const tab = (view, text, parameters) =>
    h("a", { href: viewAddress(parameters), "aria-current": view === shown && "page" }, text);

  watch(({ isReturn }) => {
    const view = viewAsked();
    if (view !== shown) {
      shown = view;
      stage.replaceChildren(view.element);
      if (!isReturn) {
        scrollTo(0, 0);
        view.element.querySelector("h1").focus({ preventScroll: true });
      }
    }
    view.update();
    filters.update();
    sheet.update();
    fill(
      byId("tabs"),
      dataset.onlyId
        ? tab(entity, "Overview", {})
        : tab(search, "Search", { for: search.box.value }),
      changes && tab(changes, "What changed", { view: "changes" }),
    );
  });

  addEventListener("keydown", (event) => {
    if (event.key !== "/" || dataset.onlyId) return;
    if (event.target.matches("input") || sheet.element.open) return;
    event.preventDefault();
    if (shown !== search) visit(viewAddress({ for: search.box.value }));
    search.box.focus();
  });
  return search;
}

const startup = new Panel();
byId("main").append(startup.element);
startup.show("dataset", async (signal) => {
  await loadDataset(signal);
  const search = start(byId("main"));
  if (!location.search && matchMedia("(pointer: fine)").matches) search.box.focus();
});

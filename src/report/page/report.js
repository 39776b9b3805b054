// The page is complete without this script, which only reorders and hides what is already there.
// It follows shared.js, in one module.

const table = document.querySelector("table");
const headers = [...table.tHead.rows[0].cells];

const entities = [...table.querySelectorAll("tbody.entity")].map((body) => {
  const button = body.querySelector("button");
  const terms = [...body.querySelectorAll("dt bdi")].map((term) => term.textContent);
  return {
    body,
    button,
    name: button.textContent,
    reviews: Number(body.querySelector(".reviews").dataset.value),
    values: [...body.rows[0].cells].map((cell) => Number(cell.dataset.value)),
    text: searchable([button.textContent, ...terms].join("\n")),
  };
});

const isOpen = (entity) => entity.button.getAttribute("aria-expanded") === "true";
const shown = () => entities.filter((entity) => !entity.body.hidden);

function setOpen(entity, open) {
  entity.button.setAttribute("aria-expanded", open);
  entity.body.classList.toggle("open", open);
}

function labelExpandButton() {
  byId("expand").textContent = shown().some(isOpen) ? "Close all" : "Open all";
}

function sortBy(header) {
  const isName = header.matches(".name");
  const before = header.getAttribute("aria-sort");
  const ascending = before ? before === "descending" : isName || header.matches(".rank");
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", ascending ? "ascending" : "descending");

  const collator = new Intl.Collator(undefined, { numeric: true });
  const column = header.cellIndex;
  const compare = isName
    ? (a, b) => collator.compare(a.name, b.name)
    : (a, b) => a.values[column] - b.values[column];
  // The sort is stable, so ties stay in the order of the ranking.
  const sorted = [...entities].sort(ascending ? compare : (a, b) => compare(b, a));
  table.append(...sorted.map((entity) => entity.body));
}

function filter() {
  const wanted = searchable(byId("search").value).trim();
  const minimum = Number(byId("min-reviews").value);
  for (const entity of entities) {
    entity.body.hidden = entity.reviews < minimum || !entity.text.includes(wanted);
  }
  const count = shown().length;
  byId("status").textContent =
    count < entities.length
      ? `${formatCount(count)} of ${formatCount(entities.length)} match`
      : "Choose a name to see what was said";
  byId("status").classList.toggle("hint", count === entities.length);
  byId("empty").hidden = count > 0;
  labelExpandButton();
}

for (const header of headers) header.addEventListener("click", () => sortBy(header));

for (const entity of entities) {
  entity.body.rows[0].addEventListener("click", (event) => {
    const endsSelection = event.target !== entity.button && !getSelection().isCollapsed;
    if (endsSelection) return;
    setOpen(entity, !isOpen(entity));
    labelExpandButton();
  });
}

byId("expand").addEventListener("click", () => {
  const open = !shown().some(isOpen);
  for (const entity of shown()) setOpen(entity, open);
  labelExpandButton();
});

addEventListener("beforeprint", () => (byId("method").open = true));
byId("controls").addEventListener("input", filter);
byId("controls").hidden = false;
document.body.classList.add("scripted");
filter();

// Makes elements. A string always becomes a text node, so no data is ever read as markup.

import { byId } from "./shared.js";

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(element, classes, contents) {
  const attributes = contents[0]?.constructor === Object ? contents.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    // The page's security policy forbids the style attribute, but not this.
    else if (name === "style") Object.assign(element.style, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length > 0) element.classList.add(...classes);
  element.append(...present(contents));
  return element;
}

/** As in h("a.name", { href }, "text", child). Children that are empty or false are left out. */
export function h(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, contents);
}

export function svg(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, contents);
}

const CONTROLS = "a[href], button, input, summary";

/** Replaces the children. If one had the keyboard's focus, the control in its place gets it. */
export function fill(element, ...children) {
  const place = [...element.querySelectorAll(CONTROLS)].indexOf(document.activeElement);
  element.replaceChildren(...present(children));
  if (place < 0) return;
  const controls = [...element.querySelectorAll(CONTROLS)];
  (controls[place] ?? controls.at(-1))?.focus({ preventScroll: true });
}

const ICONS = {
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 20 20",
  filter: "M4 7h16M7 12h10M10 17h4",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 19.5h14",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  page: "M7 3.5h7l4 4v13H7zM10 12h5M10 16h5",
  add: "M12 5.5v13M5.5 12h13",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** Tells a screen reader. */
export function announce(text) {
  byId("announcement").textContent = text;
}

/** Runs `action` once the calls have paused. */
export function afterPause(action, milliseconds = 160) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

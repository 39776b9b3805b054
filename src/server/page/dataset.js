// What the server holds, and what to call its entities.

import { get } from "./api.js";
import { oneOf } from "./conditions.js";
import { capitalised } from "./format.js";
import { searchable } from "./shared.js";

/** The answer of /api/data. */
export const dataset = {};

/** Whether scores are the reader's approvals, and not the points of a word list. */
export const isApproval = () => dataset.scale === "approval";
/** The score of as much praise as complaint. */
export const evenScore = () => (isApproval() ? 50 : 0);
export const scoreInWords = () => (isApproval() ? "Approval from 0 to 100" : "Points per review");

const SMALL_WORDS = new Set(["a", "and", "at", "by", "in", "of", "on", "the"]);

let sharedStart = "";

/** Such as "uk_london_", if every id starts with it. */
function sharedStartOf(ids) {
  if (ids.length < 2) return "";
  let start = ids[0];
  while (start && !ids.every((id) => id.startsWith(start) && id !== start)) {
    start = start.slice(0, -1);
  }
  return start.replace(/[^_/]*$/, "");
}

export async function loadDataset(signal) {
  const [data, entities] = await Promise.all([
    get("data", {}, signal),
    get("entities", { limit: 100 }, signal),
  ]);
  Object.assign(dataset, data);
  sharedStart = sharedStartOf(entities.map((entity) => entity.id));
}

const numberLabel = () => `${dataset.id_column.replaceAll("_", " ")} `;

/** What to look for among the ids, when a name was typed as it is shown. */
export function withoutLabel(typed) {
  const rest = typed.slice(numberLabel().length);
  return /^\d+$/.test(rest) && searchable(typed).startsWith(searchable(numberLabel()))
    ? rest
    : typed;
}

/** "uk_london_the_ritz" is "The Ritz", and a bare "1078" is "Clothing ID 1078". */
export function nameOf({ id, name }) {
  // In a search, "name" may be the score of a wish.
  if (name && typeof name === "string") return name;
  if (/^\d+$/.test(id)) return capitalised(numberLabel() + id);
  const own = id.startsWith(sharedStart) ? id.slice(sharedStart.length) : id;
  if (!id.includes("_") || !/^[\p{Ll}\d_]+$/u.test(own)) return own;
  const words = own.split("_");
  return words
    .map((word, at) => (at > 0 && SMALL_WORDS.has(word) ? word : capitalised(word)))
    .join(" ");
}

/** Narrows `filters` to these entities, or to all others. */
export const among = (ids, filters, operator = "=") => ({
  ...filters,
  where: [...filters.where, oneOf(dataset.id_column, ids, operator)],
});

// What the server holds, and what to call its entities.

import { get } from "./api.js";
import { oneOf } from "./conditions.js";

/** The answer of /api/data. */
export const dataset = {};

/** Whether scores are the reader's approvals, and not the points of a word list. */
export const isApproval = () => dataset.scale === "approval";
/** The score of as much praise as complaint. */
export const evenScore = () => (isApproval() ? 50 : 0);
export const scoreInWords = () => (isApproval() ? "Approval from 0 to 100" : "Points per review");

/** So that one glowing review does not put an entity in the top ten. */
export const usualMinimum = () => (dataset.entities > 10 ? 3 : "");

/** Rows of /api/entities, by id. */
const profiles = new Map();
// The server takes so many repeats of a parameter.
const MOST_IDS_ASKED = 20;

export function remember(entities) {
  for (const entity of entities) profiles.set(entity.id, entity);
  return entities;
}

/** Fetches what nameOf() and keptOf() need for these rows. */
export async function introduce(rows, signal) {
  const unknown = [...new Set(rows.map((row) => row.id))].filter((id) => id && !profiles.has(id));
  for (let at = 0; at < unknown.length; at += MOST_IDS_ASKED) {
    remember(await get("entities", { id: unknown.slice(at, at + MOST_IDS_ASKED) }, signal));
  }
}

export async function loadDataset(signal) {
  const [data, entities] = await Promise.all([
    get("data", {}, signal),
    get("entities", { limit: 100 }, signal).then(remember),
  ]);
  Object.assign(dataset, data, { onlyId: data.entities === 1 && entities[0].id });
}

export const nameOf = ({ id }) => profiles.get(id)?.title ?? id;

/** Pairs of a column of the table of entities and its cell, such as the price. */
export const keptOf = ({ id }) =>
  Object.entries(profiles.get(id)?.kept ?? {}).filter(([, value]) => value !== null);

export const versionColumn = () =>
  dataset.columns.find(({ name }) => /version|release|firmware/i.test(name))?.name;

/** Narrows `filters` to these entities, or to all others. */
export const among = (ids, filters, operator = "=") => ({
  ...filters,
  where: [...filters.where, oneOf(dataset.id_column, ids, operator)],
});

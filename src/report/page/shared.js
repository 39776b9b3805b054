// What the report and the server's page have in common.

export const byId = (id) => document.getElementById(id);

export const formatCount = (count) => count.toLocaleString("en");

/** The text without the accents, capitals and underscores that nobody would type. */
export const searchable = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase();

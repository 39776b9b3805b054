// Numbers and words as they are shown.

import { isApproval } from "./dataset.js";
import { formatCount } from "./shared.js";

/** A tenth of an approval tells nothing, but a tenth of a point does. */
function rounded(number, signDisplay) {
  const digits = isApproval() ? 0 : 1;
  return number
    .toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay })
    .replace("-", "−");
}

export const formatScore = (score) => rounded(score, "negative");
export const formatSigned = (points) => rounded(points, "exceptZero");
export const formatInterval = ({ low, high }) => `${formatScore(low)} to ${formatScore(high)}`;

export function formatShare(share) {
  const percent = 100 * share;
  if (percent > 0 && percent < 0.1) return "<0.1%";
  return `${percent.toFixed(percent > 0 && percent < 9.95 ? 1 : 0)}%`;
}

export const formatReviews = (count) => `${formatCount(count)} review${count === 1 ? "" : "s"}`;

export const capitalised = (text) => text.replace(/^\p{Ll}/u, (first) => first.toUpperCase());

/** "room_type" is "Room type". */
export const formatColumn = (name) => capitalised(name.replaceAll("_", " "));

const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

/** A file's own column of languages may hold anything. */
export function formatLanguage(code) {
  if (!code || code === "und") return "Unclear";
  return /^[a-z]{2}(-[a-z]{2})?$/i.test(code) ? LANGUAGES.of(code) : code;
}

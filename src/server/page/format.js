// Numbers and words as they are shown.

import { formatCount } from "./shared.js";

const decimal = (signDisplay) =>
  new Intl.NumberFormat("en", { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay });
const PLAIN = decimal("negative");
const SIGNED = decimal("exceptZero");

export const formatScore = (score) => PLAIN.format(score).replace("-", "−");
export const formatSigned = (points) => SIGNED.format(points).replace("-", "−");
export const formatInterval = ({ low, high }) => `${formatScore(low)} to ${formatScore(high)}`;

export function formatShare(share) {
  const percent = 100 * share;
  if (percent > 0 && percent < 0.1) return "<0.1%";
  return `${percent.toFixed(percent > 0 && percent < 9.95 ? 1 : 0)}%`;
}

export const formatReviews = (count) => `${formatCount(count)} review${count === 1 ? "" : "s"}`;

export const capitalised = (text) => text.replace(/^\p{Ll}/u, (first) => first.toUpperCase());

// Marks words in reviews and quotations.

import { isApproval } from "./dataset.js";
import { h } from "./dom.js";
import { formatSigned } from "./format.js";
import { searchable } from "./shared.js";

// In a script without spaces, each letter is a word.
const LONE_LETTER = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]";
const WORD = new RegExp(`(${LONE_LETTER}|(?:(?!${LONE_LETTER})[\\p{L}\\p{M}\\p{N}])+)`, "u");
// Enough to take "noisy" for "noise", and "clean" for "cleanliness".
const stem = (word) => searchable(word).replace(/(?<=..)s$|(?<=....)(e|es|y|ed|ly|liness)$/, "");

// Kana and Hangul come first, since Japanese and Korean have Han letters too.
const SCRIPTS = {
  ja: /[\p{sc=Hiragana}\p{sc=Katakana}]/u,
  ko: /\p{sc=Hangul}/u,
  zh: /\p{sc=Han}/u,
};

/** The attributes that give a text its own direction, letter forms and line breaks. */
export const setAs = (text) => ({
  dir: "auto",
  lang: Object.keys(SCRIPTS).find((language) => SCRIPTS[language].test(text)),
});

/** A quotation comes without spans, so `terms` are found in it by their spelling. */
export function quotation(text, terms = []) {
  // Words are at the odd places, and what parts them at the even ones.
  const pieces = text.split(WORD);
  const stems = pieces.map(stem);
  const phrases = terms
    .map((term) =>
      term
        .split(WORD)
        .filter((_, at) => at % 2)
        .map(stem),
    )
    .filter((words) => words.length > 0)
    .sort((a, b) => b.length - a.length);
  const nodes = [];
  for (let at = 0; at < pieces.length; ) {
    const phrase =
      at % 2 && phrases.find((words) => words.every((word, n) => stems[at + 2 * n] === word));
    const piece = pieces.slice(at, (at += phrase ? 2 * phrase.length - 1 : 1)).join("");
    nodes.push(phrase ? h("mark", piece) : piece);
  }
  return h("q", setAs(text), nodes);
}

const REFERENCES = { quot: '"', apos: "'", "#39": "'", amp: "&", lt: "<", gt: ">", nbsp: " " };

/** Exports often keep a site's line breaks and escapes. The result is still only text. */
const readable = (text) =>
  text
    .replace(/(<br\s*\/?>\s*)+/gi, "\n")
    .replace(/&(quot|apos|#39|amp|lt|gt|nbsp);/g, (_, name) => REFERENCES[name]);

/** Cuts a stretch at the edges of `spans`. Each piece has the span that covers it, if any does. */
function piecesOf({ begin, end }, spans) {
  const inner = spans
    .flatMap((span) => [span.begin, span.end])
    .filter((at) => at > begin && at < end);
  const cuts = [...new Set([begin, ...inner, end])].sort((a, b) => a - b);
  return cuts
    .slice(0, -1)
    .map((from, place) => ({
      begin: from,
      end: cuts[place + 1],
      span: spans.find((span) => span.begin <= from && from < span.end),
    }));
}

/** A stretch of code points, with hits shaded by their sign and mentions in bold. */
export function marked(characters, stretch, hits, mentions) {
  return piecesOf(stretch, hits).map((piece) => {
    const nodes = piecesOf(piece, mentions).map(({ begin, end, span }) => {
      const text = readable(characters.slice(begin, end).join(""));
      return span ? h("b", text) : text;
    });
    const points = piece.span?.points;
    if (!points) return nodes;
    const side = points < 0 ? "Complaint" : "Praise";
    const title = isApproval() ? side : `${formatSigned(points)} points`;
    return h(points < 0 ? "mark.minus" : "mark.plus", { title }, nodes);
  });
}

const CONTEXT = 130;
const SHORT_TEXT = 420;
const MOST_PASSAGES = 3;

/** The stretches of a text to show first: those around `spans`, or else its start. */
export function passages(characters, spans) {
  if (characters.length <= SHORT_TEXT) return [{ begin: 0, end: characters.length }];
  const widened = (at, step) => {
    let edge = Math.max(0, Math.min(characters.length, at));
    const isInWord = () => edge > 0 && edge < characters.length && characters[edge] !== " ";
    // Some scripts have no spaces.
    for (let steps = 0; steps < 20 && isInWord(); ++steps) edge += step;
    return edge;
  };
  if (spans.length === 0) return [{ begin: 0, end: widened(SHORT_TEXT - CONTEXT / 2, 1) }];
  const found = [];
  for (const span of spans.toSorted((a, b) => a.begin - b.begin)) {
    const begin = widened(span.begin - CONTEXT, -1);
    const end = widened(span.end + CONTEXT, 1);
    if (found.at(-1)?.end >= begin) found.at(-1).end = Math.max(found.at(-1).end, end);
    else found.push({ begin, end });
  }
  return found.slice(0, MOST_PASSAGES);
}

const SENTENCE_END = /[.!?\n。！？]/;
const EXCERPT_CONTEXT = 80;

/** The sentence whose mention is nearest to an opinion that has the whole review's sign. */
export function excerpt({ texts, points, hits, mentions }) {
  const agreeing = hits.filter((hit) => hit.points * points > 0);
  const distance = (mention) =>
    Math.min(
      Number.MAX_SAFE_INTEGER,
      ...agreeing
        .filter((hit) => hit.column === mention.column)
        .map((hit) => Math.abs(hit.begin - mention.begin)),
    );
  const [mention] = mentions.toSorted((a, b) => distance(a) - distance(b));
  if (!mention) return undefined;
  const characters = [...texts[mention.column]];
  const isBoundary = (at) =>
    at === 0 || at === characters.length || SENTENCE_END.test(characters[at - 1]);
  const reach = (from, step) => {
    let at = from;
    const isFarEnough = () =>
      Math.abs(at - from) > EXCERPT_CONTEXT * (characters[at] === " " ? 1 : 1.25);
    while (!isBoundary(at) && !isFarEnough()) at += step;
    return at;
  };
  let begin = reach(mention.begin, -1);
  const end = reach(mention.end, 1);
  const opening = !isBoundary(begin) && "…";
  while (characters[begin] === " ") ++begin;
  const inColumn = (spans) => spans.filter((span) => span.column === mention.column);
  return h(
    "q",
    setAs(texts[mention.column]),
    opening,
    marked(characters, { begin, end }, inColumn(hits), inColumn(mentions)),
    !isBoundary(end) && "…",
  );
}

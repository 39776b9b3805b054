// Writes and reads the conditions of `where`, such as "trip=family|solo" and "stars>=4".

import { formatLanguage } from "./format.js";

function quoted(text, special) {
  if (!special.test(text) && !/^["']/.test(text)) return text;
  return text.includes('"') ? `'${text}'` : `"${text}"`;
}

const unquoted = (text) => text.trim().replace(/^(["'])(.*)\1$/s, "$2");

export const condition = (column, operator, operand) =>
  quoted(column, /[=!<>~]/) + operator + operand;

export const oneOf = (column, values, operator = "=") =>
  // An operand that starts like an operator would be read as part of it.
  condition(column, operator, values.map((value) => quoted(value, /\||^[=!<>~]/)).join("|"));

export function parseCondition(text) {
  const [, column, operator, operand] = text.match(/^("[^"]*"|'[^']*'|[^=!<>~]*)([=!<>~]*)(.*)$/s);
  const values = [...`${operand}|`.matchAll(/("[^"]*"|'[^']*'|[^|]*)\|/g)];
  return { column: unquoted(column), operator, values: values.map((match) => unquoted(match[1])) };
}

const VERBS = { "=": ":", "!=": " is not", "~": " has", "!~": " lacks", "<=": " ≤", ">=": " ≥" };

export function conditionInWords(text) {
  const { column, operator, values } = parseCondition(text);
  const listed = values.map(column === "language" ? formatLanguage : (value) => value || "empty").join(", ");
  return operator ? `${column.replaceAll("_", " ")}${VERBS[operator] ?? ` ${operator}`} ${listed}` : text;
}

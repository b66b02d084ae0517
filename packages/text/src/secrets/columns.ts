// Finds secrets whose key is the heading of their column: in SQL's INSERT, in Markdown's tables and in CSV.
import { atMost, type Context, secretsAmong, withoutLimit } from "./judge.ts";
import { namesSecret, type Suspicion, suspicionOf } from "./key-names.ts";
import { endOfLine, linesBelow, matchAt, type Span, stringAt } from "./spans.ts";

const INSERT = /\bINTO\s+[\w."`[\]]{1,200}\s*\(([^()]{1,4000})\)\s*VALUES\s*(?=\()/gi;
const IN_ROWS = /['"(),;]|[^\s'"(),;]+/g;
const TABLE_RULE = /^[ |:]{0,12}-{2,400}[ :]{0,400}\|[-|: \t]*$/gm;
const TABLE_CELL = /(?:\\.|[^|\\])+/g;
const EVERYDAY_HEADING = /^(key|token)$|(keys|tokens)\b/i;
const DESCRIBING_HEADING = /type|required|description|meaning|name|flag|scope|since/i;

/** The cell, if it is a secret under a key. */
function secretInCell(text: string, cell: Span, key: string, context: Context, limit: Suspicion = "sure"): Span[] {
  const suspicion = suspicionOf(key, false);
  return suspicion ? secretsAmong(text, [cell], key, atMost(suspicion, limit), withoutLimit(context)) : [];
}

export function insertsIn(text: string, context: Context): Span[] {
  const spans: Span[] = [];
  let at = 0;
  for (let insert = matchAt(INSERT, text, at); insert; insert = matchAt(INSERT, text, at)) {
    const columns = (insert[1] ?? "").split(",").map((name) => name.replace(/\W/g, ""));
    // In a table of settings, each row names its own value.
    const nameColumn = columns.includes("value") ? columns.findIndex((name) => /^(key|name)$/.test(name)) : -1;
    at = insert.index + insert[0].length;
    let [depth, column, setting] = [0, 0, ""];
    for (let token = matchAt(IN_ROWS, text, at); token; token = matchAt(IN_ROWS, text, at)) {
      const { 0: word, index } = token;
      if (word === ";" || (depth === 0 && word !== "(" && word !== ",")) break;
      const string = word === "'" || word === '"' ? stringAt(text, index) : undefined;
      at = string?.end ?? index + word.length;
      if (word === "(" && depth++ === 0) [column, setting] = [0, ""];
      else if (word === ")") depth--;
      else if (word === "," && depth === 1) column++;
      else if (string && column === nameColumn) setting = text.slice(...string.inside).slice(0, 100);
      else if (column !== nameColumn && (string || /^\d/.test(word))) {
        const key = columns[column] === "value" ? setting : (columns[column] ?? "");
        spans.push(...secretInCell(text, string?.inside ?? [index, at], key, context));
      }
    }
  }
  return spans;
}

const cellsOf = (row: string, start: number): Span[] =>
  [...row.trimEnd().matchAll(TABLE_CELL)]
    .filter(({ 0: cell, index }) => index > 0 || cell.trim())
    .map(({ 0: cell, index }) => [start + index, start + index + cell.length]);

const withoutMarkup = (cell: string): string => cell.replace(/[`*]/g, "").trim();

/** A cell of several words describes a secret, and so does a column that is not one of values. */
export function tablesIn(text: string, context: Context): Span[] {
  const spans: Span[] = [];
  const wordsOf = (cell: Span = [0, 0]): string => withoutMarkup(text.slice(...cell));
  let at = 0;
  for (let rule = matchAt(TABLE_RULE, text, at); rule; rule = matchAt(TABLE_RULE, text, at)) {
    const start = text.lastIndexOf("\n", rule.index - 2) + 1;
    const headings = cellsOf(text.slice(start, rule.index), start).map(wordsOf);
    const areSecret = headings.map((heading) => !EVERYDAY_HEADING.test(heading) && namesSecret(heading));
    const areValues = headings.map((heading) => !DESCRIBING_HEADING.test(heading));
    at = rule.index + rule[0].length;
    for (const [offset, row] of linesBelow(text, rule.index)) {
      if (!row.includes("|")) break;
      at = offset + row.length;
      const cells = cellsOf(row, offset);
      const rowName = wordsOf(cells[0]);
      const isSecretRow = rowName.split(" ").length <= 3 && namesSecret(rowName);
      cells.forEach((cell, column) => {
        const isSecret = areSecret[column] || (isSecretRow && column > 0 && areValues[column]);
        if (!isSecret || /\s/.test(wordsOf(cell))) return;
        const heading = headings[column] ?? "";
        // A documented default is public, unless it looks like a real secret.
        const limit = /default/i.test(heading) ? "likely" : "sure";
        spans.push(...secretInCell(text, cell, areSecret[column] ? heading : rowName, context, limit));
      });
    }
  }
  return spans;
}

/** The whole text is one table, with its headings on the first line. */
export function delimitedIn(text: string, context: Context): Span[] {
  const header = text.slice(0, endOfLine(text, 0));
  const delimiter = ["\t", ";", ","].find((mark) => header.includes(mark)) ?? ",";
  const headings = header.split(delimiter);
  const areSecret = headings.map(namesSecret);
  const spans: Span[] = [];
  let column = 0;
  for (let at = header.length + 1; at < text.length && areSecret.includes(true); at++) {
    const start = at;
    if (text[at] === '"') at = stringAt(text, at).end;
    while (at < text.length && text[at] !== delimiter && text[at] !== "\n") at++;
    if (areSecret[column]) spans.push(...secretInCell(text, [start, at], headings[column] ?? "", context));
    column = text[at] === "\n" ? 0 : column + 1;
  }
  return spans;
}

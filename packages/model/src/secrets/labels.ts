// Records that give a setting's name as one field, and its value as another: `name: DB_PASSWORD`, then `value: …`.
import { namesSecret } from "./key-names.ts";
import { lineAfter, lineBefore } from "./spans.ts";

const LABEL = /(?<![\w.-])(?:parameter|option_?)?(?:name|key)["']?[ \t]*[:=>][ \t]*["']?([\w.:/-]{1,100})/gi;
const VALUE = /(?<![\w.-])(?:parameter)?value["']?[ \t]*[:=>]/i;
const RECORD_REACH = 400;
const MARGIN = /^\s*(?:-\s+)?/;

export const isValueField = (key: string): boolean => /^(?:parameter)?value$|^default$/i.test(key);

export const labelsSecret = (record: string): boolean =>
  [...record.matchAll(LABEL)].some(([, label = ""]) => namesSecret(label));

export const hasValueField = (record: string): boolean => VALUE.test(record);

/** The fields beside the one at an offset: those in its braces or its tag, or else on the lines that line up with it. */
export function recordAround(text: string, at: number): string {
  const [before, after] = [lineBefore(text, at), lineAfter(text, at)];
  const opening = before.search(/\{[^{}]*$|<\w[^<>]*$/);
  if (opening >= 0) return before.slice(opening) + after.replace(/(?:\}|\/?>).*/, "");
  if (!/^\s*(?:-\s+)?["'<]?$/.test(before)) return before.slice(before.lastIndexOf("<name>")) + after;
  const start = at - before.length;
  const own = before + after;
  const above = text
    .slice(Math.max(0, start - RECORD_REACH), start)
    .split("\n")
    .slice(0, -1);
  const below = text
    .slice(at, at + RECORD_REACH)
    .split("\n")
    .slice(1);
  const column = columnOf(own);
  const fields = [own];
  for (const line of opensItem(own) ? [] : above.reverse()) {
    if (isOutside(line, column) && !/^\s*<\w[^>]*$/.test(line)) break;
    if (columnOf(line) <= column) fields.push(line);
    if (columnOf(line) <= column && opensItem(line)) break;
  }
  for (const line of below) {
    if (isOutside(line, column) || (columnOf(line) === column && opensItem(line))) break;
    if (columnOf(line) === column) fields.push(line);
  }
  return fields.join("\n");
}

const columnOf = (line: string): number => MARGIN.exec(line)?.[0].length ?? 0;

const opensItem = (line: string): boolean => /^\s*-\s/.test(line);

const isOutside = (line: string, column: number): boolean => /^\s*[^\s#]/.test(line) && columnOf(line) < column;

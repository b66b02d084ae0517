// Records that give a setting's name as one field, and its value as another: `name: DB_PASSWORD`, then `value: …`.
import { namesSecret } from "./key-names.ts";
import { lineAfter, lineBefore } from "./spans.ts";

const NAME_FIELD = /(?<![\w.-])(?:parameter|option_?)?(?:name|key)["']?[ \t]*[:=>][ \t]*["']?([\w.:/-]{1,100})/gi;
/** A value with digits in it is more likely a secret than a setting's name. */
const NAMING_KEY = /^\w+["']?[ \t]*[:=][ \t]*["']?[A-Za-z_.:/-]{1,60}(?![\w.:/+=-])/;
const VALUE = /(?<![\w.-])(?:parameter)?value["']?[ \t]*[:=>]/i;
/** How far a record is followed on each side. */
const REACH = { characters: 400, lines: 5 };
const MARGIN = /^\s*(?:-\s+)?/;

export const isValueField = (key: string): boolean => /^(?:parameter)?value$|^default$/i.test(key);

/** The name of a secret that a record gives, if it gives one. */
export const settingNameIn = (record: string): string | undefined =>
  [...record.matchAll(NAME_FIELD)].map(([, name = ""]) => name).find(namesSecret);

/** The same, for the record whose value is the field at an offset. */
export const settingNameAt = (text: string, at: number): string | undefined =>
  settingNameIn(textNear(text, at)) && settingNameIn(recordAround(text, at));

/** Whether the `key` at an offset holds the name of a setting, as it does beside a `value`. */
export const holdsSettingName = (text: string, at: number): boolean =>
  /<(?:entry|add|setting|item|property)\s[^<>]*$|\sx:$/.test(lineBefore(text, at)) ||
  (NAMING_KEY.test(lineAfter(text, at)) && VALUE.test(textNear(text, at)) && VALUE.test(recordAround(text, at)));

/** This contains the record around an offset, and is far quicker to find, so it is tested first. */
const textNear = (text: string, at: number): string =>
  text.slice(Math.max(0, at - 2 * REACH.characters), at + REACH.characters);

/** The fields beside the one at an offset: those in its braces or its tag, or else on the lines that line up with it. */
function recordAround(text: string, at: number): string {
  const [before, after] = [lineBefore(text, at), lineAfter(text, at)];
  const opening = before.search(/\{[^{}]*$|<\w[^<>]*$/);
  if (opening >= 0) return before.slice(opening) + after.replace(/(?:\}|\/?>).*/, "");
  if (!/^\s*(?:-\s+)?["'<]?$/.test(before)) return before.slice(before.lastIndexOf("<name>")) + after;
  const start = at - before.length;
  const own = before + after;
  const above = text.slice(Math.max(0, start - REACH.characters), start).split("\n");
  const [, ...below] = text.slice(at, at + REACH.characters).split("\n", 1 + REACH.lines);
  const column = columnOf(own);
  const fields = [own];
  for (const line of opensItem(own) ? [] : above.slice(-1 - REACH.lines, -1).reverse()) {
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

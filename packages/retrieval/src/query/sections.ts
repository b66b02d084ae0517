// Splits a bug report into its title, its prose and its code. A one-line question is a report that has only a title.
import { toLf } from "@vital/text";

/** Only this much of a query is read. */
const LONGEST_QUERY = 20_000;
const FENCE = /^\s*(```[^`]*|~~~[^~]*)$/;
const CODE_LINE = /^( {4}|\t|>>>)|^\s*(File "|at \S+ ?\()/;
/** Output that is not indented, but starts with a file and a line: `#1 FILE(LINE)` or `FILE:LINE:in`. */
const OUTPUT_LINE = /^\s*(#\d+ \S+\.\w+\(\d|(from )?\S+:\d+:in [`'])/;
/** The headings and check lists of an issue form. */
const FORM_LINE = /^\s*(#+ .{0,40}|\*\*.{0,40}\*\*:?|[-*] \[.\].*)\s*$/;
/** "numpy: 1.26.4", "node v20.1.0", "dask: None". */
const VERSION_LINE = /^\W{0,8}[\w.-]{1,40}( [\w.-]{1,40}){0,2}\W{1,40}(v?\d+\.\d+\S*|None)(\s.{0,100})?$/;
const SETTING_LINE = /^\W{0,8}[\w.-]{1,40}( [\w.-]{1,40})?: .{0,100}$|^\s*$/;
const VERSIONS_IN_A_LIST = 3;
const MARKUP = /<\/?(details|summary|pre|code|br|img)\b[^<>]*>/g;
const LINK = /https?:\/\/\S+/g;
/** A deployed path's folders say where the code was installed, and not what it does. */
const FOLDERS = /(?<![\w.~:-])(?:[\w.~:-]*[/\\]){2,}/g;

export interface Sections {
  /** All that is read, with LF line ends. */
  text: string;
  title: string;
  prose: string;
  /** Code blocks, output and stack traces. */
  code: string;
}

export const readPartOf = (query: string): string => toLf(query.slice(0, LONGEST_QUERY)).trim();

export function sectionsOf(query: string): Sections {
  const text = readPartOf(query);
  const [title = "", ...body] = text.replace(/(?<!^)<!--.*?(-->|$)/gs, "").split("\n");
  const [prose, code]: [string[], string[]] = [[], []];
  let isFenced = FENCE.test(title);
  for (const line of withoutVersionLists(body)) {
    if (FENCE.test(line)) isFenced = !isFenced;
    else if (isFenced || CODE_LINE.test(line) || OUTPUT_LINE.test(line)) code.push(line);
    else if (!FORM_LINE.test(line)) prose.push(line);
  }
  const cleaned = (lines: string[]): string =>
    lines.join("\n").replace(MARKUP, " ").replace(LINK, " ").replace(FOLDERS, " ");
  return { text, title, prose: cleaned(prose), code: cleaned(code) };
}

/** A list of the reporter's versions and settings matches only the code that printed it. */
function withoutVersionLists(lines: string[]): string[] {
  const runs: string[][] = [[]];
  for (const line of lines) {
    if (VERSION_LINE.test(line) || SETTING_LINE.test(line)) runs.at(-1)?.push(line);
    else runs.push([line], []);
  }
  return runs.flatMap((run) => {
    const others = run.filter((line) => !VERSION_LINE.test(line) || line.includes(" = "));
    return run.length - others.length >= VERSIONS_IN_A_LIST ? [] : others;
  });
}

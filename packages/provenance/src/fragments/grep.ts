// Reads what grep and ripgrep print: `PATH:LINE:TEXT`, with `-` for the lines around a match.
import { type Fragment, LONGEST_PATH } from "@vital/model";

const MATCH = /^((?:[A-Za-z]:(?=[\\/]))?[^:]+):(\d+):(.*)$/s;
const WITHOUT_PATH = /^(\d+)[:-](.*)$/s;
const SEPARATOR = /^(?:--|Binary file .* matches|grep: .*)$/;
/** As `grep -l` prints one, or ripgrep above a file's matches. */
const PATH_ALONE = /^(?:[A-Za-z]:(?=[\\/]))?[^:{}"]*\.\w+$/;

export interface Hit extends Fragment {
  /** Where it stands in the input. */
  row: number;
}

/** Gives the number of the first row that is not grep's, if there is one. Adjacent lines make one hit. */
export function readGrep(rows: string[]): Hit[] | number {
  const paths = new Set(rows.flatMap((row) => (WITHOUT_PATH.test(row) ? [] : (MATCH.exec(row)?.[1] ?? []))));
  const hits: Hit[] = [];
  let heading: Hit | undefined;
  for (const [index, row] of rows.entries()) {
    if (!row.trim() || SEPARATOR.test(row.trim())) continue;
    const line = readRow(row, paths, heading?.path);
    if (!line && !PATH_ALONE.test(row.trim())) return index + 1;
    const last = hits.at(-1);
    if (!line) {
      heading = { row: index + 1, path: row.trim() };
      hits.push(heading);
    } else if (last?.path === line.path && last?.end === line.start - 1) {
      Object.assign(last, { end: line.start, text: `${last.text}\n${line.text}` });
    } else {
      // A path with lines below it is a heading, and not a hit on the whole file.
      if (last && last === heading && last.path === line.path) hits.pop();
      hits.push({ row: index + 1, ...line, end: line.start });
    }
  }
  return hits.filter(({ path, text }) => path || text?.trim());
}

/** A `-` may be part of a path, so a line around a match is known by a path that some match has. */
function readRow(
  row: string,
  paths: ReadonlySet<string>,
  heading: string | undefined,
): { path?: string; start: number; text: string } | undefined {
  for (const { index, 0: mark, 1: line } of row.matchAll(/-(\d+)(?=-)/g)) {
    if (index > LONGEST_PATH) break;
    const path = row.slice(0, index);
    if (paths.has(path)) return { path, start: Number(line), text: row.slice(index + mark.length + 1) };
  }
  const [, path, line, text = ""] = MATCH.exec(row) ?? [];
  const [, ownLine, ownText = ""] = WITHOUT_PATH.exec(row) ?? [];
  if (ownLine && !(path && PATH_ALONE.test(path) && !/\s/.test(path)))
    return { path: heading, start: Number(ownLine), text: ownText };
  // --column and --vimgrep put a second number before the text.
  return path ? { path, start: Number(line), text: text.replace(/^\d+:/, "") } : undefined;
}

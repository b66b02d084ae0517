// Finds an object's lines in a nearby version of its file, without a parser. The rule is first tried on the version whose
// lines are known, and is used only if it gives those.
import type { Version } from "@vital/ingest/moves";
import { shortName } from "@vital/model";

export type Extent = Pick<Version, "line" | "start" | "end">;

/** At an object's own indentation, these close or go on with its declaration. */
const CONTINUATION = /^\s*(?:[)\]}{>]|end\b)/;

const indentOf = (line = ""): number => line.search(/\S/);

/** Undefined if the layout does not tell, or the object is not there. */
export function extentByIndentation(
  known: Extent & Pick<Version, "name">,
  from: string[],
  to: string[],
): Extent | undefined {
  const [declaration = "", name] = [from[known.line - 1], shortName(known.name)];
  const word = [...declaration.matchAll(/[\p{L}\p{N}_$]+/gu)].find(([own]) => own === name);
  if (!word || word.index + name.length === declaration.length) return undefined;
  const [heading, owners] = [declaration.slice(0, word.index + name.length + 1), ownersOf(from, known.line)];
  const leads = new Set(from.slice(known.start - 1, known.line - 1).map((line) => line.trim().charAt(0)));
  const extentsIn = (lines: string[]): Extent[] =>
    lines.flatMap((text, index) =>
      text.startsWith(heading) && ownersOf(lines, index + 1) === owners ? extentAt(lines, index + 1, leads) : [],
    );
  const [own, ...overloads] = extentsIn(from);
  const [found, ...others] = extentsIn(to);
  const isReproduced = own?.start === known.start && own.end === known.end && overloads.length === 0;
  if (!isReproduced || !found || others.length > 0) return undefined;
  // A line just above may be a decorator or a comment that the known version lacks.
  const above = to[found.start - 2]?.trim();
  return !above || above === from[known.start - 2]?.trim() ? found : undefined;
}

/** The lines that hold one, each up to where its name ends. */
function ownersOf(lines: string[], line: number): string {
  let [owners, indent] = ["", indentOf(lines[line - 1])];
  for (let index = line - 2; index >= 0 && indent > 0; index--) {
    const [text = "", own] = [lines[index], indentOf(lines[index])];
    if (own < 0 || own >= indent || CONTINUATION.test(text)) continue;
    owners += `${text.replace(/[(:{<].*/, "").trim()}\n`;
    indent = own;
  }
  return owners;
}

/** `leads` are the characters that start the lines above its declaration. */
function extentAt(lines: string[], line: number, leads: Set<string>): Extent {
  const indent = indentOf(lines[line - 1]);
  let [start, end] = [line, line];
  while (leads.has(lines[start - 2]?.trim().charAt(0) ?? "") && indentOf(lines[start - 2]) >= indent) start--;
  for (let next = line + 1; next <= lines.length; next++) {
    const [text = "", own] = [lines[next - 1], indentOf(lines[next - 1])];
    if (own > indent || (own === indent && CONTINUATION.test(text))) end = next;
    else if (own >= 0) break;
  }
  return { line, start, end };
}

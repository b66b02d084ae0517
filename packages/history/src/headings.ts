// Tells that another version of a file has an object, without parsing it: the line that declares the object is there,
// below those of its owners, and no other line between them closes an owner.
import type { Version } from "@vital/ingest/moves";
import { keyOf, shortName } from "@vital/model";

interface Heading {
  /** A line's end, and the next line up to just past the name. What follows, such as parameters, often changes. */
  start: string;
  /** Finds the lines that are indented less. None are, at the margin. */
  outdented?: RegExp;
}

export type PresenceTest = (text: string) => boolean;

/** `around` are the objects that hold it. Undefined if its lines do not tell it from other code. */
export function presenceTestOf(version: Version, around: Version[], lines: string[]): PresenceTest | undefined {
  if (version.kind === "module") return () => true;
  // An overload, or one of several that have one name.
  if (keyOf(version) !== version.name) return undefined;
  const outwards = [version, ...around.toSorted((a, b) => b.name.length - a.name.length)];
  const indents = outwards.map(({ line }) => lines[line - 1]?.search(/\S/) ?? -1);
  if (!indents.every((indent, index) => indent > (indents[index + 1] ?? -1))) return undefined;
  const headings = outwards.map(({ name, line }) => headingOf(shortName(name), lines[line - 1] ?? ""));
  const [own, ...others] = settingsIn(`\n${lines.join("\n")}\n`, headings);
  if (own === undefined || others.length > 0) return undefined;
  return (text) => settingsIn(text, headings).includes(own);
}

function headingOf(name: string, line: string): Heading {
  const word = [...line.matchAll(/[\p{L}\p{N}_$]+/gu)].findLast(([own]) => own === name);
  const indent = line.search(/\S/);
  return {
    start: `\n${`${line}\n`.slice(0, word && word.index + name.length + 1)}`,
    outdented: indent > 0 ? new RegExp(`\\n[ \\t]{0,${indent - 1}}\\S.*`, "g") : undefined,
  };
}

/** For each place that has the first heading below the others: the less indented lines on the way up. */
function settingsIn(text: string, headings: Heading[]): string[] {
  const settings: string[] = [];
  const own = headings[0]?.start ?? "";
  for (let at = text.indexOf(own); at >= 0; at = text.indexOf(own, at + 1)) {
    const setting = settingAt(text, at, headings);
    if (setting !== undefined) settings.push(setting);
  }
  return settings;
}

function settingAt(text: string, at: number, [own, ...outer]: Heading[]): string | undefined {
  if (!own?.outdented) return "";
  const [owner] = outer;
  // Something that is no object holds it, such as a namespace or a condition.
  if (!owner) return text.slice(0, at).match(own.outdented)?.at(-1);
  const start = text.lastIndexOf(owner.start, at);
  const above = start < 0 ? undefined : settingAt(text, start, outer);
  if (above === undefined) return undefined;
  return (
    above +
    (text
      .slice(start + 1, at)
      .match(own.outdented)
      ?.join("") ?? "")
  );
}

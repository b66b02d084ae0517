// Draws snippets from a corpus, and treats them as people do when they paste code.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type CodeObject, distinct, fileId, groupBy, type LineRange } from "@vital/model";
import { splitLines, toLf } from "@vital/text";
import { exportRows } from "./corpus.ts";

const LINES = { least: 3, most: 12 };
const IDENTIFIER = /\b[A-Za-z_]\w*/g;
const KEYWORDS = new Set(
  `and as assert async await boolean break case catch class const continue def default del elif else enum except export
  extends false False final finally for from func function if implements import in int interface is lambda let new nil
  None not null number of or package pass private public raise range readonly return static string super switch this throw
  true True try type typeof undefined var void while with yield`.split(/\s+/),
);

export type Random = () => number;

export interface SourceFile {
  id: string;
  lines: string[];
  objects: CodeObject[];
}

export interface Sample {
  file: SourceFile;
  range: LineRange;
  text: string;
}

const pick = <T>(items: readonly T[], random: Random): T => items[Math.floor(random() * items.length)] as T;

export async function readSources({ folder, store }: { folder: string; store: string }): Promise<SourceFile[]> {
  const objects = (await exportRows({ store })).filter((row) => row.type === "object");
  return [...groupBy(objects, fileId)].map(([id, own]) => {
    return { id, lines: splitLines(toLf(readFileSync(join(folder, id), "utf8"))), objects: own };
  });
}

/** Each starts at any line that is not blank, with no regard to where objects or comments begin. */
export function drawSamples(files: SourceFile[], count: number, random: Random): Sample[] {
  const starts = files.flatMap((file) => {
    const filled = file.lines.flatMap((text, index) => (text.trim() ? index + 1 : []));
    return filled.slice(0, 1 - LINES.least).map((_, place) => ({ file, filled, place }));
  });
  return Array.from({ length: count }, () => {
    const { file, filled, place } = pick(starts, random);
    const own = filled.slice(place, place + LINES.least + Math.floor(random() * (LINES.most - LINES.least + 1)));
    const range: LineRange = [own[0] as number, own.at(-1) as number];
    return { file, range, text: file.lines.slice(range[0] - 1, range[1]).join("\n") };
  });
}

/** Always re-indented. Each of line numbers, a fence and CRLF is added to a third of them. */
export function asPasted(text: string, firstLine: number, random: Random): string {
  const step = pick(["\t", " ", "   ", "      "], random);
  const sometimes = (): boolean => random() < 1 / 3;
  let lines = text.split("\n").map((line) => step.repeat(1 + Math.max(0, line.search(/\S/) >> 1)) + line.trim());
  if (sometimes()) {
    const mark = pick([": ", " | ", "\t", "  "], random);
    lines = lines.map((line, index) => `${String(firstLine + index).padStart(5)}${mark}${line}`);
  }
  return (sometimes() ? ["```", ...lines, "```"] : lines).join(sometimes() ? "\r\n" : "\n");
}

const identifiersIn = (text: string): string[] =>
  distinct(text.match(IDENTIFIER) ?? []).filter((word) => !KEYWORDS.has(word));

/** Gives every use of one identifier another name: a new one, or as often, one from elsewhere in the corpus. */
export function withOneRenamed(text: string, elsewhere: Sample, random: Random): string {
  const own = identifiersIn(text);
  const borrowed = identifiersIn(elsewhere.text).filter((word) => !own.includes(word));
  const invented = Array.from({ length: 7 }, () => pick([..."bdgklmprstvzaeiou"], random)).join("");
  const [old, name] = [pick(own, random), random() < 0.5 && borrowed.length > 0 ? pick(borrowed, random) : invented];
  return text.replace(IDENTIFIER, (word) => (word === old ? name : word));
}

export const hasIdentifier = ({ text }: Sample): boolean => identifiersIn(text).length > 0;

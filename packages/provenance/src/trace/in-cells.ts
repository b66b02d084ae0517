// A kernel's frame names no file, and numbers its cell by the order of the runs. So only its code can place it: the line
// that it quotes, the function's name, and how far down the cell that is.
import { containerOf } from "@vital/languages/profiles";
import { bestBy, fileId, type GraphObject, isPassage } from "@vital/model";
import { cellFinder, linesIn, squeezed } from "@vital/text";
import type { IndexedFile, Lookup } from "../lookup.ts";
import { type Match, matchAt } from "../match.ts";
import { ownersIn } from "../objects-at.ts";
import { searchFor } from "../snippet/search.ts";
import { Snippet } from "../snippet/snippet.ts";
import { type FrameName, namesOf } from "./frame-name.ts";
import { likeliestOf, objectsNamed, runningAt } from "./objects-named.ts";
import type { Frame } from "./read-trace.ts";

const MOST_WITH_NAME = 200;
/** Each costs a search of the whole index. */
const MOST_SEARCHES = 10;

/** What agrees with a frame, weakest first. */
const EVIDENCE = [
  "by name; the frame names no notebook",
  "its name and its line in the cell agree; the frame names no notebook",
  "it has the quoted code, on another line of its cell",
  "its line in the cell has the quoted code",
];

interface Hit {
  object: GraphObject;
  line: number;
  /** An index into `EVIDENCE`. */
  strength: number;
}

const nameOf = (frame: Frame): FrameName => namesOf(frame)[0] as FrameName;

export async function locateInCells(all: Frame[], lookup: Lookup): Promise<Map<Frame, Match[]>> {
  const frames = all.filter(({ rules }) => rules.isInCells);
  if (frames.length === 0) return new Map();
  const files = await notebooksFor(frames, lookup);
  const hits = new Map(
    frames.map((frame) => [
      frame,
      bestBy(
        files.flatMap((file) => hitsIn(file, frame)),
        ({ strength }) => strength,
      ),
    ]),
  );
  // All the cells of one trace ran in one kernel, so a frame that fits only one notebook decides for the others.
  const sure = new Set(
    [...hits.values()].flatMap((own) => (own.length === 1 ? own.map(({ object }) => fileId(object)) : [])),
  );
  return new Map(
    [...hits].map(([frame, own]) => [frame, toMatches(bestBy(own, ({ object }) => Number(sure.has(fileId(object)))))]),
  );
}

/** Those that have a function of some frame's name, or a line that a frame outside any function quotes. */
async function notebooksFor(frames: Frame[], lookup: Lookup): Promise<IndexedFile[]> {
  const named = await lookup.named(
    frames.flatMap((frame) => nameOf(frame).words.slice(-1)),
    { limit: MOST_WITH_NAME },
  );
  const quotes = frames.flatMap((frame) => (nameOf(frame).words.length === 0 && frame.source) || []);
  const snippets = await Snippet.ofEach(quotes.slice(0, MOST_SEARCHES), lookup);
  const searches = await Promise.all(snippets.map((snippet) => searchFor(snippet, lookup, "exactly")));
  const quoting = searches.flatMap(({ passages }) => passages.map(({ file }) => file));
  return [...(await lookup.files([...named, ...quoting].filter(({ path }) => containerOf(path)))).values()];
}

function hitsIn(file: IndexedFile, frame: Frame): Hit[] {
  const [name, cellAt] = [nameOf(frame), cellFinder(file.text.lines)];
  const named = objectsNamed(name, file.outline);
  const isAtItsLine = (line: number): boolean => line - (cellAt(line)?.heading ?? 0) === frame.line;
  const quoted = squeezed(frame.source ?? "");
  const byQuote = file.text.find(quoted).flatMap(({ lines: [line] }) => {
    const object = name.words.length === 0 ? ownersIn(file)[line] : runningAt(line, named, file);
    const fits = object && !isPassage(object) && squeezed(file.text.line(line)) === quoted;
    return fits ? { object, line, strength: 2 + Number(isAtItsLine(line)) } : [];
  });
  const byName = likeliestOf(name, named).flatMap((object) => {
    const line = quoted ? undefined : linesIn([object.line, object.end]).find(isAtItsLine);
    return isPassage(object) ? [] : { object, line: line ?? object.line, strength: Number(line !== undefined) };
  });
  return [...byQuote, ...byName];
}

const toMatches = (hits: Hit[]): Match[] =>
  hits.map(({ object, line, strength }) => {
    const confidence =
      hits.length > 1 || strength === 0 ? "possible" : strength === EVIDENCE.length - 1 ? "exact" : "likely";
    return matchAt(object, line, confidence, EVIDENCE[strength] as string);
  });

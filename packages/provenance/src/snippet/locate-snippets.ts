import { redacted } from "@vital/languages/profiles";
import { fileId } from "@vital/model";
import { labelOf, termsOf } from "@vital/text";
import type { IndexedFile, Lookup } from "../lookup.ts";
import { isFound, type LocatedPart, type LocatedParts, type Match } from "../match.ts";
import { objectsOfPassage } from "../objects-at.ts";
import { type Block, blocksIn, piecesOf, variantsOf } from "./pasted.ts";
import { type Closeness, type Search, searchFor } from "./search.ts";
import { isRedactedOn, type Passage, Snippet } from "./snippet.ts";

const MOST_PARTS = 40;

/** Answers for each fenced block of a paste. One that is not found whole is searched for in pieces. */
export async function locateSnippets(text: string, lookup: Lookup): Promise<LocatedParts> {
  const blocks = blocksIn(text);
  const [first] = blocks;
  // The fences may be the code's own, in a doc comment.
  if (first && first.text !== text) {
    const whole = await locateBlock({ line: 1, text }, lookup, "exactly");
    if (isFound(whole)) return { parts: [whole], cut: [] };
  }

  const parts: LocatedPart[] = [];
  let room = MOST_PARTS;
  for (const block of blocks) {
    if (room <= 0) return { parts, cut: [`The text was read only up to its line ${block.line}.`] };
    const whole = await locateBlock(block, lookup, "or nearly");
    const pieces = isFound(whole) ? [] : piecesOf(block);
    const inPieces: LocatedPart[] = [];
    for (const piece of pieces.length > 1 ? pieces.slice(0, room) : []) {
      inPieces.push(await locateBlock(piece, lookup, "or nearly"));
    }
    parts.push(...(inPieces.some(isFound) ? inPieces : [whole]));
    const unread = pieces.length > 1 ? pieces[room] : undefined;
    if (unread) return { parts, cut: [`The text was read only up to its line ${unread.line}.`] };
    room -= Math.max(1, inPieces.length);
  }
  return { parts, cut: [] };
}

async function locateBlock(block: Block, lookup: Lookup, how: Closeness): Promise<LocatedPart> {
  const [likeliest, ...others] = await Snippet.ofEach(variantsOf(block), lookup);
  let search: Search = likeliest ? await searchFor(likeliest, lookup, how) : { passages: [], isCut: false };
  for (const other of search.passages[0]?.confidence === "exact" ? [] : others) {
    const verbatim = await searchFor(other, lookup, "exactly");
    if (verbatim.passages.length > 0) search = verbatim;
  }
  const matches = await toMatches(search.passages, lookup);
  const note = noteOn(search, likeliest?.text ?? "", lookup);
  const label = labelOf(withoutSecrets(likeliest?.text ?? "", search.passages));
  return { line: block.line, text: label, matches, code: likeliest?.text, ...(note && { note }) };
}

/** What the index has as it was pasted is no secret. Any other paste may open with one. */
function withoutSecrets(text: string, [passage]: Passage[]): string {
  if (passage && isRedactedOn(passage.file, passage.lines)) return passage.file.text.line(passage.lines[0]);
  return passage?.confidence === "exact" ? text : redacted(text);
}

function noteOn({ passages, isCut }: Search, text: string, { host }: Lookup): string | undefined {
  if (passages.length > 0) return isCut ? "its words are common, so it may be in other places too" : undefined;
  if (termsOf(text).length === 0) return "it has no word to search by";
  return `no ${host.revision ? `code of ${host.revision.label}` : "indexed code"} is this, or close to it`;
}

async function toMatches(passages: Passage[], lookup: Lookup): Promise<Match[]> {
  const files = await lookup.files(passages.map(({ file }) => file));
  return passages.map(({ file, lines, confidence, reason }) => {
    return { spans: objectsOfPassage(files.get(fileId(file)) as IndexedFile, lines), confidence, reason };
  });
}

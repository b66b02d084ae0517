// Finds the body of a private key, whether one string holds it, or a string or a comment for each line.
import { PUBLIC_BLOCK } from "../shapes.ts";
import type { Span } from "../spans.ts";
import type { Piece } from "./lexer.ts";

/** A BEGIN or END line, a header, an escape, or a word. */
const IN_BLOCK = /-----(BEGIN|END) [A-Z\d ]{1,60}-----|(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]*|\\.|[^\s\\-]+/g;
const BASE64 = /^(?:[A-Za-z\d+/=]+|‹redacted›)$/;
const SHORTEST_FULL_LINE = 16;

export function pemBodiesIn(text: string, pieces: Piece[]): Span[] {
  const spans: Span[] = [];
  let block: { opener: Piece; words: Span[] } | undefined;
  // Code that only names the BEGIN and END lines has other strings between them.
  const finish = (closer?: Piece): void => {
    const words = block?.words ?? [];
    const last = words.findLastIndex(([start, end]) => end - start >= SHORTEST_FULL_LINE);
    const isWhole = closer !== undefined && (closer === block?.opener || last >= 0);
    for (const word of isWhole ? words : words.slice(0, last + 1)) spans.push(word);
    block = undefined;
  };
  for (const piece of pieces) {
    for (const [start, end] of piece.parts) {
      const part = text.slice(start, end);
      if (!block && !part.includes("-----BEGIN ")) continue;
      for (const { 0: word, 1: side, index } of part.matchAll(IN_BLOCK)) {
        if (side) finish(side === "END" ? piece : undefined);
        if (side === "BEGIN" && !PUBLIC_BLOCK.test(word)) block = { opener: piece, words: [] };
        else if (BASE64.test(word)) block?.words.push([start + index, start + index + word.length]);
        else if (!/^\\|: |^[*#>.…]+$/.test(word)) finish();
      }
    }
  }
  finish();
  return spans;
}

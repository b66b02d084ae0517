// Finds the secrets in source. They lie in its strings and comments, so that no code is ever changed.
import { lineBefore, matchAt, type Span } from "../spans.ts";
import { POSITIONAL_CALL } from "./bindings.ts";
import { hintsIn, shapeCluesIn } from "./clues.ts";
import { Content } from "./content.ts";
import type { Dialect } from "./dialects.ts";
import { embeddedIn } from "./embedded.ts";
import { keyedIn } from "./keyed.ts";
import { type Piece, piecesOf } from "./lexer.ts";
import { pemBodiesIn } from "./pem.ts";

const DEEPEST_INTERPOLATION = 3;

export function secretsInSource(text: string, dialect: Dialect, isOfLabels: boolean, depth = 0): Span[] {
  const hints = hintsIn(text);
  const clues = [...hints, ...shapeCluesIn(text)].sort((a, b) => a - b);
  if (clues.length === 0 && !matchAt(POSITIONAL_CALL, text, 0)) return [];
  const pieces = piecesOf(text, dialect);
  const spans = keyedIn(text, hints, pieces, dialect.name, isOfLabels);
  if (text.includes("-----BEGIN ")) for (const span of pemBodiesIn(text, pieces)) spans.push(span);
  let next = 0;
  for (const piece of pieces) {
    // A heredoc's text may lie past the pieces that follow it.
    const end = Math.max(piece.end, piece.parts.at(-1)?.[1] ?? 0);
    while ((clues[next] ?? Infinity) < piece.start) next++;
    if ((clues[next] ?? Infinity) >= end) continue;
    if (piece.kind !== "other") for (const span of inside(text, piece, dialect)) spans.push(span);
    for (const [start, stop] of depth < DEEPEST_INTERPOLATION ? piece.holes : []) {
      // Past the `#` of Ruby's `#{`, which would open a comment
      const inner = secretsInSource(text.slice(start + 1, stop), dialect, isOfLabels, depth + 1);
      for (const [from, to] of inner) spans.push([start + 1 + from, start + 1 + to]);
    }
  }
  if (spans.length === 0) return spans;
  const holeEnds = new Set(pieces.flatMap(({ holes }) => holes.map(([, end]) => end)));
  return spans.map((span) => apartFromVariable(text, span, holeEnds));
}

function inside(text: string, piece: Piece, dialect: Dialect): Span[] {
  const { kind, parts, start } = piece;
  const content = new Content(text, piece);
  const isTripleQuoted = dialect.name === "python" && parts[0]?.[0] === start + 3;
  const isDocstring = isTripleQuoted && /^\s*r?$/.test(lineBefore(text, start));
  return embeddedIn(content.text, kind === "comment" || isDocstring)
    .flatMap((span) => content.inSource(span))
    .map((span) => withWholeEscapes(text, span));
}

/** Part of a string must not start or end in the middle of an escape. */
function withWholeEscapes(text: string, [start, end]: Span): Span {
  const isEscaped = (at: number): boolean => {
    let first = at;
    while (text[first - 1] === "\\") first--;
    return (at - first) % 2 === 1;
  };
  const from = start + Number(isEscaped(start));
  return [from, Math.max(from, end - Number(isEscaped(end)))];
}

/** In `"$user-…"`, the dash must stay, or PHP would read the mark as more of the variable's name. */
function apartFromVariable(text: string, [start, end]: Span, holeEnds: ReadonlySet<number>): Span {
  if (!holeEnds.has(start) || !/\w/.test(text.charAt(start - 1))) return [start, end];
  return [Math.min(end, start + (text[start] === "\\" ? 2 : 1)), end];
}

// Finds the secrets in source. Only strings and comments are searched, so no code is ever changed.
import { type Context, withoutLimit } from "../judge.ts";
import { lineBefore, matchAt, type Span } from "../spans.ts";
import { POSITIONAL_CALL } from "./bindings.ts";
import { Content } from "./content.ts";
import { embeddedSecretsIn } from "./embedded.ts";
import { type Piece, piecesOf } from "./lexer.ts";
import type { Literals } from "./literals.ts";
import { namedSecretsIn } from "./named-strings.ts";
import { pemBodiesIn } from "./pem.ts";
import { hintsIn, possibleShapesIn } from "./prefilter.ts";

const DEEPEST_INTERPOLATION = 3;

export function secretsInSource(text: string, literals: Literals, context: Context, depth = 0): Span[] {
  const hints = hintsIn(text);
  const suspects = [...hints, ...possibleShapesIn(text)].sort((a, b) => a - b);
  if (suspects.length === 0 && !matchAt(POSITIONAL_CALL, text, 0)) return [];
  const pieces = piecesOf(text, literals);
  const spans = namedSecretsIn(text, hints, pieces, literals, context);
  if (text.includes("-----BEGIN ")) for (const span of pemBodiesIn(text, pieces)) spans.push(span);
  let next = 0;
  for (const piece of pieces) {
    // A heredoc's text may lie past the pieces that follow it.
    const end = Math.max(piece.end, piece.parts.at(-1)?.[1] ?? 0);
    while ((suspects[next] ?? Infinity) < piece.start) next++;
    if ((suspects[next] ?? Infinity) >= end) continue;
    if (piece.kind !== "other") for (const span of secretsInPiece(text, piece, literals, context)) spans.push(span);
    for (const [start, stop] of depth < DEEPEST_INTERPOLATION ? piece.interpolations : []) {
      // Skips the `#` of `#{`, which would open a comment
      const inner = secretsInSource(text.slice(start + 1, stop), literals, context, depth + 1);
      for (const [from, to] of inner) spans.push([start + 1 + from, start + 1 + to]);
    }
  }
  if (spans.length === 0) return spans;
  const interpolationEnds = new Set(pieces.flatMap(({ interpolations }) => interpolations.map(([, end]) => end)));
  return spans.map((span) => apartFromVariable(text, span, interpolationEnds));
}

function secretsInPiece(text: string, piece: Piece, literals: Literals, context: Context): Span[] {
  const { kind, parts, start } = piece;
  const content = new Content(text, piece);
  const isComment =
    kind === "comment" || literals.isDocumentation?.(lineBefore(text, start), text.slice(start, parts[0]?.[0]));
  return embeddedSecretsIn(content.text, isComment ?? false, withoutLimit(context))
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

/** In `"$user-…"`, the dash must stay, or the marker would be read as more of the variable's name. */
function apartFromVariable(text: string, [start, end]: Span, interpolationEnds: ReadonlySet<number>): Span {
  if (!interpolationEnds.has(start) || !/\w/.test(text.charAt(start - 1))) return [start, end];
  return [Math.min(end, start + (text[start] === "\\" ? 2 : 1)), end];
}

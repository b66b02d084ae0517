import type { NestedGrammar } from "./grammar.ts";
import type { Parsed, ParsePiece } from "./recover.ts";
import { repairBrackets } from "./repair-brackets.ts";

export function parseNested(source: string, { prepare, nesting, complete }: NestedGrammar, parse: ParsePiece): Parsed {
  const text = prepare?.(source) ?? source;
  const parsed = parse(text, 0);
  const repaired = parsed.errors.length > 0 ? repairBrackets(text, nesting) : text;
  const { root } = repaired === text ? parsed : parse(repaired, 0);
  complete?.(root, source, (piece, offset) => {
    const { root: own, errors } = parse(piece, offset);
    return errors.length === 0 ? own.children : undefined;
  });
  return { root, errors: parsed.errors };
}

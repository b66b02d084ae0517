import type { NestedGrammar } from "./grammar.ts";
import { mendBrackets } from "./mend-brackets.ts";
import type { Parsed, ParsePiece } from "./recover.ts";

export function parseNested(source: string, { prepare, nesting, complete }: NestedGrammar, parse: ParsePiece): Parsed {
  const text = prepare?.(source) ?? source;
  const parsed = parse(text, 0);
  const mended = parsed.damage.length > 0 ? mendBrackets(text, nesting) : text;
  const { root } = mended === text ? parsed : parse(mended, 0);
  complete?.(root, source, (piece, offset) => {
    const { root: own, damage } = parse(piece, offset);
    return damage.length === 0 ? own.children : undefined;
  });
  return { root, damage: parsed.damage };
}

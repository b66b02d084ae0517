import type { GraphObject } from "@vital/model";

/** A frame whose function is known by its name alone. */
export interface Anchor {
  line: number;
  object: GraphObject;
}

/**
 * How far a line has probably moved since the trace was made. Each anchor allows the shifts that put it inside its
 * function. The nearest anchors are heard first, until one disagrees with the rest.
 */
export function driftAt(line: number, anchors: Anchor[]): number {
  let [least, most] = [-Infinity, Infinity];
  for (const anchor of anchors.toSorted((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line))) {
    const low = Math.max(least, anchor.object.line - anchor.line);
    const high = Math.min(most, anchor.object.end - anchor.line);
    if (low > high) break;
    [least, most] = [low, high];
  }
  return least <= 0 && 0 <= most ? 0 : Math.round((least + most) / 2);
}

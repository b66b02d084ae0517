// The conditions under which a variable is assigned or a value returned. An optional part of a path is written so.
import type { SyntaxNode } from "../syntax/node.ts";
import type { Reader } from "./reader.ts";

export interface Guard {
  /** Without its negation, or what it is compared with. */
  subject: SyntaxNode;
  /** Whether what it guards runs when the subject has a value. */
  isPresent: boolean;
  /** Given if only this value counts. */
  equals?: string;
}

const IF = /^if(_statement|_expression|_modifier)?$/;
const ELSE_IF = /^(elif|elsif|else_if)/;
export const BRANCHING =
  /^(if|else|elif|elsif|unless|switch|case|when|match|catch|except|rescue|conditional)|_(if|case)$/;

/** A tree keeps no operators, so they are read from between the operands. */
export function guardIn(condition: SyntaxNode, reader: Reader): Guard {
  const node = reader.bare(condition);
  const { first, last, children, start, text } = node;
  if (first && children.length === 1 && /^(!|not)$/.test(text.slice(0, first.start - start).trim())) {
    const guard = guardIn(first, reader);
    return { ...guard, isPresent: !guard.isPresent };
  }
  const operator =
    first && last && children.length === 2 ? text.slice(first.end - start, last.start - start).trim() : "";
  const other = last && /^([!=]==?|is(\s+not)?)$/.test(operator) ? reader.shape(last) : undefined;
  const isUnequal = /!|not/.test(operator);
  if (first && other?.is === "nothing") return { subject: first, isPresent: isUnequal };
  const [equals] = other?.is === "text" && other.parts.length === 1 ? other.parts : [];
  return first && typeof equals === "string"
    ? { subject: first, isPresent: !isUnequal, equals }
    : { subject: node, isPresent: true };
}

/** The guard of a statement, if a single `if` stands between it and `end`, or the code that holds `use`. */
export function guardOf(
  statement: SyntaxNode,
  end: SyntaxNode | undefined,
  use: SyntaxNode | undefined,
  reader: Reader,
): Guard | undefined {
  let guard: Guard | undefined;
  for (let inner = statement, outer = inner.parent; outer && outer !== end; inner = outer, outer = outer.parent) {
    if (use && outer.start <= use.start && use.end <= outer.end) break;
    if (!BRANCHING.test(outer.type) || (outer.role === "alternative" && !outer.field("condition"))) continue;
    const condition = IF.test(outer.type) ? outer.field("condition") : undefined;
    if (guard || !condition || condition === inner || outer.children.some(({ type }) => ELSE_IF.test(type)))
      return undefined;
    guard = guardIn(condition, reader);
    if (inner.role === "alternative") guard.isPresent = !guard.isPresent;
  }
  return guard;
}

/** Whether a name takes part in some string under `node`, which a mere flag does not. */
export function isInText(name: string, node: SyntaxNode, reader: Reader, isInside = false): boolean {
  const shape = reader.shape(node);
  if (shape?.is === "name") return isInside && shape.name === name;
  const parts = shape?.is === "either" ? node.children.filter((child) => child !== shape.condition) : node.children;
  return parts.some((child) => isInText(name, child, reader, isInside || shape?.is === "text"));
}

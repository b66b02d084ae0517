import { type Expression, namedArgument, UNKNOWN } from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";

const MAX_PLAIN_LENGTH = 200;
const MAY_HOLD_CALLBACK = /[=-]>|\{[^}]*\(/;

/**
 * Lowers the arguments that can say what a call expects of the one at `position`: those before it, and those after it
 * that are plain. A later callback may itself depend on this one. `name` is that of the parameter that it names, if any.
 */
export function othersThan(
  position: number,
  lower: (argument: SyntaxNode) => Expression,
  name?: string,
): ArgumentLowerer {
  const isPlain = (node: SyntaxNode): boolean =>
    node.end - node.start < MAX_PLAIN_LENGTH && !MAY_HOLD_CALLBACK.test(node.text);
  return (argument, index) => {
    if (index === position) return name ? namedArgument(name, UNKNOWN) : UNKNOWN;
    return index < position || isPlain(argument) ? lower(argument) : UNKNOWN;
  };
}

export type ArgumentLowerer = (argument: SyntaxNode, index: number) => Expression;

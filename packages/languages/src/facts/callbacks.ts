import { type Expression, namedArgument, UNKNOWN } from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";

const MAX_PLAIN_LENGTH = 200;
const MAY_HOLD_CALLBACK = /[=-]>|\{[^}]*\(/;

/**
 * Lowers the arguments that decide the expected type of the one at `position`. Later callbacks are left out, because
 * they may depend on that one. `name` is given if it is a named argument.
 */
export function argumentsExcept(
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

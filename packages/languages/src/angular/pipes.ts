// `value | name: argument`, which the grammar of scripts reads as `value | (name ^ argument)` once its colons are changed.
import {
  awaited,
  type Expression,
  elementOf,
  firstOf,
  instanceOf,
  itemOf,
  member,
  parameterOf,
  record,
  resultOf,
  union,
} from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";
import { REGISTRIES, registered } from "../typescript/components/registries.ts";
import { descendantsOf, standIn } from "../typescript/components/stand-ins.ts";
import { isBar } from "../typescript/components/syntax.ts";
import { arrayOf } from "../typescript/types.ts";
import { lowerValue } from "../typescript/values.ts";

const TOKEN = /(?<!\\)"(?:\\.|[^"\\])*"|(?<!\\)'(?:\\.|[^'\\])*'|\|\|?|\?\?|\?\.(?!\d)|[()[\]{},;?:]/gs;

/** Angular's own pipes that pass their input on. */
const STANDARD: ReadonlyMap<string, (input: Expression) => Expression> = new Map([
  ["async", (input) => firstOf([parameterOf(parameterOf(member(input, "subscribe"), 0), 0), awaited(input)])],
  ["slice", (input) => input],
  ["keyvalue", (input) => arrayOf(record([["value", union([itemOf(input), member(elementOf(input), "1")])]]))],
]);

/** Visits each string and mark of punctuation, with the number of brackets around it. */
export function forEachToken(code: string, visit: (token: string, index: number, depth: number) => void): void {
  let depth = 0;
  for (const { 0: token, index } of code.matchAll(TOKEN)) {
    if (")]}".includes(token)) depth--;
    visit(token, index, depth);
    if ("([{".includes(token)) depth++;
  }
}

export function rewritePipes(code: string): string {
  if (!code.includes("|")) return code;
  const characters = code.split("");
  /** For each depth at which a pipe is open: the conditionals in its arguments that still lack their colon. */
  const open = new Map<number, number>();
  forEachToken(code, (token, index, depth) => {
    const conditionals = open.get(depth);
    if (token === "|") open.set(depth, 0);
    else if (token === "," || token === ";") open.delete(depth);
    else if (")]}".includes(token)) open.delete(depth + 1);
    else if (conditionals !== undefined && token === "?") open.set(depth, conditionals + 1);
    else if (conditionals === 0 && token === ":") characters[index] = "^";
    else if (conditionals !== undefined && token === ":") open.set(depth, conditionals - 1);
  });
  return characters.join("");
}

export function markPipes(root: SyntaxNode): void {
  for (const node of descendantsOf(root, "binary_expression").filter(isBar)) {
    const operands: (SyntaxNode | undefined)[] = [];
    let name = node.last;
    for (; name?.type === "binary_expression"; name = name.first) operands.push(name.last);
    if (name?.type !== "identifier") continue;
    const [called, pipe] = [name, registered(REGISTRIES.pipes, name.text)];
    const transform = member(instanceOf(pipe), "transform");
    standIn(node, (scope) => {
      scope.visitAll(node.first, ...operands);
      scope.call(called, false, () => pipe);
      scope.call({ start: called.start, text: "transform" }, true, () => transform);
      const input = (): Expression => lowerValue(node.first, scope);
      return () => STANDARD.get(called.text)?.(input()) ?? resultOf(transform, [input()]);
    });
  }
}

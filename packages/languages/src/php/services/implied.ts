// Arguments that the code around a call gives it.
import { SPREAD } from "@vital/model";
import { cachedPer } from "../../facts/caches.ts";
import type { WrittenEntry } from "../../formulas/syntax.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { argumentsOf } from "../syntax.ts";

/** Given if an option that decides the method is set only under some condition. */
export const UNSURE = "unsure method";

const OF_METHOD = /^CURLOPT_(POST|POSTFIELDS|PUT|NOBODY|CUSTOMREQUEST)$/;

const functionAround = (node: SyntaxNode): SyntaxNode =>
  node.parent && !/^(function_definition|method_declaration|anonymous_function)$/.test(node.type)
    ? functionAround(node.parent)
    : node;

function curlCallsBelow(node: SyntaxNode): SyntaxNode[] {
  const isCurl = node.type === "function_call_expression" && /^\\?curl_(init|setopt)/.test(node.first?.text ?? "");
  return isCurl ? [node] : node.children.flatMap(curlCallsBelow);
}

const curlCallsIn = cachedPer(curlCallsBelow);

/** The options that were set on a handle since it was made. */
export function curlOptionsOf(execution: SyntaxNode): WrittenEntry[] {
  const handle = argumentsOf(execution)[0]?.text;
  const earlier = curlCallsIn(functionAround(execution)).filter(({ end }) => end <= execution.start);
  const made = earlier.findLastIndex(
    ({ parent }) => parent?.type === "assignment_expression" && parent.first?.text === handle,
  );
  return earlier.slice(made + 1).flatMap((call): WrittenEntry[] => {
    const [target, option, value] = argumentsOf(call);
    if (!option || target?.text !== handle) return [];
    const [name, block] = [option.text.replace(/^\\/, ""), call.parent?.parent];
    if (!value) return [[SPREAD, option]];
    const isSure =
      (block && block.end >= execution.end) ||
      !OF_METHOD.test(name) ||
      (value.type === "variable_name" && name.endsWith("REQUEST"));
    return [[isSure ? name : UNSURE, value]];
  });
}

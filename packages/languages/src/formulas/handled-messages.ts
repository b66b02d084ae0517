// What a function with untyped parameters would do to a request and a response, if it turned out to handle an RPC.
import { declared, type Expression, elementOf, type Formula, HANDLED, member, resultOf, UNKNOWN } from "@vital/model";
import type { SyntaxNode } from "../syntax/node.ts";
import type { Lowering } from "./lower.ts";
import type { Routine, Survey } from "./survey.ts";

/** The part of a function's first parameter that a formula is, if it is one. */
function inRequest(formula: Formula | undefined): Expression {
  switch (formula?.[0]) {
    case "parameter":
      // Only an object's id is its key.
      return formula[2] === 0 && !formula[1].includes("@") ? member(declared(formula[1]), HANDLED.request) : UNKNOWN;
    case "name":
      return inRequest(formula[3]);
    case "member":
      return member(inRequest(formula[1]), formula[2]);
    case "call":
      return resultOf(inRequest(formula[1].callee));
    case "each":
    case "item":
      return elementOf(inRequest(formula[1]));
    case "fallback":
      return inRequest(formula[1]);
    default:
      return UNKNOWN;
  }
}

export function addHandledMessages(survey: Survey, lowering: Lowering): void {
  const { reader, routines, calls, trees } = survey;
  const add = (node: SyntaxNode, target: Expression, written?: string): void => {
    if (target !== UNKNOWN) survey.scopeOf(node).use(node, () => target, written !== undefined);
  };
  function addReads(node: SyntaxNode, outer: Routine): void {
    const routine = routines.get(node) ?? outer;
    for (const child of node.children) if (child.children.length > 0) addReads(child, routine);
    const shape = reader.shape(node);
    const call = shape ? undefined : reader.call(node);
    if (!routine.parent || !(shape?.is === "member" || (call?.receiver && call.values.length === 0))) return;
    const formula = lowering.value(node, routine);
    add(node, inRequest(formula[0] === "call" ? formula[1].callee : formula));
  }
  function addEntries(node: SyntaxNode | undefined, message: Expression): void {
    const shape = node && reader.shape(reader.bare(node));
    if (shape?.is === "list") for (const item of shape.items) addEntries(item, elementOf(message));
    for (const [name, value] of shape?.is === "record" ? shape.entries : []) {
      add(value, member(message, name), name);
      addEntries(value, member(message, name));
    }
  }
  const responseOf = (key: string): Expression => member(declared(key), HANDLED.response);
  for (const tree of trees) addReads(tree, survey.top);
  for (const routine of routines.values()) {
    for (const binding of routine.bindings.filter(({ written }) => written.path))
      add(binding.written.target, inRequest(lowering.bound(binding)));
    for (const value of routine.object ? routine.returns : []) addEntries(value, responseOf(routine.id));
  }
  // The second parameter may be a callback, which is given an error and the response.
  for (const { written, routine } of calls.filter(({ written }) => !written.receiver && written.values.length === 2)) {
    const callee = lowering.value(written.callee, routine);
    const given = callee[0] === "name" ? callee[3] : undefined;
    if (given?.[0] === "parameter" && given[2] === 1 && !given[1].includes("@"))
      addEntries(written.values[1], responseOf(given[1]));
  }
}

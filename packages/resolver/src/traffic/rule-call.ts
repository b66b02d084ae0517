// Runs a framework's rule.
import {
  type CallFormula,
  type Handle,
  imported,
  MODULE_NAME,
  objectId,
  parameterId,
  type RuleCall,
} from "@vital/model";
import type { Effects } from "./effects.ts";
import { type Frame, type Given, handleItem, type Interpretation, type Item, textItem } from "./item.ts";
import type { Described } from "./libraries.ts";

/** A call, or what stands in for one: a read or a declaration. */
export interface Occasion {
  call: Pick<CallFormula, "id" | "within" | "decorates" | "mayPassRouter" | "isDescribed">;
  frame: Frame;
  given: Given;
  receiver: Item | undefined;
  effects: Effects | undefined;
}

/** The handle that the calls around a call give it, if any does. */
export function enclosing({ call, frame }: Pick<Occasion, "call" | "frame">, run: Interpretation): Item | undefined {
  for (let { within } = call; typeof within === "object" && within[0] === "call"; { within } = within[1]) {
    const { handle, framework } = run.value(within, frame);
    if (handle?.inner) return handleItem(handle.inner, framework);
  }
  // A function that extends a half-built request adds to that.
  return isHalfBuilt(frame.receiver) ? frame.receiver : undefined;
}

export const isHalfBuilt = (value: Item | undefined): boolean =>
  Boolean(value?.handle?.method) && !value?.framework?.routers;

export function around(occasion: Pick<Occasion, "call" | "frame">, run: Interpretation): Handle {
  let { within } = occasion.call;
  while (typeof within === "object") within = within[0] === "call" ? within[1].within : undefined;
  const { file } = occasion.frame;
  const id = within ? parameterId(objectId(file, within), "this") : objectId(file, MODULE_NAME);
  return enclosing(occasion, run)?.handle ?? { type: "", id, path: "" };
}

export function applyRule([framework, rule]: Described, occasion: Occasion, run: Interpretation): Item | undefined {
  if (occasion.effects && !framework.isPure && rule !== framework.otherwise) occasion.effects.mayAct = true;
  const result = rule(ruleCall(occasion, run));
  if (result === undefined) return undefined;
  if (typeof result === "string") return textItem(result);
  return "kind" in result ? (result as Item) : handleItem(result, framework, occasion.given.name);
}

function ruleCall(occasion: Occasion, run: Interpretation): RuleCall {
  const { call, frame, given, receiver, effects } = occasion;
  const { file } = frame;
  const owner = effects?.owner ?? run.unit(file, call.decorates ?? call.id.replace(/@\d+$/, ""));
  const address = { protocol: "http", method: "" } as const;
  return {
    name: given.name,
    value: given.value,
    option: given.option,
    values: given.values,
    named: given.named,
    typeArguments: given.typeArguments,
    id: objectId(file, call.id),
    file,
    workspace: run.types.world,
    owner,
    isDecorator: call.decorates !== undefined,
    isValue: effects === undefined,
    receiver,
    around: () => around(occasion, run),
    self: () => receiver?.handle ?? (receiver?.id ? { type: "", id: receiver.id, path: "" } : around(occasion, run)),
    module: (specifier) => run.named(imported(specifier), "", { file }),
    find: (expression) => run.named(expression, "", { file }),
    serve({ id, handler = owner, callsHandler, ...route }): void {
      effects?.list.push({
        id,
        caller: callsHandler ? owner.id : undefined,
        fact: { is: "route", ...address, ...route, handler: handler.id, line: effects.line },
      });
    },
    request({ id, ...request }): void {
      effects?.list.push({ id, fact: { is: "request", ...address, ...request, from: owner.id, line: effects.line } });
    },
    wire: (fact) => void effects?.list.push({ fact }),
  };
}

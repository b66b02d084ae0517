// The ways to name what handles a route: a closure, `[A::class, "b"]`, `"A@b"`, `"A:b"`, or a class that is invoked.
import type { CodeUnit, Datum, RuleCall } from "@vital/model";
import { qualified } from "../names.ts";

export interface Controllers {
  /** Where a class that a string names may be, in order. */
  namespaces?: readonly string[];
  /** The class of a method that is named alone. */
  controller?: Datum;
}

export const methodNamed = (type: CodeUnit | undefined, name: string): CodeUnit | undefined =>
  type?.methods().find((method) => method.name.toLowerCase() === name.toLowerCase());

export function classOf(call: RuleCall, value: Datum | string, { namespaces = [] }: Controllers): CodeUnit | undefined {
  if (typeof value !== "string" && value.kind !== "text") return value.object;
  const name = typeof value === "string" ? value : value.text;
  for (const namespace of name.startsWith("\\") ? [""] : [...namespaces, ""]) {
    const whole = `${namespace}\\${name}`.replace(/\\+/g, "\\");
    const { object } = call.find(qualified(whole, "class"));
    if (object) return object;
  }
  return undefined;
}

/** A class stands for a method that it gets from a library. */
export function handlerOf(call: RuleCall, action: Datum | undefined, among: Controllers = {}): CodeUnit | undefined {
  if (action?.kind === "record")
    return handlerOf(call, action.member("uses") ?? action.entries().findLast(([key]) => /^\d/.test(key))?.[1], among);
  if (!action || action.kind === "function") return action?.handler();
  const isAlone = among.controller && /^\w+$/.test(action.text);
  const [owner, method] =
    action.kind === "list"
      ? action.items()
      : action.kind !== "text"
        ? [action]
        : isAlone
          ? [among.controller, action]
          : action.text.split(/@|::?/);
  const type = owner ? classOf(call, owner, among) : undefined;
  const name = (typeof method === "string" ? method : method?.text)?.replace(/^[@:]+/, "");
  return (name ? methodNamed(type, name) : (methodNamed(type, "__invoke") ?? methodNamed(type, "handle"))) ?? type;
}

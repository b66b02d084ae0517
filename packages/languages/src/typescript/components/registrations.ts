// What a Vue application registers for all its components.
import { awaited, contentsOf, type Expression, firstOf, member, resultOf } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { isFunction, withoutCasts } from "../nodes.ts";
import { lowerProperty, lowerValue, propertyName } from "../values.ts";
import { pascalCase } from "./component-names.ts";
import { REGISTRIES, type Registry, register, registered } from "./registries.ts";
import { descendantsOf, standIn } from "./stand-ins.ts";
import { argumentsOf, calleeText, stringOf } from "./syntax.ts";

export const MAY_REGISTER =
  /\.(?:component|directive)\(\s*["'`]|Vue\.(?:filter|prototype)|globalProperties|resolveComponent\(|provide: *\{/;

const BY_METHOD: ReadonlyMap<string, Registry> = new Map([
  ["component", REGISTRIES.components],
  ["directive", REGISTRIES.directives],
  ["filter", REGISTRIES.filters],
]);

/** A component may be given as a function that loads its module. */
export function lowerComponent(node: SyntaxNode | undefined, scope: Scope): Expression {
  const value = lowerValue(node, scope);
  return isFunction(withoutCasts(node)) ? firstOf([member(awaited(resultOf(value)), "default"), value]) : value;
}

/** The names are shared when the walk reaches them, since only then is their scope known. */
export function markRegistrations(root: SyntaxNode): void {
  for (const call of descendantsOf(root, "call_expression")) {
    const registry = BY_METHOD.get(call.field("function")?.field("property")?.text ?? "");
    const [name, value] = [stringOf(argumentsOf(call)[0]), argumentsOf(call)[1]];
    if (registry && name && value) {
      share(value, registry, pascalCase(name), registry === REGISTRIES.components ? lowerComponent : lowerValue);
    } else if (calleeText(call) === "defineNuxtPlugin") markProvided(call);
    else if (name && calleeText(call) === "resolveComponent") markResolved(call, pascalCase(name));
  }
  for (const assignment of descendantsOf(root, "assignment_expression")) {
    const [target, value] = [assignment.field("left"), assignment.field("right")];
    const [holder, name] = [target?.field("object"), target?.field("property")?.text];
    const isGlobal = holder?.text === "Vue.prototype" || holder?.field("property")?.text === "globalProperties";
    if (isGlobal && name && value) share(value, REGISTRIES.properties, name, lowerValue);
  }
}

function markResolved(call: SyntaxNode, name: string): void {
  const component = (): Expression => registered(REGISTRIES.components, name);
  standIn(call, (scope) => {
    scope.use(call, component, false);
    return () => contentsOf(component());
  });
}

/** A Nuxt plug-in returns `{ provide: { api } }`, and components then have `$api`. */
function markProvided(plugin: SyntaxNode): void {
  for (const pair of descendantsOf(plugin, "pair")) {
    const provided = pair.field("value");
    if (propertyName(pair) !== "provide" || provided?.type !== "object") continue;
    standIn(provided, (scope) => {
      scope.visit(provided);
      for (const property of provided.children) {
        const name = propertyName(property);
        if (name) register(scope.file, REGISTRIES.properties, `$${name}`, () => lowerProperty(property, scope));
      }
      return () => lowerValue(provided, scope);
    });
  }
}

function share(value: SyntaxNode, registry: Registry, name: string, lower: typeof lowerValue): void {
  standIn(value, (scope) => {
    scope.visit(value);
    register(scope.file, registry, name, () => lower(value, scope));
    return () => lowerValue(value, scope);
  });
}

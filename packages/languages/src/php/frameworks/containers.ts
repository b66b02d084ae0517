// A container gives an instance of the class that it is asked for, or of what was bound to a string.
import { type Expression, firstOf, imported, member, resultOf, UNSEEN } from "@vital/model";
import { gathered } from "../../facts/includers.ts";
import type { Scope } from "../../facts/scope.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { namespaces } from "../namespaces.ts";
import { argumentsOf, isClassName, nameOfCall, receiverOf, wordOf } from "../syntax.ts";
import type { Framework, Lowering } from "./framework.ts";

const BINDINGS = gathered("bindings");

/** Other things have a `get` or a `make` that takes a class too, and a container's type is seldom in the index. */
const CONTAINER =
  /(container|app|application|laravel|services?|locator|injector|server|\bdi|^\$c|^\$this)(\(\)|::getInstance\(\))?$/i;

function isOfContainer(call: SyntaxNode): boolean {
  const receiver = receiverOf(call);
  return receiver ? CONTAINER.test(receiver.text.slice(-40)) : /^(app|resolve)$/.test(nameOfCall(call));
}

/** What a container gives for a key. */
export function serviceFor(key: SyntaxNode | undefined, scope: Scope, lower: Lowering): Expression {
  const word = wordOf(key);
  return word ? firstOf([member(imported(BINDINGS), word.text), UNSEEN]) : lower.value(key, scope);
}

function bind(call: SyntaxNode, scope: Scope, lower: Lowering): void {
  const values = argumentsOf(call);
  const [key, value] = nameOfCall(call) === "alias" ? values.toReversed() : values;
  const word = wordOf(key);
  if (!word || !value || wordOf(value) || !isOfContainer(call)) return;
  const given = (): Expression => lower.value(value, scope);
  namespaces
    .share(BINDINGS, word.text, scope.file)
    .declare(value.type.endsWith("_function") ? () => resultOf(given()) : given);
}

export const containers: Framework = {
  calls: { "bind bindIf singleton singletonIf scoped instance alias": bind },
  results: {
    "app resolve make makeWith build get"(call, scope, lower, asDeclared): Expression | undefined {
      const [key] = argumentsOf(call);
      if (!key || !isOfContainer(call)) return undefined;
      // A class's own `get` is only taken for a container's when it is given a class.
      const isMeant = isClassName(key) || !/^\$(this|c)$|services?$/i.test(receiverOf(call)?.text ?? "");
      return isMeant ? firstOf([asDeclared(), serviceFor(key, scope, lower)]) : undefined;
    },
  },
};

// A route calls its controller's action.
import { type Expression, member } from "@vital/model";
import type { Scope } from "../../facts/scope.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { methodOf } from "../look-ups.ts";
import { argumentsOf, nameOfCall, optionOf, wordOf, wordsOf } from "../syntax.ts";
import type { Framework } from "./framework.ts";
import { callIfDefined } from "./generated.ts";
import { instanceNamed } from "./inflections.ts";

const ROUTES = /(^|\/)config\/routes(\.rb$|\/)/;
const ACTIONS = ["index", "show", "new", "create", "edit", "update", "destroy"];

const textOf = (call: SyntaxNode, option: string): string | undefined => wordOf(optionOf(call, option))?.text;

/** A call and those whose blocks hold it, innermost first. */
function withOuterCalls(call: SyntaxNode): SyntaxNode[] {
  const calls: SyntaxNode[] = [];
  for (let node: SyntaxNode | undefined = call; node; node = node.parent) if (node.type === "call") calls.push(node);
  return calls;
}

function moduleOf(call: SyntaxNode): string | undefined {
  const own = nameOfCall(call)?.text === "namespace" ? wordOf(argumentsOf(call)[0])?.text : undefined;
  return textOf(call, "module") ?? own;
}

/** The names that a call may give its controller. That of a single resource is a plural too. */
function controllersOf(call: SyntaxNode, name = wordOf(argumentsOf(call)[0])?.text): string[] {
  const [given, kind] = [textOf(call, "controller"), nameOfCall(call)?.text];
  if (given || !name) return given ? [given] : [];
  if (kind === "resource") return [`${name}s`, `${name}es`, name.replace(/y$/, "ies"), name];
  return kind === "resources" || kind === "controller" ? [name] : [];
}

function controllerAt(call: SyntaxNode, names: string[]): Expression {
  const modules = withOuterCalls(call).flatMap((outer) => moduleOf(outer) ?? []);
  const pathOf = (name: string): string => (name.startsWith("/") ? name : [...modules.toReversed(), name].join("/"));
  return instanceNamed(names.map((name) => `${pathOf(name)}_controller`));
}

function visitResources(call: SyntaxNode, scope: Scope): void {
  if (!ROUTES.test(scope.file.path)) return;
  const [only, except] = ["only", "except"].map((option) => optionOf(call, option));
  const listed = wordsOf([only ?? except]).map(({ text }) => text);
  const all = nameOfCall(call)?.text === "resource" ? ACTIONS.slice(1) : ACTIONS;
  for (const word of wordsOf(argumentsOf(call))) {
    const controller = controllerAt(call, controllersOf(call, word.text));
    for (const action of all.filter((name) => listed.includes(name) === Boolean(only)))
      callIfDefined(word, () => member(controller, action), scope);
  }
}

function visitRoute(call: SyntaxNode, scope: Scope): void {
  const [first] = argumentsOf(call);
  if (!first || !ROUTES.test(scope.file.path)) return;
  // In `get "a" => "b#c"`, the path is the key of its target.
  const isPaired = first.field("key")?.type === "string";
  const word = wordOf(optionOf(call, "to") ?? optionOf(call, "action") ?? (isPaired ? first.field("value") : first));
  const [, named, action] = /^(?:([\w/]+)#|\/)?(\w+)$/.exec(word?.text ?? "") ?? [];
  const around = withOuterCalls(call).map((outer) => controllersOf(outer));
  const names = named ? [named] : around.find(({ length }) => length > 0);
  if (!word || !action || !names) return;
  scope.call({ start: word.start, text: action }, true, () => methodOf(controllerAt(call, names), action));
}

export const routes: Framework = {
  calls: { "resources resource": visitResources, "root get post put patch delete match": visitRoute },
};

// `describe`, `it` and their hooks, which are objects named by their titles.
import { union } from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import { isLocal } from "../facts/names.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import { testTitle } from "../facts/test-titles.ts";
import { Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { BLOCKS, COMMON_WORDS, GLOBAL_BLOCKS, HOOKS, SETTINGS, SUBTESTS } from "./frameworks/test-runners.ts";
import { argumentsOf, isFunction, namesOfPath, siteOf } from "./nodes.ts";

const UNTITLED = "<untitled>";
/** No reference resolves to more objects than this. */
const MOST_HOOKS = 64;
const FIRST_NAMES = new Set([...BLOCKS, ...HOOKS, ...GLOBAL_BLOCKS].map((name) => name.split(".")[0]));
const ESCAPE = /\\([nrt]|[^\w])/gs;

/** The hooks that are declared directly in a block, or in a file. */
const hooksOf = cachedPer((_: ObjectDraft): ObjectDraft[] => []);

/** Gives the scope of a call's parts: that of a new object, if the call declares a test, a suite or a hook. */
export function enterTestBlock(call: SyntaxNode, scope: Scope): Scope {
  if (!isStatement(call) || !mayBeBlock(call, scope)) return scope;
  const [names, values] = [calledNames(call), argumentsOf(call)];
  const hook = names.length < 3 ? names.findLast((name) => HOOKS.has(name)) : undefined;
  const body = declaresBlock(names, hook, scope) ? values.map(callbackIn).findLast(Boolean) : undefined;
  const title = body && (hook ?? titleOf(values[0], body));
  if (title === undefined) return scope;

  const object = scope.declare(
    testTitle(title.replaceAll("%23", "#")) || UNTITLED,
    "test",
    siteOf(call, call, body),
    new Variable(),
  );
  const inner = scope.enter("block", object);
  if (hook) hooksOf(scope.owner).push(object);
  // A test depends on all that its hooks do.
  else inner.refer("value", () => union(hooksAround(scope.owner).map(({ expression }) => expression)));
  return inner;
}

const hooksAround = (block: ObjectDraft | undefined): ObjectDraft[] =>
  block ? [...hooksAround(block.parent), ...hooksOf(block).slice(0, MOST_HOOKS)].slice(0, MOST_HOOKS) : [];

const isStatement = ({ parent, role }: SyntaxNode): boolean =>
  parent?.type === "expression_statement" ||
  role === "body" ||
  (parent?.type === "await_expression" && isStatement(parent));

/** Spares most calls outside tests any further work. */
function mayBeBlock(call: SyntaxNode, scope: Scope): boolean {
  let root = call;
  while (root.first) root = root.first;
  return scope.owner.kind === "test" || FIRST_NAMES.has(root.text);
}

/** A function, which may be in a wrapper such as `fakeAsync(…)`, or in an object of options. */
function callbackIn(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === "call_expression") return argumentsOf(node).map(callbackIn).findLast(Boolean);
  const option = optionOf(node, "fn");
  return isFunction(node) ? node : option && (option.field("value") ?? option);
}

const optionOf = (node: SyntaxNode | undefined, name: string): SyntaxNode | undefined =>
  node?.type === "object" ? node.children.find((property) => property.first?.text === name) : undefined;

/** The names of `it.only.each([…])`. */
const calledNames = ({ first }: SyntaxNode): string[] =>
  first?.type === "call_expression" ? calledNames(first) : namesOfPath(first);

function declaresBlock([root = "", ...members]: string[], hook: string | undefined, scope: Scope): boolean {
  const isInTest = scope.owner.kind === "test";
  if (GLOBAL_BLOCKS.has(`${root}.${members[0]}`)) return true;
  if (!BLOCKS.has(root) && root !== hook) return isInTest && members.length === 1 && SUBTESTS.has(members[0] ?? "");
  if (members.some((name) => SETTINGS.has(name))) return isInTest && members[0] === "step";
  if (isInTest) return true;
  // Outside a suite, a word such as `setup` or `test` may well be the project's own.
  if (scope.root.objectNamed(root)?.kind === "function" || isLocal(root, scope)) return false;
  return !COMMON_WORDS.has(root) || (scope.owner.kind === "module" && !scope.find(root));
}

/** A title that is worked out is given as it is written. */
function titleOf(node: SyntaxNode | undefined, body: SyntaxNode): string | undefined {
  switch (node?.type) {
    case undefined:
    case "arrow_function":
      return undefined;
    case "string":
    case "template_string":
      return node.text.slice(1, -1).replace(ESCAPE, (_, escaped: string) => (/\w/.test(escaped) ? " " : escaped));
    case "binary_expression":
      return node.children.map((part) => titleOf(part, body)).join("");
    case "object":
      return titleOf(optionOf(node, "name")?.field("value"), body);
    case "member_expression":
      return node.last?.text === "name" ? node.first?.text : node.text;
    default:
      return node === body ? body.field("name")?.text : node?.text;
  }
}

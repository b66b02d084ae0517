// Namespaces and `using` lines.
import { type Expression, external, firstOf, imported, member, record, UNKNOWN, union } from "@vital/model";
import { squeezed } from "@vital/text";
import { cachedPerKey } from "../facts/caches.ts";
import { extensionKey } from "../facts/names.ts";
import type { Scope, Visitors } from "../facts/scope.ts";
import { type Lazy, once } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";
import { isBuiltInValue } from "./built-ins.ts";
import { GLOBAL, namespaces, USED_BY_MANIFESTS } from "./modules.ts";
import { keyOfType, lastNameOf, namespacesNamedBy, qualify } from "./types.ts";

const globalUsings = (key: string): Expression => member(imported(GLOBAL.namespace), key);
const OF_PROJECT = [globalUsings(GLOBAL.namespaces), imported(USED_BY_MANIFESTS)];
const STATICS_OF_PROJECT = globalUsings(GLOBAL.types);

const holdersAround = ({ chain }: Scope): Expression[] => [
  ...chain.flatMap(({ opened }) => opened.map((holder) => holder())),
  ...OF_PROJECT,
  STATICS_OF_PROJECT,
];

const nearestNamespace = (scope: Scope): Scope =>
  scope.opened.length === 0 && scope.parent ? nearestNamespace(scope.parent) : scope;

const extensionsSeenFrom = cachedPerKey((scope: Scope, key) =>
  union([
    ...holdersAround(scope).map((holder) => member(holder, extensionKey(key))),
    isBuiltInValue(extensionKey(key)) ? external(extensionKey(key)) : UNKNOWN,
  ]),
);

/** Every extension of this key that is in scope. */
export const extensionsIn = (scope: Scope, key: string): Expression => extensionsSeenFrom(nearestNamespace(scope), key);

const seenFrom = cachedPerKey((scope: Scope, key) => {
  const isType = !/^\.|\(\)$/.test(key);
  // A namespace holds only types.
  const holders = holdersAround(scope).filter(
    (holder) => isType || !(holder[0] === "import" || OF_PROJECT.includes(holder)),
  );
  return firstOf([...holders.map((holder) => member(holder, key)), external(key.replace(/`\d+$/, ""))]);
});

export const importVisitors: Visitors = {
  root(root, top): void {
    top.qualifiedName = "";
    top.opened.push(once(() => imported("")));
    top.findUnbound = (key, from) => seenFrom(nearestNamespace(from), key);
    // Top-level statements are the body of one method.
    const program = top.enter("function");
    let scope = top;
    for (const child of root.children) {
      if (child.type === "file_scoped_namespace_declaration") scope = enterNamespace(child, top);
      else (child.type === "global_statement" ? program : scope).visit(child);
    }
  },
  namespace_declaration: (node, scope) => enterNamespace(node, scope).visit(node.field("body")),
  using_directive: visitUsing,
  extern_alias_directive: () => {},
};

/** `A.B` is `B` inside `A`. */
function enterNamespace(node: SyntaxNode, scope: Scope): Scope {
  return squeezed(node.field("name")?.text ?? "")
    .split(".")
    .reduce((outer, name) => {
      const [inner, qualifiedName] = [outer.enter("block"), qualify(outer.qualifiedName ?? "", name)];
      inner.qualifiedName = qualifiedName;
      inner.opened.push(once(() => imported(qualifiedName)));
      return inner;
    }, scope);
}

function visitUsing(node: SyntaxNode, scope: Scope): void {
  const [alias, target] = [node.field("name"), node.last];
  const spelled = namespacesNamedBy(target, scope);
  const type = once(() => qualifiedType(target, scope));
  const share = (key: string, holder: Lazy): void => {
    if (node.has("global")) namespaces.share(GLOBAL.namespace, key, scope.file).declare(holder);
  };
  if (alias && alias !== target) {
    const meaning = once(() => firstOf([type(), spelled.at(-1) ?? UNKNOWN]));
    scope.bind(alias.text).declare(meaning);
    share(GLOBAL.namespaces, () => record([[alias.text, meaning()]]));
    scope.refer("import", type);
  } else if (node.has("static")) {
    scope.opened.push(type);
    share(GLOBAL.types, type);
    scope.refer("import", type);
  } else {
    for (const namespace of spelled) {
      scope.opened.push(() => namespace);
      share(GLOBAL.namespaces, () => namespace);
    }
  }
}

/** A `using` line sees no other, so it names a type from the namespaces around it. */
function qualifiedType(name: SyntaxNode | undefined, scope: Scope): Expression {
  if (!name) return UNKNOWN;
  const owners = name.type.endsWith("qualified_name")
    ? [...namespacesNamedBy(name.first, scope), qualifiedType(name.first, scope)]
    : scope.chain.map(({ qualifiedName = "" }) => imported(qualifiedName));
  return firstOf(owners.map((owner) => member(owner, keyOfType(lastNameOf(name)))));
}

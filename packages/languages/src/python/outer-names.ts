// The names that `global` and `nonlocal` share with a function.
import { getOrCreate } from "@vital/model";
import type { FileDraft } from "../facts/file-draft.ts";
import type { Scope } from "../facts/scope.ts";
import { Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";

interface OuterName {
  name: string;
  /** The scope to look for it from. */
  scope: Scope;
  /** What the function assigns to it. */
  assigned?: Variable;
}

/** For each file, by the function's own variable. */
const outerNames = new WeakMap<FileDraft, Map<Variable | undefined, OuterName>>();

const outerNameAt = (node: SyntaxNode, scope: Scope): OuterName | undefined =>
  outerNames.get(scope.file)?.get(scope.outsideBlocks.variables.get(node.text));

export function shareOuterNames(node: SyntaxNode, scope: Scope): void {
  const outer = node.type === "global_statement" ? scope.root : scope.parent;
  if (!outer || !scope.parent) return;
  for (const { text: name } of node.children) {
    scope.bind(name).declare(() => outer.lookUp(name));
    getOrCreate(outerNames, scope.file, () => new Map()).set(scope.bind(name), { name, scope: outer });
  }
}

export const isOuterName = (name: SyntaxNode, scope: Scope): boolean => outerNameAt(name, scope) !== undefined;

export const isGlobal = (name: SyntaxNode, scope: Scope): boolean => outerNameAt(name, scope)?.scope.kind === "module";

/** The variable that assigning to a name sets. */
export function variableNamed(target: SyntaxNode, scope: Scope): Variable {
  const outer = scope.kind === "function" ? outerNameAt(target, scope) : undefined;
  if (!outer) return scope.bind(target.text);
  if (isGlobal(target, scope)) scope.use(target, () => outer.scope.lookUp(outer.name), true);
  outer.assigned ??= new Variable();
  return outer.assigned;
}

/** Runs once the file has been walked, because such a name may be bound below the function that assigns to it. */
export function assignOuterNames(file: FileDraft): void {
  for (const { name, scope, assigned } of outerNames.get(file)?.values() ?? []) {
    if (!assigned) continue;
    const object = scope.objectNamed(name);
    const variable = scope.kind === "module" ? scope.bind(name) : scope.find(name);
    (object?.kind === "constant" ? object.value : variable)?.assign(() => assigned.value);
  }
}

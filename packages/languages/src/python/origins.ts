// Where imported names come from. Unlike a variable's value, that may be asked while the file is still being walked.
import { getOrCreate } from "@vital/model";
import type { FileDraft } from "../facts/file-draft.ts";
import type { Scope } from "../facts/scope.ts";
import type { Variable } from "../facts/variable.ts";
import type { SyntaxNode } from "../syntax/node.ts";

const origins = new WeakMap<Variable, string>();
const packages = new WeakMap<FileDraft, Set<string>>();

export function noteImport(specifier: string, file: FileDraft): void {
  getOrCreate(packages, file, () => new Set()).add(specifier.split(".", 1)[0] ?? "");
}

export function noteOrigin(variable: Variable, dottedName: string): void {
  origins.set(variable, dottedName);
}

/** Whether the file has imported from one of these top-level packages so far. */
export const importsFrom = ({ file }: Scope, ...names: string[]): boolean =>
  names.some((name) => packages.get(file)?.has(name));

export const originOfVariable = (variable: Variable | undefined): string => (variable && origins.get(variable)) ?? "";

/** The full name of what a node names, such as `functools.partial`. Empty, if that was not imported. */
export function originOf(node: SyntaxNode | undefined, scope: Scope): string {
  if (node?.type === "identifier") return originOfVariable(scope.find(node.text));
  const owner = node?.type === "attribute" ? originOf(node.first, scope) : "";
  return owner && `${owner}.${node?.field("attribute")?.text}`;
}

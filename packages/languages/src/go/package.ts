// The file's own package.
import { type Expression, folderOf, imported, member, type ObjectKind, UNKNOWN } from "@vital/model";
import type { FileDraft, Site } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import { type Combiner, Variable } from "../facts/variable.ts";
import { namespaceOf, VARIANT } from "./modules.ts";

export const OWN_PACKAGE = imported(".");

/** Whichever file of the package declares it: those of this file's own kind of build first. */
export function inPackage(name: string, { namespace }: FileDraft): Expression[] {
  const other = namespace.startsWith(VARIANT) ? namespace.slice(VARIANT.length) : VARIANT + namespace;
  return [namespace, other].map((prefix) => member(OWN_PACKAGE, prefix + name));
}

/** What a variant's declaration stands in for. */
export const inDefaultBuild = (name: string, file: FileDraft): Expression =>
  (file.namespace.startsWith(VARIANT) && inPackage(name, file)[1]) || UNKNOWN;

export const share = (name: string, file: FileDraft, combine?: Combiner): Variable =>
  file.shared(namespaceOf(folderOf(file.path)) + file.namespace + name, combine);

/** The name under which each file shares its methods of a type. */
export const methodsOf = (type: string): string => `${type}.`;

/** Makes an object. At the top of a file it is shared, unless no code can name it. */
export function declareNamed(kind: ObjectKind, site: Site, scope: Scope): ObjectDraft {
  const name = site.name.text;
  const isNameable = name !== "_" && !(name === "init" && kind === "function");
  const object = scope.declare(name, kind, site, isNameable ? undefined : new Variable());
  if (!isNameable || scope.kind !== "module") return object;
  share(name, scope.file).declare(() => object.expression);
  if (kind === "function") object.replaces = inDefaultBuild(name, scope.file);
  return object;
}

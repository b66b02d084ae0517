// The file's own package.
import { type Expression, folderOf, imported, member, type ObjectKind } from "@vital/model";
import type { FileDraft, Site } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import { type Combiner, Variable } from "../facts/variable.ts";
import { namespaceOf } from "./modules.ts";

export const OWN_PACKAGE = imported(".");

/** Whichever file of the package declares it. */
export const inPackage = (name: string, file: FileDraft): Expression => member(OWN_PACKAGE, file.namespace + name);

export const share = (name: string, file: FileDraft, combine?: Combiner): Variable =>
  file.shared(namespaceOf(folderOf(file.path)) + file.namespace + name, combine);

/** The name under which each file shares its methods of a type. */
export const methodsOf = (type: string): string => `${type}.`;

/** Makes an object. At the top of a file it is shared, unless no code can name it. */
export function declareNamed(kind: ObjectKind, site: Site, scope: Scope): ObjectDraft {
  const name = site.name.text;
  const isNameable = name !== "_" && !(name === "init" && kind === "function");
  const object = scope.declare(name, kind, site, isNameable ? undefined : new Variable());
  if (isNameable && scope.kind === "module") share(name, scope.file).declare(() => object.expression);
  return object;
}

// The file's own package.
import { type Expression, folderOf, imported, member, type ObjectKind, UNKNOWN } from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import type { FileDraft, Site } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Scope } from "../facts/scope.ts";
import { type Combiner, Variable } from "../facts/variable.ts";
import { namespaceOf, OWN, VARIANT } from "./modules.ts";

export const OWN_PACKAGE = imported(OWN);

/** How a package says its name, for importers that cannot tell it from the path. */
export const packageNameKey = (name: string): string => `package ${name}`;

/** The names before a dot that nothing in the file had bound when the walk met them. */
export const qualifiersOf = cachedPer((_: FileDraft) => new Set<string>());

/** A name is looked for in files of this one's own kind of build first. */
const prefixesOf = ({ namespace }: FileDraft): string[] => [
  namespace,
  namespace.startsWith(VARIANT) ? namespace.slice(VARIANT.length) : VARIANT + namespace,
];

/** Whichever file of the package declares it. */
export const inPackage = (name: string, file: FileDraft): Expression[] =>
  prefixesOf(file).map((prefix) => member(OWN_PACKAGE, prefix + name));

/** The holders of a type's methods. A look-up in them reads only the file that has the method. */
export const methodsIn = (type: string, file: FileDraft): Expression[] =>
  prefixesOf(file).map((prefix) => imported(OWN + prefix + methodsOf(type)));

/** What a variant's declaration stands in for. */
export const inDefaultBuild = (name: string, file: FileDraft): Expression =>
  (file.namespace.startsWith(VARIANT) && inPackage(name, file)[1]) || UNKNOWN;

export const share = (name: string, file: FileDraft, combine?: Combiner): Variable =>
  file.shared(namespaceOf(folderOf(file.path)) + file.namespace + name, combine);

/** What the names of a type's methods start with. Under it alone, each file lists those that it has. */
export const methodsOf = (type: string): string => `${type}.`;

/** Makes an object. At the top of a file it is shared, unless no code can name it. */
export function declareNamed(kind: ObjectKind, site: Site, scope: Scope): ObjectDraft {
  const name = site.name.text;
  const isNameable = name !== "_" && !(name === "init" && kind === "function");
  const object = scope.declare(name, kind, site, isNameable ? undefined : new Variable());
  if (!isNameable || scope.kind !== "module") return object;
  share(name, scope.file).declare(() => object.expression);
  if (kind === "function") object.replaces = () => inDefaultBuild(name, scope.file);
  return object;
}

// A file's part in auto-imports: what its free names may mean, and what it offers to other files. Whether a project has
// auto-imports at all is known only when names are resolved.
import { type Expression, external, firstOf, folderOf, followPath, getOrCreate, member } from "@vital/model";
import type { FileDraft } from "../../facts/file-draft.ts";
import type { Scope } from "../../facts/scope.ts";
import type { SyntaxNode } from "../../syntax/node.ts";
import { camelCase } from "./component-names.ts";
import { LIBRARY_OF_NAME, STANDARD_NAMES } from "./globals.ts";
import { REGISTRIES, register, registered } from "./registries.ts";
import { stringOf } from "./syntax.ts";

/** Nuxt's own folders, and those that projects commonly add. Sharing every export of every file would swell all indexes. */
const SCANNED = /(?:^|\/)(?:composables?|utils|stores?|shared\/types|helpers|hooks|services|constants)\//;
const COMPOSABLE = /^use[A-Z]/;

/** The path by which a file is imported: without its extension, and a folder's for its index. */
const stemOf = (path: string): string => path.replace(/(?:\/index)?(?:\.d)?(?:\.[cm]?[jt]sx?)?$/, "");

/** Shared by the files that pass on all the exports of this one. */
export const passedOnKey = (path: string): string => `*${stemOf(path)}`;

export function findFreeNames(scope: Scope): void {
  const meanings = new Map<string, Expression>();
  scope.findUnbound = (name) =>
    STANDARD_NAMES.has(name) ? external(name) : getOrCreate(meanings, name, () => autoImported(name));
}

function autoImported(name: string): Expression {
  const [own, library] = [registered(REGISTRIES.autoImports, name), LIBRARY_OF_NAME.get(name)];
  return library ? firstOf([own, member(external(library), name)]) : own;
}

/** `import { ref } from "#imports"` changes nothing, and without it the name is known for its library's. */
export function freeLibraryNames(root: SyntaxNode): void {
  for (const statement of root.childrenOfType("import_statement")) {
    const names = stringOf(statement.field("source")) === "#imports" && statement.first?.child("named_imports");
    if (names) names.replaceChildren(names.children.filter(({ text }) => !LIBRARY_OF_NAME.has(text)));
  }
}

export function offerExports(file: FileDraft): void {
  const isScanned = SCANNED.test(file.path);
  for (const [exported, variable] of [...file.exports]) {
    if (exported.startsWith("<")) continue;
    // A default export goes by its file's name.
    const name = exported === "default" ? camelCase(stemOf(file.path).replace(/^.*\//, "")) : exported;
    if (isScanned || COMPOSABLE.test(name)) register(file, REGISTRIES.autoImports, name, () => variable.value);
  }
  for (const specifier of isScanned ? file.wildcards : []) {
    const path = specifier.startsWith(".") ? followPath(folderOf(file.path), specifier) : undefined;
    if (path) file.shared(REGISTRIES.autoImports + passedOnKey(path));
  }
}

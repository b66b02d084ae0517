import { compareText, distinctBy } from "./collections.ts";
import type { SharedRegion } from "./facts.ts";
import type { CodeObject, FileRef } from "./graph.ts";
import { childPath, folderOf } from "./paths.ts";

/** The name and key of a file's module-level remainder. No identifier can collide with it. */
export const MODULE_NAME = "<module>";

export const fileId = ({ repo, path }: FileRef): string => `${repo}/${path}`;

export const compareFiles = (a: FileRef, b: FileRef): number =>
  compareText(a.repo, b.repo) || compareText(a.path, b.path);

/**
 * A key is an object's dotted name, with any parameter types that are part of it, made unique within its file. It keeps a
 * `#` only after a dot or a space, as in `Vault.#open`. A portable path ends with neither, so it may hold a `#` anywhere.
 */
export const objectKey = (name: string, occurrence: number): string =>
  name.replace(/(?<![. ])#/g, "%23") + (occurrence === 1 ? "" : `~${occurrence}`);

/** A key or id without the number that tells it from another of its name. */
export const withoutOccurrence = (key: string): string => key.replace(/~\d+$/, "");

export const objectId = (file: FileRef, key: string): string => `${fileId(file)}#${key}`;

/** The inverse of `objectId`. The key is empty for a file's id, and the repo for a text with no `/`. */
export function parseId(id: string): FileRef & { key: string } {
  let mark = id.lastIndexOf("#");
  const first = id.indexOf("#");
  while (mark > first && ". ".includes(id.charAt(mark - 1))) mark = id.lastIndexOf("#", mark - 1);
  const [file, key] = mark < 0 ? [id, ""] : [id.slice(0, mark), id.slice(mark + 1)];
  const slash = file.indexOf("/");
  return { repo: file.slice(0, Math.max(0, slash)), path: file.slice(slash + 1), key };
}

export const keyOf = (object: FileRef & { id: string }): string => object.id.slice(fileId(object).length + 1);

/** The region of a type whose members may be in any file of a folder. Each of them can name it without the others. */
export const sharedRegionId = ({ repo, path }: FileRef, { type, folder = folderOf(path) }: SharedRegion): string =>
  `${childPath(repo, folder)}/#${type}`;

/** Whether a type's members may be in other files. */
export const hasSharedRegion = ({ region, name }: { region: string; name: string }): boolean =>
  region.endsWith(`/#${name}`);

export const shortName = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

/** What a look-up by name goes by. A test's title of one word, as in `describe("Cart")`, would pass for what it tests. */
export function lookUpName({ name, kind }: Pick<CodeObject, "name" | "kind">): string {
  const own = shortName(name);
  return kind === "test" && !own.includes(" ") ? `<${own}>` : own;
}

export const distinctFiles = (files: FileRef[]): FileRef[] =>
  distinctBy(files, fileId).map(({ repo, path }) => ({ repo, path }));

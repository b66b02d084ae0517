import { compareText, distinctBy } from "./collections.ts";
import type { SharedRegion } from "./facts.ts";
import type { FileRef } from "./graph.ts";
import { childPath, folderOf } from "./paths.ts";

/** The name and key of a file's module-level remainder. No identifier can collide with it. */
export const MODULE_NAME = "<module>";

export const fileId = ({ repo, path }: FileRef): string => `${repo}/${path}`;

export const compareFiles = (a: FileRef, b: FileRef): number =>
  compareText(a.repo, b.repo) || compareText(a.path, b.path);

/** A key is an object's dotted name, with any parameter types that are part of it, made unique within its file. */
export const objectKey = (name: string, occurrence: number): string =>
  occurrence === 1 ? name : `${name}~${occurrence}`;

export const objectId = (file: FileRef, key: string): string => `${fileId(file)}#${key}`;

export const repoOf = (id: string): string => id.slice(0, Math.max(0, id.indexOf("/")));

export const keyOf = (object: FileRef & { id: string }): string => object.id.slice(fileId(object).length + 1);

/**
 * Where an id's path ends, surest first. A folder may have a `#` (`C#/`), and so may a key: after a dot in a private name
 * (`Vault.#open`), and anywhere in a quoted one. A key may also have a `/`, as an operator's does.
 */
const ENDS_OF_PATH = [/(?<=\.[\w+]{1,16})#(?![^#]*\/)/, /(?<=\.[\w+]{1,16})#(?!\/[^~])/, /(?<!\.)#(?![^#]*\/)/];

function endOfPath(id: string): number {
  const last = id.lastIndexOf("#");
  if (last === id.indexOf("#")) return last < 0 ? id.length : last;
  return ENDS_OF_PATH.map((mark) => id.search(mark)).find((index) => index >= 0) ?? last;
}

export const pathOf = (id: string): string => id.slice(id.indexOf("/") + 1, endOfPath(id));

export const keyInId = (id: string): string => id.slice(endOfPath(id) + 1);

/** The region of a type whose members may be in any file of a folder. Each of them can name it without the others. */
export const sharedRegionId = ({ repo, path }: FileRef, { type, folder = folderOf(path) }: SharedRegion): string =>
  `${childPath(repo, folder)}/#${type}`;

/** Whether a type's members may be in other files. */
export const hasSharedRegion = ({ region, name }: { region: string; name: string }): boolean =>
  region.endsWith(`/#${name}`);

export const shortName = (name: string): string => name.slice(name.lastIndexOf(".") + 1);

export function distinctFiles(files: FileRef[]): FileRef[] {
  return distinctBy(files, fileId).map(({ repo, path }) => ({ repo, path }));
}

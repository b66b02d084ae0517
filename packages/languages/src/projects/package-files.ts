// What the readers of manifests and lock files share. Unlike a summary for resolution, they report a broken file.
import { baseName, childPath, folderOf, foldersUp, type Installed, type Lock } from "@vital/model";
import { type ParseError, parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import type { PackageFiles } from "../profiles/ecosystem.ts";
import { asTable, type Table } from "./read-manifest.ts";

export const named = ({ paths }: PackageFiles, ...names: string[]): string[] =>
  paths.filter((path) => names.includes(baseName(path)));

/** The paths that a file of this name would have in a folder and in those above it, nearest first. */
export const pathsUp = (folder: string, name: string): string[] => foldersUp(folder).map((up) => childPath(up, name));

export const beside = (path: string, name: string): string => childPath(folderOf(path), name);

/** Reports the file if `parse` throws or gives nothing. */
export function parsed<T>(
  files: PackageFiles,
  path: string,
  format: string,
  parse: (text: string) => T | undefined,
): T | undefined {
  const text = files.text(path);
  if (text === undefined) return undefined;
  try {
    return parse(text) ?? files.refuse(path, `not valid ${format}`);
  } catch {
    return files.refuse(path, `not valid ${format}`);
  }
}

/** The strict parser is tried first, because it is several times as fast. */
function parseJson(text: string): Table | undefined {
  try {
    return asTable(JSON.parse(text));
  } catch {
    const errors: ParseError[] = [];
    const value = parseJsonc(text, errors, { allowTrailingComma: true });
    return errors.length === 0 ? asTable(value) : undefined;
  }
}

export const jsonAt = (files: PackageFiles, path: string): Table | undefined => parsed(files, path, "JSON", parseJson);

export const tomlAt = (files: PackageFiles, path: string): Table | undefined => parsed(files, path, "TOML", parseToml);

/** Each file that can be read, by its path. */
export const readEach = <T>(paths: string[], read: (path: string) => T | undefined): Map<string, T> =>
  new Map(
    paths.flatMap((path): [string, T][] => {
      const value = read(path);
      return value === undefined ? [] : [[path, value]];
    }),
  );

export const entriesOf = (value: unknown): [string, unknown][] => Object.entries(asTable(value));

export const valueAt = (value: unknown, ...keys: string[]): unknown =>
  keys.reduce((inner, key) => (Object.hasOwn(asTable(inner), key) ? asTable(inner)[key] : undefined), value);

export const LOCAL: Installed = { isLocal: true };

export const lockOf = (file: string, packages: Iterable<[name: string, installed: Installed]>): Lock => ({
  file,
  packages: [...packages],
});

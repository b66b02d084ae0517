import { distinct, groupBy } from "./collections.ts";
import type { FileRef } from "./graph.ts";
import type { SymbolicLink } from "./language.ts";
import { childPath, folderOf, foldersUp } from "./paths.ts";

/** As on Linux. */
const MAX_LINKS_FOLLOWED = 40;

/** A path up to the first dot of its last name. */
export function stemOf(path: string): string {
  const dot = path.indexOf(".", path.lastIndexOf("/") + 1);
  return dot < 0 ? path : path.slice(0, dot);
}

export const foldersOf = (paths: Iterable<string>): Set<string> =>
  new Set(distinct([...paths].map(folderOf)).flatMap(foldersUp));

/** The paths of a repo's source files, and the links among them. */
export class SourceTree {
  readonly files: ReadonlySet<string>;
  readonly folders: ReadonlySet<string>;
  readonly links: ReadonlyMap<string, string>;
  /** The checkouts inside it that are repos of their own, by path. */
  readonly nested: ReadonlyMap<string, string>;
  #byStem: Map<string, string[]> | undefined;

  constructor(files: ReadonlySet<string>, links: SymbolicLink[] = [], nested: [path: string, repo: string][] = []) {
    this.files = files;
    this.links = new Map(links);
    this.nested = new Map(nested);
    this.folders = foldersOf([...files, ...this.links.keys(), ...this.nested.keys()]);
  }

  /** Of files and of links, in order. */
  endingsOf(path: string): string[] {
    this.#byStem ??= groupBy([...this.files, ...this.links.keys()], stemOf);
    const named = this.#byStem.get(stemOf(path)) ?? [];
    return named.flatMap((file) => (file.startsWith(`${path}.`) ? file.slice(path.length) : [])).sort();
  }

  /** The place in a nested checkout that a real path names. */
  inNested(path: string): FileRef | undefined {
    const root = this.nested.size > 0 ? foldersUp(path).find((folder) => folder && this.nested.has(folder)) : undefined;
    return root === undefined ? undefined : { repo: this.nested.get(root) ?? "", path: path.slice(root.length + 1) };
  }

  /** Goes name by name as a file system does, since `..` after a link leads to the parent of its target. */
  realPath(path: string): string {
    if (this.links.size === 0) return path;
    const ahead = path.split("/").reverse();
    let [real, followed] = ["", 0];
    for (let name = ahead.pop(); name !== undefined; name = ahead.pop()) {
      if (name === ".." && !real) return path;
      const next = name === ".." ? folderOf(real) : name === "." ? real : childPath(real, name);
      const target = this.links.get(next);
      if (target === undefined) real = next;
      else if (++followed > MAX_LINKS_FOLLOWED) return path;
      else ahead.push(...target.split("/").reverse());
    }
    return real;
  }
}

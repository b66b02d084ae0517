// Which names a file sees, in a language that includes files as text.
import { getOrCreate, nearnessTo } from "@vital/model";
import type { SurfaceIndex } from "./catalog.ts";
import type { World } from "./world.ts";

export class TranslationUnits {
  readonly #main: SurfaceIndex;
  readonly #world: World;
  readonly #units = new Map<SurfaceIndex, Set<SurfaceIndex>>();

  /** `main` is the file being resolved. */
  constructor(main: SurfaceIndex, world: World) {
    this.#main = main;
    this.#world = world;
  }

  /** The files that export a name to `file`, nearest first. An included file sees all that the main one does. */
  declaring(name: string, file: SurfaceIndex): SurfaceIndex[] {
    const main = this.#unitOf(this.#main);
    const files: SurfaceIndex[] = [];
    for (const other of main.has(file) ? main : this.#unitOf(file)) if (other.exports.has(name)) files.push(other);
    if (files.length < 2) return files;
    const nearness = nearnessTo(this.#main, this.#world);
    return files.sort((a, b) => Number(b === file) - Number(a === file) || nearness(b) - nearness(a));
  }

  #unitOf(start: SurfaceIndex): Set<SurfaceIndex> {
    return getOrCreate(this.#units, start, () => {
      const reached = new Set([start]);
      for (const file of reached) for (const next of this.#world.wildcardsOf(file)) reached.add(next);
      return reached;
    });
  }
}

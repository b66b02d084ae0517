import { type FSWatcher, watch } from "node:fs";
import { join } from "node:path";
import { CODE_OWNERS_PATHS } from "@vital/ingest/file-kinds";
import { codeOf, distinct, folderOf } from "@vital/model";

const FOLDERS = distinct(CODE_OWNERS_PATHS.map(folderOf));

/**
 * Watches the places of CODEOWNERS in a checkout, for a repo that is only one of its folders. Node's own watch suits,
 * since it does not descend.
 */
export class CodeOwnersWatcher {
  readonly #onChange: () => void;
  #watchers: FSWatcher[] = [];

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Call it before each refresh, as a folder may have come or gone. Throws if one cannot be watched. */
  sync(root: string): void {
    this.close();
    for (const folder of FOLDERS) {
      const onEvent = (_: string, name: string | null): void => {
        if (!name || name === "CODEOWNERS" || (!folder && FOLDERS.includes(name))) this.#onChange();
      };
      try {
        this.#watchers.push(watch(join(root, folder), onEvent).on("error", this.#onChange));
      } catch (error) {
        if (codeOf(error) !== "ENOENT") throw error;
      }
    }
  }

  close(): void {
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }
}

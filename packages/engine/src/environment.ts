import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Store, VitalError } from "@vital/model";
import { openSqliteStore, sqliteStoreExists } from "@vital/store-sqlite";
import type { VitalOptions } from "./api.ts";

const STORE_FOLDER = ".vital";

/** What every operation works in. */
export interface Environment {
  store: Store;
  storeFolder: string;
  /** Where a path leads from the working folder, with any links followed. */
  toAbsolute(path: string): string;
}

export function openEnvironment({ store = process.env.VITAL_STORE, cwd = "." }: VitalOptions): Environment {
  if (store && /^[a-z][\w+]+:\/\//i.test(store)) {
    throw new VitalError(
      "usage",
      "The store must be a folder: this release has no server store. Give --store a folder's path.",
    );
  }
  const storeFolder = store ? resolve(cwd, store) : (nearestStore(resolve(cwd)) ?? resolve(cwd, STORE_FOLDER));
  const toAbsolute = (path: string): string => {
    const absolute = resolve(cwd, path);
    return existsSync(absolute) ? realpathSync(absolute) : absolute;
  };
  return { store: openSqliteStore(storeFolder), storeFolder, toAbsolute };
}

function nearestStore(folder: string): string | undefined {
  const candidate = join(folder, STORE_FOLDER);
  if (sqliteStoreExists(candidate)) return candidate;
  return dirname(folder) === folder ? undefined : nearestStore(dirname(folder));
}

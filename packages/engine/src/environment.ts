import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ALL_REPOS, type Progress, type Store, VitalError } from "@vital/model";
import { openSqliteStore, sqliteStoreExists } from "@vital/store-sqlite";
import { schemeOf } from "@vital/text";
import type { VitalOptions } from "./api.ts";
import type { Config } from "./config.ts";
import { openTeam, type Team } from "./team.ts";

export const STORE_FOLDER = ".vital";
const CONFIG_FILE = "vital.config.json";

/** What every operation works in. */
export interface Environment {
  store: Store;
  /** The store's folder, or its URL with no credentials. */
  storeName: string;
  /** How it was chosen: by an option, by `VITAL_STORE`, or as the nearest `.vital`. */
  chosenBy: "option" | "variable" | "nearest";
  /** Absent if queries do not refresh the store. */
  refresh?: { isOnce: boolean; onProgress?(progress: Progress): void };
  /** Absent for the embedded store. */
  team?: Team;
  /** Resolves a path from the working folder, and follows symbolic links. */
  toAbsolute(path: string): string;
  config(): Promise<Config | undefined>;
}

export function realPath(from: string, path: string): string {
  const absolute = resolve(from, path);
  return existsSync(absolute) ? realpathSync(absolute) : absolute;
}

export function openEnvironment(options: VitalOptions): Environment {
  const { store = process.env.VITAL_STORE, cwd = "." } = options;
  const chosenBy: Environment["chosenBy"] = options.store ? "option" : store ? "variable" : "nearest";
  const common = { chosenBy, toAbsolute: (path: string) => realPath(cwd, path), config: () => findConfig(options) };
  if (store && schemeOf(store)) return { ...common, ...openTeam(store, options, common.config) };
  if (options.workspace && options.workspace !== "default") {
    throw new VitalError(
      "usage",
      "Only a server has workspaces. Give --store a neo4j:// URL, or use a folder for each set of repos.",
    );
  }
  const found = store ? resolve(cwd, store) : nearest(resolve(cwd), STORE_FOLDER, sqliteStoreExists);
  const storeName = found ?? resolve(cwd, STORE_FOLDER);
  return { ...common, store: openSqliteStore(storeName), storeName };
}

/** Rejects, with the remedy, unless there is an index that can be read. */
export async function checkStore(options: VitalOptions): Promise<void> {
  const { store } = openEnvironment(options);
  await store.read(ALL_REPOS, async () => {}).finally(() => store.close());
}

async function findConfig({ config, cwd = "." }: VitalOptions): Promise<Config | undefined> {
  const file = config ? resolve(cwd, config) : nearest(resolve(cwd), CONFIG_FILE, existsSync);
  return file === undefined ? undefined : (await import("./config.ts")).readConfig(file);
}

function nearest(folder: string, name: string, isThere: (path: string) => boolean): string | undefined {
  const candidate = join(folder, name);
  if (isThere(candidate)) return candidate;
  return dirname(folder) === folder ? undefined : nearest(dirname(folder), name, isThere);
}

import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Progress, type Store, VitalError } from "@vital/model";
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
  chosenBy: "option" | "variable" | "nearness";
  /** Absent if queries take the store as it is. */
  refresh?: { isOnce: boolean; onProgress?(progress: Progress): void };
  /** Absent for the embedded store. */
  team?: Team;
  /** Where a path leads from the working folder, with any links followed. */
  toAbsolute(path: string): string;
  config(): Promise<Config | undefined>;
}

export function realPath(from: string, path: string): string {
  const absolute = resolve(from, path);
  return existsSync(absolute) ? realpathSync(absolute) : absolute;
}

export function openEnvironment(options: VitalOptions): Environment {
  const { store = process.env.VITAL_STORE, cwd = "." } = options;
  const chosenBy: Environment["chosenBy"] = options.store ? "option" : store ? "variable" : "nearness";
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

async function findConfig({ config, cwd = "." }: VitalOptions): Promise<Config | undefined> {
  const file = config ? resolve(cwd, config) : nearest(resolve(cwd), CONFIG_FILE, existsSync);
  return file === undefined ? undefined : (await import("./config.ts")).readConfig(file);
}

function nearest(folder: string, name: string, isThere: (path: string) => boolean): string | undefined {
  const candidate = join(folder, name);
  if (isThere(candidate)) return candidate;
  return dirname(folder) === folder ? undefined : nearest(dirname(folder), name, isThere);
}

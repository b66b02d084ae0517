import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { askGit } from "@vital/git";
import { describeGone } from "@vital/ingest/on-disk";
import { type Diagnosis, isOlder, messageOf, type Verdict, VitalError } from "@vital/model";
import { openSqliteStore } from "@vital/store-sqlite";
import { tryWatching } from "@vital/watch";
import { listRepos } from "../auto-indexing.ts";
import type { Environment } from "../environment.ts";
import { operation } from "../operation.ts";
import { hasQueue, queueSettings } from "../queueing.ts";
import { missingRepos } from "../refresh/out-of-date.ts";
import { configuredRepos } from "../repo-requests.ts";
import { request } from "../schemas.ts";

const OLDEST_NODE = "20.19";

const ok = (message: string): Verdict => ({ status: "ok", message });
const warning = (message: string): Verdict => ({ status: "warning", message });
const failed = (message: string): Verdict => ({ status: "failed", message });
const skipped = (message: string): Verdict => ({ status: "skipped", message });

/** Rejects if an embedded store cannot be created, for example because the driver's binary is missing. */
async function tryScratchStore(): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "vital-doctor-")).catch(() => undefined);
  if (!folder) return;
  const store = openSqliteStore(folder);
  try {
    await store.write(async () => {});
  } finally {
    await store.close();
    await rm(folder, { recursive: true, force: true });
  }
}

/** A check that throws has failed, with the error's message. */
const CHECKS: Record<string, (environment: Environment) => Promise<Verdict>> = {
  async node(): Promise<Verdict> {
    const version = process.versions.node;
    return isOlder(version, OLDEST_NODE)
      ? failed(`Node ${version} is too old. Install ${OLDEST_NODE} or later.`)
      : ok(`Node ${version}.`);
  },

  async git({ toAbsolute }): Promise<Verdict> {
    const version = await askGit(toAbsolute("."), "--version");
    return version
      ? ok(`${version.trim()}.`)
      : failed("git cannot be run, so there are no commits, history or URLs. Install it, and put it on PATH.");
  },

  watcher: () =>
    tryWatching().then(
      () => ok("Folders can be watched."),
      (error) =>
        warning(
          `Folders cannot be watched (${messageOf(error)}), so they will be polled.${error instanceof VitalError ? "" : " On Linux, raise fs.inotify.max_user_instances."}`,
        ),
    ),

  async config({ config }): Promise<Verdict> {
    const found = await config();
    configuredRepos(found);
    return found ? ok(`${found.file} is valid.`) : skipped("There is no vital.config.json.");
  },

  async store({ store, storeName, team }): Promise<Verdict> {
    if (team) return skipped("The store is on Neo4j.");
    if (await store.exists()) return store.examine();
    await tryScratchStore();
    return warning(`There is no index at ${storeName}. Run "vital index".`);
  },

  neo4j: async ({ store, team }) => (team ? store.examine() : skipped("The store is embedded.")),

  async redis(environment): Promise<Verdict> {
    if (!environment.team) return skipped("The store is embedded.");
    if (!hasQueue(environment)) return skipped("REDIS_URL is not set, so there is no queue.");
    return (await import("@vital/queue")).checkQueue(await queueSettings(environment));
  },

  async repos(environment): Promise<Verdict> {
    const repos = await listRepos(environment, { keepFormat: true }).catch(() => undefined);
    if (!repos) return skipped("No index can be read.");
    const [missing] = missingRepos(repos, environment);
    if (missing) return warning(describeGone(missing));
    return repos.length > 0 ? ok(`${repos.length} indexed.`) : warning('None is indexed. Run "vital index PATH".');
  },
};

export const doctorOperation = operation({
  summary: "Checks Node, git, the store, Neo4j and Redis, and names the remedy for each fault.",
  input: request({}),
  async run(_, environment): Promise<Diagnosis> {
    const checks = await Promise.all(
      Object.entries(CHECKS).map(async ([name, check]) => ({
        name,
        ...(await check(environment).catch((error) => failed(messageOf(error)))),
      })),
    );
    return { healthy: checks.every(({ status }) => status !== "failed"), checks };
  },
});

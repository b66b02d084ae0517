// Team mode's settings. The drivers are slow to load, so nothing here imports them until it must.

import { type Store, VitalError } from "@vital/model";
import { percentDecoded } from "@vital/text";
import type { VitalOptions } from "./api.ts";

const SCHEMES = /^(neo4j|bolt)(\+s|\+ssc)?:$/;
const LONGEST_WORKSPACE = 200;
const LEASE_SECONDS = { usual: 15, most: 3600 };

export interface Team {
  workspace(): Promise<string>;
  redisUrl: string | undefined;
  leaseMs: number;
}

type ReadConfig = () => Promise<{ workspace?: string } | undefined>;

export function openTeam(
  written: string,
  options: VitalOptions,
  config: ReadConfig,
): { store: Store; storeName: string; team: Team } {
  const { env } = process;
  const url = parseServerUrl(written);
  const server = {
    url: `${url.protocol}//${url.host}`,
    username: percentDecoded(url.username) || env.NEO4J_USERNAME || "neo4j",
    password: percentDecoded(url.password) || env.NEO4J_PASSWORD,
    database: env.NEO4J_DATABASE || undefined,
  };
  const chosen = options.workspace || env.VITAL_WORKSPACE;
  let workspace: Promise<string> | undefined;
  const choose = async (): Promise<string> => checkedName(chosen || (await config())?.workspace || "default");
  const team = {
    workspace: () => (workspace ??= choose()),
    redisUrl: options.redis || env.REDIS_URL || undefined,
    leaseMs: leaseOf(env.VITAL_LEASE_SECONDS),
  };
  const store = lazily(async () => {
    const { openNeo4jStore } = await import("@vital/store-neo4j");
    return openNeo4jStore({ ...server, workspace: await team.workspace(), leaseMs: team.leaseMs });
  });
  return { store, storeName: server.url, team };
}

/** No message repeats the URL, because a bad one may hold a password anywhere. */
function parseServerUrl(written: string): URL {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  if (url && SCHEMES.test(url.protocol) && url.hostname && url.pathname.length <= 1 && !url.search && !url.hash) {
    return url;
  }
  throw new VitalError(
    "usage",
    "The store is neither a folder nor a Neo4j URL. Write neo4j://HOST:PORT, or the same with bolt, neo4j+s or bolt+s.",
  );
}

function checkedName(workspace: string): string {
  if (workspace.length <= LONGEST_WORKSPACE) return workspace.toWellFormed();
  throw new VitalError("usage", `The workspace's name is too long. Use ${LONGEST_WORKSPACE} characters at most.`);
}

function leaseOf(written: string | undefined): number {
  const seconds = Number(written || LEASE_SECONDS.usual);
  if (Number.isInteger(seconds) && seconds >= 1 && seconds <= LEASE_SECONDS.most) return seconds * 1000;
  throw new VitalError("usage", `VITAL_LEASE_SECONDS must be a whole number from 1 to ${LEASE_SECONDS.most}.`);
}

/** Opens the store at its first use, and again if it is used after it was closed. */
function lazily(open: () => Promise<Store>): Store {
  let opened: Promise<Store> | undefined;
  const store = (): Promise<Store> => (opened ??= open());
  return {
    exists: async () => (await store()).exists(),
    read: async (scope, work, options) => (await store()).read(scope, work, options),
    write: async (work) => (await store()).write(work),
    examine: async () => (await store()).examine(),
    async close(): Promise<void> {
      const closing = opened?.catch(() => undefined);
      opened = undefined;
      await (await closing)?.close();
    },
  };
}

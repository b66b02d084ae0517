import { isOlder, type Verdict } from "@vital/model";
import { withoutCredentials } from "@vital/text";
import { connect } from "./redis.ts";
import { type QueueSettings, RefreshQueue } from "./refresh-queue.ts";

const OLDEST_REDIS = "6.2";

/** Throws if Redis cannot be reached. */
export async function checkQueue(settings: QueueSettings): Promise<Verdict> {
  const redis = await connect(settings.url, "command");
  // `INFO`, because hosted servers often refuse `CONFIG`.
  const info = await redis.info().finally(() => redis.disconnect());
  const field = (name: string): string => new RegExp(`^${name}:(.*)`, "m").exec(info)?.[1] ?? "";
  const [version, policy] = [field("redis_version"), field("maxmemory_policy")];
  const server = `Redis ${version} at ${withoutCredentials(settings.url)}`;
  if (isOlder(version, OLDEST_REDIS)) {
    return { status: "failed", message: `${server} is too old. Upgrade it to ${OLDEST_REDIS} or later.` };
  }
  if (policy && policy !== "noeviction") {
    return { status: "failed", message: `${server} may drop jobs (${policy}). Set maxmemory-policy to noeviction.` };
  }
  const { workers, requests } = await RefreshQueue.with(settings, (queue) => queue.status());
  const warnings = [
    field("aof_enabled") === "0" && "It may lose recent requests in a restart: set appendonly to yes.",
    workers === 0 && 'No worker serves this workspace: start one with "vital worker".',
    requests.some(({ state }) => state === "failed") && 'A request has failed: see "vital status".',
  ].filter((warning) => warning !== false);
  return { status: warnings.length > 0 ? "warning" : "ok", message: [`${server} answers.`, ...warnings].join(" ") };
}

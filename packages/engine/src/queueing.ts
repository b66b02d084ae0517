import { VitalError } from "@vital/model";
import type { QueueSettings, RefreshQueue } from "@vital/queue";
import type { Environment } from "./environment.ts";

export const hasQueue = ({ team }: Environment): boolean => team?.redisUrl !== undefined;

export async function queueSettings({ team }: Environment): Promise<QueueSettings & { leaseMs: number }> {
  if (!team) throw new VitalError("usage", "The queue needs a store that workers share. Give --store a neo4j:// URL.");
  if (!team.redisUrl) throw new VitalError("usage", "The queue needs Redis. Set REDIS_URL to redis://HOST:PORT.");
  return { url: team.redisUrl, workspace: await team.workspace(), leaseMs: team.leaseMs };
}

export async function withQueue<T>(environment: Environment, work: (queue: RefreshQueue) => Promise<T>): Promise<T> {
  const settings = await queueSettings(environment);
  return (await import("@vital/queue")).RefreshQueue.with(settings, work);
}

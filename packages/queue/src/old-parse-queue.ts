import { Queue } from "bullmq";
import type { Redis } from "ioredis";

/** Deletes a queue of Vital 0.1.0, whose jobs and events hold the text of every file that it parsed. */
export async function deleteOldParseQueue(redis: Redis, prefix: string, name: string): Promise<void> {
  if (!(await redis.exists(`${prefix}:${name}:events`))) return;
  const queue = new Queue(name, { connection: redis, prefix, skipMetasUpdate: true }).on("error", () => {});
  // Another process may finish first, and this one then fails for want of a queue.
  await queue.obliterate({ force: true }).catch(async (error) => {
    if (await redis.exists(`${prefix}:${name}:events`)) throw error;
  });
  await queue.close();
}

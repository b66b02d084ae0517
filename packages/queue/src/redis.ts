import { once } from "node:events";
import { messageOf, VitalError } from "@vital/model";
import { withoutCredentials } from "@vital/text";
import { Redis } from "ioredis";

/** Each under ten seconds, so that a server that is down is reported soon. */
const CONNECT_TIMEOUT_MS = 5000;
const COMMAND_TIMEOUT_MS = 8000;
const RECONNECT_MS = 250;

/** A command waits through a short restart of Redis, and then gives up. A worker waits for as long as it takes. */
export type ConnectionKind = "command" | "worker";

export function redisError(url: string, cause: unknown): VitalError {
  const [address, reason] = [withoutCredentials(url), messageOf(cause).replace(/\.$/, "")];
  const message = /WRONGPASS|NOAUTH|NOPERM/.test(reason)
    ? `Redis at ${address} refused the login (${reason}). Check the password in REDIS_URL.`
    : `Cannot use Redis at ${address} (${reason}). Start it, or check REDIS_URL.`;
  // Without the cause, whose fields hold the AUTH command with its password.
  return new VitalError("failure", message);
}

export async function connect(url: string, kind: ConnectionKind): Promise<Redis> {
  const redis = create(url, kind);
  // Each failed reconnection is emitted. The command that it holds up reports it.
  redis.on("error", () => {});
  try {
    await once(redis, "ready", { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
    return redis;
  } catch (error) {
    redis.disconnect();
    throw redisError(url, error instanceof Error && error.name === "AbortError" ? "it does not answer" : error);
  }
}

function create(url: string, kind: ConnectionKind): Redis {
  try {
    if (!/^rediss?:$/.test(new URL(url).protocol)) throw new TypeError("Not a Redis URL");
    const redis: Redis = new Redis(url, {
      maxRetriesPerRequest: null,
      // BullMQ copies this for connections of its own, which must not go on trying once ours is closed.
      retryStrategy: () => (redis.status === "end" ? null : RECONNECT_MS),
      disconnectTimeout: RECONNECT_MS,
      commandTimeout: kind === "command" ? COMMAND_TIMEOUT_MS : undefined,
    });
    return redis;
  } catch {
    throw new VitalError(
      "usage",
      "REDIS_URL is malformed. Write redis://HOST:PORT, or rediss for TLS, with any percent-encoded :PASSWORD@ before the host.",
    );
  }
}

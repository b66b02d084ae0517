import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { neo4jServer } from "./neo4j.mjs";
import { redisServer } from "./redis.mjs";

/** Made on first use, and kept in a folder that only its owner can open. */
function passwordIn(folder) {
  const file = join(folder, "password");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!existsSync(file)) writeFileSync(file, randomBytes(18).toString("hex"), { mode: 0o600 });
  return readFileSync(file, "utf8");
}

/** Neo4j and Redis on loopback, with their data in `folder`. `env` holds what Vital needs to reach them. */
export function servicesIn(folder, ports, { isShortLived = false } = {}) {
  const password = passwordIn(folder);
  const neo4j = neo4jServer(join(folder, "neo4j"), ports.neo4j, password, isShortLived);
  const redis = redisServer(join(folder, "redis"), ports.redis, password);
  return {
    neo4j,
    redis,
    env: {
      VITAL_STORE: `neo4j://127.0.0.1:${ports.neo4j}`,
      NEO4J_USERNAME: "neo4j",
      NEO4J_PASSWORD: password,
      REDIS_URL: `redis://:${password}@127.0.0.1:${ports.redis}`,
    },
    async start() {
      await redis.start();
      await neo4j.start();
    },
    stop: (signal) => Promise.all([neo4j.stop(signal), redis.stop(signal)]),
  };
}

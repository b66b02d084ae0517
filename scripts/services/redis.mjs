import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Daemon } from "./daemon.mjs";

// As in docker-compose.yml: jobs survive a restart, and none is evicted.
const configuration = (port, password) => `bind 127.0.0.1
port ${port}
requirepass ${password}
appendonly yes
maxmemory-policy noeviction
`;

export function redisServer(folder, port, password) {
  const daemon = new Daemon({ name: "Redis", folder, port, remedy: "Install Redis 6.2 or later." });
  return {
    stop: (signal) => daemon.stop(signal),
    async start() {
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, "redis.conf"), configuration(port, password));
      await daemon.start("redis-server", ["./redis.conf"]);
    },
  };
}

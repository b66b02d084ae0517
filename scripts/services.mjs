// Starts or stops Neo4j and Redis without Docker. Their data stays in .services/ between runs.
import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { root } from "./install.mjs";
import { servicesIn } from "./services/services.mjs";

const FOLDER = join(root, ".services/data");
const ENV_FILE = join(root, ".services/env");

const { NEO4J_PORT = 7687, REDIS_PORT = 6379 } = process.env;
const services = servicesIn(FOLDER, { neo4j: Number(NEO4J_PORT), redis: Number(REDIS_PORT) });

const COMMANDS = {
  async start() {
    await services.start();
    const lines = Object.entries(services.env).map(([name, value]) => `export ${name}=${value}\n`);
    writeFileSync(ENV_FILE, lines.join(""), { mode: 0o600 });
    console.log(`Neo4j is on port ${NEO4J_PORT}, and Redis on ${REDIS_PORT}. To use them in this shell:`);
    console.log(`  . ./${relative(process.env.INIT_CWD ?? ".", ENV_FILE)}`);
    console.log('"npm run services stop" stops them.');
  },
  async stop() {
    await services.stop();
    console.log("Neo4j and Redis are stopped.");
  },
};

const [command = "start"] = process.argv.slice(2);
if (!Object.hasOwn(COMMANDS, command)) {
  console.error('Run "npm run services" or "npm run services stop".');
  process.exit(2);
}
await COMMANDS[command]().catch(({ message }) => {
  console.error(message);
  process.exit(1);
});

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../install.mjs";
import { Daemon } from "./daemon.mjs";

const POM = join(root, "infra/neo4j/pom.xml");
const JAVA = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin/java") : "java";
const JAVA_REMEDY = "Install Java 17 or 21.";
const OPENED = ["java.nio", "java.io", "sun.nio.ch"].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`);
// The optimising compiler takes a core for minutes, which a server that is soon stopped never earns back. Without it
// the code cache would shrink to 48 MB, so its usual size is stated.
const QUICK_COMPILER = ["-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m"];

const configuration = (port) => `server.default_listen_address=127.0.0.1
server.bolt.enabled=true
server.bolt.listen_address=127.0.0.1:${port}
server.bolt.advertised_address=127.0.0.1:${port}
server.http.enabled=false
server.memory.pagecache.size=1g
dbms.usage_report.enabled=false
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=256M size
`;

function run(program, words, remedy, env = {}) {
  try {
    execFileSync(program, words, { env: { ...process.env, ...env }, encoding: "utf8", stdio: "pipe" });
  } catch ({ code, stdout, stderr }) {
    throw new Error(code === "ENOENT" ? `Cannot run ${program}. ${remedy}` : `${program} failed:\n${stdout}${stderr}`);
  }
}

/** Downloads the server once for each version of the pom. */
function classPath() {
  const version = createHash("sha256").update(readFileSync(POM)).digest("hex").slice(0, 12);
  const folder = join(root, ".services", `neo4j-jars-${version}`);
  if (!existsSync(folder)) {
    console.error("Downloading Neo4j with Maven…");
    const goal = ["dependency:copy-dependencies", `-DoutputDirectory=${folder}.partial`];
    const noTarget = `-DmarkersDirectory=${folder}.partial`;
    run("mvn", ["--batch-mode", "--quiet", "--file", POM, ...goal, noTarget], "Install Maven.");
    renameSync(`${folder}.partial`, folder);
  }
  return join(folder, "*");
}

export function neo4jServer(folder, port, password, isShortLived) {
  const daemon = new Daemon({ name: "Neo4j", folder, port, remedy: JAVA_REMEDY });
  const conf = join(folder, "conf");
  return {
    stop: (signal) => daemon.stop(signal),
    async start() {
      const java = [...OPENED, ...(isShortLived ? QUICK_COMPILER : []), "-cp", classPath()];
      mkdirSync(conf, { recursive: true });
      writeFileSync(join(conf, "neo4j.conf"), configuration(port));
      if (!existsSync(join(folder, "data/dbms/auth.ini"))) {
        const setPassword = ["org.neo4j.cli.AdminTool", "dbms", "set-initial-password", password];
        run(JAVA, [...java, ...setPassword], JAVA_REMEDY, { NEO4J_HOME: folder, NEO4J_CONF: conf });
      }
      const server = ["org.neo4j.server.CommunityEntryPoint", `--home-dir=${folder}`, `--config-dir=${conf}`];
      await daemon.start(JAVA, ["-Xms1g", "-Xmx2g", ...java, ...server, "--console-mode"]);
    },
  };
}

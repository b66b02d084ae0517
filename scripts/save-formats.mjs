// Saves a store of today's format, embedded and in Neo4j, for later releases' tests. A format that has been saved is
// left alone: once it is released, what was saved stands for users' data.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import "./build.mjs";
import { root } from "./install.mjs";
import { servicesIn } from "./services/services.mjs";

const SOURCES = {
  "app/cart.py":
    "from money import round_cents\n\nclass Cart:\n    def total(self, log):\n        log.write(1)\n        return round_cents(1.5)\n",
  "app/view.ts": "interface View { draw(): void }\nexport class Page implements View {\n  draw() {}\n}\n",
  "app/shop/Order.java": "package shop;\n\nclass Order {\n  int tax() { return Tax.rate(); }\n}\n",
  "app/shop/Tax.java": "package shop;\n\nclass Tax {\n  static int rate() { return 20; }\n}\n",
  "core/money/__init__.py": "def round_cents(value):\n    return round(value, 2)\n",
};
/** Stands for the scratch folder in what is saved. */
const SAVED_FOLDER = "/code";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "vital-formats-")));

/** Gives the export. */
function index(env) {
  const vital = (...words) =>
    execFileSync(process.execPath, [join(root, "dist/js/cli.js"), ...words], {
      cwd: scratch,
      env: { ...process.env, ...env },
    });
  vital("index", "app", "core");
  return vital("export");
}

function writeAll(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

function save(folder, files) {
  if (existsSync(join(root, folder))) return console.log(`Kept ${folder}`);
  writeAll(join(root, folder), { ...files, "sources.json": `${JSON.stringify(SOURCES, null, 2)}\n` });
  console.log(`Saved ${folder}`);
}

async function saveEmbedded() {
  const rows = index({ VITAL_STORE: ".vital", VITAL_WORKSPACE: "" });
  const { default: Database } = await import("libsql");
  const file = join(scratch, ".vital/vital.db");
  const database = new Database(file);
  database.prepare("UPDATE repos SET source = replace(source, ?, ?)").run([scratch, SAVED_FOLDER]);
  const [[format]] = database.prepare("PRAGMA user_version").raw().all();
  database.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  database.close();
  save(`packages/store-sqlite/test/formats/${format}`, {
    "vital.db.gz": gzipSync(readFileSync(file)),
    "export.jsonl": rows,
  });
}

/** Every node and edge of the server, which has one workspace. */
async function graphOf({ VITAL_STORE, NEO4J_USERNAME, NEO4J_PASSWORD }) {
  const { auth, driver } = await import("neo4j-driver");
  const server = driver(VITAL_STORE, auth.basic(NEO4J_USERNAME, NEO4J_PASSWORD), { disableLosslessIntegers: true });
  const all = async (cypher) => (await server.executeQuery(cypher)).records.map((record) => record.get(0));
  const [nodes, edges] = await Promise.all([all("MATCH (n) RETURN n"), all("MATCH ()-[e]->() RETURN e")]).finally(() =>
    server.close(),
  );
  const places = new Map(nodes.map(({ elementId }, place) => [elementId, place]));
  return {
    nodes: nodes.map(({ labels, properties }) => ({ labels, properties })),
    edges: edges.map(({ startNodeElementId: from, endNodeElementId: to, type, properties }) => ({
      from: places.get(from),
      to: places.get(to),
      type,
      properties,
    })),
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function saveShared() {
  const schema = readFileSync(join(root, "packages/store-neo4j/src/schema.ts"), "utf8");
  const [, format] = /FORMAT_VERSION = (\d+)/.exec(schema);
  const folder = `packages/store-neo4j/test/team/formats/${format}`;
  if (existsSync(join(root, folder))) return console.log(`Kept ${folder}`);
  const { neo4j, env } = servicesIn(join(scratch, "services"), { neo4j: await freePort() });
  try {
    await neo4j.start();
    // The workspace's name is hashed into its search tags, so it must be the one that the test opens.
    const rows = index({ ...env, NEO4J_DATABASE: "", VITAL_WORKSPACE: `format-${format}` });
    const graph = JSON.stringify(await graphOf(env)).replaceAll(scratch, SAVED_FOLDER);
    save(folder, { "graph.json.gz": gzipSync(graph), "export.jsonl": rows });
  } finally {
    await neo4j.stop("SIGKILL");
  }
}

try {
  writeAll(scratch, SOURCES);
  await saveEmbedded();
  await saveShared();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

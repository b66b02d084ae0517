// Makes dist/js. The library is ES modules. The command and the worker start afresh so often that each is one script,
// with its bytecode beside it: Node 20 can keep none for a module.
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";

const FOLDER = "dist/js";
const SCRIPTS = { cli: "packages/cli/src/cli.ts", worker: "packages/ingest/src/threads/worker.ts" };
const MODULES = { index: "packages/engine/src/index.ts", helper: "packages/server/src/helpers/main.ts" };
/** Each is a file of its own, which is read only by what needs it. */
const LARGE_LIBRARIES =
  /^(@modelcontextprotocol\/sdk|bullmq|fastify|graphology-gexf|hyparquet|hyparquet-compressors|ioredis|neo4j-driver|prom-client)(\/|$)/;

const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20",
  external: Object.keys({ ...dependencies, ...peerDependencies }),
  // The main file of jsonc-parser loads its parts in a way that no bundler can follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  metafile: true,
};

const fileOf = (library) => `${library.replace(/^@/, "").replace("/", "-")}.cjs`;

/** Leaves the large libraries out, but for the one that is being bundled, and notes what is wanted of each. */
const leavingLibraries = (wanted, own) => ({
  name: "large libraries",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: LARGE_LIBRARIES }, ({ path }) => {
      const [, library] = LARGE_LIBRARIES.exec(path);
      if (library === own) return undefined;
      wanted.set(library, new Set(wanted.get(library)).add(path));
      return { path, namespace: "library", pluginData: library };
    });
    onLoad({ filter: /./, namespace: "library" }, ({ path, pluginData }) => ({
      contents: `module.exports = require("./${fileOf(pluginData)}")["${path}"]();`,
    }));
    onResolve({ filter: /./, namespace: "library" }, ({ path }) => ({ path, external: true }));
  },
});

const launcherOf = (name) => `#!/usr/bin/env node
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { readFileSync } = require("node:fs");
const read = (file) => readFileSync(new URL(file, import.meta.url));
const filename = require.resolve("./${name}.script.js");
// Another version of V8 declines the bytecode, and compiles the text.
const options = { filename, cachedData: read("${name}.bytecode") };
new (require("node:vm").Script)(read("${name}.script.js").toString("latin1"), options).runInThisContext()(require, import.meta.url);
`;

/** Such text needs no decoding. esbuild escapes all else, but not regular expressions. */
const asAscii = (source) =>
  source.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

function bytecodeOf(source) {
  setFlagsFromString("--no-lazy");
  const script = new Script(source);
  // Bytecode is taken only under the flags that it was saved under.
  setFlagsFromString("--lazy");
  return script.createCachedData();
}

async function bundleScripts(plugins) {
  const built = await build({
    ...COMMON,
    entryPoints: SCRIPTS,
    outdir: FOLDER,
    entryNames: "[name].script",
    format: "iife",
    minifyWhitespace: true,
    lineLimit: 200,
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "launcherUrl" },
    banner: { js: '(function (require, launcherUrl) { "use strict";' },
    footer: { js: "})" },
    plugins,
  });
  for (const name of Object.keys(SCRIPTS)) {
    const source = asAscii(readFileSync(`${FOLDER}/${name}.script.js`, "utf8"));
    writeFileSync(`${FOLDER}/${name}.script.js`, source);
    writeFileSync(`${FOLDER}/${name}.bytecode`, bytecodeOf(source));
    writeFileSync(`${FOLDER}/${name}.js`, launcherOf(name));
  }
  chmodSync(`${FOLDER}/cli.js`, 0o755);
  return built;
}

const bundleModules = (plugins) =>
  build({
    ...COMMON,
    entryPoints: MODULES,
    outdir: FOLDER,
    format: "esm",
    splitting: true,
    // Bundled CommonJS asks for Node's own modules through this.
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    plugins,
  });

function bundleLibrary(library, wanted) {
  const loaders = [...wanted.get(library)].sort().map((path) => `"${path}": () => require("${path}")`);
  return build({
    ...COMMON,
    stdin: { contents: `module.exports = { ${loaders.join()} };`, resolveDir: "." },
    outfile: `${FOLDER}/${fileOf(library)}`,
    format: "cjs",
    plugins: [leavingLibraries(wanted, library)],
  });
}

/** Gives the files that went into the bundles. */
export async function bundle() {
  const wanted = new Map();
  const plugins = [leavingLibraries(wanted)];
  const built = [await bundleScripts(plugins), await bundleModules(plugins)];
  // BullMQ comes before ioredis, of which it wants more.
  for (const library of [...wanted.keys()].sort()) built.push(await bundleLibrary(library, wanted));
  return built.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}

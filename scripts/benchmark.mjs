// Bundles one of benchmarks/src with the workspaces that it imports, and runs it.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import "./build.mjs";

const { build } = await import("esbuild");
const name = process.argv[2];
const outfile = `benchmarks/.cache/${name}.mjs`;
const { dependencies, devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const external = Object.keys({ ...dependencies, ...devDependencies });
await build({
  entryPoints: [`benchmarks/src/${name}.ts`],
  outfile,
  external,
  bundle: true,
  format: "esm",
  platform: "node",
});
await import(pathToFileURL(outfile).href);

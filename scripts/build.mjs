// Bundles the workspaces into dist/, with the grammars and the library's types. Does nothing if dist/ is current.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { install, isInstalled, root } from "./install.mjs";
import { workspaces } from "./workspaces.mjs";

const STAMP = "node_modules/.vital-build";

function fingerprint() {
  const sources = workspaces()
    .flatMap((name) =>
      readdirSync(`packages/${name}/src`, { recursive: true }).map((file) => `packages/${name}/src/${file}`),
    )
    .filter((file) => /\.(tsx?|css|html|svg)$/.test(file));
  const scripts = readdirSync("scripts").flatMap((file) => (file.endsWith(".mjs") ? `scripts/${file}` : []));
  const hash = createHash("sha256");
  for (const file of [...sources.sort(), ...scripts, "package.json"]) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

/** Libraries of many modules are bundled, because they would be slow to install and to load. */
function copyLicences(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  for (const folder of folders) {
    const name = folder.split("node_modules/").at(-1);
    const notices = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    // A package with no such file names its licence in its manifest.
    for (const file of notices.length > 0 ? notices : ["package.json"]) {
      cpSync(join(folder, file), join("dist/licenses", name, file));
    }
  }
}

/** For the bundles, for tests that run the sources, and for the benchmarks' bundles. */
async function copyGrammars() {
  const { PROFILES } = await import("./profiles.mjs");
  for (const folder of ["dist/grammars", "packages/languages/grammars", "benchmarks/grammars"]) {
    for (const [name, project] of PROFILES.flatMap(({ grammars }) => Object.entries(grammars))) {
      cpSync(`node_modules/${project}/tree-sitter-${name}.wasm`, `${folder}/${name}.wasm`);
      cpSync(`node_modules/${project}/LICENSE`, `${folder}/${name}.LICENSE`);
    }
  }
}

/** Copies the declarations that the library's entry reaches. Workspace names mean nothing outside this checkout. */
function copyTypes() {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--build", "packages/engine"], {
    stdio: ["ignore", 2, 2],
  });
  const files = new Set(["engine/index"]);
  for (const file of files) {
    const declarations = readFileSync(`packages/${file.replace("/", "/types/")}.d.ts`, "utf8");
    const relinked = declarations.replace(
      /"(?:@vital\/([\w-]+)\/?([\w-]*)|(\.[^"]+)\.ts)"/g,
      (_, workspace, entry, relative) => {
        const target = workspace ? `${workspace}/${entry || "index"}` : posix.join(posix.dirname(file), relative);
        files.add(target);
        return `"./${posix.relative(posix.dirname(file), target)}.js"`;
      },
    );
    const copy = join("dist/types", `${file}.d.ts`);
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(copy, relinked);
  }
}

process.chdir(root);
if (!isInstalled()) install();
const current = fingerprint();
if (!existsSync("dist") || !existsSync(STAMP) || readFileSync(STAMP, "utf8") !== current) {
  for (const stale of [STAMP, "dist"]) rmSync(stale, { recursive: true, force: true });
  // markdown-it's own build has `entities` inside it.
  copyLicences([...(await (await import("./bundle.mjs")).bundle()), "node_modules/entities"]);
  copyLicences(await (await import("./bundle-explorer.mjs")).bundleExplorer());
  await copyGrammars();
  copyTypes();
  writeFileSync(STAMP, current);
}

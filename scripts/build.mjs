// Bundles the workspaces into dist/, with the grammars, the vocabularies and the library's types. Does nothing if dist/ is current.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { install, isInstalled, root } from "./install.mjs";

const STAMP = "node_modules/.vital-build";
const BUILDERS = ["build", "bundle", "pack-vocabularies"].map((name) => `scripts/${name}.mjs`);
/** The package that has each grammar's file. */
const GRAMMARS = {
  c: "tree-sitter-c",
  c_sharp: "tree-sitter-c-sharp",
  cpp: "tree-sitter-cpp",
  go: "tree-sitter-go",
  java: "tree-sitter-java",
  javascript: "tree-sitter-javascript",
  kotlin: "@tree-sitter-grammars/tree-sitter-kotlin",
  php: "tree-sitter-php",
  python: "tree-sitter-python",
  ruby: "tree-sitter-ruby",
  rust: "tree-sitter-rust",
  tsx: "tree-sitter-typescript",
  typescript: "tree-sitter-typescript",
};

function fingerprint() {
  const sources = readdirSync("packages")
    .filter((name) => existsSync(`packages/${name}/src`))
    .flatMap((name) =>
      readdirSync(`packages/${name}/src`, { recursive: true }).map((file) => `packages/${name}/src/${file}`),
    )
    .filter((file) => /\.(tsx?|css|html|svg)$/.test(file));
  const hash = createHash("sha256");
  for (const file of [...sources.sort(), ...BUILDERS, "package.json"]) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

/** The server offers whatever is in this folder, and the page loads nothing from elsewhere. */
async function bundleExplorer() {
  const { build } = await import("esbuild");
  const { metafile } = await build({
    entryPoints: ["main.tsx", "styles/style.css", "icon.svg"].map((file) => `packages/explorer/src/${file}`),
    entryNames: "[name]",
    loader: { ".svg": "copy" },
    outdir: "dist/explorer/assets",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    metafile: true,
  });
  cpSync("packages/explorer/src/index.html", "dist/explorer/index.html");
  copyLicences(Object.keys(metafile.inputs));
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
function copyGrammars() {
  for (const folder of ["dist/grammars", "packages/languages/grammars", "benchmarks/grammars"]) {
    for (const [name, project] of Object.entries(GRAMMARS)) {
      cpSync(`node_modules/${project}/tree-sitter-${name}.wasm`, `${folder}/${name}.wasm`);
      cpSync(`node_modules/${project}/LICENSE`, `${folder}/${name}.LICENSE`);
    }
  }
}

/** For the same three as the grammars. */
async function writeVocabularies() {
  const { packVocabularies } = await import("./pack-vocabularies.mjs");
  const vocabularies = packVocabularies();
  for (const folder of ["dist/vocabularies", "packages/allocator/vocabularies", "benchmarks/vocabularies"]) {
    mkdirSync(folder, { recursive: true });
    for (const [encoding, bytes] of vocabularies) writeFileSync(`${folder}/${encoding}.bin`, bytes);
  }
  copyLicences(["node_modules/tiktoken"]);
}

/** Copies the declarations that the library's entry reaches. Workspace names mean nothing outside this checkout. */
function copyTypes() {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "--build", "packages/engine"], {
    stdio: ["ignore", 2, 2],
  });
  const files = new Set(["engine/index"]);
  for (const file of files) {
    const declarations = readFileSync(`packages/${file.replace("/", "/types/")}.d.ts`, "utf8");
    const relinked = declarations.replace(/"(?:@vital\/([\w-]+)|(\.[^"]+)\.ts)"/g, (_, workspace, relative) => {
      const target = workspace ? `${workspace}/index` : posix.join(posix.dirname(file), relative);
      files.add(target);
      return `"./${posix.relative(posix.dirname(file), target)}.js"`;
    });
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
  copyLicences(await (await import("./bundle.mjs")).bundle());
  await bundleExplorer();
  copyGrammars();
  await writeVocabularies();
  copyTypes();
  writeFileSync(STAMP, current);
}

import { cpSync } from "node:fs";
import { build } from "esbuild";
import { PROFILES } from "./profiles.mjs";

/** The formats that Vital does not parse, by their names in highlight.js. */
const TEXT_FORMATS = {
  bash: [".sh", ".bash", ".zsh", ".ksh"],
  ini: [".toml", ".ini", ".cfg"],
  json: [".json", ".jsonc", ".json5"],
  markdown: [".md", ".mdx", ".markdown"],
  sql: [".sql"],
  yaml: [".yml", ".yaml"],
};

/** A file of markup has its scripts in the other language of its family. */
function scriptGrammarOf(ending) {
  const own = PROFILES.find(({ extensions, highlight }) => highlight === "xml" && extensions.includes(ending));
  return own && PROFILES.find(({ family, highlight }) => family === own.family && highlight !== "xml")?.highlight;
}

function grammarsSource() {
  const names = new Map([
    ...Object.entries(TEXT_FORMATS).flatMap(([name, endings]) => endings.map((ending) => [ending, name])),
    ...PROFILES.flatMap(({ extensions, fileNames = [], highlight, highlightByExtension }) =>
      [...extensions, ...fileNames].map((ending) => [
        ending.toLowerCase(),
        highlightByExtension?.[ending] ?? highlight,
      ]),
    ),
  ]);
  const grammarOf = (name) => `{ name: "${name}", load: () => import("highlight.js/lib/languages/${name}") }`;
  const rows = [...names].map(([ending, name]) => {
    const grammars = [name, scriptGrammarOf(ending) ?? []].flat();
    return `["${ending}", [${grammars.map(grammarOf).join()}]]`;
  });
  return `export const GRAMMARS = new Map([${rows.join()}]);`;
}

/** Supplies the module that packages/explorer/src/parts/grammars.d.ts describes. Each grammar becomes a chunk. */
export const grammarsPlugin = {
  name: "grammars",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\.\/grammars\.js$/ }, ({ path, resolveDir }) => ({
      path,
      namespace: "grammars",
      pluginData: resolveDir,
    }));
    onLoad({ filter: /./, namespace: "grammars" }, ({ pluginData }) => ({
      contents: grammarsSource(),
      resolveDir: pluginData,
    }));
  },
};

/** The server offers whatever is in this folder, and the page loads nothing from elsewhere. Gives the bundled files. */
export async function bundleExplorer() {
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
    plugins: [grammarsPlugin],
  });
  cpSync("packages/explorer/src/index.html", "dist/explorer/index.html");
  return Object.keys(metafile.inputs);
}

import { cpSync } from "node:fs";
import { build } from "esbuild";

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
  });
  cpSync("packages/explorer/src/index.html", "dist/explorer/index.html");
  return Object.keys(metafile.inputs);
}

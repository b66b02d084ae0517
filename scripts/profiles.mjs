// The languages' profiles, for scripts. Node 20 cannot import TypeScript, so they are bundled first.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL("../packages/languages/src/profiles/find.ts", import.meta.url))],
  bundle: true,
  write: false,
  platform: "node",
  format: "esm",
  banner: { js: 'import { createRequire as from } from "node:module"; const require = from(process.cwd() + "/");' },
  plugins: [
    {
      name: "no parsers",
      setup: ({ onResolve }) =>
        onResolve({ filter: /./ }, ({ kind, path }) => (kind === "dynamic-import" ? { path, external: true } : null)),
    },
  ],
});

export const { PROFILES } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

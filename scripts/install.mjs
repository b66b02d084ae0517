import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export const isInstalled = () =>
  ["esbuild", "@vital/engine"].every((name) => existsSync(join(root, "node_modules", name)));

/** For a fresh clone, and for `npm install -g GIT-URL`, which runs `prepare` in a clone with no dev dependencies. */
export function install() {
  execSync("npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund", {
    cwd: root,
    stdio: ["ignore", 2, 2],
  });
}

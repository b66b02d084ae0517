import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../../../..", import.meta.url));
const LINKED = ["dist/grammars", "node_modules/web-tree-sitter"];

/** A copy of the build, for a test to break. It has no packages but the parser and those in `copied`. */
export function installation({ root, env }, copied = []) {
  const folder = join(root, ".installed");
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  for (const path of ["package.json", "dist/js", ...copied.map((name) => `node_modules/${name}`)])
    cpSync(join(ROOT, path), join(folder, path), { recursive: true });
  const link = (path) => symlinkSync(join(ROOT, path), join(folder, path));
  LINKED.forEach(link);
  const command = join(folder, "dist/js/cli.js");
  const run = (...words) => spawnSync(process.execPath, [command, ...words], { cwd: root, env, encoding: "utf8" });
  return { folder, command, link, run };
}

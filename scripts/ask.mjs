// npm run ask -- QUESTION [FOLDER]: from a fresh clone to a context, in one command.
import { spawnSync } from "node:child_process";
import { basename, join, resolve } from "node:path";
import { root } from "./install.mjs";

const [question, folder, ...extra] = process.argv.slice(2);
if (!question || extra.length > 0) {
  console.error('Usage: npm run ask -- "QUESTION" [FOLDER]  (put the question in quotes)');
  process.exit(2);
}

/** Only the context goes to standard output. */
function run(script, words, output) {
  const { status, stdout } = spawnSync(process.execPath, [join(root, script), ...words], {
    stdio: ["ignore", output, 2],
    encoding: "utf8",
  });
  if (status !== 0) process.exit(status ?? 1);
  return stdout;
}

const source = folder ? resolve(process.env.INIT_CWD ?? ".", folder) : root;
const vital = (words, output) => run("dist/js/cli.js", ["--store", join(root, ".vital"), ...words], output);
const name = basename(source).replaceAll("=", "-") || "root";
run("scripts/build.mjs", [], 2);
vital(["index", `${name}=${source}`], 2);
vital(["context", "--repo", name, "--", question], "inherit");

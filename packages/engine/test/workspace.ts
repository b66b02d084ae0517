import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { openVital } from "../src/index.ts";

/** Takes the margin off an indented template. */
function dedent(text) {
  if (!text.startsWith("\n")) return text;
  const margin = /^\n( *)/.exec(text)[1].length;
  return `${text
    .slice(1)
    .trimEnd()
    .replace(new RegExp(`^ {0,${margin}}`, "gm"), "")}\n`;
}

/** A scratch folder that lasts for one test. Each top-level folder of `files` is a repo. */
export function workspace(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "vital-")));
  const vital = openVital({ cwd: root, store: ".vital" });
  onTestFinished(async () => {
    await vital.close();
    rmSync(root, { recursive: true, force: true });
  });
  const write = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), typeof content === "string" ? dedent(content) : content);
  };
  for (const [path, content] of Object.entries(files)) write(path, content);
  const repos = [...new Set(Object.keys(files).map((path) => path.split("/")[0]))];
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
  const git = (repo, ...words) =>
    execFileSync("git", [...identity, ...words], { cwd: join(root, repo), encoding: "utf8", stdio: "pipe" }).trim();
  const commit = (repo) => {
    for (const words of [
      ["init", "-q"],
      ["add", "-A"],
      ["commit", "-qm", "Change"],
    ])
      git(repo, ...words);
    return git(repo, "rev-parse", "HEAD");
  };
  return { root, vital, repos, write, git, commit, index: (sources = repos) => vital.index({ sources }) };
}

export async function indexed(files) {
  const space = workspace(files);
  await space.index();
  return space;
}

export async function rowsOf(vital, type) {
  const rows = [];
  for await (const row of vital.export()) if (!type || row.type === type) rows.push(row);
  return rows;
}

export const edgesOf = async (vital) =>
  (await rowsOf(vital, "edge")).map(({ from, kind, to }) => `${from} ${kind} ${to}`);

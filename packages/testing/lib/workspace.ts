import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { openVital } from "@vital/engine";
import { afterAll, beforeAll, onTestFinished, vi } from "vitest";
import { openEnvironment } from "../../engine/src/environment.ts";
import { cypherIn, services } from "./servers.ts";

/** Takes the margin off an indented template. */
export function dedent(text) {
  if (!text.startsWith("\n")) return text;
  const margin = /^\n( *)/.exec(text)[1].length;
  return `${text
    .slice(1)
    .trimEnd()
    .replace(new RegExp(`^ {0,${margin}}`, "gm"), "")}\n`;
}

function onServer(workspace) {
  const { VITAL_STORE, NEO4J_USERNAME, NEO4J_PASSWORD, REDIS_URL } = services.env;
  return { store: VITAL_STORE.replace("//", `//${NEO4J_USERNAME}:${NEO4J_PASSWORD}@`), workspace, redis: REDIS_URL };
}

/** A scratch folder and an empty store, for one test. Each top-level folder of `files` is a repo. */
export function workspace(files = {}, onEnd = onTestFinished) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "vital-")));
  const options = { cwd: root, ...(services ? onServer(basename(root)) : { store: ".vital" }) };
  const vital = openVital(options);
  vi.stubEnv("VITAL_CACHE", join(root, ".cache"));
  onEnd(async () => {
    vi.unstubAllEnvs();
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
  const commit = (repo, message = "Change") => {
    for (const words of [
      ["init", "-q"],
      ["add", "-A"],
      ["commit", "-qm", message],
    ])
      git(repo, ...words);
    return git(repo, "rev-parse", "HEAD");
  };
  return { root, options, vital, repos, write, git, commit, index: (sources = repos) => vital.index({ sources }) };
}

export async function indexed(files) {
  const space = workspace(files);
  await space.index();
  return space;
}

/** One index for all the tests of a file, which must only read it. */
export function indexedOnce(files) {
  const space = workspace(files, afterAll);
  beforeAll(() => space.index());
  return space;
}

/** Another handle on the same store, with other options. */
export function reopened({ options }, more) {
  const vital = openVital({ ...options, ...more });
  onTestFinished(() => vital.close());
  return vital;
}

/** The store itself, for what no operation shows. */
export function storeOf(options) {
  const { store } = openEnvironment(options);
  onTestFinished(() => store.close());
  return store;
}

export async function rowsOf(vital, type) {
  const rows = [];
  for await (const row of vital.export()) if (!type || row.type === type) rows.push(row);
  return rows;
}

export const edgesOf = async (vital) =>
  (await rowsOf(vital, "edge")).map(({ from, kind, to }) => `${from} ${kind} ${to}`);

/** Every byte of the embedded store, or every property of the workspace's nodes. */
export async function allThatIsStored({ cwd, store, workspace }) {
  if (workspace)
    return JSON.stringify(await cypherIn(workspace)("MATCH (n {workspace: $workspace}) RETURN properties(n)"));
  return readdirSync(join(cwd, store))
    .map((file) => readFileSync(join(cwd, store, file), "latin1"))
    .join();
}

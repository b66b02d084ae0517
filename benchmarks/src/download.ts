// Fetches a repo's pinned sources from npm, PyPI or git.
import { execFileSync, type StdioOptions, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const GITHUB = "https://github.com/";
/** A package is only read, so it need not suit this machine's Python. */
const UNPACK_ONLY = ["-qq", "--no-deps", "--no-compile", "--only-binary=:all:", "--ignore-requires-python"];

export interface Repo {
  name: string;
  source: string;
  /** By default, all of it. For git, these may be patterns. */
  keep?: string[];
}

export function run(program: string, args: string[], cwd: string): string {
  const stdio: StdioOptions = ["ignore", "pipe", "inherit"];
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio, maxBuffer: Infinity }).trim();
}

/** A clone in the folder CLONES, at `OWNER+NAME` or `OWNER+NAME/repo`, stands in for GitHub. */
function cloneOf(url: string): string | undefined {
  const { CLONES } = process.env;
  if (!CLONES || !url.startsWith(GITHUB)) return undefined;
  const name = url.slice(GITHUB.length).replace(/\.git$/, "");
  const folder = resolve(CLONES, name.replace("/", "+"));
  return [join(folder, "repo"), folder].find((path) => existsSync(path));
}

/** Makes a folder a repository that has a commit. `repo` is a URL or `OWNER/NAME`. */
function obtain(repo: string, commit: string, folder: string, fetchFlags: string[]): void {
  const url = repo.includes("://") ? repo : GITHUB + repo;
  const clone = cloneOf(url);
  run("git", ["init", "--quiet"], folder);
  if (clone) {
    // Borrowed rather than fetched, so that it may lack files which are not wanted.
    const objects = resolve(clone, run("git", ["rev-parse", "--git-path", "objects"], clone));
    writeFileSync(join(folder, ".git/objects/info/alternates"), objects);
  } else run("git", ["fetch", "--quiet", ...fetchFlags, url, commit], folder);
}

interface Span extends Pick<Repo, "keep"> {
  repo: string;
  base: string;
  tip: string;
}

/** A checkout of `base`, with the history before it. The commits up to `tip` can be read there, but no ref has them. */
export function checkOutWithHistory({ repo, base, tip, keep = ["."] }: Span, folder: string): void {
  mkdirSync(folder);
  obtain(repo, tip, folder, []);
  run("git", ["update-ref", "HEAD", base], folder);
  run("git", ["read-tree", "HEAD"], folder);
  const input = run("git", ["ls-files", "-z", "--", ...keep], folder);
  // It fails for each large file that a local clone lacks, and writes the others.
  spawnSync("git", ["checkout-index", "--index", "-z", "--stdin"], { cwd: folder, input });
}

/** A clone of `OWNER/NAME` on GitHub as a user would have it, with all its history and tags, at a commit. */
export function cloneAt(repo: string, commit: string, folder: string): void {
  run("git", ["clone", "--quiet", "--no-checkout", cloneOf(GITHUB + repo) ?? GITHUB + repo, folder], ".");
  run("git", ["checkout", "--quiet", "--detach", commit], folder);
  run("git", ["remote", "set-url", "origin", GITHUB + repo], folder);
}

/** Takes `URL@COMMIT` or `OWNER/NAME@COMMIT`. */
function checkOut(spec: string, paths: string[], scratch: string): void {
  const [repo = "", commit = ""] = spec.split("@");
  obtain(repo, commit, scratch, ["--depth=1"]);
  mkdirSync(join(scratch, "package"));
  run("git", ["--work-tree=package", "restore", `--source=${commit}`, "--", ...paths], scratch);
}

export function download({ source, keep = ["."] }: Repo, destination: string): void {
  const scratch = mkdtempSync(join(tmpdir(), "vital-download-"));
  const spec = source.slice(source.indexOf(":") + 1);
  if (source.startsWith("npm:")) run("tar", ["xzf", run("npm", ["pack", "--silent", spec], scratch)], scratch);
  else if (source.startsWith("git:")) checkOut(spec, keep, scratch);
  else run("python3", ["-m", "pip", "install", ...UNPACK_ONLY, "--target=package", spec], scratch);
  const paths = source.startsWith("git:") ? ["."] : keep;
  for (const path of paths) cpSync(join(scratch, "package", path), join(destination, path), { recursive: true });
  rmSync(scratch, { recursive: true });
}

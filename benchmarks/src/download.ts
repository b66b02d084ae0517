// Fetches a repo's pinned sources from npm, PyPI or git.
import { execFileSync } from "node:child_process";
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
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

/** A clone in the folder CLONES, at `OWNER+NAME` or `OWNER+NAME/repo`, stands in for GitHub. */
function cloneOf(url: string): string | undefined {
  const { CLONES } = process.env;
  if (!CLONES || !url.startsWith(GITHUB)) return undefined;
  const name = url.slice(GITHUB.length).replace(/\.git$/, "");
  const folder = resolve(CLONES, name.replace("/", "+"));
  return [join(folder, "repo"), folder].find((path) => existsSync(path));
}

/** Takes `URL@COMMIT` or `OWNER/NAME@COMMIT`. */
function checkOut(spec: string, paths: string[], scratch: string): void {
  const [repo = "", commit = ""] = spec.split("@");
  const url = repo.includes("://") ? repo : GITHUB + repo;
  const clone = cloneOf(url);
  run("git", ["init", "--quiet"], scratch);
  if (clone) {
    // Borrowed rather than fetched, so that it may lack files which are not wanted.
    const objects = resolve(clone, run("git", ["rev-parse", "--git-path", "objects"], clone));
    writeFileSync(join(scratch, ".git/objects/info/alternates"), objects);
  } else run("git", ["fetch", "--quiet", "--depth=1", url, commit], scratch);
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

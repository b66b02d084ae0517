// Fetches a repo's pinned sources from npm, PyPI or git.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const GITHUB = "https://github.com/";
/** A package is only read, so it need not suit this machine's Python. */
const UNPACK_ONLY = ["-qq", "--no-deps", "--no-compile", "--only-binary=:all:", "--ignore-requires-python"];

export interface Repo {
  name: string;
  source: string;
  /** By default, all of it. */
  keep?: string[];
}

export function run(program: string, words: string[], cwd: string): string {
  return execFileSync(program, words, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

/** Takes `OWNER/NAME` or a URL. A clone in the folder CLONES, at `OWNER+NAME` or `OWNER+NAME/repo`, stands in for GitHub. */
function cloneUrl(repo: string): string {
  const url = repo.includes("://") ? repo : GITHUB + repo;
  const { CLONES } = process.env;
  if (!CLONES || !url.startsWith(GITHUB)) return url;
  const name = url.slice(GITHUB.length).replace(/\.git$/, "");
  const folder = join(CLONES, name.replace("/", "+"));
  const clone = [join(folder, "repo"), folder].find((path) => existsSync(path));
  return clone ? pathToFileURL(clone).href : url;
}

/** Takes `URL@COMMIT`. */
function checkOut(spec: string, scratch: string): void {
  const [repo = "", commit = ""] = spec.split("@");
  mkdirSync(join(scratch, "package"));
  run("git", ["init", "--quiet"], scratch);
  run("git", ["fetch", "--quiet", "--depth=1", cloneUrl(repo), commit], scratch);
  run("git", ["--work-tree=package", "restore", "--source=FETCH_HEAD", "."], scratch);
}

export function download({ source, keep = ["."] }: Repo, destination: string): void {
  const scratch = mkdtempSync(join(tmpdir(), "vital-download-"));
  const spec = source.slice(source.indexOf(":") + 1);
  if (source.startsWith("npm:")) run("tar", ["xzf", run("npm", ["pack", "--silent", spec], scratch)], scratch);
  else if (source.startsWith("git:")) checkOut(spec, scratch);
  else run("python3", ["-m", "pip", "install", ...UNPACK_ONLY, "--target=package", spec], scratch);
  for (const path of keep) cpSync(join(scratch, "package", path), join(destination, path), { recursive: true });
  rmSync(scratch, { recursive: true });
}

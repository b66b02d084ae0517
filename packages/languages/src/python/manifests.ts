// Where a project says that its packages are.
import { baseName, distinct, folderOf, followPath } from "@vital/model";
import { asTable, readToml } from "../projects/read-manifest.ts";

const PROJECT_FILES: ReadonlySet<string> = new Set(["pyproject.toml", "setup.cfg", "setup.py"]);

/** Settings of the build tools that name a folder of packages. `*` is any item of a list. */
const FOLDER_SETTINGS = [
  ["setuptools", "package-dir", ""],
  ["setuptools", "packages", "find", "where", "*"],
  ["poetry", "packages", "*", "from"],
  ["hatch", "build", "sources", "*"],
  ["hatch", "build", "targets", "wheel", "sources", "*"],
  ["pdm", "build", "package-dir"],
  ["maturin", "python-source"],
  ["uv", "build-backend", "module-root"],
];

/** Those that name a package itself. */
const PACKAGE_SETTINGS = [
  ["hatch", "build", "packages", "*"],
  ["hatch", "build", "targets", "wheel", "packages", "*"],
  ["scikit-build", "wheel", "packages", "*"],
];

/** `package_dir = {"": "lib"}` in a script, and `package_dir = =lib` in its config. */
const PACKAGE_DIR = /package_dir\s{0,9}=\s{0,40}(?:\{\s{0,40}(?:""|'')\s?:\s?["']|= ?)([\w./-]+)/;

export const isManifest = (path: string): boolean => PROJECT_FILES.has(baseName(path));

/** The folders that hold its packages, relative to it. */
export function summarizeManifest(path: string, text: string): string[] {
  if (baseName(path) !== "pyproject.toml") return PACKAGE_DIR.exec(text)?.slice(1) ?? [];
  const tools = readToml(text).tool;
  return distinct([
    ...FOLDER_SETTINGS.flatMap((setting) => textsAt(tools, setting)),
    ...PACKAGE_SETTINGS.flatMap((setting) => textsAt(tools, setting)).map(folderOf),
  ]);
}

/** The folders that a summary names, relative to the repo. */
export function sourceFolders(path: string, summary: unknown): string[] {
  return Array.isArray(summary) ? summary.flatMap((folder) => followPath(folderOf(path), folder) ?? []) : [];
}

function textsAt(value: unknown, [key, ...rest]: string[]): string[] {
  if (key === undefined) return typeof value === "string" ? [value] : [];
  const items = key === "*" ? (Array.isArray(value) ? value : []) : [asTable(value)[key]];
  return items.flatMap((item) => textsAt(item, rest));
}

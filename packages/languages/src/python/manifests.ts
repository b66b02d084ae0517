// Where a project says that its packages are.
import { baseName, distinct, folderOf } from "@vital/model";
import { asList, asTable, asText, readToml } from "../projects/read-manifest.ts";

/** Its folders are relative to it. */
export interface PythonManifest {
  name?: string;
  /** Those that hold its packages. */
  sources: string[];
  /** Packages that are in a folder of another name. */
  renamed: [name: string, folder: string][];
  /** Those that pytest adds to the search path. */
  searched: string[];
  /** Patterns for the projects that it installs from a folder. */
  members: string[];
}

const PROJECT_FILES: ReadonlySet<string> = new Set(["pyproject.toml", "setup.cfg", "setup.py"]);
const PYTEST_FILE = /^(\.?pytest\.(ini|toml)|tox\.ini)$/;

/** Settings of the build tools that name a folder of packages. `*` is any item of a list or a table. */
const FOLDER_SETTINGS = [
  ["setuptools", "packages", "find", "where", "*"],
  ["poetry", "packages", "*", "from"],
  ["pdm", "build", "package-dir"],
  ["pdm", "package-dir"],
  ["maturin", "python-source"],
  ["uv", "build-backend", "module-root"],
];

/** Those that name a package itself. */
const PACKAGE_SETTINGS = [
  ["hatch", "build", "packages", "*"],
  ["hatch", "build", "targets", "wheel", "packages", "*"],
  ["scikit-build", "wheel", "packages", "*"],
];

/** Each is a list of folders to drop from paths, or a table from a folder to the path that it is installed as. */
const HATCH_SOURCES = [
  ["hatch", "build", "sources"],
  ["hatch", "build", "targets", "wheel", "sources"],
];

const MEMBER_SETTINGS = [
  ["uv", "workspace", "members", "*"],
  ["uv", "sources", "*", "path"],
  ["poetry", "dependencies", "*", "path"],
  ["poetry", "dev-dependencies", "*", "path"],
  ["poetry", "group", "*", "dependencies", "*", "path"],
];

const PACKAGE_DIR = /\bpackage_dir["']?\s{0,9}[=:]\s{0,40}\{([^{}]{0,4000})\}/;
const TEXT_PAIR = /["']([\w.]*)["']\s*:\s*["']([\w./-]*)["']/g;

export const isProjectFile = (path: string): boolean => PROJECT_FILES.has(baseName(path));

export const isManifest = (path: string): boolean => isProjectFile(path) || PYTEST_FILE.test(baseName(path));

export function summarizeManifest(path: string, text: string): PythonManifest {
  if (path.endsWith(".toml")) return summarizeToml(text);
  if (path.endsWith(".py")) {
    const pairs = [...(PACKAGE_DIR.exec(text)?.[1] ?? "").matchAll(TEXT_PAIR)];
    return { ...placed(pairs.map(([, name = "", folder = ""]) => [name, folder])), searched: [], members: [] };
  }
  const options = readIni(text);
  const pairs = (options.get("options package_dir") ?? "").split(/[\n,]/).filter((line) => line.includes("="));
  return {
    ...placed(pairs.map((pair) => pair.split("=").map((side) => side.trim()) as [string, string])),
    searched: ["pytest", "tool:pytest"].flatMap((section) => wordsOf(options.get(`${section} pythonpath`))),
    members: [],
  };
}

/** A summary of extractor 4 or earlier is only a list of sources. */
export const asManifest = (summary: unknown): PythonManifest =>
  Array.isArray(summary) ? { sources: summary, renamed: [], searched: [], members: [] } : (summary as PythonManifest);

function summarizeToml(text: string): PythonManifest {
  const { project, tool, pytest } = readToml(text);
  const texts = (setting: string[]): string[] => valuesAt(tool, setting).flatMap((value) => asText(value) ?? []);
  const entries = (setting: string[]): [string, string][] =>
    valuesAt(tool, setting).flatMap((table) =>
      Object.entries(asTable(table)).map(([key, value]): [string, string] =>
        Array.isArray(table) ? [String(value), ""] : [key, String(value)],
      ),
    );
  const { sources, renamed } = placed([
    ...entries(["setuptools", "package-dir"]),
    ...HATCH_SOURCES.flatMap(entries).map(([folder, path]): [string, string] => [path.replaceAll("/", "."), folder]),
  ]);
  const searched = [...valuesAt(tool, ["pytest", "ini_options"]), ...valuesAt(tool, ["pytest"]), pytest].map(
    (options) => asTable(options).pythonpath,
  );
  return {
    name: asText(asTable(project).name) ?? texts(["poetry", "name"])[0],
    sources: distinct([
      ...sources,
      ...FOLDER_SETTINGS.flatMap(texts),
      ...PACKAGE_SETTINGS.flatMap(texts).map(folderOf),
    ]),
    renamed,
    searched: searched.flatMap((value) => [...wordsOf(asText(value)), ...asList(value).map(String)]),
    members: MEMBER_SETTINGS.flatMap(texts),
  };
}

/** The package with no name stands for all of them. */
const placed = (packages: [name: string, folder: string][]): Pick<PythonManifest, "sources" | "renamed"> => ({
  sources: packages.flatMap(([name, folder]) => (name ? [] : folder)),
  renamed: packages.filter(([name]) => name),
});

const wordsOf = (text = ""): string[] =>
  [...text.matchAll(/"([^"]*)"|(\S+)/g)].map(([, quoted, plain]) => quoted ?? plain ?? "");

export function valuesAt(value: unknown, [key, ...rest]: string[]): unknown[] {
  if (key === undefined) return [value];
  const items = key === "*" ? Object.values(asTable(value)) : [asTable(value)[key]];
  return items.flatMap((item) => valuesAt(item, rest));
}

/** By `SECTION KEY`. In Python's dialect, an indented line continues a value. */
export function readIni(text: string): Map<string, string> {
  const options = new Map<string, string>();
  let [section, key] = ["", ""];
  for (const line of text.split("\n").filter((each) => !/^\s*([#;]|$)/.test(each))) {
    const [, header, name, value = ""] = /^(?:\[([^\]]*)\]|([\w-]+)\s*[=:](.*))/.exec(line) ?? [];
    if (header !== undefined) [section, key] = [header, ""];
    else if (name) key = `${section} ${name}`;
    if (key) options.set(key, name ? value : `${options.get(key)}\n${line}`);
  }
  return options;
}

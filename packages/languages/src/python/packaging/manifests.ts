// What pyproject.toml, setup.cfg, setup.py and Pipfile say of a project.
import { baseName, folderOf, followPath } from "@vital/model";
import type { PackageFiles } from "../../profiles/ecosystem.ts";
import { entriesOf, LOCAL, tomlAt, valueAt } from "../../projects/package-files.ts";
import { asTable, asText, type Table } from "../../projects/read-manifest.ts";
import { readIni, valuesAt } from "../manifests.ts";
import { normalize } from "./names.ts";
import { type Request, requestIn, withoutComment } from "./requirements.ts";

export interface Manifest {
  name?: string;
  version?: string;
  requests: Request[];
}

/** Gives a file beside the manifest, or an empty text. */
type Beside = (path: string) => string;

const REQUIREMENT_LISTS = [
  "project dependencies *",
  "project optional-dependencies * *",
  "dependency-groups * *",
  "tool uv dev-dependencies *",
  "tool pdm dev-dependencies * *",
];
const POETRY_TABLES = ["dependencies", "dev-dependencies", "group * dependencies"];
const VERSION_FILES = ["hatch version path", "pdm version path", "setuptools dynamic version file"];
const ASSIGNED_VERSION = /^(?:__version__|VERSION|version)\s*(?::\s*\w+\s*)?=\s*["'](\d[^"']*)["']/m;

const textsAt = (table: unknown, setting: string): string[] =>
  valuesAt(table, setting.split(" "))
    .flat()
    .flatMap((value) => asText(value) ?? []);

const versionIn = (text: string): string | undefined => (ASSIGNED_VERSION.exec(text) ?? /^(\d\S*)\s*$/.exec(text))?.[1];

/** A package often takes its version from a module of its own. */
function versionOfModule(name: string, beside: Beside): string | undefined {
  const endings = ["/__init__.py", ".py", "/_version.py", "/__version__.py", "/version.py", "/__about__.py"];
  const path = name.replaceAll(".", "/").replaceAll("-", "_");
  for (const file of endings.flatMap((ending) => [`src/${path}${ending}`, path + ending])) {
    const version = versionIn(beside(file));
    if (version) return version;
  }
  return undefined;
}

const versionOfAttribute = (attribute: string, beside: Beside): string | undefined =>
  versionOfModule(attribute.trim().replace(/\.\w+$/, ""), beside);

function sourceOf({
  git,
  rev,
  tag,
  ref,
  branch,
  path,
  workspace,
  url,
  file,
}: Table): Omit<Request, "name"> | undefined {
  if (git) return { revision: asText(rev ?? tag ?? ref ?? branch) };
  if (url || file || /\.(whl|gz|zip)$/.test(asText(path) ?? "")) return {};
  return path || workspace ? LOCAL : undefined;
}

/** As Poetry and Pipenv write them: a range, a table, or a list of tables for several platforms. */
const requestsInTable = (table: unknown): Request[] =>
  entriesOf(table)
    .filter(([name]) => name !== "python")
    .flatMap(([name, entries]) =>
      [entries].flat().map((entry) => ({
        name,
        ...(sourceOf(asTable(entry)) ?? { range: asText(asTable(entry).version ?? entry) ?? "*" }),
      })),
    );

function dynamicVersion({ tool, "build-system": build }: Table, name: string, beside: Beside): string | undefined {
  const [file] = VERSION_FILES.flatMap((setting) => textsAt(tool, setting));
  const [attribute] = textsAt(tool, "setuptools dynamic version attr");
  if (file) return versionIn(beside(file));
  if (attribute) return versionOfAttribute(attribute, beside);
  const isFlit = textsAt(build, "build-backend")[0]?.startsWith("flit_core");
  return isFlit ? versionOfModule(textsAt(tool, "flit module name")[0] ?? name.toLowerCase(), beside) : undefined;
}

function readPyproject(toml: Table, beside: Beside): Manifest {
  const own = (key: string): string | undefined =>
    asText(valueAt(toml, "project", key) ?? valueAt(toml, "tool", "poetry", key));
  const sources = new Map(
    entriesOf(valueAt(toml, "tool", "uv", "sources")).map(([name, source]) => [normalize(name), asTable(source)]),
  );
  const standard = REQUIREMENT_LISTS.flatMap((list) => textsAt(toml, list))
    .flatMap((line) => requestIn(line.replace(/^-e /, "")))
    .map((request) => {
      const source = sourceOf(sources.get(normalize(request.name)) ?? {});
      return source ? { name: request.name, ...source } : request;
    });
  const tables = POETRY_TABLES.flatMap((table) => valuesAt(toml, ["tool", "poetry", ...table.split(" ")]));
  return {
    name: own("name"),
    version: own("version") ?? dynamicVersion(toml, own("name") ?? "", beside),
    requests: [...standard, ...tables.flatMap(requestsInTable)],
  };
}

function readSetupConfig(text: string, beside: Beside): Manifest {
  const options = readIni(text);
  const [, directive, value = ""] = /^(?:(attr|file):)?(.*)/s.exec(options.get("metadata version")?.trim() ?? "") ?? [];
  const lists = [...options].filter(([key]) => /^options( install_requires|\.extras_require )/.test(key));
  const stated = directive === "file" ? beside(value.trim()) : value;
  return {
    name: options.get("metadata name")?.trim(),
    version: directive === "attr" ? versionOfAttribute(value, beside) : versionIn(stated),
    requests: lists.flatMap(([, list]) => list.split("\n").map(withoutComment)).flatMap(requestIn),
  };
}

const QUOTED = /"([^"\n]*)"|'([^'\n]*)'/g;
const LIST = /\[((?:"[^"\n]*"|'[^'\n]*'|[^[\]"'])*)\]/y;
const LIST_START = /\b(?:install_requires|tests_require)["']?\s*[=:]\s*(?:(?=\[)|(\w+))/g;

/** It is a program. Only what is written out in it is read, directly or through one variable. */
function readSetupScript(script: string, beside: Beside): Manifest {
  const text = script.replace(/^[ \t]*#.*|(?<=[,[])[ \t]+#.*/gm, "");
  const call = text.slice(Math.max(0, text.search(/\bsetup\(/)));
  const assigned = (variable: string): string => text.split(new RegExp(`^${variable}\\s*=\\s*`, "m"))[1] ?? "";
  const argument = (key: string): string | undefined => {
    const [, literal, variable] = new RegExp(`\\b${key}\\s*=\\s*(?:["']([^"']+)["']|(\\w+)\\s*[,)])`).exec(call) ?? [];
    return literal ?? (variable && /^["']([^"']+)["']/.exec(assigned(variable))?.[1]);
  };
  const lists = [...call.matchAll(LIST_START)].map(({ 0: start, 1: variable, index }) => {
    LIST.lastIndex = 0;
    return LIST.exec(variable ? assigned(variable) : call.slice(index + start.length))?.[1] ?? "";
  });
  const name = argument("name");
  return {
    name,
    version: argument("version") ?? (name && versionOfModule(name.toLowerCase(), beside)),
    requests: lists.flatMap((list) => [...list.matchAll(QUOTED)]).flatMap(([, a, b]) => requestIn(a ?? b ?? "")),
  };
}

export function manifestAt(files: PackageFiles, path: string): Manifest | undefined {
  const beside: Beside = (relative) => files.text(followPath(folderOf(path), relative) ?? "") ?? "";
  if (baseName(path) === "setup.cfg") return readSetupConfig(files.text(path) ?? "", beside);
  if (baseName(path) === "setup.py") return readSetupScript(files.text(path) ?? "", beside);
  const toml = tomlAt(files, path);
  if (!toml || path.endsWith(".toml")) return toml && readPyproject(toml, beside);
  const categories = entriesOf(toml).filter(([key]) => !["source", "requires", "scripts", "pipenv"].includes(key));
  return { requests: categories.flatMap(([, table]) => requestsInTable(table)) };
}

// What a path from another machine says about its file.
import { baseName, bestBy, childPath, compareText, LONGEST_PATH, withSlashes } from "@vital/model";
import { percentDecoded } from "@vital/text";
import { ALL_RULES, rulesOf } from "../language-rules.ts";

/** `source` is given for a runtime's own library. */
const INSTALL_FOLDERS = ALL_RULES.flatMap(({ paths = {} }) => [
  ...(paths.installed ?? []).map((installed) => ({ paths, installed, source: undefined })),
  ...(paths.library ? [{ paths, ...paths.library }] : []),
]).sort((a, b) => compareText(a.installed.source, b.installed.source));
const VERSION = /-\d+\.\d+\.\d[^/]*(?=\/)/;
const BUILT_FROM = new Map(ALL_RULES.flatMap(({ paths }) => Object.entries(paths?.builtFrom ?? {})));

export interface DeployedPath {
  /** With `/`, and no scheme. */
  path: string;
  /** For a file of an installed package: its path from the package's name on, with no version. */
  installed?: string;
  ecosystem?: string;
  /** For a file of a runtime's own library: its path in the runtime's repository. */
  inRuntime?: string;
  /** The names that its source file may have. Its own comes first. */
  names: string[];
}

export function readDeployedPath(written: string): DeployedPath {
  // The patterns are slow on a text of any length, and only a path's end matters.
  const path = withoutScheme(withSlashes(written))
    .slice(-LONGEST_PATH)
    .replace(/(?<=^|\/)\.\//g, "");
  const name = baseName(path);
  const [, stem, extension = ""] = /^(.*)\.(\w+)$/.exec(name) ?? [];
  const sources = BUILT_FROM.get(extension) ?? [];
  return { path, ...installedPart(path), names: [name, ...sources.map((other) => `${stem}.${other}`)] };
}

function withoutScheme(path: string): string {
  const [, rest] = /^[a-z][\w+-]+:\/\/[^/]*([^?#]*)/i.exec(path) ?? [];
  return rest === undefined ? path : percentDecoded(rest).replace(/^\/(?=[A-Z]:)/i, "");
}

function installedPart(path: string): Pick<DeployedPath, "installed" | "ecosystem" | "inRuntime"> {
  const folders = INSTALL_FOLDERS.flatMap((folder) =>
    [...path.matchAll(folder.installed)].map((found) => ({ ...folder, end: found.index + found[0].length })),
  );
  // Two languages may install in folders of one name.
  const innermost = bestBy(folders, ({ end }) => end);
  const [best] = bestBy(innermost, ({ paths }) => Number(paths === rulesOf(path)?.paths));
  if (!best) return {};
  const { paths, source, end } = best;
  const installed = (paths.restore?.(path.slice(end)) ?? path.slice(end)).replace(VERSION, "");
  const inRuntime = source === undefined ? undefined : childPath(source, installed);
  return { installed, ecosystem: paths.ecosystem, inRuntime };
}

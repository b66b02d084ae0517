// What a path from another machine says about its file.
import { baseName, percentDecoded, withSlashes } from "@vital/model";

/** What follows the last of these is a path that starts with its package's name. */
const INSTALLED_IN = [
  /(?:^|\/)(?:node_modules|site-packages|dist-packages|vendor|[^/]+\.egg)\//g,
  /\/(?:pkg\/mod|\.cargo\/registry\/src\/[^/]+)\//g,
];
/** The same, for a runtime's own library. */
const RUNTIME = [
  /^node:|^(?=internal\/.*\.js$)/g,
  /\/(?:lib(?:64)?\/(?:python|pypy)\d[\d.]*|Python\d*\/[Ll]ib)\//g,
  /(?:\/usr\/local\/go|\/lib\/go(?:lang|-[\d.]+)?|\/libexec|Files\/Go|\/toolchain@[^/]+|\/go\/[\d.]+\/x64)\/src\//g,
  /^\/rustc\/\w+\//g,
];
const VERSION = /(?:@v\d[^/]*|-\d+\.\d+\.\d[^/]*)(?=\/)/;
const BUILT_FROM: Record<string, string[]> = {
  js: ["ts", "tsx", "jsx"],
  mjs: ["mts", "ts", "tsx", "js"],
  cjs: ["cts", "ts", "tsx", "js"],
};

export interface DeployedPath {
  /** With `/`, and no scheme. */
  path: string;
  /** For a file of an installed package: its path from the package's name on, with no version. */
  installed?: string;
  /** The names that its source file may have. Its own comes first. */
  names: string[];
}

export function readDeployedPath(written: string): DeployedPath {
  const path = withoutScheme(withSlashes(written)).replace(/(?<=^|\/)\.\//g, "");
  const name = baseName(path);
  const [, stem, extension = ""] = /^(.*)\.(\w+)$/.exec(name) ?? [];
  const sources = Object.hasOwn(BUILT_FROM, extension) ? BUILT_FROM[extension] : undefined;
  return { path, installed: installedPart(path), names: [name, ...(sources ?? []).map((other) => `${stem}.${other}`)] };
}

function withoutScheme(path: string): string {
  const [, rest] = /^[a-z][\w+-]+:\/\/[^/]*([^?#]*)/i.exec(path) ?? [];
  return rest === undefined ? path : percentDecoded(rest).replace(/^\/(?=[A-Z]:)/i, "");
}

function installedPart(path: string): string | undefined {
  const endsOf = (markers: RegExp[]): number[] =>
    markers.flatMap((marker) => [...path.matchAll(marker)].map((found) => found.index + found[0].length));
  // Go's -trimpath leaves a module's path and version, with no folder before them.
  const ends = [...endsOf([...INSTALLED_IN, ...RUNTIME]), ...(/^[^/]+\.[^@]*@v\d/.test(path) ? [0] : [])];
  if (ends.length === 0) return undefined;
  // Go's module cache writes a capital as "!" and its small letter.
  const rest = path.slice(Math.max(...ends)).replace(VERSION, "");
  return rest.replace(/!([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

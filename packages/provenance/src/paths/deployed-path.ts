// What a path from another machine says about its file.
import { baseName, bestBy, childPath, LONGEST_PATH, withSlashes } from "@vital/model";
import { percentDecoded } from "@vital/text";

/**
 * Where packages, and each runtime's own library, are installed. What follows starts with a package's name. A runtime's
 * entry also has the folder of that library in the runtime's own repository.
 */
const INSTALLED_IN: [ecosystem: string, folder: RegExp, runtimeSource?: string][] = [
  ["npm", /(?:^|\/)node_modules\/|^node:/g],
  ["python", /(?:^|\/)(?:site-packages|dist-packages|[^/]+\.egg)\//g],
  ["python", /\/(?:lib(?:64)?\/(?:python|pypy)\d[\d.]*|Python\d*\/[Ll]ib)\//g, "Lib"],
  // With -trimpath, a module's path and version have no folder before them.
  ["go", /\/pkg\/mod\/|(?:^|\/)vendor\/(?=[^/]+\.[a-z]+\/)|^(?=[^/@]+\.[a-z]+\/[^@]*@v\d)/g],
  ["go", /(?:\/usr\/local\/go|\/lib\/go(?:lang|-[\d.]+)?|\/libexec|Files\/Go|\/toolchain@[^/]+)\/src\//g, "src"],
  ["cargo", /cargo\/(?:registry\/src\/[^/]+|git\/checkouts)\/|^\/rust\/deps\//g],
  ["cargo", /^\/rustc\/\w+\/|\/rustlib\/src\/rust\//g, ""],
  ["rubygems", /(?:^|\/)gems\/(?=[^/]+-(?:\d+\.\d|[\da-f]{12}\/))|\/lib\/ruby\/\w+_ruby\/\d[\d.]*\//g],
  ["rubygems", /\/lib\/ruby\/\d[\d.]*\/(?!gems\/)/g, "lib"],
  ["composer", /(?:^|\/)vendor\/(?=[^/]+\/[^/]+\/.*\.php$)/g],
  ["system", /\/usr\/(?:local\/)?include\/|\/include\/c\+\+\//g],
];
/** Or a commit, where Cargo or Bundler took the package from git. */
const VERSION = /(?:@v\d[^/]*|-\d+\.\d+\.\d[^/]*|-[\da-f]{16}\/[\da-f]{7,}|-[\da-f]{12})(?=\/)/;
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
  ecosystem?: string;
  /** For a file of a runtime's own library: its path in the runtime's repository. */
  inRuntime?: string;
  /** The names that its source file may have. Its own comes first. */
  names: string[];
}

export function readDeployedPath(written: string): DeployedPath {
  // The patterns are slow on a text of any length, and it is a path's end that tells.
  const path = withoutScheme(withSlashes(written))
    .slice(-LONGEST_PATH)
    .replace(/(?<=^|\/)\.\//g, "");
  const name = baseName(path);
  const [, stem, extension = ""] = /^(.*)\.(\w+)$/.exec(name) ?? [];
  const sources = Object.hasOwn(BUILT_FROM, extension) ? BUILT_FROM[extension] : undefined;
  return { path, ...installedPart(path), names: [name, ...(sources ?? []).map((other) => `${stem}.${other}`)] };
}

function withoutScheme(path: string): string {
  const [, rest] = /^[a-z][\w+-]+:\/\/[^/]*([^?#]*)/i.exec(path) ?? [];
  return rest === undefined ? path : percentDecoded(rest).replace(/^\/(?=[A-Z]:)/i, "");
}

function installedPart(path: string): Pick<DeployedPath, "installed" | "ecosystem" | "inRuntime"> {
  const folders = INSTALLED_IN.flatMap(([ecosystem, folder, source]) =>
    [...path.matchAll(folder)].map((found) => ({ ecosystem, source, end: found.index + found[0].length })),
  );
  const [innermost] = bestBy(folders, ({ end }) => end);
  if (!innermost) return {};
  const rest = path.slice(innermost.end).replace(VERSION, "");
  // Go's module cache writes a capital as "!" and its small letter.
  const installed = rest.replace(/!([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const { ecosystem, source } = innermost;
  return { installed, ecosystem, inRuntime: source === undefined ? undefined : childPath(source, installed) };
}

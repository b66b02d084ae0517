// Constants are global once their file is loaded, and an autoloader may load any. So each is found by its name alone.

import { baseName, childPath, isInFolder } from "@vital/model";
import { allOrNone, isGathered } from "../facts/includers.ts";
import { BASES, insideOf, Namespaces } from "../projects/namespaces.ts";
import { nearestFiles } from "../projects/nearest.ts";
import { type Project, Projects } from "../projects/projects.ts";

/** Methods that are declared outside any class are shared as members of this. */
export const TOP_LEVEL = insideOf("");

export const projects = new Projects("rubygems", /\.gemspec$|(^|\/)(Gemfile|gems\.rb)$/, (path, text): Project => {
  const code = text.replace(/^[ \t]*#.*/gm, "");
  const required = code.matchAll(/(?:^[ \t]*gem|\.add_\w*dependency)[ (]+(?:["']|%q<)([\w.-]+)/gm);
  const name = /\.name\s*=\s*["']([\w.-]+)/.exec(code)?.[1] ?? baseName(path).replace(/\.gemspec$/, "");
  const paths = code.matchAll(/(?:\bpath:|:path\s*=>|^[ \t]*path\b)[ (]*["']([^"'\n]+)/gm);
  const members = [...paths].flatMap(([, folder = ""]) => [folder, `${folder}/*`]);
  return {
    members,
    name: path.endsWith(".gemspec") ? name : undefined,
    requires: [...required].map((found) => found[1] ?? ""),
  };
});

const isConstant = (key: string): boolean => /^\p{Lu}/u.test(key);

export const namespaces = new Namespaces({
  ecosystem: "ruby",
  projects,
  packageOf: (namespace, key) => namespace.split("::")[0] || (isConstant(key) ? key : undefined),
  // Only a gem's library can be required from outside.
  isPublic: (path, { manifests }) =>
    projects.packagesAmong(manifests).some(({ root }) => isInFolder(path, childPath(root, "lib"))),
  choose(paths, key, from, workspace): readonly string[] {
    if (key === BASES) return paths;
    // Tests reopen classes, and declare their own, which the product never sees.
    const seesTests = workspace.isTestPath(`${from.path}/`);
    const isVisible = (path: string): boolean => seesTests || !workspace.isTestPath(path);
    if (isGathered(from.namespace)) return allOrNone(paths.filter(isVisible));
    const squashed = `${key.toLowerCase()}.rb`;
    const named = paths.filter((path) => baseName(path).replaceAll("_", "") === squashed);
    return nearestFiles((named.length > 0 ? named : paths).filter(isVisible), from.path).slice(0, 1);
  },
});

// Constants are global once their file is loaded, and an autoloader may load any. So each is found by its name alone.
import { baseName, childPath, foldersUp, isInFolder, type Module, type ModuleRules } from "@vital/model";
import { fileAt } from "../projects/look-ups.ts";
import { BASES, Namespaces } from "../projects/namespaces.ts";
import { nearestFiles } from "../projects/nearest.ts";
import { type Project, Projects } from "../projects/projects.ts";
import { builtIns } from "./built-ins.ts";

/** Starts the specifier of a file that is required by its path. No constant can. */
export const FILE = "/";

const projects = new Projects("rubygems", /\.gemspec$|(^|\/)(Gemfile|gems\.rb)$/, (path, text): Project => {
  const code = text.replace(/^[ \t]*#.*/gm, "");
  const required = code.matchAll(/(?:^[ \t]*gem|\.add_\w*dependency)[ (]+(?:["']|%q<)([\w.-]+)/gm);
  const name = /\.name\s*=\s*["']([\w.-]+)/.exec(code)?.[1] ?? baseName(path).replace(/\.gemspec$/, "");
  return { name: path.endsWith(".gemspec") ? name : undefined, requires: [...required].map((found) => found[1] ?? "") };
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
    const squashed = `${key.toLowerCase()}.rb`;
    const named = paths.filter((path) => baseName(path).replaceAll("_", "") === squashed);
    // Tests reopen classes, and declare their own, which the product never sees.
    const seesTests = workspace.isTestPath(`${from.path}/`);
    const visible = (named.length > 0 ? named : paths).filter((path) => seesTests || !workspace.isTestPath(path));
    return nearestFiles(visible, from.path).slice(0, 1);
  },
});

const { rules } = namespaces;

export const rubyModules: ModuleRules = {
  ...rules,
  findModule(specifier, from, workspace): Module | undefined {
    if (!specifier.startsWith(FILE)) return rules.findModule(specifier, from, workspace);
    const relative = `${specifier.slice(FILE.length).replace(/\.rb$/, "")}.rb`;
    const at = (repo: string, folder: string): Module[] => {
      const file = fileAt(repo, folder, relative, workspace);
      return file ? [{ ...file, isFolder: false }] : [];
    };
    if (relative.startsWith(".")) return at(from.repo, from.path)[0];
    const loadPaths = foldersUp(from.path).flatMap((folder) =>
      ["lib", "test", "spec"].map((name) => childPath(folder, name)),
    );
    const gems = [relative.split(/[/.]/)[0] ?? "", relative.slice(0, -3).replaceAll("/", "-")];
    return (
      loadPaths.flatMap((loadPath) => at(from.repo, loadPath))[0] ??
      gems
        .flatMap((gem) => workspace.providers(projects.ecosystem, gem, from.repo))
        .flatMap(({ repo, root }) => at(repo, childPath(root, "lib")))[0]
    );
  },
  builtIns,
  rootType: "Object",
};

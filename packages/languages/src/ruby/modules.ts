import { childPath, foldersUp, type Module, type ModuleRules } from "@vital/model";
import { describeBuiltIns } from "../facts/built-ins.ts";
import { fileAt } from "../projects/look-ups.ts";
import { CORE_TYPES } from "./built-ins.ts";
import { FRAMEWORK_TYPES } from "./frameworks/all.ts";
import { namespaces, projects } from "./namespaces.ts";
import { frameworks } from "./services/all.ts";

/** Starts the specifier of a file that is required by its path. No constant can. */
export const FILE = "/";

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
  builtIns: () => describeBuiltIns({ ...CORE_TYPES, ...FRAMEWORK_TYPES }),
  rootType: "Object",
  frameworks,
};

// A package is what its files say that they are in, wherever they lie. Each shares its types' qualified names.
import {
  distinct,
  folderOf,
  foldersUp,
  type ModuleRules,
  type Package,
  type RepoContents,
  type SharedName,
} from "@vital/model";
import { builtIns } from "./built-ins.ts";

const ECOSYSTEM = "java";

export const qualify = (packageName: string, type: string): string => `${packageName}.${type}`;

export const javaModules: ModuleRules = {
  isManifest: () => false,
  summarizeManifest: () => undefined,
  packagesOf,
  // Which repo holds a package is settled for each type, because repos may hold a part of it each.
  findModule: (specifier, folder) => ({ ...folder, isFolder: true, namespace: specifier }),
  findMember({ repo: importer, path: folder, namespace = "" }, type, workspace): SharedName[] {
    const name = qualify(namespace, type);
    const offers = ({ repo }: { repo: string }): boolean => workspace.sharers(repo, name).length > 0;
    const isOwn = offers({ repo: importer }) || !namespace;
    const repo = isOwn ? importer : workspace.providers(ECOSYSTEM, namespace, importer, offers)[0]?.repo;
    const path = repo === undefined ? undefined : nearest(workspace.sharers(repo, name), folder);
    return repo !== undefined && path !== undefined ? [{ repo, path, name }] : [];
  },
  builtIns,
  rootType: "Object",
};

/** The modules of one build may each have a class of the same name. */
function nearest(paths: readonly string[], folder: string): string | undefined {
  if (paths.length < 2) return paths[0];
  const within = (home: string): string | undefined =>
    paths.find((path) => folderOf(path) === home) ?? paths.find((path) => path.startsWith(`${home}/`));
  return foldersUp(folder).map(within).find(Boolean) ?? paths[0];
}

function packagesOf({ shared }: RepoContents): Package[] {
  const types = [...shared].flatMap(([path, names]) => (/\.java$/i.test(path) ? names : []));
  const names = distinct(types.map((type) => type.slice(0, type.lastIndexOf("."))));
  return names
    .filter(Boolean)
    .sort()
    .map((name) => ({ ecosystem: ECOSYSTEM, name, root: "" }));
}

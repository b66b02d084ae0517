// Where a folder's files look for a module, as far as the repo says what `sys.path` will be.
import {
  childPath,
  distinct,
  type FileRef,
  folderOf,
  foldersUp,
  followPath,
  groupBy,
  type RepoContents,
  type Workspace,
} from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import { asManifest, isManifest, type PythonManifest } from "./manifests.ts";

/** Not setup.py, which is also a usual name for a module. */
const PROJECT_MARKS = ["pyproject.toml", "setup.cfg", "pytest.ini", "tox.ini"];
const SCRIPTS = ["main.py", "app.py", "run.py", "server.py", "wsgi.py", "setup.py"];

export const isPackage = ({ repo, path }: FileRef, workspace: Workspace): boolean =>
  workspace.hasFile(repo, childPath(path, "__init__.py"));

/** Whether a folder with an `__init__.py` is run from inside all the same. A script says so less surely than a project file. */
export function strayness(folder: FileRef, workspace: Workspace): "sure" | "likely" | undefined {
  const { repo, path } = folder;
  if (folderOf(path) && isPackage({ repo, path: folderOf(path) }, workspace)) return undefined;
  if (isProjectTop(path, workspace.manifests(repo), (file) => workspace.hasFile(repo, file))) return "sure";
  return !path || SCRIPTS.some((name) => workspace.hasFile(repo, childPath(path, name))) ? "likely" : undefined;
}

export const isProjectTop = (
  folder: string,
  manifests: RepoContents["manifests"],
  hasFile: (path: string) => boolean,
): boolean =>
  PROJECT_MARKS.some((name) => manifests.has(childPath(folder, name))) || hasFile(childPath(folder, "manage.py"));

type Located = PythonManifest & { path: string; follow(folder: string): string[] };

export const manifestsByFolder = cachedPer((manifests: RepoContents["manifests"]) => {
  const all = [...manifests].flatMap(([path, summary]): Located[] => {
    const follow = (folder: string): string[] => [followPath(folderOf(path), folder) ?? []].flat();
    return isManifest(path) ? [{ ...asManifest(summary), path, follow }] : [];
  });
  return groupBy(all, ({ path }) => folderOf(path));
});

interface SearchPath {
  roots: string[];
  /** Those that may hide the standard library. */
  outerRoots: string[];
  /** Packages that may be run from inside. Only a dotted name is looked for there: a module is often named after the library that it wraps. */
  likelyRoots: string[];
  renamed: PythonManifest["renamed"];
}

/** The folders in which a folder's files look for a top-level name, in order. */
export function searchPathOf(folder: FileRef, workspace: Workspace): SearchPath {
  const { repo } = folder;
  const outer = foldersUp(folder.path);
  const packages = outer.filter((path) => isPackage({ repo, path }, workspace));
  const plain = outer.filter((path) => !packages.includes(path));
  const stray = (degree: string): string[] =>
    packages.filter((path) => strayness({ repo, path }, workspace) === degree);
  const manifests = outer.flatMap((path) => manifestsByFolder(workspace.manifests(repo)).get(path) ?? []);
  const written = manifests.flatMap(({ searched, sources, follow }) => [...searched, ...sources].flatMap(follow));
  const withSources = (roots: string[]): string[] => roots.flatMap((root) => [root, childPath(root, "src")]);
  const sure = stray("sure");
  return {
    roots: distinct([...withSources(outer.filter((path) => plain.includes(path) || sure.includes(path))), ...written]),
    outerRoots: withSources(plain.filter((root) => !foldersUp(root).some((path) => packages.includes(path)))),
    likelyRoots: stray("likely"),
    renamed: manifests.flatMap(renamedIn),
  };
}

export const renamedIn = ({ renamed, follow }: Located): PythonManifest["renamed"] =>
  renamed.flatMap(([name, folder]) => follow(folder).map((path): [string, string] => [name, path]));

/** Where a module is, if it is in one of these packages. */
export const stemsAmong = (renamed: PythonManifest["renamed"], specifier: string): string[] =>
  renamed
    .filter(([name]) => `${specifier}.`.startsWith(`${name}.`))
    .sort(([a], [b]) => b.length - a.length)
    .map(([name, path]) => childPath(path, specifier.slice(name.length + 1).replaceAll(".", "/")));

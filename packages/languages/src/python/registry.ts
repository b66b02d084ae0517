// What frameworks find by name and not by an import: models, the relations between them, and test configuration.
import {
  bestBy,
  childPath,
  type Expression,
  folderOf,
  foldersUp,
  imported,
  type Module,
  type ModuleRules,
  member,
  nearnessTo,
  type SharedName,
  type Workspace,
} from "@vital/model";
import type { FileDraft } from "../facts/file-draft.ts";
import type { Variable } from "../facts/variable.ts";
import { sharedIn } from "../projects/look-ups.ts";

/** No import can spell it. */
const SPECIFIER = "<registry>";
/** The apps that come with Django. Their models are not the project's, whatever it calls its own. */
const STOCK_APPS: ReadonlySet<string> = new Set(["admin", "auth", "contenttypes", "flatpages", "sessions", "sites"]);

type Search = (from: Module, workspace: Workspace, key: string, detail: string) => SharedName[];

const SEARCHES = {
  all: ({ repo }, workspace, key) => sharedIn(repo, key, workspace),
  nearest(from, workspace, key, app): SharedName[] {
    const foldersOf = ({ path }: SharedName): string[] => folderOf(path).split("/");
    const all = sharedIn(from.repo, key, workspace);
    let fitting = app ? all.filter((file) => foldersOf(file).includes(app)) : all;
    // An app may take a label that is longer than its folder's name, such as `shop_orders`.
    if (fitting.length === 0 && !STOCK_APPS.has(app)) {
      fitting = all.filter((file) => foldersOf(file).some((folder) => folder.length > 2 && app.includes(folder)));
    }
    const nearest = bestBy(fitting, nearnessTo({ ...from, path: childPath(from.path, "__init__.py") }, workspace));
    return nearest.length === 1 ? nearest : [];
  },
  around: ({ repo, path }, workspace, name, fileName) => filesIn(foldersUp(path), repo, fileName, name, workspace),
  above: ({ repo, path }, workspace, name, fileName) =>
    filesIn(foldersUp(path).slice(1), repo, fileName, name, workspace),
} satisfies Record<string, Search>;

const filesIn = (folders: string[], repo: string, file: string, name: string, workspace: Workspace): SharedName[] =>
  folders
    .map((folder) => ({ repo, path: childPath(folder, file), name }))
    .filter(({ path }) => workspace.hasFile(repo, path));

const search = (how: keyof typeof SEARCHES, key: string, detail = ""): Expression =>
  member(imported(SPECIFIER), [how, key, detail].join("\t"));

const sharedKey = (name: string): string => `python ${encodeURI(name.toWellFormed())}`;

export const register = (name: string, file: FileDraft): Variable => file.shared(sharedKey(name));

/** What all of the repo's files register under a name. */
export const allRegistered = (name: string): Expression => search("all", sharedKey(name));

/** What the one nearest file registers, among those of an app if that is given. */
export const nearestRegistered = (name: string, app = ""): Expression => search("nearest", sharedKey(name), app);

/** An export of each file of this name, from the folder or the one above it up to the root. */
export const exportedUpwards = (start: "around" | "above", fileName: string, name: string): Expression =>
  search(start, name, fileName);

export const withRegistry = (rules: ModuleRules): ModuleRules => ({
  ...rules,
  findModule: (specifier, from, workspace) =>
    specifier === SPECIFIER
      ? { ...from, isFolder: true, namespace: SPECIFIER }
      : rules.findModule(specifier, from, workspace),
  findSubmodule: (parent, name, workspace) =>
    parent.namespace === SPECIFIER || name.startsWith("<") ? undefined : rules.findSubmodule?.(parent, name, workspace),
  findMember(from, name, workspace): SharedName[] {
    if (from.namespace !== SPECIFIER) return [];
    const [how, key = "", detail = ""] = name.split("\t");
    return SEARCHES[how as keyof typeof SEARCHES](from, workspace, key, detail);
  },
});

// A package is what its files say that they are in, wherever they lie. Each shares its types' qualified names.
import {
  bestBy,
  distinct,
  type FileRef,
  type ModuleRules,
  type Package,
  type Provider,
  type RepoContents,
  type SharedName,
  type Workspace,
} from "@vital/model";
import { extensionKey } from "../facts/names.ts";
import { nearestFiles } from "../projects/nearest.ts";
import { amongDependencies, builds } from "./builds.ts";
import { builtIns } from "./built-ins.ts";
import { frameworks } from "./services/all.ts";

const ECOSYSTEM = "java";
const MAX_COPIES = 100;

export const qualify = (packageName: string, type: string): string => `${packageName}.${type}`;

export const javaModules: ModuleRules = {
  isManifest: builds.isManifest,
  summarizeManifest: builds.summarize,
  packagesOf: (repo) => [...builds.packagesAmong(repo.manifests), ...packagesOf(repo)],
  // Which repo holds a package is settled for each type, because repos may hold a part of it each.
  findModule: (specifier, folder) => ({ ...folder, isFolder: true, namespace: specifier }),
  isOwnName: (_, { namespace }, workspace) => Boolean(namespace && workspace.isOffered(ECOSYSTEM, namespace)),
  findMember({ repo: importer, path: folder, namespace = "" }, key, workspace): SharedName[] {
    const name = qualify(namespace, key);
    const from = { repo: importer, path: folder };
    const sharers = (repo: string): readonly string[] => builds.sharers(repo, name, from, workspace);
    const isOwn = sharers(importer).length > 0 || !namespace;
    const repo = isOwn ? importer : providerOf(namespace, sharers, from, workspace);
    if (repo === undefined) return [];
    const paths = sharers(repo);
    const near = nearestFiles(paths, folder);
    const required =
      near.length > 1
        ? amongDependencies(
            near.map((path) => ({ repo, path })),
            from,
            workspace,
          )
        : [];
    const candidates = required.length > 0 ? required.map(({ path }) => path) : [...near];
    const nearest = bestBy(candidates, (path) => wordsInCommon(path, folder));
    // A function outside any class may have overloads in other files.
    const meant =
      key.endsWith("()") || key.startsWith(extensionKey("")) ? distinct([...nearest, ...paths]) : nearest.slice(0, 1);
    return meant.map((path) => ({ repo, path, name }));
  },
  builtIns,
  frameworks,
  hasTypedParameters: true,
  rootType: "Object",
};

/** Where several repos have a class, the importer's own project decides, or else any of its repo's. */
function providerOf(
  packageName: string,
  sharers: (repo: string) => readonly string[],
  from: FileRef,
  workspace: Workspace,
): string | undefined {
  const files: FileRef[] = [];
  const offers = ({ repo }: Provider): boolean => {
    files.push(
      ...sharers(repo)
        .slice(0, MAX_COPIES)
        .map((path) => ({ repo, path })),
    );
    return files.at(-1)?.repo === repo;
  };
  const isRequired = (provider: Provider): boolean => {
    const required = amongDependencies(files, from, workspace);
    return required.length > 0
      ? required.some(({ repo }) => repo === provider.repo)
      : builds.isRequiredBy(from.repo, workspace)(provider);
  };
  return workspace.providers(ECOSYSTEM, packageName, from.repo, offers, isRequired)[0]?.repo;
}

/** At the start of two paths, so that `src/jvmTest` means the types of `src/jvmMain`. */
function wordsInCommon(a: string, b: string): number {
  const [ours = [], theirs = []] = [a, b].map((path) => path.split(/\/|(?=\p{Lu})/u));
  return ours.findIndex((word, index) => word !== theirs[index]);
}

function packagesOf({ shared }: RepoContents): Package[] {
  const members = [...shared].flatMap(([path, names]) => (/\.(java|kt)$/i.test(path) ? names : []));
  return distinct(members.map((name) => name.replace(/\.(\+?\.)?[^.]*$/, "")))
    .filter(Boolean)
    .sort()
    .map((name) => ({ ecosystem: ECOSYSTEM, name, root: "" }));
}

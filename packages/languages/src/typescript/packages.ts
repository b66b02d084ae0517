// Which folder a package's name means.
import { isBuiltin } from "node:module";
import {
  bestBy,
  childPath,
  distinct,
  distinctBy,
  type FileRef,
  folderOf,
  foldersUp,
  followPath,
  groupBy,
  type Package,
  type RepoContents,
  type Workspace,
} from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import { fitsGlob } from "../projects/globs.ts";
import { isSample } from "../projects/samples.ts";
import { isPackageFile, PACKAGE_FILES, type PackageManifest, PNPM_WORKSPACE } from "./manifests.ts";
import { below, locate } from "./siblings.ts";

const ECOSYSTEM = "npm";

type Manifests = RepoContents["manifests"];
type Located = PackageManifest & { root: string };

function manifestsUp(folder: string, manifests: Manifests, names = PACKAGE_FILES): Located[] {
  return foldersUp(folder).flatMap((root) =>
    names.flatMap((name) => {
      const manifest = manifests.get(childPath(root, name)) as PackageManifest | undefined;
      return manifest ? { ...manifest, root } : [];
    }),
  );
}

/** Nearest first. */
export const packagesAround = (folder: FileRef, workspace: Workspace): Located[] =>
  workspace.remember(`packages ${folder.repo}/${folder.path}`, () =>
    manifestsUp(folder.path, workspace.manifests(folder.repo)),
  );

const packagesByName = cachedPer((manifests: Manifests) => {
  const all = [...manifests].flatMap(([path, manifest]) =>
    isPackageFile(path) ? { ...(manifest as PackageManifest), root: folderOf(path) } : [],
  );
  return groupBy(all, ({ name }) => name ?? "");
});

/** The folder of the workspace that a package is a member of. */
function workspaceOf(root: string, manifests: Manifests): string | undefined {
  return manifestsUp(root, manifests, [...PACKAGE_FILES, PNPM_WORKSPACE]).find((outer) => {
    const last = outer.members?.findLast((pattern) =>
      fitsGlob(root, followPath(outer.root, pattern.replace(/^!/, "")) ?? ".."),
    );
    return last !== undefined && !last.startsWith("!");
  })?.root;
}

export function packagesOf({ manifests }: RepoContents): Package[] {
  const offered = [...packagesByName(manifests)].flatMap(([name, packages]) =>
    packages
      .filter(
        ({ root, isPrivate }) =>
          name && (!isSample(root, name) || (!isPrivate && workspaceOf(root, manifests) !== undefined)),
      )
      .map(({ root }) => ({ ecosystem: ECOSYSTEM, name, root })),
  );
  return distinctBy(offered, ({ name, root }) => `${name} ${root}`);
}

export function splitPackage(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split("/");
  const length = specifier.startsWith("@") ? 2 : 1;
  return { name: parts.slice(0, length).join("/"), subpath: [".", ...parts.slice(length)].join("/") };
}

/** `npm:a@1/b` and `jsr:a@1/b` are `a/b`. */
export const withoutRegistry = (specifier: string): string =>
  specifier.replace(/^(?:npm|jsr):\/?((?:@[^/]*\/)?[^/@]*)[^/]*/, "$1");

const entryFor = (entries: [string, string][] | undefined, name: string): string | undefined =>
  entries?.find(([key]) => key === name)?.[1];

/** The folders of the package that a folder's files mean by a name. */
export function packageRoots(name: string, folder: FileRef, workspace: Workspace): FileRef[] {
  if (isBuiltin(name) || !name) return [];
  const { repo } = folder;
  const around = packagesAround(folder, workspace);
  const declarer = around.find(({ local, published }) => entryFor(local, name) ?? published?.includes(name));
  const local = entryFor(declarer?.local, name);
  const isFolder = declarer && local?.startsWith(".");
  const linked = isFolder && local && locate(below({ repo, path: declarer.root }, local), workspace);
  if (linked && workspace.hasFolder(linked.repo, linked.path)) return [linked];

  const meant = (isFolder ? undefined : local) ?? entryFor(declarer?.renamed, name) ?? name;
  const major = entryFor(declarer?.majors, name);
  const manifests = workspace.manifests(repo);
  const outer = new Set(foldersUp(folder.path));
  const isInstalled = (own: Located): boolean => {
    const top = workspaceOf(own.root, manifests);
    // A package manager links a member in place of the registry's package, if its version will do.
    return top !== undefined && outer.has(top) && (major === undefined || major === own.major);
  };
  // A registry cannot have given this one. The top of a repo is often private too, and published from its build.
  const isUnpublished = ({ isPrivate, root }: Located): boolean =>
    isPrivate === true && major !== undefined && root !== "" && workspaceOf(root, manifests) === undefined;
  const own = (packagesByName(manifests).get(meant) ?? []).filter(
    (each) =>
      !(isSample(each.root, meant) || isUnpublished(each)) ||
      local ||
      isInstalled(each) ||
      (!declarer && outer.has(each.root)),
  );
  // Each application in a repo may have its own package of one name.
  const nearness = ({ root }: Located): number => foldersUp(root).filter((path) => outer.has(path)).length;
  const members = own.filter(isInstalled);
  const nearest = bestBy(members.length > 0 ? members : own, nearness);
  if (nearest.length > 0) return distinct(nearest.map(({ root }) => root)).map((path) => ({ repo, path }));
  const providers = workspace.providers(ECOSYSTEM, meant, repo, (provider) => provider.repo !== repo);
  return providers.map((provider) => ({ repo: provider.repo, path: provider.root }));
}

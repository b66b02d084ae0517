// Ties paths that were written elsewhere to indexed files.
import {
  baseName,
  childPath,
  distinct,
  distinctFiles,
  type FileRef,
  fileId,
  folderOf,
  getOrCreate,
  groupBy,
  isInFolder,
  type Package,
  type RepoRecord,
} from "@vital/model";
import type { Lookup } from "../lookup.ts";
import { type DeployedPath, readDeployedPath } from "./deployed-path.ts";
import { FileTree } from "./file-tree.ts";
import { possibleFiles } from "./possible-files.ts";

/** More files of one name than this are not worth reading. */
const MOST_FITS = 12;

export interface WrittenPath {
  path: string;
  /** The package that the file declares, if that is known instead of its folder. */
  package?: string;
}

export interface FileFit extends FileRef {
  /** Whether one path holds all of the other. If only their ends agree, the content must confirm it. */
  isSure: boolean;
  /** How many of their last parts agree. */
  shared: number;
  /** Whether the path is of build output, whose lines are not this file's. */
  isBuilt: boolean;
}

export interface FileFits {
  /** Best first. */
  fits: FileFit[];
  /** The indexed packages that the path is installed from, though it may have no file of theirs. */
  packages: { repo: string; root: string }[];
}

export const fitScore = ({ isSure, shared, isBuilt }: FileFit): number =>
  (isSure ? 1000 : 0) + (isBuilt ? 0 : 500) + Math.min(shared, 499);

/** `former` are files that the index no longer has, which are tried too. */
export async function findFiles(written: WrittenPath[], lookup: Lookup, former: FileRef[] = []): Promise<FileFits[]> {
  const paths = written.map(deployedPathOf);
  const records = await lookup.records();
  const repos = new Map(records.map((record) => [record.name, record]));
  const current = await lookup.snapshot.filesNamed(distinct(paths.flatMap(({ names }) => names)));
  const sameName = former.length > 0 ? distinctFiles([...current, ...former]) : current;
  const byName = groupBy(sameName, ({ path }) => baseName(path));
  const indexed = new Set(sameName.map(fileId));
  const trees = new Map<string, FileTree>();

  const fitsOf = (deployed: DeployedPath, declared: string | undefined): FileFit[] => {
    const onDisk = possibleFiles(deployed.path, records, lookup.host.toAbsolute).filter((file) =>
      indexed.has(fileId(file)),
    );
    const parts = (deployed.installed ?? deployed.path).split("/").filter((part) => part && part !== "..");
    const candidatesNamed = (name: string): FileRef[] => {
      const all = byName.get(name) ?? [];
      // An installed file goes by its package, which any of them may be in.
      if (deployed.installed !== undefined || all.length <= MOST_FITS) return all;
      const closest = getOrCreate(trees, name, () => new FileTree(all)).closestTo(parts.slice(0, -1), MOST_FITS);
      return distinctFiles([...closest, ...onDisk.filter(({ path }) => baseName(path) === name)]);
    };
    const fits = deployed.names.flatMap(candidatesNamed).flatMap((file): FileFit | [] => {
      const isOnDisk = onDisk.some(({ repo, path }) => repo === file.repo && path === file.path);
      if (isOnDisk) return { ...file, isSure: true, shared: Infinity, isBuilt: false };
      return fitOf(file, repos.get(file.repo) as RepoRecord, deployed, parts, declared) ?? [];
    });
    return fits.sort((a, b) => fitScore(b) - fitScore(a)).slice(0, MOST_FITS);
  };

  const known = new Map<string, FileFits>();
  return paths.map((deployed, index) => {
    const declared = written[index]?.package;
    return getOrCreate(known, JSON.stringify([deployed.path, declared]), () => ({
      fits: fitsOf(deployed, declared),
      packages: records.flatMap((repo) =>
        packagesHolding(deployed, repo).map(({ root }) => ({ repo: repo.name, root })),
      ),
    }));
  });
}

/** The files that each path fits, best first. */
export async function fitsByPath(paths: string[], lookup: Lookup): Promise<Map<string, FileFit[]>> {
  const written = distinct(paths).map((path) => ({ path }));
  const found = written.length > 0 ? await findFiles(written, lookup) : [];
  return new Map(written.map(({ path }, index) => [path, found[index]?.fits ?? []]));
}

export function deployedPathOf({ path, package: name }: WrittenPath): DeployedPath {
  if (name === undefined) return readDeployedPath(path);
  const installed = childPath(name.replaceAll(".", "/"), path);
  return { path: installed, installed, names: [path] };
}

const packagesHolding = ({ installed, ecosystem }: DeployedPath, { packages }: RepoRecord): Package[] =>
  packages.filter((own) => own.ecosystem === ecosystem && installed?.startsWith(`${own.name}/`));

/** How many last parts two paths share. Their names are taken to agree. */
function sharedParts(parts: string[], path: string): number {
  let shared = 1;
  for (let end = path.lastIndexOf("/"); end > 0; shared++) {
    const start = path.lastIndexOf("/", end - 1);
    if (path.slice(start + 1, end) !== parts.at(-1 - shared)) break;
    end = start;
  }
  return shared;
}

function fitOf(
  file: FileRef,
  repo: RepoRecord,
  deployed: DeployedPath,
  parts: string[],
  declared?: string,
): FileFit | undefined {
  const { path, installed, ecosystem, inRuntime, names } = deployed;
  const shared = Math.max(sharedParts(parts, fileId(file)), sharedParts(parts, repo.prefix + file.path));
  const fit = (isSure: boolean, isBuilt = baseName(file.path) !== names[0]): FileFit => {
    return { ...file, isSure, shared, isBuilt };
  };
  if (installed === undefined) return fit(shared >= Math.max(2, Math.min(file.path.split("/").length, parts.length)));
  // The repo has a copy of the package, in the very folder that the path names.
  if (file.path.length > installed.length && `/${path}`.endsWith(`/${file.path}`)) return fit(true);

  // Only the runtime's own source has its library, or a copy of that, which the content must confirm.
  if (inRuntime !== undefined) {
    if (repo.prefix + file.path === inRuntime || `/${path}`.endsWith(`/${fileId(file)}`)) return fit(true);
    return file.path === installed ? fit(false) : undefined;
  }

  const owners = repo.packages.filter((own) => own.ecosystem === ecosystem && isInFolder(file.path, own.root));
  const named = packagesHolding(deployed, repo).filter((own) => owners.includes(own));
  if (named.some(({ name, root }) => childPath(root, installed.slice(name.length + 1)) === file.path)) return fit(true);
  if (named.length > 0) return fit(shared > 1, true);
  // A file of one package is never another's, however alike their paths are.
  if (owners.length > 0) return undefined;
  if (parts.length > 1 && shared >= parts.length) return fit(true);
  const isLoneModule = parts.length === 1 && /^(src|lib)?$/i.test(folderOf(file.path));
  return isLoneModule || repo.packages.some(({ name }) => name === declared) ? fit(false) : undefined;
}

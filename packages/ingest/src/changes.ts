import { isTextLanguage, LANGUAGES } from "@vital/languages";
import {
  distinct,
  type FileRef,
  type FileState,
  foldersOf,
  type Package,
  type RepoContents,
  type RepoRecord,
} from "@vital/model";
import { keys } from "@vital/resolver";

type Links = Pick<RepoRecord, "links" | "nested">;

/** A repo, as far as other files' resolution can depend on it. */
export interface RepoShape extends Pick<RepoRecord, "manifests" | "packages">, Links {
  surfaceHashes: ReadonlyMap<string, string>;
  shared: RepoContents["shared"];
}

export const NO_REPO: RepoShape = { manifests: [], packages: [], surfaceHashes: new Map(), shared: new Map() };

/** The items that only one of two sets has. */
function difference(a: ReadonlySet<string>, b: ReadonlySet<string>): string[] {
  return [...a, ...b].filter((item) => a.has(item) !== b.has(item));
}

/** Resolution never sees text files: a folder of data is no package, and a new document changes no edge. */
export const isSource = ({ language }: Pick<FileState, "language">): boolean => !isTextLanguage(language);

export type PackageFile = Pick<FileState, "path" | "language" | "shared">;

const sharedByPath = (states: PackageFile[]): RepoContents["shared"] =>
  new Map(states.filter(({ shared }) => shared.length > 0).map(({ path, shared }) => [path, shared]));

/** The packages that a repo with these files offers. */
export function packagesOf(
  { name, manifests }: Pick<RepoRecord, "name" | "manifests">,
  states: PackageFile[],
): Package[] {
  const paths = new Set(states.filter(isSource).map(({ path }) => path));
  const contents = { name, paths, manifests: new Map(manifests), shared: sharedByPath(states) };
  return distinct(LANGUAGES.map(({ modules }) => modules)).flatMap((rules) => rules.packagesOf(contents));
}

/** The names that some file has begun or ceased to share. */
function changedNames(before: RepoShape["shared"], after: RepoShape["shared"]): string[] {
  const paths = distinct([...before.keys(), ...after.keys()]).filter((path) => before.get(path) !== after.get(path));
  return distinct(paths.flatMap((path) => difference(new Set(before.get(path)), new Set(after.get(path)))));
}

export const hasSameLinks = (a: Links, b: Links): boolean =>
  JSON.stringify([a.links ?? [], a.nested ?? []]) === JSON.stringify([b.links ?? [], b.nested ?? []]);

/** The keys whose readers must be resolved again. */
export function changedKeys(repo: string, before: RepoShape, after: RepoShape): string[] {
  const inRepo = (path: string): FileRef => ({ repo, path });
  const [old, current] = [new Set(before.surfaceHashes.keys()), new Set(after.surfaceHashes.keys())];
  const offers = ({ packages }: RepoShape): Set<string> => new Set(packages.map((item) => JSON.stringify(item)));
  const changedPackages = difference(offers(before), offers(after)).map((item): Package => JSON.parse(item));
  const changed = [...old].filter((path) => before.surfaceHashes.get(path) !== after.surfaceHashes.get(path));
  const entries = [...difference(old, current), ...difference(foldersOf(old), foldersOf(current))];
  const ofFiles = [...changed.map(inRepo).map(keys.surface), ...entries.map(inRepo).map(keys.entry)];
  return [
    ...ofFiles,
    ...(ofFiles.length > 0 ? [keys.files(repo)] : []),
    ...changedNames(before.shared, after.shared).map((name) => keys.shared(repo, name)),
    ...changedPackages.map(({ ecosystem, name }) => keys.providers(ecosystem, name)),
    ...(JSON.stringify(before.manifests) === JSON.stringify(after.manifests) ? [] : [keys.manifests(repo)]),
    ...(hasSameLinks(before, after) ? [] : [keys.links(repo)]),
  ];
}

export function shapeOf(record: RepoRecord | undefined, states: FileState[]): RepoShape {
  const { manifests, links, nested, packages } = record ?? NO_REPO;
  return {
    manifests,
    links,
    nested,
    packages,
    surfaceHashes: new Map(states.filter(isSource).map(({ path, surfaceHash }) => [path, surfaceHash])),
    shared: sharedByPath(states),
  };
}

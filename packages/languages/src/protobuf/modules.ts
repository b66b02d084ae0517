import {
  ANY_CONTRACT,
  bestBy,
  CONTRACTS,
  distinct,
  type FileRef,
  type Module,
  type ModuleRules,
  type Package,
  sharedContractName,
} from "@vital/model";

/** Files are found by name, because the compiler's include paths are in build scripts. */
const fileKey = (path: string): string => `/${path.slice(path.lastIndexOf("/") + 1)}`;

const PREFIX = sharedContractName("");

function nearness({ repo, path }: FileRef, folder: FileRef): number {
  const folders = folder.path.split("/");
  return repo === folder.repo ? path.split("/").findIndex((name, index) => name !== folders[index]) : -1;
}

export const protobufModules: ModuleRules = {
  isManifest: () => false,
  summarizeManifest: () => undefined,
  packagesOf({ shared }): Package[] {
    const names = [...shared.values()].flatMap((all) => all.filter((name) => name.startsWith(PREFIX)));
    return distinct(names)
      .sort()
      .map((name) => ({ ecosystem: CONTRACTS, name: name.slice(PREFIX.length), root: "" }));
  },
  /** The nearest file whose path ends so. Its folder may be the root of a repo of its own, and so be missing. */
  findModule(specifier, folder, workspace): Module | undefined {
    const key = fileKey(specifier);
    const files = workspace
      .allProviders(CONTRACTS, key)
      .flatMap(({ repo }) => workspace.sharers(repo, sharedContractName(key)).map((path) => ({ repo, path })));
    const whole = files.filter(({ repo, path }) => `/${repo}/${path}`.endsWith(`/${specifier}`));
    const fitting = whole.length > 0 ? whole : files.filter(({ path }) => specifier.endsWith(`/${path}`));
    const [file] = bestBy(fitting, (each) => nearness(each, folder));
    return file && { ...file, isFolder: false };
  },
  builtIns: () => ({ declarations: [], exports: [], wildcards: [] }),
};

export const sharedNamesOf = (path: string): string[] => [ANY_CONTRACT, fileKey(path)].map(sharedContractName);

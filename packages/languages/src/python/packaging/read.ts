import { baseName, type Declared, folderOf, foldersUp, groupBy, type Library } from "@vital/model";
import type { PackageFiles, Reading } from "../../profiles/ecosystem.ts";
import { lockOf, named, readEach } from "../../projects/package-files.ts";
import { packagesAt } from "./locks.ts";
import { type Manifest, manifestAt } from "./manifests.ts";
import { EXACT_RANGE, LOCKS, normalize, REQUIREMENTS } from "./names.ts";
import { type Requirement, requirementsAt } from "./requirements.ts";

type Locked = NonNullable<Declared["locked"]>;
type ByName<T> = Map<string, T[]>;

const byName = <T extends { name: string }>(items: T[]): ByName<T> => groupBy(items, ({ name }) => normalize(name));

const projectOf = (path: string): string =>
  baseName(folderOf(path)) === "requirements" ? folderOf(folderOf(path)) : folderOf(path);

export function read(files: PackageFiles): Reading {
  const manifests = readEach(named(files, "pyproject.toml", "setup.cfg", "setup.py", "Pipfile"), (path) =>
    manifestAt(files, path),
  );
  const locks = readEach(
    files.paths.filter((path) => LOCKS.test(path)),
    (path) => packagesAt(files, path),
  );
  const lockedIn = new Map(
    [...groupBy(locks, ([path]) => folderOf(path))].map(([folder, own]) => [
      folder,
      groupBy(
        own.flatMap(([file, packages]) => packages.map(([name, installed]) => ({ name, ...installed, file }))),
        ({ name }) => name,
      ),
    ]),
  );
  const manifestsIn = groupBy(manifests, ([path]) => folderOf(path));
  const listsIn = groupBy(
    files.paths.filter((path) => REQUIREMENTS.test(path)),
    projectOf,
  );
  const reading: Reading = { libraries: [], declared: [], locks: [...locks].map(([path, all]) => lockOf(path, all)) };
  for (const project of new Set([...manifestsIn.keys(), ...listsIn.keys()])) {
    const own = manifestsIn.get(project) ?? [];
    const [library] = libraryOf(own);
    if (library) reading.libraries.push(library);
    // One above counts only for a project that it takes from this folder.
    const lock = foldersUp(project)
      .map((folder) => lockedIn.get(folder))
      .find((all, above) => all && (above === 0 || all.get(normalize(library?.name ?? ""))?.[0]?.isLocal));
    const stated = own.flatMap(([file, { requests }]) => requests.map((request) => ({ ...request, file })));
    const listed = requirementsIn(listsIn.get(project) ?? [], files);
    for (const each of withVersions(stated, listed, lock)) reading.declared.push({ ...each, project });
  }
  return reading;
}

/** The name and the version may be in different files. */
function libraryOf(manifests: [string, Manifest][]): Library[] {
  const [file, { name } = { name: undefined }] = manifests.find(([, manifest]) => manifest.name) ?? [];
  return file && name ? [{ name, file, version: manifests.map(([, { version }]) => version).find(Boolean) }] : [];
}

function requirementsIn(paths: string[], files: PackageFiles): Requirement[] {
  const seen = new Set<string>();
  const isConstraints = (path: string): boolean => baseName(path).includes("constraints");
  return paths
    .flatMap((path) => requirementsAt(files, path, seen))
    .map((each) => (isConstraints(each.file) ? { ...each, isIndirect: true } : each));
}

function pinOf({ range = "", revision, isLocal, file }: Requirement): Locked[] {
  const version = EXACT_RANGE.exec(range)?.[1];
  return version || revision || isLocal ? [{ version, revision, isLocal, file }] : [];
}

/** Where no lock file has a package, a file of requirements that pins it serves as one. */
function withVersions(
  stated: Requirement[],
  listed: Requirement[],
  lock: ByName<Locked & { name: string }> | undefined,
): Omit<Declared, "project">[] {
  const isPin = (each: Requirement): boolean => pinOf(each).length > 0;
  const open = [...stated, ...listed.filter((each) => !isPin(each))];
  const [pins, opened] = [byName(listed.filter(isPin)), byName(open)];
  const settled = open.flatMap((each) => {
    const key = normalize(each.name);
    const locked = lock?.get(key)?.map(({ name: _, ...installed }) => installed) ?? pins.get(key)?.flatMap(pinOf);
    return locked?.map((one) => ({ ...each, locked: one })) ?? each;
  });
  const alone = [...pins].flatMap(([key, own]) => (opened.has(key) && !lock?.has(key) ? [] : own));
  return [...settled, ...alone];
}

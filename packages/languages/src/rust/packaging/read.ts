import { type Declared, folderOf, groupBy, type Installed, type Library } from "@vital/model";
import type { PackageFiles, Reading } from "../../profiles/ecosystem.ts";
import { entriesOf, LOCAL, lockOf, named, pathsUp, readEach, tomlAt, valueAt } from "../../projects/package-files.ts";
import { asList, asTable, asText, asTexts, type Table } from "../../projects/read-manifest.ts";
import { MANIFEST } from "../manifest.ts";
import { admits } from "./ranges.ts";

const LOCK = "Cargo.lock";
const LISTS = ["dependencies", "dev-dependencies", "build-dependencies", "dev_dependencies", "build_dependencies"];

interface Crate {
  name: string;
  installed: Installed;
  /** Each is a name, and then a version if the lock file has several. */
  dependencies: string[];
}

type Locks = Map<string, Map<string, Crate[]>>;

function cratesIn(lock: Table): Map<string, Crate[]> {
  const crates = asList(lock.package).map((entry): Crate => {
    const { name, version, source, dependencies } = asTable(entry);
    const revision = /^git\+.*#(\w+)$/.exec(asText(source) ?? "")?.[1];
    const installed = source ? { version: asText(version), revision } : LOCAL;
    return { name: asText(name) ?? "", installed, dependencies: asTexts(dependencies) };
  });
  return groupBy(crates, ({ name }) => name);
}

export function read(files: PackageFiles): Reading {
  const manifests = readEach(named(files, MANIFEST), (path) => tomlAt(files, path));
  const locks: Locks = readEach(named(files, LOCK), (path) => {
    const lock = tomlAt(files, path);
    return lock && cratesIn(lock);
  });
  const reading: Reading = { libraries: [], declared: [], locks: [] };
  for (const [file, manifest] of manifests) {
    const top = pathsUp(folderOf(file), MANIFEST).find((path) => manifests.get(path)?.workspace) ?? file;
    const [library] = libraryOf(file, manifest, manifests.get(top));
    if (!library) continue;
    reading.libraries.push(library);
    for (const declared of dependenciesOf(file, manifest, top, manifests.get(top))) {
      reading.declared.push({ ...declared, locked: lockedFor(declared, library.name, locks) });
    }
  }
  for (const [path, crates] of locks) {
    const all = [...crates.values()].flat();
    reading.locks.push(
      lockOf(
        path,
        all.map(({ name, installed }) => [name, installed]),
      ),
    );
  }
  return reading;
}

function libraryOf(file: string, manifest: Table, top: Table | undefined): Library[] {
  const own = (key: string): unknown => {
    const value = valueAt(manifest, "package", key);
    return asTable(value).workspace === true ? valueAt(top, "workspace", "package", key) : value;
  };
  const [name, isPrivate] = [asText(own("name")), own("publish") === false && folderOf(file) !== ""];
  return name ? [{ name, file, version: asText(own("version")), ...(isPrivate && { isPrivate }) }] : [];
}

function dependenciesOf(file: string, manifest: Table, topFile: string, top: Table | undefined): Declared[] {
  const patches = entriesOf(top?.patch).flatMap(([, table]) => entriesOf(table));
  const holders = [manifest, ...entriesOf(manifest.target).map(([, target]) => asTable(target))];
  return holders
    .flatMap((holder) => LISTS.flatMap((list) => entriesOf(holder[list])))
    .map(([alias, own]): Declared => {
      const isInherited = asTable(own).workspace === true;
      const entry = isInherited ? valueAt(top, "workspace", "dependencies", alias) : own;
      const name = asText(asTable(entry).package) ?? alias;
      const { path, git, rev, tag, branch } = asTable(patches.find(([crate]) => crate === name)?.[1] ?? entry);
      return {
        name,
        project: folderOf(file),
        file: isInherited ? topFile : file,
        range: git ? undefined : asText(asTable(entry).version ?? entry),
        revision: asText(rev ?? tag ?? branch),
        ...(path !== undefined && LOCAL),
      };
    });
}

/** A lock file above counts only for the crates of its own workspace. */
function lockedFor({ name, project, range }: Declared, user: string, locks: Locks): Declared["locked"] {
  const file = pathsUp(project, LOCK).find((path) => locks.has(path)) ?? "";
  const crates = locks.get(file);
  const member = crates?.get(user)?.find(({ installed }) => installed.isLocal);
  const wanted = member?.dependencies.map((entry) => entry.split(" ")).filter(([other]) => other === name) ?? [];
  const found = wanted.flatMap(([, version]) => {
    const all = crates?.get(name)?.map(({ installed }) => installed) ?? [];
    return all.find((each) => !version || each.version === version) ?? all.filter(({ isLocal }) => isLocal);
  });
  // A crate may take two versions of another, under two names.
  const installed = found.find(({ version }) => range && version && admits(range, version)) ?? found[0];
  return installed && { ...installed, file };
}

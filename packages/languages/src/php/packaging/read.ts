import { type Declared, folderOf, type Installed } from "@vital/model";
import type { PackageFiles, Reading } from "../../profiles/ecosystem.ts";
import { entriesOf, jsonAt, LOCAL, lockOf, named, pathsUp, readEach, valueAt } from "../../projects/package-files.ts";
import { asList, asText, type Table } from "../../projects/read-manifest.ts";

const LOCK = "composer.lock";
const BRANCH = /^dev-|-dev$/;

function installedIn(entry: unknown): Installed {
  if (valueAt(entry, "dist", "type") === "path") return LOCAL;
  const version = asText(valueAt(entry, "version")) ?? "";
  const reference = valueAt(entry, "source", "reference") ?? valueAt(entry, "dist", "reference");
  return BRANCH.test(version) ? { revision: asText(reference) } : { version };
}

/** A framework may stand in for its own components, at its own version. */
function packagesIn(lock: Table): Map<string, Installed> {
  const packages = [...asList(lock.packages), ...asList(lock["packages-dev"])].flatMap((entry) => {
    const parts = entriesOf(valueAt(entry, "replace")).filter(([, version]) => version === "self.version");
    const names = [asText(valueAt(entry, "name")) ?? "", ...parts.map(([name]) => name)];
    return names.map((name): [string, Installed] => [name.toLowerCase(), installedIn(entry)]);
  });
  return new Map(packages);
}

function requestOf(constraint: string): Pick<Declared, "range" | "revision" | "isLocal"> {
  if (constraint === "self.version") return LOCAL;
  const [range = "", commit] = (constraint.split(" as ")[0] ?? "").split("#");
  return commit || range.startsWith("dev-") ? { revision: commit ?? range } : { range };
}

export function read(files: PackageFiles): Reading {
  const manifests = readEach(named(files, "composer.json"), (path) => jsonAt(files, path));
  const locks = readEach(named(files, LOCK), (path) => {
    const lock = jsonAt(files, path);
    return lock && packagesIn(lock);
  });
  const declared = [...manifests].flatMap(([file, manifest]) => {
    const project = folderOf(file);
    const own = asText(manifest.name)?.toLowerCase() ?? "";
    const lock = pathsUp(project, LOCK).find(
      (path, above) => locks.has(path) && (above === 0 || locks.get(path)?.get(own)?.isLocal),
    );
    // A name with no vendor is the platform, or an extension of it.
    const required = [...entriesOf(manifest.require), ...entriesOf(manifest["require-dev"])];
    return required
      .filter(([name]) => name.includes("/"))
      .map(([name, constraint]): Declared => {
        const installed = lock && locks.get(lock)?.get(name.toLowerCase());
        const locked = lock && installed ? { ...installed, file: lock } : undefined;
        return { name, project, file, ...requestOf(asText(constraint) ?? ""), locked };
      });
  });
  return {
    libraries: [...manifests].flatMap(([file, { name, version }]) =>
      typeof name === "string" ? { name, file, version: asText(version) } : [],
    ),
    declared,
    locks: [...locks].map(([path, packages]) => lockOf(path, packages)),
  };
}

// The lock files that are JSON.
import { childPath, foldersUp } from "@vital/model";
import { isVersion } from "../../profiles/version-order.ts";
import { entriesOf, LOCAL, valueAt } from "../../projects/package-files.ts";
import { asList, asTable, asText, type Table } from "../../projects/read-manifest.ts";
import { installedAs, type Named, requestOf, revisionIn, splitAtVersion } from "./specifiers.ts";

/** One dependency of one project. */
export interface Asking {
  /** The project's folder, from the lock file's. */
  folder: string;
  alias: string;
  specifier: string;
}

export interface LockReading {
  packages: Named[];
  find(asking: Asking): Named | undefined;
}

const MODULES = "node_modules/";

/** Format 1 nests its packages, where later ones have their paths. */
function pathsIn(dependencies: unknown, folder: string): [string, unknown][] {
  return entriesOf(dependencies).flatMap(([name, entry]) => {
    const path = childPath(folder, MODULES + name);
    return [[path, entry] as [string, unknown], ...pathsIn(asTable(entry).dependencies, path)];
  });
}

function packageAt(path: string, { name, version, resolved, link }: Table): Named {
  const own = asText(name) ?? path.slice(path.lastIndexOf(MODULES) + MODULES.length);
  if (link === true) return [own, LOCAL];
  const written = asText(version) ?? "";
  if (!isVersion(written)) return installedAs(own, written);
  return [own, { version: written, revision: revisionIn(asText(resolved) ?? "") }];
}

export function readNpmLock({ packages, dependencies }: Table): LockReading {
  const entries = packages ? entriesOf(packages) : pathsIn(dependencies, "");
  const projects = new Set(["", ...entries.map(([path]) => path)]);
  const installed = new Map(
    entries.filter(([path]) => path.includes(MODULES)).map(([path, entry]) => [path, packageAt(path, asTable(entry))]),
  );
  return {
    packages: [...installed.values()],
    find: ({ folder, alias }) =>
      (projects.has(folder) ? foldersUp(folder) : [])
        .map((up) => installed.get(childPath(up, MODULES + alias)))
        .find(Boolean),
  };
}

/** A package that only one member needs has that member's name before its own. */
export function readBunLock({ packages, workspaces }: Table): LockReading {
  const installed = new Map(
    entriesOf(packages).map(([key, entry]) => [key, installedAs(...splitAtVersion(asText(asList(entry)[0]) ?? ""))]),
  );
  return {
    packages: [...installed.values()],
    find({ folder, alias }): Named | undefined {
      const member = valueAt(workspaces, folder);
      return member ? (installed.get(`${asText(asTable(member).name)}/${alias}`) ?? installed.get(alias)) : undefined;
    },
  };
}

/** A version may be followed by `_` and its peers. Format 3 keeps everything under `packages`. */
export function readDenoLock(lock: Table): LockReading {
  const { specifiers, npm, jsr } = asTable(lock.packages ?? lock);
  const versionIn = (text: string): string => /\d[^_@]*(?=_|$)/.exec(text.replace(/^\w+:@?[^@]*@/, ""))?.[0] ?? "";
  const keyOf = (alias: string, specifier: string): string => {
    const { name, range } = requestOf(alias, specifier);
    // It writes `^1.0.0` as `1`.
    return `${name}@${range
      ?.replace(/^\^(\d+)\.0\.0$/, "$1")
      .replace(/^\^0\.(\d+)\.0$/, "0.$1")
      .replace(/^\^0\./, "~0.")}`;
  };
  const versions = new Map(entriesOf(specifiers).map(([key, version]) => [keyOf("", key), versionIn(String(version))]));
  return {
    packages: [...entriesOf(npm), ...entriesOf(jsr)].map(([key]) => {
      const [name, rest] = splitAtVersion(key);
      return [name, { version: rest.split("_")[0] }];
    }),
    find({ alias, specifier }): Named | undefined {
      const version = versions.get(keyOf(alias, specifier));
      return version ? [requestOf(alias, specifier).name, { version }] : undefined;
    },
  };
}

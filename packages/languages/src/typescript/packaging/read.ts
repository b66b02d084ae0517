import { baseName, type Declared, folderOf, foldersUp, groupBy, type Library } from "@vital/model";
import type { PackageFiles, Reading } from "../../profiles/ecosystem.ts";
import {
  beside,
  entriesOf,
  jsonAt,
  lockOf,
  named,
  parsed,
  pathsUp,
  readEach,
  valueAt,
} from "../../projects/package-files.ts";
import { asText, type Table } from "../../projects/read-manifest.ts";
import { type Asking, type LockReading, readBunLock, readDenoLock, readNpmLock } from "./locks.ts";
import { readPnpmLock, readYarnLock } from "./outlined-locks.ts";
import { requestOf } from "./specifiers.ts";

type LockReader = (files: PackageFiles, path: string) => LockReading | undefined;

const fromJson =
  (read: (lock: Table) => LockReading): LockReader =>
  (files, path) => {
    const lock = jsonAt(files, path);
    return lock && read(lock);
  };

/** Where a folder has several, the one that its `packageManager` writes counts, or else the first of these. */
const LOCKS: Record<string, LockReader> = {
  "pnpm-lock.yaml": (files, path) => parsed(files, path, "for pnpm", readPnpmLock),
  "bun.lock": fromJson(readBunLock),
  "yarn.lock": (files, path) => parsed(files, path, "for Yarn", readYarnLock),
  "npm-shrinkwrap.json": fromJson(readNpmLock),
  "package-lock.json": fromJson(readNpmLock),
  "deno.lock": fromJson(readDenoLock),
};

/** A peer's range is the widest, so it counts only if no other list has the package. */
const LISTS = ["peerDependencies", "optionalDependencies", "devDependencies", "dependencies"];

export async function read(files: PackageFiles): Promise<Reading> {
  const manifests = readEach(named(files, "package.json", "deno.json", "deno.jsonc", "jsr.json"), (path) =>
    jsonAt(files, path),
  );
  const catalogs = await catalogsIn(files, manifests);
  const locks = readEach(
    Object.keys(LOCKS).flatMap((name) => named(files, name)),
    (path) => LOCKS[baseName(path)]?.(files, path),
  );
  for (const path of named(files, "bun.lockb").filter((binary) => !locks.has(beside(binary, "bun.lock")))) {
    files.refuse(path, 'binary: "bun install --save-text-lockfile" writes one that can be read');
  }
  const isInUse = ([path]: [string, unknown]): number => {
    const [manager = ""] = asText(manifests.get(beside(path, "package.json"))?.packageManager)?.split("@") ?? [];
    return Number(
      manager !== "" &&
        baseName(path)
          .replace(/^package/, "npm")
          .startsWith(manager),
    );
  };
  const byFolder = groupBy(
    [...locks].sort((a, b) => isInUse(b) - isInUse(a)),
    ([path]) => folderOf(path),
  );

  const declared = [...manifests].flatMap(([file, manifest]) => {
    const project = folderOf(file);
    const root = foldersUp(project).find((folder) => byFolder.has(folder)) ?? "";
    const folder = project.slice(root.length).replace(/^\//, "");
    return [...dependenciesOf(manifest)].map(([alias, written]): Declared => {
      const specifier = written.startsWith("catalog:") ? (catalogs(project, written, alias) ?? written) : written;
      const locked = lockedIn(byFolder.get(root) ?? [], { folder, alias, specifier });
      return { ...requestOf(alias, specifier), project, file, ...locked };
    });
  });
  return {
    libraries: [...manifests].flatMap(libraryOf),
    declared,
    locks: [...locks].map(([path, { packages }]) => lockOf(path, packages)),
  };
}

function dependenciesOf(manifest: Table): Map<string, string> {
  const imports = entriesOf(manifest.imports).filter(([, target]) => /^(npm|jsr):/.test(asText(target) ?? ""));
  const all = [...imports, ...LISTS.flatMap((list) => entriesOf(manifest[list]))];
  return new Map(all.map(([alias, specifier]) => [alias, asText(specifier) ?? ""]));
}

function lockedIn(locks: [string, LockReading][], asking: Asking): Partial<Declared> {
  for (const [file, lock] of locks) {
    const found = lock.find(asking);
    if (found) return { name: found[0], locked: { ...found[1], file } };
  }
  return {};
}

/** The top of a repo is often private too, and published from its build. */
function libraryOf([file, manifest]: [string, Table]): Library[] {
  const [name, isPrivate] = [asText(manifest.name), manifest.private === true && folderOf(file) !== ""];
  return name ? [{ name, file, version: asText(manifest.version), ...(isPrivate && { isPrivate }) }] : [];
}

type Catalogs = (project: string, specifier: string, name: string) => string | undefined;

/** pnpm keeps them in a file of its own, and Bun in the manifest at the top. */
async function catalogsIn(files: PackageFiles, manifests: Map<string, Table>): Promise<Catalogs> {
  const paths = named(files, "pnpm-workspace.yaml").filter((path) => files.text(path)?.includes("catalog"));
  const yaml = paths.length > 0 ? (await import("yaml")).default : undefined;
  const workspaces = readEach<unknown>(paths, (path) =>
    parsed(files, path, "YAML", (text) => yaml?.parse(text, { logLevel: "error", schema: "failsafe", merge: true })),
  );
  return (project, specifier, name) => {
    const catalog = specifier.slice("catalog:".length) || "default";
    const around = pathsUp(project, "package.json").map((path) => manifests.get(path));
    return [
      ...pathsUp(project, "pnpm-workspace.yaml").map((path) => workspaces.get(path)),
      ...around.flatMap((manifest) => [manifest, manifest?.workspaces]),
    ]
      .flatMap((holder) => [valueAt(holder, "catalogs", catalog), catalog === "default" && valueAt(holder, "catalog")])
      .map((entries) => asText(valueAt(entries, name)))
      .find(Boolean);
  };
}

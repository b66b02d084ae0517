// yarn.lock and pnpm-lock.yaml, of every format. Each reader gives nothing for a text that is not such a file.
import { groupBy } from "@vital/model";
import { isVersion } from "../../profiles/version-order.ts";
import { type OutlineNode, outlineOf } from "../../projects/outline.ts";
import type { LockReading } from "./locks.ts";
import { installedAs, type Named, requestOf, revisionIn, splitAtVersion } from "./specifiers.ts";

const unquoted = (text: string): string => text.trim().replace(/^["']|["']$/g, "");

/** A key that is very long follows a `?`. */
const keyOf = ({ text }: OutlineNode): string => unquoted(text.replace(/^\? /, "").split(/:(?: |$)/, 1)[0] ?? "");

const childOf = (nodes: OutlineNode[], key: string): OutlineNode | undefined =>
  nodes.find((node) => keyOf(node) === key);

/** Yarn 1 has no colon after a field's name. */
function fieldOf({ children }: OutlineNode, name: string): string | undefined {
  const field = children.find(({ text }) => text.startsWith(`${name}: `) || text.startsWith(`${name} `));
  return field && unquoted(field.text.slice(name.length + 1));
}

function yarnPackage(entry: OutlineNode, descriptor: string): Named {
  const resolution = fieldOf(entry, "resolution");
  const { name, isLocal } = requestOf(...splitAtVersion(resolution ?? descriptor));
  if (isLocal) return [name, { isLocal }];
  const address = resolution ? splitAtVersion(resolution)[1] : (fieldOf(entry, "resolved") ?? "");
  return [name, { version: fieldOf(entry, "version"), revision: revisionIn(address) }];
}

export function readYarnLock(text: string): LockReading | undefined {
  // What follows a key with a `?` is on a line of its own.
  const entries = outlineOf(text.replace(/^\? (.*)\n:[ ]*/gm, "$1:\n  "), 2);
  if (!entries.every((entry) => entry.text.endsWith(":"))) return undefined;
  const byDescriptor = new Map<string, Named>();
  for (const entry of entries.filter((each) => each.text !== "__metadata:")) {
    const descriptors = entry.text.slice(0, -1).split(", ").map(unquoted);
    const local = descriptors.find((descriptor) => requestOf(...splitAtVersion(descriptor)).isLocal);
    const installed = yarnPackage(entry, local ?? descriptors[0] ?? "");
    // A path to the project that asks may follow.
    for (const descriptor of descriptors) byDescriptor.set(descriptor.split("::")[0] ?? "", installed);
  }
  const packages = [...new Set(byDescriptor.values())];
  const byName = groupBy(packages, ([name]) => name);
  const members = new Set([...byDescriptor.keys()].map((descriptor) => descriptor.split("@workspace:")[1]));
  return {
    packages,
    find({ folder, alias, specifier }): Named | undefined {
      const asked = byDescriptor.get(`${alias}@${specifier}`) ?? byDescriptor.get(`${alias}@npm:${specifier}`);
      // After Yarn 1, a resolution or a catalog takes the place of a member's own range.
      const [only, other] = members.has(folder || ".") ? (byName.get(alias) ?? []) : [];
      return asked ?? (other ? undefined : only);
    },
  };
}

/** `/name/1.0.0_peer` in format 5, `/name@1.0.0(peer)` in format 6, and the same with no slash in format 9. */
function pnpmPackage(key: string, entry: OutlineNode | undefined, isOld: boolean): Named {
  const plain = key.replace(/^\//, "").split("(")[0] ?? "";
  const old = isOld ? /^((?:@[^/]+\/)?[^/]+)\/(\d[^_/]*)/.exec(plain) : null;
  const [inKey, resolution] = old ? [old[1] ?? "", old[2] ?? ""] : splitAtVersion(plain);
  const [name, installed] = installedAs((entry && fieldOf(entry, "name")) ?? inKey, resolution || plain);
  if (!entry || installed.version) return [name, installed];
  const source = fieldOf(entry, "resolution") ?? "";
  const revision = /\bcommit: (\w+)/.exec(source)?.[1] ?? revisionIn(source.replace(/.*tarball: /, ""));
  return [name, installed.isLocal ? installed : { version: fieldOf(entry, "version"), revision }];
}

const PNPM_LISTS = ["dependencies", "devDependencies", "optionalDependencies"];

export function readPnpmLock(text: string): LockReading | undefined {
  // A first document may lock the package manager itself.
  const top = outlineOf(text.slice(text.lastIndexOf("\n---\n") + 1).replace(/^snapshots:[\s\S]*/m, ""), 5);
  const format = fieldOf({ text: "", children: top }, "lockfileVersion");
  if (!format) return undefined;
  const isOld = Number.parseInt(format, 10) < 6;
  const entries = childOf(top, "packages")?.children ?? [];
  const packages = new Map(entries.map((entry) => [keyOf(entry), pnpmPackage(keyOf(entry), entry, isOld)]));
  const importers = childOf(top, "importers")?.children ?? [{ text: ".:", children: top }];
  const versions = new Map(
    importers.flatMap((importer) =>
      PNPM_LISTS.flatMap((list) => childOf(importer.children, list)?.children ?? []).map((node) => [
        `${keyOf(importer)} ${keyOf(node)}`,
        fieldOf(node, "version") ?? unquoted(node.text.slice(node.text.indexOf(": ") + 1)),
      ]),
    ),
  );
  return {
    packages: [...packages.values()],
    find({ folder, alias }): Named | undefined {
      const written = versions.get(`${folder || "."} ${alias}`);
      if (written === undefined) return undefined;
      const plain = written.split("(")[0] ?? "";
      const version = plain.split("_")[0] ?? "";
      if (isVersion(version)) return [alias, { version }];
      if (/^(link|workspace):/.test(plain)) return installedAs(alias, plain);
      const known = packages.get(written) ?? packages.get(plain) ?? packages.get(`${alias}@${plain}`);
      return known ?? pnpmPackage(plain, undefined, isOld);
    },
  };
}

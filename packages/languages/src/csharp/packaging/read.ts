import { baseName, type Declared, distinctBy, folderOf, groupBy, type Installed, type Library } from "@vital/model";
import type { PackageFiles, Reading } from "../../profiles/ecosystem.ts";
import { beside, entriesOf, jsonAt, LOCAL, lockOf, named, parsed, readEach } from "../../projects/package-files.ts";
import { asTable, asText } from "../../projects/read-manifest.ts";
import { elementsAt, loadXmlParser, type XmlParser } from "../../projects/xml.ts";
import { attributeOf, type Evaluated, evaluator } from "./msbuild.ts";

const LOCK = "packages.lock.json";

/** Each target framework has a list of its own. */
function lockedAt(files: PackageFiles, path: string): [string, Installed][] | undefined {
  const lock = jsonAt(files, path);
  const packages = entriesOf(lock?.dependencies)
    .flatMap(([, list]) => entriesOf(list))
    .map(([name, entry]): [string, Installed] => {
      const { type, resolved } = asTable(entry);
      return [name, type === "Project" ? LOCAL : { version: asText(resolved) }];
    });
  return lock && distinctBy(packages, ([name, { version }]) => `${name} ${version}`);
}

function libraryOf(file: string, { property }: Evaluated): Library {
  const name = property("packageid") ?? property("assemblyname") ?? baseName(file).replace(/\.\w+$/, "");
  const [prefix, suffix] = [property("versionprefix"), property("versionsuffix")];
  const version =
    property("packageversion") ?? property("version") ?? (prefix && suffix ? `${prefix}-${suffix}` : prefix);
  return { name, file, version, ...(property("ispackable")?.toLowerCase() === "false" && { isPrivate: true }) };
}

/** A package may have several versions, each under a condition. */
function referencesOf(project: string, { items }: Evaluated): Declared[] {
  const versioned = groupBy(
    items.filter(({ version }) => version),
    ({ name }) => name.toLowerCase(),
  );
  return items
    .filter(({ kind, isUpdate }) => kind !== "PackageVersion" && !isUpdate)
    .flatMap((item) => {
      const others = versioned.get(item.name.toLowerCase()) ?? [];
      const central = item.version ? [] : others.filter(({ kind }) => kind === "PackageVersion");
      const updates = others.filter((other) => other.isUpdate && (other.kind === item.kind || central.includes(other)));
      const deciding = [updates, central].find(({ length }) => length > 0) ?? [item];
      return deciding.map(({ version, file }) => ({ name: item.name, project, file, range: version }));
    });
}

function configuredAt(files: PackageFiles, file: string, parse: XmlParser): Declared[] {
  const packages = parsed(files, file, "XML", (text) => parse(text, "packages", true));
  return elementsAt(packages ? [packages] : [], "package").map((node) => ({
    name: attributeOf(node, "id"),
    project: folderOf(file),
    file,
    range: attributeOf(node, "version"),
  }));
}

export async function read(files: PackageFiles): Promise<Reading> {
  const parse = await loadXmlParser();
  const projects = readEach(
    files.paths.filter((path) => path.endsWith("proj")),
    evaluator(files, parse),
  );
  const locks = readEach(named(files, LOCK), (path) => lockedAt(files, path));
  const referenced = [...projects].flatMap(([path, project]) =>
    referencesOf(folderOf(path), project).flatMap((declared) => {
      const file = beside(path, LOCK);
      const locked = locks.get(file)?.filter(([name]) => name.toLowerCase() === declared.name.toLowerCase()) ?? [];
      return locked.length > 0
        ? locked.map(([, installed]) => ({ ...declared, locked: { ...installed, file } }))
        : declared;
    }),
  );
  return {
    libraries: [...projects].map(([file, project]) => libraryOf(file, project)),
    declared: [...referenced, ...named(files, "packages.config").flatMap((path) => configuredAt(files, path, parse))],
    locks: [...locks].map(([path, packages]) => lockOf(path, packages)),
  };
}

// A build script is a program. Only what is written out in it is read, with the properties and catalogs that it names.
import { baseName, type Declared, folderOf, followPath, getOrCreate, type Installed, type Library } from "@vital/model";
import type { PackageFiles, Reading } from "../../profiles/ecosystem.ts";
import { beside, lockOf, named, pathsUp, readEach, tomlAt } from "../../projects/package-files.ts";
import { filled } from "../../projects/placeholders.ts";
import { type Catalog, catalogOf, type Stated } from "./catalogs.ts";

const SCRIPTS = ["build.gradle", "build.gradle.kts"];
const SETTINGS = ["settings.gradle", "settings.gradle.kts"];
const LOCK = "gradle.lockfile";

const PLACEHOLDER = /\$\{([^{}]*)\}|\$([\w.]*\w)/g;
const ASSIGNMENT =
  /(?<![\w.])([\w.]+)["']?\]?(?:\s*:\s*String)?[ \t]*(?:[=:,]|by extra\(|\.set\()[ \t]*["']([\w.${}+-]+)["']/g;
const OWN_SETTING = /^[ \t]*(?:project\.)?(group|version)[ \t]*[= ][ \t]*(?:["']([^"'\n]*)["']|([\w.]+))[ \t;]*$/;
/** In any other block, a version is a plug-in's or a tool's. */
const OF_PROJECT = /\b(allprojects|subprojects|configure|publishing|publications|MavenPublication|if|else)\b/;
const COORDINATES =
  /["']([\w.-]+):([\w.-]+)(?::((?:\$\{[^{}\n]*\}|[^"':@\n$]|\$(?!\{))*))?(?:[:@][\w@-]+)?["']([ \t]*\+[ \t]*[\w.]+)?/g;
const AS_MAP =
  /\bgroup\s*[:=]\s*["']([\w.-]+)["']\s*,\s*name\s*[:=]\s*["']([\w.-]+)["'](?:\s*,\s*version\s*[:=]\s*(?:["']([^"'\n]*)["']|([\w.]+)))?/g;
const CONFIGURATION = /implementation|api\b|compile|runtime|classpath|kapt|ksp|processor|platform/i;
const ACCESSOR = /(?<![\w.])\w+(?:\.\w+)+/g;
const APPLIED = /\bapply\b[ (]*from\s*[:=][^"'\n]*["'](?:\$\{?root[\w.]*\}?\/)?([\w./-]+)["']/g;
const PUBLISHED_NAME = /\b(?:artifactId|archivesName|archivesBaseName)\s*(?:=|\.set\(| )\s*["']([\w.-]+)["']/;
const ROOT_NAME = /\brootProject\.name\s*=\s*["']([\w.-]+)["']/;

/** A property's value, and the file that gives it. */
type Properties = Map<string, { value: string; file: string }>;

const codeOf = (text = ""): string => text.replace(/^[ \t]*(\/\*[\s\S]*?(\*\/|$(?![\s\S]))|\/\/.*)|[ \t]\/\/ .*/gm, "");

/** The last part of a name is enough, since scripts keep versions in maps and objects of any name. */
const keyOf = (name: string): string => /(\w+)\W*$/.exec(name.replace(/\.get\(\)$/, ""))?.[1] ?? name;

function ownSettingsIn(code: string): RegExpExecArray[] {
  const settings: RegExpExecArray[] = [];
  const blocks: boolean[] = [];
  for (const line of code.split("\n")) {
    const setting = blocks.at(-1) === false ? null : OWN_SETTING.exec(line);
    if (setting) settings.push(setting);
    const isOfProject = OF_PROJECT.test(line);
    for (const [brace] of line.matchAll(/[{}]/g)) {
      if (brace === "{") blocks.push(isOfProject && blocks.at(-1) !== false);
      else blocks.pop();
    }
  }
  return settings;
}

class Build {
  readonly #files: PackageFiles;
  readonly #properties = new Map<string, Properties>();
  readonly catalogs: Map<string, Catalog>;

  constructor(files: PackageFiles) {
    this.#files = files;
    this.catalogs = readEach(
      files.paths.filter((path) => path.endsWith(".versions.toml")),
      (path) => {
        const toml = tomlAt(files, path);
        return toml && catalogOf(path, toml);
      },
    );
  }

  /** Those of the folder's properties, its script, and the scripts that this applies. */
  #propertiesIn(file: string): Properties {
    return getOrCreate(this.#properties, file, () => {
      const code = codeOf(this.#files.text(file));
      if (file.endsWith(".properties")) {
        const pairs = [...code.matchAll(/^[ \t]*([\w.-]+)[ \t]*[=:][ \t]*(\S+)/gm)];
        return new Map(pairs.map(([, name = "", value = ""]) => [name, { value, file }]));
      }
      const applied = [...code.matchAll(APPLIED)].map(([, path = ""]) => followPath(folderOf(file), path) ?? "");
      const assigned = [...applied, file].flatMap((path) =>
        [...codeOf(this.#files.text(path)).matchAll(ASSIGNMENT)]
          // In a dependency or a plug-in, these are not the project's.
          .filter(([, name]) => name !== "version" && name !== "group")
          .map(([, name = "", value = ""]) => [keyOf(name), { value, file: path }] as const),
      );
      const own = ownSettingsIn(code).map(
        ([, name = "", text, variable]) => [name, { value: text ?? `\${${variable}}`, file }] as const,
      );
      return new Map([...assigned, ...own.reverse()]);
    });
  }

  catalogsFor(project: string): Catalog[] {
    const folders = pathsUp(project, "gradle");
    return folders.flatMap((folder) =>
      [...this.catalogs].flatMap(([path, own]) => (folderOf(path) === folder ? own : [])),
    );
  }

  property(name: string, project: string): { value: string; file: string } | undefined {
    const paths = pathsUp(project, "gradle.properties").flatMap((path) => [
      ...SCRIPTS.map((own) => beside(path, own)),
      path,
    ]);
    const keys = [/["']([\w.-]+)["']/.exec(name)?.[1] ?? name, keyOf(name)];
    return paths.flatMap((path) => keys.flatMap((key) => this.#propertiesIn(path).get(key) ?? []))[0];
  }

  fill(text: string, project: string): string | undefined {
    return filled(text, PLACEHOLDER, (name) => {
      const accessor = name.replace(/\.get\(\)$/, "");
      const listed = this.catalogsFor(project).flatMap(({ versions }) => versions.get(accessor) ?? []);
      return listed[0] ?? this.property(name, project)?.value;
    });
  }
}

function statedIn(code: string, file: string, build: Build): Stated[] {
  const project = folderOf(file);
  const stated = (group: string, artifact: string, version = ""): Stated => {
    const [, braced, bare = braced] = /^\$(?:\{(.*)\}|(.*))$/.exec(version) ?? [];
    const range = build.fill(version, project)?.replace(/^.*!!(?=.)|!!$/, "") || undefined;
    return { name: `${group}:${artifact}`, file: (bare && build.property(bare, project)?.file) || file, range };
  };
  const written = code.split("\n").flatMap((line) =>
    [...line.matchAll(COORDINATES)]
      // Other texts have colons too, such as a host and its port.
      .filter(
        ([, group = "", , version]) =>
          (version && /^[a-z]\w*\./.test(group)) || CONFIGURATION.test(line.split(/["']/)[0] ?? ""),
      )
      .map(([, group = "", artifact = "", version = "", added]) =>
        stated(group, artifact, added ? `${version}\${${added.replace("+", "").trim()}}` : version),
      ),
  );
  const asMaps = [...code.matchAll(AS_MAP)].map(([, group = "", artifact = "", version, variable]) =>
    stated(group, artifact, variable ? `\${${variable}}` : version),
  );
  const catalogs = build.catalogsFor(project);
  const listed = [...code.matchAll(ACCESSOR)].flatMap(([accessor]) => {
    const key = accessor.replace(/^rootProject\.|\.(get|asProvider)\b.*/g, "");
    return catalogs.map(({ libraries }) => libraries.get(key)).find(Boolean) ?? [];
  });
  return [...written, ...asMaps, ...listed];
}

function libraryOf(file: string, code: string, build: Build, files: PackageFiles): Library[] {
  const project = folderOf(file);
  const [group, version] = ["group", "version"].map((name) => build.fill(`$${name}`, project));
  const settings = SETTINGS.map((name) => codeOf(files.text(beside(file, name)))).join("\n");
  const artifact = (PUBLISHED_NAME.exec(code) ?? ROOT_NAME.exec(settings))?.[1] ?? baseName(project);
  const owner = group ?? build.fill("$GROUP", project);
  const name = owner ? `${owner}:${artifact}` : artifact;
  // With no group it cannot be published, and its folder's name may be that of any library.
  const stated = { name, file, version: version ?? build.fill("$VERSION_NAME", project) };
  return artifact ? [owner ? stated : { ...stated, isPrivate: true }] : [];
}

function lockedAt(files: PackageFiles, path: string): [string, Installed][] | undefined {
  const lines = files.text(path)?.matchAll(/^([\w.-]+:[\w.-]+):([^=\s]+)/gm);
  return lines && [...lines].map(([, name = "", version]) => [name, { version }]);
}

export function readGradle(files: PackageFiles): Reading {
  const build = new Build(files);
  const locks = readEach(named(files, LOCK), (path) => lockedAt(files, path));
  const reading: Reading = { libraries: [], declared: [], locks: [...locks].map(([path, all]) => lockOf(path, all)) };
  for (const file of named(files, ...SCRIPTS)) {
    const [code, lock] = [codeOf(files.text(file)), beside(file, LOCK)];
    reading.libraries.push(...libraryOf(file, code, build, files));
    for (const stated of statedIn(code, file, build)) {
      const declared: Declared = { ...stated, project: folderOf(file) };
      const locked = locks.get(lock)?.filter(([name]) => name === stated.name) ?? [];
      if (locked.length === 0) reading.declared.push(declared);
      for (const [, installed] of locked) reading.declared.push({ ...declared, locked: { ...installed, file: lock } });
    }
  }
  // A plug-in of the build may use what no script names.
  const used = new Set(reading.declared.map(({ name, file }) => `${file} ${name}`));
  for (const [path, { libraries }] of build.catalogs) {
    const unused = [...libraries.values()].flat().filter(({ name }) => !used.has(`${path} ${name}`));
    for (const each of unused) reading.declared.push({ ...each, project: folderOf(folderOf(path)), isIndirect: true });
  }
  return reading;
}

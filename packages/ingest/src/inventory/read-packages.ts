// Runs each ecosystem's reader, and keeps of its findings only what can hold no address, and so no login.
import { ECOSYSTEMS, type Ecosystem, isVersion, type PackageFiles, type Reading } from "@vital/languages/profiles";
import {
  type Declared,
  distinctBy,
  folderOf,
  type InEcosystem,
  type Installed,
  type Library,
  type Lock,
  type LockedPackage,
  type UnreadFile,
} from "@vital/model";
import type { InputFiles } from "./inputs.ts";

/** A reader may ask for a manifest often, but for a lock file only once. */
const MOST_CHARACTERS_KEPT = 100_000;

const NAME = /^(?=.{1,256}$)@?[\w.~+-]+(?:(?:\/[\w.~+-]+)*|:[\w.-]+)$/;
const RANGE = /^[\w.,*+^~<>=!|()[\] -]{1,200}(?:@[a-zA-Z]{2,6})?$/;
const REVISION = /^\w[\w./+-]{0,199}(?:@\d[\w.+-]*)?$/;
const CONFLICT = /^<{7} /m;

export interface Packages {
  libraries: InEcosystem<Library>[];
  declared: InEcosystem<Declared>[];
  locks: InEcosystem<Lock>[];
  unread: InEcosystem<UnreadFile>[];
}

export async function readPackages(inputs: InputFiles): Promise<Packages> {
  const readings: Packages[] = [];
  for (const ecosystem of ECOSYSTEMS) {
    const paths = inputs.packagePaths.filter((path) => ecosystem.files.test(path));
    if (paths.length > 0) readings.push(await readEcosystem(ecosystem, paths, inputs));
  }
  return {
    libraries: readings.flatMap(({ libraries }) => libraries),
    declared: readings.flatMap(({ declared }) => declared),
    locks: readings.flatMap(({ locks }) => locks),
    unread: readings.flatMap(({ unread }) => unread),
  };
}

async function readEcosystem({ name, loadReader }: Ecosystem, paths: string[], inputs: InputFiles): Promise<Packages> {
  const reasons = new Map<string, string>();
  const files = packageFiles(paths, inputs, reasons);
  const read = await loadReader();
  let reading: Reading = { libraries: [], declared: [], locks: [] };
  try {
    reading = await read(files);
  } catch (error) {
    // A file may be nested too deeply for the stack, and that must not cost the repo its graph.
    if (!(error instanceof RangeError)) throw error;
    for (const path of paths) files.refuse(path, "it, or another file of its kind, is too large or too deeply nested");
  }
  // A project may have the files of two build tools.
  const libraries = distinctBy(reading.libraries.filter(hasName), (each) => `${folderOf(each.file)} ${each.name}`);
  const marked = <T>(items: T[]): InEcosystem<T>[] =>
    distinctBy(items, (item) => JSON.stringify(item)).map((item) => ({ ecosystem: name, ...item }));
  return {
    libraries: marked(libraries.map((each) => ({ ...each, version: versionIn(each) }))),
    declared: marked(reading.declared.filter(hasName).map(safeDeclared)),
    locks: reading.locks.map((lock) => ({ ecosystem: name, ...safeLock(lock) })),
    unread: marked([...reasons].map(([file, reason]) => ({ file, reason }))),
  };
}

function packageFiles(paths: string[], inputs: InputFiles, reasons: Map<string, string>): PackageFiles {
  const texts = new Map<string, string>();
  const refuse = (path: string, reason: string): undefined => void reasons.set(path, reason);
  const read = (path: string): string | undefined => {
    const text = inputs.read(path);
    // The remedy that may follow a reason is for source files.
    if (typeof text !== "string") return text && refuse(path, text.reason.replace(/;.*/, ""));
    if (CONFLICT.test(text)) return refuse(path, "it has a merge conflict");
    if (text.length <= MOST_CHARACTERS_KEPT) texts.set(path, text);
    return text;
  };
  return { paths, refuse, text: (path) => texts.get(path) ?? read(path) };
}

const hasName = ({ name }: { name: string }): boolean => NAME.test(name);

const ifLike = (pattern: RegExp, text = ""): string | undefined => (pattern.test(text) ? text : undefined);

const versionIn = ({ version = "" }: Installed): string | undefined =>
  version.length <= 200 && isVersion(version) ? version : undefined;

const safeInstalled = (installed: Installed): Installed => ({
  version: versionIn(installed),
  revision: ifLike(REVISION, installed.revision),
  isLocal: installed.isLocal,
});

const safeDeclared = ({ range, revision, locked, ...rest }: Declared): Declared => ({
  ...rest,
  range: ifLike(RANGE, range),
  revision: ifLike(REVISION, revision),
  locked: locked && { ...safeInstalled(locked), file: locked.file },
});

function safeLock({ file, packages }: Lock): Lock {
  const safe = packages.flatMap(([name, stated]): LockedPackage[] => {
    const installed = safeInstalled(typeof stated === "string" ? { version: stated } : stated);
    const isBare = !installed.revision && !installed.isLocal;
    return NAME.test(name) ? [[name, (isBare && installed.version) || installed]] : [];
  });
  return {
    file,
    packages: distinctBy(safe, (entry) => (typeof entry[1] === "string" ? entry.join(" ") : JSON.stringify(entry))),
  };
}

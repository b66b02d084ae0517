// A Gemfile and a gemspec are programs. Only what is written out in them is read.
import { baseName, type Declared, folderOf, foldersUp, followPath, type Installed, type Library } from "@vital/model";
import type { PackageFiles, Reading } from "../../profiles/ecosystem.ts";
import { outlineOf } from "../../projects/outline.ts";
import { LOCAL, lockOf, named, parsed, readEach } from "../../projects/package-files.ts";

type Source = Pick<Declared, "revision" | "isLocal">;

const DEPENDENCY = /^(?:gem|\w+\.add_\w*dependency)[ (]+(?:["']|%q<)([\w.-]+)["'>](?:\.freeze)?(.*)/;
const BOUNDS = /^(?:[\s,[]*["'][^"']*["'](?:\.freeze)?)*/;
const VERSION_CONSTANT = /\b(?:VERSION|Version|STRING)\s*(?:\|\|)?=\s*["'](\d[\w.-]*)["']/;
const VERSION_PARTS = ["MAJOR", "MINOR", "(?:TINY|PATCH)", "PRE"];

const optionIn = (line: string, names: string): string | undefined =>
  new RegExp(`(?:\\b(?:${names}):|:(?:${names})\\s*=>)\\s*["']?([^"',\\s]*)`).exec(line)?.[1];

/** A version may be followed by `-` and a platform. */
function gemsIn(text: string): Map<string, Installed> | undefined {
  const sections = outlineOf(text, 3);
  if (!sections.some((section) => section.text === "DEPENDENCIES")) return undefined;
  const gems = sections.flatMap(({ text: kind, children }) => {
    const revision = children.find((field) => field.text.startsWith("revision:"))?.text.split(" ")[1];
    const specs = children.find((field) => field.text === "specs:")?.children ?? [];
    return specs.map((spec): [string, Installed] => {
      const [, name = "", version] = /^(\S+) \(([^-)]+)/.exec(spec.text) ?? [];
      return [name, kind === "PATH" ? LOCAL : { version, revision }];
    });
  });
  return new Map(gems);
}

function sourceIn(line: string): Source | undefined {
  if (/^path\b/.test(line) || optionIn(line, "path") !== undefined) return LOCAL;
  const isGit = /^git(hub)?\b/.test(line) || optionIn(line, "git|github") !== undefined;
  return isGit ? { revision: optionIn(line, "ref|tag|branch") } : undefined;
}

function dependenciesIn(text: string, file: string): Declared[] {
  const declared: Declared[] = [];
  const blocks: (Source | undefined)[] = [];
  const lines = text.replace(/(^|\s)#(?!\{).*/gm, "").replace(/,[ \t]*\n/g, ",");
  for (const line of lines.split("\n").map((each) => each.trim())) {
    const [, name, rest = ""] = DEPENDENCY.exec(line) ?? [];
    if (/^(if|unless|case|begin|def)\b|\bdo( *\|.*\|)?$/.test(line)) blocks.push(sourceIn(line) ?? blocks.at(-1));
    else if (line === "end") blocks.pop();
    if (!name) continue;
    const written = BOUNDS.exec(rest)?.[0] ?? "";
    const bounds = [...written.matchAll(/["']([^"']*)["']/g)].map(([, bound]) => bound);
    const isComputed = /^\s*,\s*[A-Za-z*][\w.]*(::|\s*($|[,)[(]))/.test(rest.slice(written.length));
    const range = isComputed ? undefined : bounds.join(", ") || ">= 0";
    declared.push({ name, project: folderOf(file), file, ...(sourceIn(rest) ?? blocks.at(-1) ?? { range }) });
  }
  return declared;
}

function versionInCode(code: string): string | undefined {
  const parts = VERSION_PARTS.flatMap(
    (part) => new RegExp(`\\b${part}\\s*=\\s*["']?(\\w[\\w.]*)`).exec(code)?.[1] ?? [],
  );
  const joined = parts.length > 2 ? parts.filter((part) => part !== "nil").join(".") : undefined;
  return VERSION_CONSTANT.exec(code)?.[1] ?? joined;
}

/** Nearly every gem keeps its version in a file that its gemspec loads or reads. */
function libraryOf(file: string, text: string, files: PackageFiles): Library {
  const name = /\.name\s*=\s*["']([\w.-]+)/.exec(text)?.[1] ?? baseName(file).replace(/\.gemspec$/, "");
  const written = /\.version\s*=\s*["'](\d[\w.-]*)["']/.exec(text)?.[1];
  if (written) return { name, file, version: written };
  const textAt = (path: string): string => files.text(followPath(folderOf(file), path) ?? "") ?? "";
  const mentioned = [...text.matchAll(/["']([\w./-]+)["']/g)]
    .map(([, path = ""]) => path)
    .filter((path) => /version(\.rb|\.txt)?$/i.test(path));
  const usual = [name, name.replaceAll("-", "/"), name.replaceAll("-", "_")].flatMap((path) => [
    `${path}/version`,
    path,
  ]);
  for (const path of [...mentioned, ...usual]) {
    const source = `${path.replace(/\.rb$/, "")}.rb`;
    const version =
      /^(\d[\w.-]*)\s*$/.exec(textAt(path))?.[1] ?? versionInCode(textAt(source) || textAt(`lib/${source}`));
    if (version) return { name, file, version };
  }
  return { name, file };
}

export function read(files: PackageFiles): Reading {
  const locks = readEach(named(files, "Gemfile.lock", "gems.locked"), (path) =>
    parsed(files, path, "for Bundler", gemsIn),
  );
  const lockIn = new Map([...locks.keys()].map((path) => [folderOf(path), path]));
  const manifests = readEach(
    files.paths.filter((path) => !/\.lock(ed)?$/.test(path)),
    (path) => files.text(path),
  );
  const reading: Reading = { libraries: [], declared: [], locks: [...locks].map(([path, gems]) => lockOf(path, gems)) };
  for (const [file, text] of manifests) {
    const library = file.endsWith(".gemspec") ? libraryOf(file, text, files) : undefined;
    if (library) reading.libraries.push(library);
    // One above counts only for a gem that it takes from this folder.
    const lock = foldersUp(folderOf(file))
      .map((folder) => lockIn.get(folder) ?? "")
      .find((path, above) => path && (above === 0 || locks.get(path)?.get(library?.name ?? "")?.isLocal));
    for (const declared of dependenciesIn(text, file)) {
      const installed = lock && locks.get(lock)?.get(declared.name);
      reading.declared.push(lock && installed ? { ...declared, locked: { ...installed, file: lock } } : declared);
    }
  }
  return reading;
}

// A go.mod names the version that is built, so it is its own lock file.
import { type Declared, folderOf, followPath, type Installed, type Library, withSlashes } from "@vital/model";
import type { PackageFiles, Reading } from "../../profiles/ecosystem.ts";
import { beside, LOCAL, lockOf, named, parsed, pathsUp, readEach } from "../../projects/package-files.ts";
import { type Directive, directivesIn, MANIFEST, WORKSPACE } from "../manifest.ts";
import { MAJOR } from "./major.ts";

type Files = Map<string, Directive[]>;

const PSEUDO_VERSION = /[-.]\d{14}-([\da-f]{12})(\+\w+)?$/;

const argumentsOf = (directives: Directive[] | undefined, wanted: string): string[][] =>
  directives?.flatMap(({ verb, words }) => (verb === wanted ? [words] : [])) ?? [];

const moduleOf = (directives: Directive[] | undefined): string | undefined => argumentsOf(directives, "module")[0]?.[0];

export function read(files: PackageFiles): Reading {
  const modules = readEach(named(files, MANIFEST), (path) =>
    parsed(files, path, "as a module's file", (text) => {
      const directives = directivesIn(text);
      // An empty one only keeps its folder out of the module above.
      return moduleOf(directives) || directives.length === 0 ? directives : undefined;
    }),
  );
  const workspaces = readEach(named(files, WORKSPACE), (path) => directivesIn(files.text(path) ?? ""));
  return {
    libraries: [...modules].flatMap(libraryOf),
    declared: [...modules.keys()].flatMap((file) => requirementsOf(file, modules, workspaces)),
    locks: [...modules.keys()].map((file) => lockOf(file, [])),
  };
}

function libraryOf([file, directives]: [string, Directive[]]): Library[] {
  const name = moduleOf(directives);
  const major = name && MAJOR.exec(name)?.[1];
  return name ? [{ name, file, tagStart: major ? `v${major}.` : "v" }] : [];
}

const installed = (version: string): Installed => ({ version, revision: PSEUDO_VERSION.exec(version)?.[1] });

function requirementsOf(file: string, modules: Files, workspaces: Files): Declared[] {
  const project = folderOf(file);
  const workspace = pathsUp(project, WORKSPACE).find((path) => workspaces.has(path)) ?? "";
  const members = argumentsOf(workspaces.get(workspace), "use").map(([folder = ""]) =>
    followPath("", beside(workspace, `${withSlashes(folder)}/${MANIFEST}`)),
  );
  const isMember = members.includes(file);
  const local = new Set(isMember ? members.map((path) => moduleOf(modules.get(path ?? ""))) : []);
  const replacements = (isMember ? [workspace, file] : [file]).flatMap((path) =>
    argumentsOf(workspaces.get(path) ?? modules.get(path), "replace")
      // One for a single version comes before one for all.
      .sort((a, b) => b.indexOf("=>") - a.indexOf("=>"))
      .map((words) => ({ path, words })),
  );
  const requirements = modules.get(file)?.filter(({ verb }) => verb === "require") ?? [];
  return requirements.flatMap(({ words: [name = "", range = ""], isIndirect }): Declared[] => {
    const stated = { name, project, file, range, ...(isIndirect && { isIndirect }) };
    if (local.has(name)) return [{ ...stated, locked: { ...LOCAL, file: workspace } }];
    const replacement = replacements.find(
      ({ words: [old, only] }) => old === name && (only === "=>" || only === range),
    );
    if (!replacement) return [{ ...stated, locked: { ...installed(range), file } }];
    const { path, words } = replacement;
    const [target = "", version] = words.slice(words.indexOf("=>") + 1);
    if (!version) return [{ ...stated, locked: { ...LOCAL, file: path } }];
    const replaced = { ...stated, name: target, locked: { ...installed(version), file: path } };
    // A fork's versions say nothing of the original's.
    return target === name ? [replaced] : [{ ...stated, locked: { file: path } }, replaced];
  });
}

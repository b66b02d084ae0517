import type { FileFacts, Surface } from "./facts.ts";
import type { Framework } from "./framework.ts";
import type { FileRef } from "./graph.ts";
import type { Workspace } from "./workspace.ts";

/** A file that can be imported, or a folder that only groups such files. */
export interface Module extends FileRef {
  isFolder: boolean;
  /** For a module whose members may be in many files, or that is only a part of one: what their names start with. */
  namespace?: string;
  /** For a namespace: the packages of other repos in which its members may be found. */
  required?: readonly string[];
  /** The paths of the files that take its place on other platforms. An import means all of them. */
  variants?: readonly string[];
}

/** One that stays inside its repo. The target is relative to the link's folder. */
export type SymbolicLink = [path: string, target: string];

/** An export, and the file that shares it. */
export interface SharedName extends FileRef {
  name: string;
}

/** A package that a repo offers by name. */
export interface Package {
  /** Packages of different ecosystems never meet, whatever their names. */
  ecosystem: string;
  name: string;
  root: string;
}

/** One repo's indexed paths, and its manifests' summaries by path. */
export interface RepoContents {
  name: string;
  paths: ReadonlySet<string>;
  manifests: ReadonlyMap<string, unknown>;
  /** The names that each file shares, by path. Files that share none are left out. */
  shared: ReadonlyMap<string, readonly string[]>;
}

/** How a family of languages finds its modules, and the few other things that resolution must be told about it. */
export interface ModuleRules {
  isManifest(path: string): boolean;
  /** The part of a manifest that resolution needs, as plain data, or a promise of that. */
  summarizeManifest(path: string, text: string): unknown;
  packagesOf(repo: RepoContents): Package[];
  /** Finds the module that a file in `folder` means. */
  findModule(specifier: string, folder: FileRef, workspace: Workspace): Module | undefined;
  /** Of a module with variants, what the file at a path means. */
  chooseVariants?(module: Module, importer: string): Module;
  /** Whether a specifier that leads to no module may be a published package's. By default, it may. */
  mayBePublished?(specifier: string, folder: FileRef, workspace: Workspace): boolean;
  /** The library that a specifier belongs to, as the built-ins name it. By default, the specifier itself. */
  libraryOf?(specifier: string): string;
  /** Whether every parameter has a declared type, so that no caller is needed to tell a router. */
  hasTypedParameters?: boolean;
  /** Whether a name that was not found, in a namespace or else from a folder, is the workspace's own and no library's. */
  isOwnName?(name: string, from: Module, workspace: Workspace): boolean;
  /** A module that is reached as a member of another. */
  findSubmodule?(parent: Module, name: string, workspace: Workspace): Module | undefined;
  /** Where a member of a namespace is declared. */
  findMember?(namespace: Module, name: string, workspace: Workspace): SharedName[];
  /** The interfaces that a type with these methods may implement, if it need not say so. */
  findInterfaces?(methods: string[], folder: FileRef, workspace: Workspace): SharedName[];
  /** Whether a wildcard import carries this name. By default, it does. */
  passesWildcard?(name: string): boolean;
  /** The export that stands for a whole module when that is called, if modules can be. */
  mainExport?: string;
  /** Whether calling a type converts a value, and so calls nothing. */
  convertsByCall?: boolean;
  /** Whether a field may hold a descriptor, which decides what reading the field gives. */
  hasDescriptors?: boolean;
  /** Whether a wildcard includes a file as text, so that all the included files see each other's names. */
  pastesWildcards?: boolean;
  /** The rules of the language that this one runs on top of, whose built-in types it shares. */
  platform?: ModuleRules;
  /** The library types through which values pass, such as collections. Their objects are no part of the graph. */
  builtIns(): Surface;
  /** The built-in type that every other extends. */
  rootType?: string;
  /** The libraries that serve and request endpoints. The first that describes a call decides. */
  frameworks?: readonly Framework[];
}

export interface Language {
  modules: ModuleRules;
  /**
   * Takes LF text. Gives undefined if parsing and walking outlast the limit of CPU time. If only `objects` are wanted,
   * the other facts may be incomplete.
   */
  extract(text: string, path: string, timeLimitMs: number, wanted?: "objects"): Promise<FileFacts | undefined>;
}

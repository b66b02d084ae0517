import type { FileFacts, Surface } from "./facts.ts";
import type { Framework } from "./framework.ts";
import type { FileRef } from "./graph.ts";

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

export interface Provider {
  repo: string;
  root: string;
}

/** What module rules may ask of the workspace. */
export interface Workspace {
  /** As everywhere here, the path may lead through symbolic links, and into a checkout that is a repo of its own. */
  hasFile(repo: string, path: string): boolean;
  hasFolder(repo: string, path: string): boolean;
  /** What may be added to a path to name a file, where that starts with a dot: `.y` and `.y.z` if there is `x.y` and `x.y.z`. */
  endingsOf(repo: string, path: string): string[];
  /** The same place, where it is indexed. A cycle of links, or a way out of the repo, is not followed. */
  realPlace(place: FileRef): FileRef;
  /** The paths of a repo's symbolic links, and of the checkouts inside it. */
  links(repo: string): Iterable<string>;
  /** Whether a file there would be a test. */
  isTestPath(path: string): boolean;
  /** What `summarizeManifest` made of the file, if there is one. */
  manifest(repo: string, path: string): unknown;
  /** All of a repo's, by path. */
  manifests(repo: string): ReadonlyMap<string, unknown>;
  /** The files that share this name, in order of path. */
  sharers(repo: string, name: string): readonly string[];
  /** Does the work once for each question. Whoever asks again depends on all that it read. */
  remember<T>(question: string, work: () => T): T;
  /** Every repo that offers a package, in order of name. */
  allProviders(ecosystem: string, name: string): Provider[];
  /** Whether any repo offers a package. */
  isOffered(ecosystem: string, name: string): boolean;
  /**
   * Where a repo gets a package from, among the providers that fit: itself, or else the only other repo that offers it,
   * or else the one that it has chosen, or else its own submodule, or else the only one that its manifests require.
   * Otherwise from none, because a guess could be wrong.
   */
  providers(
    ecosystem: string,
    name: string,
    importer: string,
    fits?: ProviderTest,
    isRequired?: ProviderTest,
  ): Provider[];
}

export type ProviderTest = (provider: Provider) => boolean;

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
  /** Takes LF text. Gives undefined if parsing and walking outlast the limit of CPU time. */
  extract(text: string, path: string, timeLimitMs: number): Promise<FileFacts | undefined>;
}

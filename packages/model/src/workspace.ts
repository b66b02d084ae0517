import type { FileRef } from "./graph.ts";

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

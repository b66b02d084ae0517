// What a manifest says of a project, in ecosystems whose code imports namespaces and not packages.

import {
  baseName,
  distinct,
  type FileRef,
  folderOf,
  foldersUp,
  followPath,
  type Package,
  type ProviderTest,
  type Workspace,
} from "@vital/model";
import { cachedPer } from "../facts/caches.ts";
import { fitsGlob } from "./globs.ts";
import { isSample } from "./samples.ts";

export interface Project {
  /** What other projects require it by. */
  name?: string;
  requires: string[];
  /** Patterns for the folders of the projects that it builds, or takes by their path. They are relative to it. */
  members?: string[];
}

type Manifests = ReadonlyMap<string, unknown>;

/** The projects of one package manager. */
export class Projects<P extends Project = Project> {
  readonly ecosystem: string;
  readonly isManifest: (path: string) => boolean;
  readonly summarize: (path: string, text: string) => P | Promise<P>;

  readonly among = cachedPer((manifests: Manifests): (P & { root: string })[] =>
    [...manifests].flatMap(([path, summary]) =>
      this.isManifest(path) ? { ...(summary as P), root: folderOf(path) } : [],
    ),
  );

  /** The projects that these manifests require and do not declare. */
  readonly #lackedBy = cachedPer((manifests: Manifests): string[] => {
    const names = new Set(this.packagesAmong(manifests).map(({ name }) => name));
    return distinct(this.among(manifests).flatMap(({ requires }) => requires)).filter((name) => !names.has(name));
  });

  /** Examples, fixtures and templates that no other project builds with. */
  readonly #samples = cachedPer((manifests: Manifests): (P & { root: string })[] => {
    const members = this.among(manifests).flatMap(({ root, members = [] }) =>
      members.flatMap((pattern) => followPath(root, pattern) ?? []),
    );
    const isMember = (root: string): boolean => members.some((pattern) => fitsGlob(root, pattern));
    return this.among(manifests).filter(({ root, name }) => isSample(root, name ?? baseName(root)) && !isMember(root));
  });

  /** The folders whose code other repos cannot mean, and those that the rest of its own repo cannot. */
  readonly #hidden = cachedPer((manifests: Manifests): Record<"fromOthers" | "fromOwn", Set<string>> => {
    const required = new Set(this.among(manifests).flatMap(({ requires }) => requires));
    const rootsOf = (projects: { root: string }[]): Set<string> => new Set(projects.map(({ root }) => root));
    const samples = this.#samples(manifests);
    return { fromOthers: rootsOf(samples), fromOwn: rootsOf(samples.filter(({ name }) => name && required.has(name))) };
  });

  constructor(ecosystem: string, manifestPath: RegExp, summarize: Projects<P>["summarize"]) {
    this.ecosystem = ecosystem;
    this.isManifest = (path) => manifestPath.test(path);
    this.summarize = summarize;
  }

  packagesAmong(manifests: Manifests): Package[] {
    const { fromOthers } = this.#hidden(manifests);
    return this.among(manifests).flatMap(({ name, root }) =>
      name && !fromOthers.has(root) ? { ecosystem: this.ecosystem, name, root } : [],
    );
  }

  /** The files of a repo that share a name, without those of a sample that only imitates a dependency. */
  sharers(repo: string, name: string, from: FileRef, workspace: Workspace): readonly string[] {
    const paths = workspace.sharers(repo, name);
    if (paths.length === 0) return paths;
    const hidden = this.#hidden(workspace.manifests(repo))[repo === from.repo ? "fromOwn" : "fromOthers"];
    if (hidden.size === 0) return paths;
    const entered = repo === from.repo ? foldersUp(from.path) : [];
    return paths.filter((path) => !foldersUp(path).some((folder) => hidden.has(folder) && !entered.includes(folder)));
  }

  /** The projects that a repo requires, and that another indexed repo has. */
  requiredOfOthers(repo: string, workspace: Workspace): string[] {
    return this.#lackedBy(workspace.manifests(repo)).filter((required) =>
      workspace.isOffered(this.ecosystem, required),
    );
  }

  /** Whether a repo has a project that the importer requires. */
  isRequiredBy(importer: string, workspace: Workspace): ProviderTest {
    return ({ repo }) => {
      const required = this.requiredOfOthers(importer, workspace);
      return this.among(workspace.manifests(repo)).some(({ name }) => name !== undefined && required.includes(name));
    };
  }
}

// What a manifest says of a project, in ecosystems whose code imports namespaces and not packages.
import { distinct, folderOf, type Package, type ProviderTest, type Workspace } from "@vital/model";
import { cachedPer } from "../facts/caches.ts";

export interface Project {
  /** What other projects require it by. */
  name?: string;
  requires: string[];
}

type Manifests = ReadonlyMap<string, unknown>;

/** The projects of one package manager. */
export class Projects<P extends Project = Project> {
  readonly ecosystem: string;
  readonly isManifest: (path: string) => boolean;
  readonly summarize: (path: string, text: string) => P;

  readonly among = cachedPer((manifests: Manifests): (P & { root: string })[] =>
    [...manifests].flatMap(([path, summary]) =>
      this.isManifest(path) ? { ...(summary as P), root: folderOf(path) } : [],
    ),
  );

  /** The projects that these manifests require and do not declare. */
  readonly #lackedBy = cachedPer((manifests: Manifests): string[] => {
    const names = new Set(this.among(manifests).map(({ name }) => name));
    return distinct(this.among(manifests).flatMap(({ requires }) => requires)).filter((name) => !names.has(name));
  });

  constructor(ecosystem: string, manifestPath: RegExp, summarize: (path: string, text: string) => P) {
    this.ecosystem = ecosystem;
    this.isManifest = (path) => manifestPath.test(path);
    this.summarize = summarize;
  }

  packagesAmong(manifests: Manifests): Package[] {
    return this.among(manifests).flatMap(({ name, root }) => (name ? { ecosystem: this.ecosystem, name, root } : []));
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

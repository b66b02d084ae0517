// What a manifest says of a project, in ecosystems whose code imports namespaces and not packages.
import { distinct, folderOf, type Package, type ProviderTest, type Workspace } from "@vital/model";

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
  readonly #found = new WeakMap<Manifests, (P & { root: string })[]>();
  readonly #lacking = new WeakMap<Manifests, string[]>();

  constructor(ecosystem: string, manifestPath: RegExp, summarize: (path: string, text: string) => P) {
    this.ecosystem = ecosystem;
    this.isManifest = (path) => manifestPath.test(path);
    this.summarize = summarize;
  }

  among(manifests: Manifests): (P & { root: string })[] {
    const found =
      this.#found.get(manifests) ??
      [...manifests].flatMap(([path, summary]) =>
        this.isManifest(path) ? { ...(summary as P), root: folderOf(path) } : [],
      );
    this.#found.set(manifests, found);
    return found;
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

  #lackedBy(manifests: Manifests): string[] {
    const known = this.#lacking.get(manifests);
    if (known) return known;
    const names = new Set(this.among(manifests).map(({ name }) => name));
    const lacking = distinct(this.among(manifests).flatMap(({ requires }) => requires)).filter(
      (name) => !names.has(name),
    );
    this.#lacking.set(manifests, lacking);
    return lacking;
  }

  /** Whether a repo has a project that the importer requires. */
  isRequiredBy(importer: string, workspace: Workspace): ProviderTest {
    return ({ repo }) => {
      const required = this.requiredOfOthers(importer, workspace);
      return this.among(workspace.manifests(repo)).some(({ name }) => name !== undefined && required.includes(name));
    };
  }
}

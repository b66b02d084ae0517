// Module rules for a language whose files say which namespace they are in, wherever they lie.
import {
  distinct,
  type Expression,
  type FileRef,
  imported,
  type Module,
  type ModuleRules,
  member,
  type Package,
  PROTOCOL,
  type RepoContents,
  type SharedName,
  type Workspace,
} from "@vital/model";
import type { FileDraft } from "../facts/file-draft.ts";
import type { ObjectDraft } from "../facts/object-draft.ts";
import type { Combiner, Variable } from "../facts/variable.ts";
import type { Projects } from "./projects.ts";

/** The key under which each part of a type shares the bases that it names. */
export const BASES = "<bases>";

/** The namespace of the members of a type that several files may declare. No other repo adds to it. */
export const insideOf = (type: string): string => `+${type}`;

interface Policy {
  ecosystem: string;
  projects: Projects;
  /** The package that a name is offered in. Without one, it is looked up in the repos that the manifests require. */
  packageOf(namespace: string, key: string): string | undefined;
  /** Whether other repos may use what a file declares. By default, they may. */
  isPublic?(path: string, repo: RepoContents): boolean;
  /** Which of the files that share a key are meant. */
  choose(paths: readonly string[], key: string, from: Module, workspace: Workspace): readonly string[];
}

export class Namespaces {
  readonly #policy: Policy;

  constructor(policy: Policy) {
    this.#policy = policy;
  }

  share(namespace: string, key: string, file: FileDraft, combine?: Combiner): Variable {
    return file.shared(this.#nameOf(namespace, key), combine);
  }

  /** Makes a type one part of all those with its qualified name. Gives the bases that this file names. */
  addPart(type: ObjectDraft, qualifiedName: string, file: FileDraft): Variable {
    const inside = imported(insideOf(qualifiedName));
    const bases: Expression = member(inside, BASES);
    type.member(PROTOCOL.rest).declare(() => inside);
    type.extends.push(() => bases);
    if (type.parent === file.module) type.sharedRegion = { type: type.name };
    return this.share(insideOf(qualifiedName), BASES, file);
  }

  get rules(): Omit<ModuleRules, "builtIns"> & Required<Pick<ModuleRules, "findMember">> {
    const { projects } = this.#policy;
    return {
      isManifest: projects.isManifest,
      summarizeManifest: projects.summarize,
      packagesOf: (repo) => [...projects.packagesAmong(repo.manifests), ...this.#offeredBy(repo)],
      findModule: (namespace, folder, workspace) => this.#moduleOf(namespace, folder, workspace),
      findMember: (module, key, workspace) => this.#find(module, key, workspace),
    };
  }

  #nameOf(namespace: string, key: string): string {
    return `${this.#policy.ecosystem} ${namespace} ${key}`;
  }

  /** Which repo holds a namespace is settled for each name, because repos may hold a part of it each. */
  #moduleOf(namespace: string, folder: FileRef, workspace: Workspace): Module {
    const parts = namespace.startsWith(insideOf(""))
      ? workspace.sharers(folder.repo, this.#nameOf(namespace, BASES))
      : [];
    // Most types have one part. Then no search is made for each name that they lack, nor remembered.
    if (parts.length === 1 && parts[0]) {
      return { repo: folder.repo, path: parts[0], isFolder: false, namespace: this.#nameOf(namespace, "") };
    }
    const required = namespace ? undefined : this.#policy.projects.requiredOfOthers(folder.repo, workspace);
    return { ...folder, isFolder: true, namespace, required };
  }

  #find(module: Module, key: string, workspace: Workspace): SharedName[] {
    const name = this.#nameOf(module.namespace ?? "", key);
    const sharers = (repo: string): readonly string[] => this.#policy.projects.sharers(repo, name, module, workspace);
    const offers = ({ repo }: { repo: string }): boolean => sharers(repo).length > 0;
    const repo = offers(module) ? module.repo : this.#providerOf(module, key, offers, workspace);
    if (repo === undefined) return [];
    return this.#policy.choose(sharers(repo), key, module, workspace).map((path) => ({ repo, path, name }));
  }

  #providerOf(
    { repo, namespace = "", required = [] }: Module,
    key: string,
    offers: (provider: { repo: string }) => boolean,
    workspace: Workspace,
  ): string | undefined {
    if (namespace.startsWith(insideOf(""))) return undefined;
    const { ecosystem, projects, packageOf } = this.#policy;
    const name = packageOf(namespace, key);
    const providers = name
      ? workspace.providers(ecosystem, name, repo, offers, projects.isRequiredBy(repo, workspace))
      : required.flatMap((project) => workspace.providers(projects.ecosystem, project, repo, offers));
    return providers[0]?.repo;
  }

  #offeredBy(repo: RepoContents): Package[] {
    const { ecosystem, packageOf, isPublic } = this.#policy;
    const prefix = `${ecosystem} `;
    const packages = [...repo.shared].flatMap(([path, names]) => {
      if (!names[0]?.startsWith(prefix) || isPublic?.(path, repo) === false) return [];
      return names.flatMap((name) => {
        const [, namespace = "", key = ""] = name.split(" ");
        return (!namespace.startsWith(insideOf("")) && packageOf(namespace, key)) || [];
      });
    });
    return distinct(packages)
      .sort()
      .map((name) => ({ ecosystem, name, root: "" }));
  }
}

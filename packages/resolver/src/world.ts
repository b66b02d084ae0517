import {
  baseName,
  childPath,
  compareText,
  type FileRef,
  folderOf,
  getOrCreate,
  LONGEST_PATH,
  type Module,
  type ModuleRules,
  type Provider,
  type ProviderTest,
  type SharedName,
  type Workspace,
} from "@vital/model";
import type { Catalog, SurfaceIndex } from "./catalog.ts";
import { coarsenKeys, isUndecidedKey, keys } from "./keys.ts";
import { MAX_VALUES } from "./value.ts";

interface Recorded<T> {
  result: T;
  reads: Set<string>;
}

interface Answer<T> extends Recorded<T> {
  /** Whether it needed a package that several repos offer. */
  isUndecided: boolean;
}

interface Wildcards {
  files: SurfaceIndex[];
  variants: SurfaceIndex[][];
}

export const withVariants = (module: Module): Module[] =>
  module.variants ? [module, ...module.variants.map((path) => ({ ...module, path }))] : [module];

const areOfOneRepo = (providers: Provider[]): boolean => providers.every(({ repo }) => repo === providers[0]?.repo);

/** The only way that resolution sees other files. It records each key read, misses included. */
export class World implements Workspace {
  readonly #catalog: Catalog;
  readonly #answers = new Map<ModuleRules | undefined, Map<string, Answer<unknown>>>();
  readonly #wildcards = new Map<SurfaceIndex, Recorded<Wildcards>>();
  #reads = new Set<string>();

  constructor(catalog: Catalog) {
    this.#catalog = catalog;
  }

  record<T>(work: () => T): Recorded<T> {
    const outer = this.#reads;
    const reads = new Set<string>();
    this.#reads = reads;
    try {
      return { result: work(), reads: coarsenKeys(reads) };
    } finally {
      this.#reads = outer;
    }
  }

  isTestPath(path: string): boolean {
    return this.#catalog.isTestPath(path);
  }

  surface(file: FileRef): SurfaceIndex | undefined {
    this.#reads.add(keys.surface(file));
    return this.#catalog.repo(file.repo).surface(file.path);
  }

  findModule(specifier: string, from: SurfaceIndex): Answer<Module | undefined> {
    // Each start of a specifier may be tried as a path.
    if (specifier.length > LONGEST_PATH) return { result: undefined, reads: new Set(), isUndecided: false };
    const folder = { repo: from.repo, path: folderOf(from.path) };
    const question = `module\0${folder.repo}/${folder.path}\0${specifier}`;
    const { rules } = from;
    const answer = this.#cached(rules, question, () => this.#real(rules.findModule(specifier, folder, this)));
    const chosen = answer.result?.variants && rules.chooseVariants?.(answer.result, from.path);
    return chosen ? { ...answer, result: chosen } : answer;
  }

  /** Whether an import leads nowhere, though it can only mean code of the workspace's own. */
  isMissing(specifier: string, from: SurfaceIndex): boolean {
    const { repo, path, rules } = from;
    if (!rules.mayBePublished || specifier.length > LONGEST_PATH) return false;
    const folder = { repo, path: folderOf(path) };
    const find = (): boolean =>
      !this.findModule(specifier, from).result && !rules.mayBePublished?.(specifier, folder, this);
    return this.#cached(rules, `lost\0${repo}/${folder.path}\0${specifier}`, find).result;
  }

  findSubmodule(parent: Module, name: string, rules: ModuleRules): Answer<Module | undefined> {
    const question = `submodule\0${parent.repo}/${parent.path}\0${parent.namespace}\0${name}`;
    return this.#cached(rules, question, () => this.#real(rules.findSubmodule?.(parent, name, this)));
  }

  findMember(parent: Module, name: string, rules: ModuleRules): Answer<SharedName[]> {
    const question = `member\0${parent.repo}/${parent.path}\0${parent.namespace}\0${name}`;
    return this.#cached(rules, question, () => rules.findMember?.(parent, name, this).slice(0, MAX_VALUES) ?? []);
  }

  /** The files whose every export this one passes on. */
  wildcardsOf(file: SurfaceIndex): readonly SurfaceIndex[] {
    if (file.wildcards.length === 0) return [];
    return this.#wildcardsOf(file).files;
  }

  /** One of a file's wildcards, with the files that take its place on other platforms. */
  wildcardVariants(file: SurfaceIndex, passed: SurfaceIndex): readonly SurfaceIndex[] {
    return this.#wildcardsOf(file).variants.find((group) => group.includes(passed)) ?? [passed];
  }

  #wildcardsOf(file: SurfaceIndex): Wildcards {
    const follow = (specifier: string): SurfaceIndex[] => {
      const module = this.findModule(specifier, file).result;
      return module && !module.isFolder ? withVariants(module).flatMap((each) => this.surface(each) ?? []) : [];
    };
    const find = (): Wildcards => {
      const groups = file.wildcards.map(follow);
      return { files: groups.flat(), variants: groups.filter((group) => group.length > 1) };
    };
    return this.#replayReads(getOrCreate(this.#wildcards, file, () => this.record(find))).result;
  }

  hasFile(repo: string, path: string): boolean {
    const real = this.#entry(repo, path);
    return this.#catalog.repo(real.repo).tree.files.has(real.path);
  }

  hasFolder(repo: string, path: string): boolean {
    const real = this.#entry(repo, path);
    return this.#catalog.repo(real.repo).tree.folders.has(real.path);
  }

  endingsOf(owner: string, written: string): string[] {
    const { repo, path: folder } = this.realPlace({ repo: owner, path: folderOf(written) });
    const path = childPath(folder, baseName(written));
    this.#reads.add(keys.entry({ repo, path }));
    const { tree } = this.#catalog.repo(repo);
    return tree.endingsOf(path).filter((ending) => !tree.links.has(path + ending) || this.hasFile(repo, path + ending));
  }

  realPlace({ repo, path }: FileRef): FileRef {
    this.#reads.add(keys.links(repo));
    const { tree } = this.#catalog.repo(repo);
    const real = tree.realPath(path);
    const inner = tree.inNested(real);
    return inner ? this.realPlace(inner) : { repo, path: real };
  }

  links(repo: string): Iterable<string> {
    this.#reads.add(keys.links(repo));
    const { links, nested } = this.#catalog.repo(repo).tree;
    return [...links.keys(), ...nested.keys()];
  }

  manifest(repo: string, path: string): unknown {
    const real = this.realPlace({ repo, path });
    return this.manifests(real.repo).get(real.path);
  }

  manifests(repo: string): ReadonlyMap<string, unknown> {
    this.#reads.add(keys.manifests(repo));
    return this.#catalog.repo(repo).manifests;
  }

  sharers(repo: string, name: string): readonly string[] {
    this.#reads.add(keys.shared(repo, name));
    return this.#catalog.repo(repo).sharers(name);
  }

  remember<T>(question: string, work: () => T): T {
    return this.#cached(undefined, question, work).result;
  }

  allProviders(ecosystem: string, name: string): Provider[] {
    this.#reads.add(keys.providers(ecosystem, name));
    return this.#catalog.providers(ecosystem, name).toSorted((a, b) => compareText(a.repo, b.repo));
  }

  isOffered(ecosystem: string, name: string): boolean {
    this.#reads.add(keys.providers(ecosystem, name));
    return this.#catalog.providers(ecosystem, name).length > 0;
  }

  providers(
    ecosystem: string,
    name: string,
    importer: string,
    fits: ProviderTest = () => true,
    isRequired: ProviderTest = () => false,
  ): Provider[] {
    this.#reads.add(keys.providers(ecosystem, name));
    const offered = this.#catalog.providers(ecosystem, name);
    const own = offered.filter((provider) => provider.repo === importer && fits(provider));
    if (own.length > 0) return own;
    const others = offered.filter((provider) => provider.repo !== importer && fits(provider));
    if (areOfOneRepo(others)) return others;
    const chosen = others.filter(({ repo }) => repo === this.#catalog.chosenProvider(importer, name));
    this.#reads.add(keys.links(importer));
    const inside = new Set(this.#catalog.repo(importer).tree.nested.values());
    const nested = others.filter(({ repo }) => inside.has(repo));
    const settled = [chosen, nested].find((some) => some.length > 0) ?? others.filter(isRequired);
    if (settled.length > 0 && areOfOneRepo(settled)) return settled;
    this.#reads.add(keys.undecided(ecosystem, name));
    return [];
  }

  #entry(repo: string, path: string): FileRef {
    const real = this.realPlace({ repo, path });
    this.#reads.add(keys.entry(real));
    return real;
  }

  /** A file is indexed only where it really is. */
  #real(module: Module | undefined): Module | undefined {
    if (!module || module.isFolder) return module;
    const real = this.realPlace(module);
    const variants = module.variants?.map((path) => this.realPlace({ ...module, path }));
    return { ...module, ...real, variants: variants?.flatMap(({ repo, path }) => (repo === real.repo ? path : [])) };
  }

  #cached<T>(rules: ModuleRules | undefined, question: string, find: () => T): Answer<T> {
    const answers = getOrCreate(this.#answers, rules, () => new Map());
    const answer = getOrCreate(answers, question, () => {
      const recorded = this.record(find);
      return { ...recorded, isUndecided: [...recorded.reads].some(isUndecidedKey) };
    });
    return this.#replayReads(answer as Answer<T>);
  }

  /** A cached answer still depends on every key that was read to compute it. */
  #replayReads<T extends Recorded<unknown>>(answer: T): T {
    for (const key of answer.reads) this.#reads.add(key);
    return answer;
  }
}

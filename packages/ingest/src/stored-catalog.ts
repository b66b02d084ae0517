import { languageNamed } from "@vital/languages";
import {
  compareText,
  type Draft,
  type FileState,
  getOrCreate,
  groupBy,
  type Provider,
  type RepoRecord,
  type Surface,
  unpack,
} from "@vital/model";
import { type Catalog, keys, type RepoCatalog, toSurfaceIndex } from "@vital/resolver";
import { foldersOf, isSource } from "./changes.ts";
import { choicesOf } from "./provider-choices.ts";

class NotLoaded extends Error {
  readonly load: () => Promise<unknown>;

  constructor(load: () => Promise<unknown>) {
    super("Resolution reached something that is not loaded");
    this.load = load;
  }
}

/** The paths that share each name, in order. */
function sharersByName(states: FileState[]): Map<string, string[]> {
  const sharers = new Map<string, string[]>();
  for (const { path, shared } of states.toSorted((a, b) => compareText(a.path, b.path))) {
    for (const name of shared) getOrCreate(sharers, name, () => []).push(path);
  }
  return sharers;
}

/** The store's repos, loaded as resolution reaches them. */
export class StoredCatalog implements Catalog {
  readonly #draft: Draft;
  readonly #records: RepoRecord[];
  readonly #providers: Map<string, (Provider & { key: string })[]>;
  readonly #choices: Map<string, Map<string, string>>;
  readonly #loaded = new Map<string, RepoCatalog>();
  readonly #sharers = new Map<string, Map<string, string[]>>();

  constructor(draft: Draft, records: RepoRecord[]) {
    this.#draft = draft;
    this.#records = records;
    const providers = records.flatMap(({ name: repo, packages }) =>
      packages.map(({ ecosystem, name, root }) => ({ repo, root, key: keys.providers(ecosystem, name) })),
    );
    this.#providers = groupBy(providers, ({ key }) => key);
    this.#choices = new Map(records.map((record) => [record.name, choicesOf(record)]));
  }

  /** Resolution is synchronous and a store is not, so pure work that reaches a new repo is run again once it is loaded. */
  async run<T>(work: () => T): Promise<T> {
    for (;;) {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof NotLoaded)) throw error;
        await error.load();
      }
    }
  }

  repo(name: string): RepoCatalog {
    const repo = this.#loaded.get(name);
    if (!repo) throw new NotLoaded(async () => this.#loaded.set(name, await this.#load(name)));
    return repo;
  }

  providers(ecosystem: string, name: string): Provider[] {
    return this.#providers.get(keys.providers(ecosystem, name)) ?? [];
  }

  chosenProvider(importer: string, name: string): string | undefined {
    return this.#choices.get(importer)?.get(name);
  }

  /** Loaded apart from the surfaces, because most languages never ask. */
  #sharersIn(repo: string): Map<string, string[]> {
    const sharers = this.#sharers.get(repo);
    if (sharers) return sharers;
    throw new NotLoaded(async () => this.#sharers.set(repo, sharersByName(await this.#draft.fileStates(repo))));
  }

  async #load(repo: string): Promise<RepoCatalog> {
    const surfaces = await this.#draft.surfaces(repo);
    const sources = new Set([...surfaces].flatMap(([path, stored]) => (isSource(stored) ? path : [])));
    const folders = foldersOf(sources);
    const manifests = new Map(this.#records.find(({ name }) => name === repo)?.manifests);
    const indexes = new Map<string, ReturnType<RepoCatalog["surface"]>>();
    return {
      hasFile: (path) => sources.has(path),
      hasFolder: (path) => folders.has(path),
      manifests,
      sharers: (name) => this.#sharersIn(repo).get(name) ?? [],
      surface: (path) =>
        getOrCreate(indexes, path, () => {
          const stored = surfaces.get(path);
          const rules = stored && languageNamed(stored.language)?.modules;
          return rules && toSurfaceIndex({ repo, path }, unpack<Surface>(stored.surface), rules);
        }),
    };
  }
}

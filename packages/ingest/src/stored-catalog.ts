import { languageNamed } from "@vital/languages";
import { type Draft, getOrCreate, groupBy, type Provider, type RepoRecord } from "@vital/model";
import { type Catalog, keys, type RepoCatalog, toSurfaceIndex } from "@vital/resolver";
import { foldersOf } from "./changes.ts";

class NotLoaded extends Error {
  readonly repo: string;

  constructor(repo: string) {
    super(`${repo} is not loaded`);
    this.repo = repo;
  }
}

/** The store's repos, loaded as resolution reaches them. */
export class StoredCatalog implements Catalog {
  readonly #draft: Draft;
  readonly #records: RepoRecord[];
  readonly #providers: Map<string, (Provider & { key: string })[]>;
  readonly #loaded = new Map<string, RepoCatalog>();

  constructor(draft: Draft, records: RepoRecord[]) {
    this.#draft = draft;
    this.#records = records;
    const providers = records.flatMap(({ name: repo, packages }) =>
      packages.map(({ ecosystem, name, root }) => ({ repo, root, key: keys.providers(ecosystem, name) })),
    );
    this.#providers = groupBy(providers, ({ key }) => key);
  }

  /** Resolution is synchronous and a store is not, so pure work that reaches a new repo is run again once it is loaded. */
  async run<T>(work: () => T): Promise<T> {
    for (;;) {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof NotLoaded)) throw error;
        this.#loaded.set(error.repo, await this.#load(error.repo));
      }
    }
  }

  repo(name: string): RepoCatalog {
    const repo = this.#loaded.get(name);
    if (!repo) throw new NotLoaded(name);
    return repo;
  }

  providers(ecosystem: string, name: string): Provider[] {
    return this.#providers.get(keys.providers(ecosystem, name)) ?? [];
  }

  chosenProvider(): string | undefined {
    return undefined;
  }

  async #load(repo: string): Promise<RepoCatalog> {
    const surfaces = await this.#draft.surfaces(repo);
    const folders = foldersOf(surfaces.keys());
    const manifests = new Map(this.#records.find(({ name }) => name === repo)?.manifests);
    const indexes = new Map<string, ReturnType<RepoCatalog["surface"]>>();
    return {
      hasFile: (path) => surfaces.has(path),
      hasFolder: (path) => folders.has(path),
      manifest: (path) => manifests.get(path),
      sharers: () => [],
      surface: (path) =>
        getOrCreate(indexes, path, () => {
          const stored = surfaces.get(path);
          const rules = stored && languageNamed(stored.language)?.modules;
          return rules && toSurfaceIndex({ repo, path }, JSON.parse(stored.surface), rules);
        }),
    };
  }
}

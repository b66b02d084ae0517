import { languageNamed } from "@vital/languages";
import { isTestPath } from "@vital/languages/profiles";
import {
  type Body,
  compareText,
  type FileRef,
  type FileState,
  getOrCreate,
  groupBy,
  type Ledger,
  type Provider,
  type RepoRecord,
  type Resolution,
  SourceTree,
  type StoredSurface,
  type Surface,
} from "@vital/model";
import { type Catalog, keys, type RepoCatalog, resolveFile, toSurfaceIndex, World } from "@vital/resolver";
import { isSource } from "../changes.ts";
import { unpack } from "../packing.ts";
import { choicesOf } from "../provider-choices.ts";

/** Part of one repo, as plain data. The sharers come apart from the surfaces, because most languages never ask. */
export type Supply =
  { repo: string; surfaces: Map<string, StoredSurface> } | { repo: string; sharers: Map<string, string[]> };

export class NotSupplied extends Error {
  readonly repo: string;
  readonly part: "surfaces" | "sharers";

  constructor(repo: string, part: NotSupplied["part"]) {
    super(`Resolution reached the ${part} of ${repo}, which it has not been given`);
    this.repo = repo;
    this.part = part;
  }
}

type Supplier = Pick<Ledger, "surfaces" | "fileStates">;

export const supplyFrom = async (ledger: Supplier, { repo, part }: NotSupplied): Promise<Supply> =>
  part === "surfaces"
    ? { repo, surfaces: await ledger.surfaces(repo) }
    : { repo, sharers: sharersByName(await ledger.fileStates(repo)) };

/** The paths that share each name, in order. */
function sharersByName(states: FileState[]): Map<string, string[]> {
  const sharers = new Map<string, string[]>();
  for (const { path, shared } of states.toSorted((a, b) => compareText(a.path, b.path))) {
    for (const name of shared) getOrCreate(sharers, name, () => []).push(path);
  }
  return sharers;
}

/** The repos that it has been given. It throws `NotSupplied` for any other. */
export class SuppliedCatalog implements Catalog {
  /** All that it has been given, in order. */
  readonly supplies: Supply[] = [];
  readonly isTestPath = isTestPath;
  readonly #world = new World(this);
  readonly #records: RepoRecord[];
  readonly #providers: Map<string, (Provider & { key: string })[]>;
  readonly #choices: Map<string, Map<string, string>>;
  readonly #loaded = new Map<string, RepoCatalog>();
  readonly #sharers = new Map<string, Map<string, string[]>>();

  constructor(records: RepoRecord[]) {
    this.#records = records;
    const providers = records.flatMap(({ name: repo, packages }) =>
      packages.map(({ ecosystem, name, root }) => ({ repo, root, key: keys.providers(ecosystem, name) })),
    );
    this.#providers = groupBy(providers, ({ key }) => key);
    this.#choices = new Map(records.map((record) => [record.name, choicesOf(record)]));
  }

  add(supply: Supply): void {
    this.supplies.push(supply);
    if ("sharers" in supply) this.#sharers.set(supply.repo, supply.sharers);
    else this.#loaded.set(supply.repo, this.#catalogOf(supply.repo, supply.surfaces));
  }

  resolve(file: FileRef, references: string): Resolution {
    return resolveFile(file, unpack<Body>(references), this.#world);
  }

  /** Resolution is synchronous and a store is not, so work that reaches a new repo is run again once that is read. */
  async resolveFrom(ledger: Supplier, file: FileRef, references: string): Promise<Resolution> {
    for (;;) {
      try {
        return this.resolve(file, references);
      } catch (error) {
        if (!(error instanceof NotSupplied)) throw error;
        this.add(await supplyFrom(ledger, error));
      }
    }
  }

  repo(name: string): RepoCatalog {
    const repo = this.#loaded.get(name);
    if (!repo) throw new NotSupplied(name, "surfaces");
    return repo;
  }

  providers(ecosystem: string, name: string): Provider[] {
    return this.#providers.get(keys.providers(ecosystem, name)) ?? [];
  }

  chosenProvider(importer: string, name: string): string | undefined {
    return this.#choices.get(importer)?.get(name);
  }

  #sharersIn(repo: string): Map<string, string[]> {
    const sharers = this.#sharers.get(repo);
    if (sharers) return sharers;
    throw new NotSupplied(repo, "sharers");
  }

  #catalogOf(repo: string, surfaces: Map<string, StoredSurface>): RepoCatalog {
    const sources = new Set([...surfaces.keys()].filter((path) => isSource(surfaces.get(path) as StoredSurface)));
    const record = this.#records.find(({ name }) => name === repo);
    const indexes = new Map<string, ReturnType<RepoCatalog["surface"]>>();
    return {
      tree: new SourceTree(sources, record?.links, record?.nested),
      manifests: new Map(record?.manifests),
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

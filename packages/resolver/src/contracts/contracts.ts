// Finds the contracts' declarations that a name in code stands for.
import {
  bestBy,
  CONTRACTS,
  groupBy,
  isType,
  plainName,
  plainPath,
  type StubRules,
  sharedContractName,
} from "@vital/model";
import type { Declared, SurfaceIndex } from "../catalog.ts";
import type { Evaluation } from "../evaluation.ts";
import { sharedValues } from "../modules.ts";
import { isObject } from "../value.ts";

/** One declaration, in each copy of its contract. */
export type Copies = readonly Declared[];

/** Where code found a name. */
export interface Source {
  /** Dotted, without the name itself. */
  qualifiers: readonly string[];
  stub?: SurfaceIndex["stub"];
}

export interface Found {
  copies: Copies;
  /** How much of the source agrees with the contract. Zero if nothing does. */
  fit: number;
}

const MOST_COPIES = 32;
/** What follows a module's name in a path of a file. */
const EXTENSIONS = /(?<=.\.)(?:(?:grpc|pb|[a-z]{1,3})\.)+$/;

export const fullNameOf = ({ file, declaration }: Declared): string =>
  [file.contract?.package, declaration.key].filter(Boolean).join(".");

export class Contracts {
  readonly #user: SurfaceIndex;
  readonly #rules: StubRules;
  readonly #types: Evaluation;
  readonly #named = new Map<string, Declared[]>();

  constructor(user: SurfaceIndex, rules: StubRules, types: Evaluation) {
    this.#user = user;
    this.#rules = rules;
    this.#types = types;
  }

  /** The top-level declarations that have this name in any casing. */
  named(written: string): Declared[] {
    const name = plainName(written);
    const known = this.#named.get(name);
    if (known) return known;
    const [{ world }, shared] = [this.#types, sharedContractName(name)];
    const places = world
      .allProviders(CONTRACTS, name)
      .flatMap(({ repo }) => world.sharers(repo, shared).map((path) => ({ repo, path, name: shared })));
    const found = sharedValues(places, this.#types).flatMap((value) => (isObject(value) ? value.of : []));
    this.#named.set(name, found);
    return found;
  }

  /** Whether a source is generated code, by what it is called. */
  isGenerated({ qualifiers, stub }: Source): boolean {
    return stub !== undefined || qualifiers.some((path) => this.#rules.generatedPaths.test(plainPath(path)));
  }

  service(name: string, source: Source): Found | undefined {
    const services = this.named(name).filter(({ declaration }) => declaration.kind === "interface");
    return this.#best(services, source, true);
  }

  /** A message or an enum. In generated code that does not fit, it needs a name of several words or a telling module. */
  type(name: string, source: Source): Found | undefined {
    const types = this.named(name).filter(({ declaration }) => isType(declaration) && declaration.kind !== "interface");
    const found = this.#best(types, source, source.stub !== undefined);
    const isDistinctive = /[a-z0-9][A-Z]/.test(found?.copies[0]?.declaration.key ?? "");
    if (!found || found.fit > 0) return found;
    const modules = source.qualifiers.map((path) => path.slice(path.lastIndexOf(".") + 1));
    const isSure = isDistinctive || (!source.stub && this.isGenerated({ qualifiers: modules }));
    return isSure && this.isGenerated(source) ? found : undefined;
  }

  /** Of several packages, the one that fits best, or else the only one in the user's repo. */
  #best(all: Declared[], source: Source, isLoose: boolean): Found | undefined {
    const stated = source.stub?.package;
    const possible = all.filter(({ file }) => stated === undefined || file.contract?.package === stated);
    const options = [...groupBy(possible, fullNameOf).values()].map((copies) => ({
      copies: copies.slice(0, MOST_COPIES),
      fit: Math.max(Number(stated !== undefined), ...copies.map(({ file }) => fitOf(file, source, isLoose))),
    }));
    const isOwn = ({ copies }: Found): number => Number(copies.some(({ file }) => file.repo === this.#user.repo));
    const [best, other] = bestBy(
      bestBy(options, ({ fit }) => fit),
      isOwn,
    );
    return other ? undefined : best;
  }
}

/** A message's namespace must come last, or before its module, since a project's other packages may lie under it. */
function fitOf({ contract }: SurfaceIndex, { qualifiers }: Source, isLoose: boolean): number {
  const { namespaces = [], modules = [] } = contract ?? {};
  const fits = qualifiers.map(plainPath).map((path) => {
    const has = (whole: string, part: string): boolean => (isLoose ? whole.includes(part) : whole.endsWith(part));
    const endings = [path, ...cutsOf(path)];
    const module = modules.find((each) => endings.some((whole) => has(whole, each)));
    const outer = module ? path.slice(0, path.lastIndexOf(module) + 1) : path;
    const lengths = namespaces.filter((each) => has(path, each) || has(outer, each)).map(({ length }) => length);
    return Number(module !== undefined) + Math.max(0, ...lengths);
  });
  return Math.max(0, ...fits);
}

/** A path without one or more of the parts that may be its extensions. */
function cutsOf(path: string): string[] {
  const first = EXTENSIONS.exec(path)?.index ?? path.length;
  return [...path.matchAll(/\./g)]
    .filter(({ index }) => index + 1 >= first)
    .map(({ index }) => path.slice(0, index + 1));
}

// A service is a repo, or a folder of one. It is known by that name, and by those that configuration gives it.
import { baseName, distinct, distinctBy, getOrCreate, groupBy, isInFolder, type RepoRecord } from "@vital/model";
import type { Place, Placed } from "./endpoint.ts";

export interface Service {
  repo: string;
  folder: string;
}

const COMMON =
  /^(services?|svc|srv|server|api|app|web|ms|microservice|url|uri|host|addr|address|base|endpoint|client|https?|local)$/;

/** Its telling words, without case, separators or plurals. */
export function wordsOf(name: string): string[] {
  const words = name.replace(/(?<=[a-z0-9])(?=[A-Z])/g, " ").toLowerCase();
  return words
    .split(/[^a-z0-9]+/)
    .filter((word) => word && !COMMON.test(word))
    .map((word) => word.replace(/(?<=...)(service)?s?$/, ""));
}

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9:]/g, "");

const telling = (name: string): string => (name.startsWith(":") ? "" : wordsOf(name).join(""));

const isAlike = (a: string, b: string): boolean =>
  plain(a) === plain(b) || (telling(a) !== "" && telling(a) === telling(b));

export const isOf = ({ repo, path }: Place, service: Service): boolean =>
  repo === service.repo && isInFolder(path, service.folder);

export class Services {
  readonly #byName = new Map<string, Service[]>();
  readonly #byWords = new Map<string, Service[]>();
  readonly #declared: Map<string, Placed<"name">[]>;
  readonly #chosen: Map<string, Map<string, string>>;

  /** `servers` are the files that serve or forward anything. Only their services can be asked for by name. */
  constructor(
    servers: readonly Place[],
    names: readonly Placed<"name">[],
    records: readonly Pick<RepoRecord, "name" | "services">[],
  ) {
    const real = names.filter(({ place }) => !place.isTest);
    this.#declared = groupBy(real, ({ name }) => plain(name));
    const byRepo = groupBy(
      distinctBy(servers, ({ repo, path }) => `${repo}/${path}`),
      ({ repo }) => repo,
    );
    for (const [repo, places] of byRepo) {
      this.#add(repo, [{ repo, folder: "" }]);
      for (const folder of distinct(places.map(({ project }) => project)))
        this.#add(baseName(folder), [{ repo, folder }]);
    }
    const isServing = (service: Service): boolean =>
      byRepo.get(service.repo)?.some((place) => isOf(place, service)) ?? false;
    const own = (name: Placed<"name">): Service[] => [ownService(name) ?? []].flat().filter(isServing);
    for (const name of real) this.#add(name.name, own(name));
    for (const name of real.filter((each) => own(each).length === 0))
      this.#add(name.name, name.sameAs?.map((other) => this.named(other)).find(({ length }) => length > 0) ?? []);
    this.#chosen = new Map(
      records.map(({ name, services }) => [
        name,
        new Map(services?.choices.map(([key, to]) => [key.toLowerCase(), to])),
      ]),
    );
  }

  /** Those whose name, host or `:PORT` this is. */
  named(name: string): readonly Service[] {
    return this.#byName.get(plain(name)) ?? this.#byWords.get(telling(name)) ?? [];
  }

  /** Those whose name is the longest run of words in a name such as `CART_SERVICE_URL`. */
  suggestedBy(name: string): readonly Service[] {
    const words = wordsOf(name).slice(0, 8);
    for (let length = words.length; length > 0; length--) {
      const runs = words.slice(length - 1).map((_, start) => words.slice(start, start + length).join(""));
      const found = distinct(runs.flatMap((run) => this.#byWords.get(run) ?? []));
      if (found.length > 0) return found;
    }
    return [];
  }

  /** Whether a file is part of the service of this name, which need not serve anything. */
  isCalled(place: Place, name: string): boolean {
    const declared = this.#declared.get(plain(name)) ?? [];
    const services = [...this.named(name), ...declared.flatMap((each) => ownService(each) ?? [])];
    const names = [name, ...declared.flatMap(({ sameAs = [] }) => sameAs)];
    return (
      services.some((service) => isOf(place, service)) ||
      names.some((each) => isAlike(each, place.repo) || isAlike(each, baseName(place.project)))
    );
  }

  /** What the configuration says of the first of these that it names. Null is outside the workspace. */
  chosen(repo: string, keys: () => readonly string[]): Service | null | undefined {
    const choices = this.#chosen.get(repo);
    const choice = choices?.size
      ? keys()
          .map((key) => choices.get(key.toLowerCase()))
          .find((to) => to !== undefined)
      : undefined;
    if (!choice) return choice === "" ? null : undefined;
    const [name = "", ...folders] = choice.split("/").filter(Boolean);
    return { repo: name, folder: folders.join("/") };
  }

  #add(name: string, services: readonly Service[]): void {
    if (!name || services.length === 0) return;
    for (const [names, key] of [
      [this.#byName, plain(name)],
      [this.#byWords, telling(name)],
    ] as const) {
      const known = key ? getOrCreate(names, key, () => []) : [];
      known.push(
        ...services.filter(({ repo, folder }) => !known.some((each) => each.repo === repo && each.folder === folder)),
      );
    }
  }
}

function ownService({ folder, sameAs, place }: Placed<"name">): Service | undefined {
  return folder === undefined && sameAs ? undefined : { repo: place.repo, folder: folder ?? place.project };
}

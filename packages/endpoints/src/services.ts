// A service is a project of a repo. It is known by their names, and by those that its configuration gives it.
import { baseName, distinct, getOrCreate, isInFolder, type RepoRecord } from "@vital/model";
import type { Place, Placed } from "./endpoint.ts";

export type Service = Pick<Place, "repo" | "project">;

const COMMON =
  /^(service|svc|srv|server|api|app|web|ms|microservice|url|uri|host|addr|address|base|endpoint|client|https?|local)$/;

/** Its telling words, without case, separators or plurals. */
export function wordsOf(name: string): string[] {
  const words = name
    .replace(/(?<=[a-z0-9])(?=[A-Z])/g, " ")
    .toLowerCase()
    .split(/[^a-z0-9]+/);
  return words.map((word) => word.replace(/(?<=...)(service)?s?$/, "")).filter((word) => word && !COMMON.test(word));
}

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9:]/g, "");

export const isOf = (place: Service, { repo, project }: Service): boolean =>
  place.repo === repo && (place.project === project || isInFolder(place.project, project));

export class Services {
  readonly #byName = new Map<string, Service[]>();
  readonly #byWords = new Map<string, Service[]>();
  readonly #chosen: Map<string, Map<string, string>>;

  constructor(
    places: readonly Place[],
    names: readonly Placed<"name">[],
    records: readonly Pick<RepoRecord, "name" | "services">[],
  ) {
    const seen = new Set<string>();
    const add = (name: string, service: Service): void => {
      if (!name || seen.size === seen.add([name, service.repo, service.project].join("\0")).size) return;
      getOrCreate(this.#byName, plain(name), () => []).push(service);
      const words = name.startsWith(":") ? "" : wordsOf(name).join("");
      if (words) getOrCreate(this.#byWords, words, () => []).push(service);
    };
    for (const { repo, project } of places) {
      add(repo, { repo, project: "" });
      add(baseName(project), { repo, project });
    }
    for (const { name, folder, place } of names)
      if (!place.isTest) add(name, { repo: place.repo, project: folder ?? place.project });
    this.#chosen = new Map(
      records.map(({ name, services }) => [
        name,
        new Map(services?.choices.map(([key, to]) => [key.toLowerCase(), to])),
      ]),
    );
  }

  /** Those whose name, host or `:PORT` this is. */
  named(name: string): readonly Service[] {
    return this.#byName.get(plain(name)) ?? this.#byWords.get(wordsOf(name).join("")) ?? [];
  }

  /** Those that say that they are at this host. */
  exactlyNamed(host: string): readonly Service[] | undefined {
    return this.#byName.get(plain(host));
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

  /** What the configuration says of the first of these that it names. Null is outside the workspace. */
  chosen(repo: string, keys: readonly string[]): Service | null | undefined {
    const choices = this.#chosen.get(repo);
    const choice = choices?.size
      ? keys.map((key) => choices.get(key.toLowerCase())).find((to) => to !== undefined)
      : undefined;
    if (!choice) return choice === "" ? null : undefined;
    const [name = "", ...folders] = choice.split("/");
    return { repo: name, project: folders.join("/") };
  }
}

import { type FileTraffic, getOrCreate, type RepoRecord, type Wiring } from "@vital/model";
import type { Placed } from "./endpoint.ts";
import { Services } from "./services.ts";
import { Settings } from "./settings.ts";

/** The workspace's wiring, as each protocol's matcher reads it. */
export class Surroundings {
  readonly services: Services;
  readonly settings: Settings;
  readonly #byKind = new Map<string, Placed<Wiring["is"]>[]>();

  constructor(files: readonly FileTraffic<"wiring">[], records: readonly Pick<RepoRecord, "name" | "services">[]) {
    for (const { items, ...place } of files)
      for (const fact of items) getOrCreate(this.#byKind, fact.is, () => []).push({ ...fact, place });
    const servers = [...this.all("route"), ...this.all("forward")].map(({ place }) => place);
    this.services = new Services(servers, this.all("name"), records);
    this.settings = new Settings(this.all("setting"), this.services);
  }

  all<Kind extends Wiring["is"]>(kind: Kind): readonly Placed<Kind>[] {
    return (this.#byKind.get(kind) ?? []) as Placed<Kind>[];
  }
}

// The prefixes that a router has, by all the ways in which it is mounted.
import { distinctBy, getOrCreate, groupBy, inAnyImplementation, joinPaths } from "@vital/model";
import { type Place, type Placed, preferring } from "./endpoint.ts";
import { sharedWith } from "./nearest.ts";
import type { Services } from "./services.ts";

export interface Prefix {
  path: string;
  /** What its routes' names start with. */
  name: string;
  isLoose: boolean;
}

const MOST_PREFIXES = 16;
const DEEPEST = 100;
const ROOT: Prefix = { path: "", name: "", isLoose: false };

const keyOf = (router: string, { repo, project }: Place): string =>
  router.startsWith("@") ? `${router} ${repo}/${project}` : router;

export class Mounts {
  readonly #byChild: Map<string, Placed<"mount">[]>;
  readonly #services: Services;
  readonly #prefixes = new Map<string, Prefix[]>();

  constructor(mounts: readonly Placed<"mount">[], services: Services) {
    this.#services = services;
    this.#byChild = groupBy(mounts, ({ child, place, service }) =>
      child.startsWith("@") && !service ? `${child} ${place.repo}` : child,
    );
  }

  /** `place` is where the router is named. */
  prefixesOf(router: string | undefined, place: Place, depth = 0): Prefix[] {
    if (router === undefined || depth > DEEPEST) return [ROOT];
    const key = keyOf(router, place);
    return getOrCreate(this.#prefixes, key, () => {
      // A way that leads back to the router gives nothing.
      this.#prefixes.set(key, []);
      const isShared = router.startsWith("@");
      const mounted = this.#byChild.get(router) ?? [];
      const all = isShared
        ? [
            ...sharedWith(place, this.#byChild.get(`${router} ${place.repo}`)),
            ...mounted.filter(({ service = "" }) => this.#services.isCalled(place, service)),
          ]
        : mounted.length > 0
          ? mounted
          : this.#throughInterface(router, place);
      // A test may mount a router anywhere.
      const real = preferring(all, (mount) => !mount.place.isTest || place.isTest);
      const stated = preferring(real, ({ isDefault }) => !isDefault);
      // A router lies right under its application only if nothing says more.
      const mounts = preferring(stated, ({ parent = "@app", prefix }) => parent !== "@app" || prefix !== "");
      const prefixes = mounts.flatMap(({ parent, prefix, name = "", place: where }) =>
        this.prefixesOf(parent, where, depth + 1).map((outer) => ({
          ...outer,
          path: joinPaths(outer.path, prefix),
          name: outer.name + name,
        })),
      );
      const sure = distinctBy(
        preferring(prefixes, ({ isLoose, path }) => !isLoose || path !== ""),
        ({ path, name }) => `${path} ${name}`,
      );
      return sure.length > 0 ? sure.slice(0, MOST_PREFIXES) : [{ ...ROOT, isLoose: !isShared }];
    });
  }

  /** Calls through an interface say where its implementations' routes are, if they all agree. */
  #throughInterface(router: string, place: Place): Placed<"mount">[] {
    const mounts = sharedWith(place, this.#byChild.get(`${inAnyImplementation(router)} ${place.repo}`));
    return distinctBy(mounts, ({ parent, prefix }) => `${parent} ${prefix}`).length === 1 ? mounts : [];
  }
}

// Fills a pattern's settings in, from the configuration of the service that reads them.
import { distinct, groupBy, hole, isInFolder } from "@vital/model";
import { isSameProject, type Place, type Placed, preferring } from "./endpoint.ts";
import { isVisible } from "./nearest.ts";
import type { Services } from "./services.ts";

/** A default may hold holes, and one more setting. */
const SETTING = /\$\{([^:{}]*)(?::-?((?:[^{}]|\{[^{}]*\})*))?\}/;
const MOST_VALUES = 4;
const MOST_STEPS = 8;

/** Frameworks take `a.b-c`, `A_BC` and `a:bC` for one name. */
const relaxed = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, "");

export const settingsIn = (pattern: string): string[] =>
  [...pattern.matchAll(/\$\{([^:{}]*)/g)].map(([, name = ""]) => name);

export class Settings {
  readonly #byName: Map<string, Placed<"setting">[]>;
  readonly #services: Services;

  constructor(settings: readonly Placed<"setting">[], services: Services) {
    this.#byName = groupBy(settings, ({ name }) => relaxed(name));
    this.#services = services;
  }

  /** A pattern for each environment that gives other values. A setting that has none becomes a hole. */
  fill(pattern: string, user: Place, steps = MOST_STEPS): string[] {
    const found = pattern.includes("${") ? SETTING.exec(pattern) : null;
    if (!found) return [pattern];
    const [written, name = "", otherwise] = found;
    const given = steps > 0 ? this.#valuesOf(name, user).filter((value) => !value.includes(written)) : [];
    // An empty default for a base says nothing of what it is once it is set.
    const isTelling = otherwise !== undefined && (otherwise !== "" || found.index > 0);
    const values = given.length > 0 ? given : [isTelling ? otherwise : hole(name)];
    const filled = values.flatMap((value) =>
      this.fill(
        pattern.replace(written, () => value),
        user,
        steps - 1,
      ),
    );
    return distinct(filled).slice(0, MOST_VALUES);
  }

  #valuesOf(name: string, user: Place): string[] {
    const applies = ({ service, place }: Placed<"setting">): boolean =>
      service === undefined
        ? place.repo === user.repo && isVisible(place, user) && isInFolder(user.path, place.project)
        : !place.isTest && (service === "*" || this.#services.isCalled(user, service));
    const visible = (this.#byName.get(relaxed(name)) ?? []).filter(applies);
    const nearest = preferring(visible, ({ service, place }) => (service ?? "*") !== "*" || isSameProject(place, user));
    return distinct(nearest.map(({ value }) => value)).slice(0, MOST_VALUES);
  }
}

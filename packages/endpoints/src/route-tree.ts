// Finds the routes that fit a path, in time that follows the path and not the number of routes.
import { getOrCreate } from "@vital/model";
import type { Endpoint } from "./endpoint.ts";
import type { Segment } from "./route-patterns.ts";

/** A route, perhaps without its first segments. */
export interface Entry {
  endpoint: Endpoint;
  segments: readonly Segment[];
  /** The segments that were left off. */
  prefix: readonly Segment[];
}

const VERSION = /^v?\d[\d.]*$/;
const MOST_MIXED = 50;

class Branch {
  readonly literals = new Map<string, Branch>();
  readonly mixed = new Map<string, [RegExp, Branch]>();
  readonly versions: Branch[] = [];
  parameter: Branch | undefined;
  /** By repo. */
  readonly ending = new Map<string, Entry[]>();
  readonly open = new Map<string, Entry[]>();
}

export class RouteTree {
  readonly #root = new Branch();

  add(entry: Entry): void {
    let branch = this.#root;
    const isOpen = entry.segments.some((segment) => {
      if (segment.is !== "rest") branch = childOf(branch, segment);
      return segment.is === "rest";
    });
    getOrCreate(isOpen ? branch.open : branch.ending, entry.endpoint.place.repo, () => []).push(entry);
  }

  /** For each route that fits: its entries by repo. A segment with a hole fits no literal, unless that is a version. */
  find(segments: readonly string[]): ReadonlyMap<string, Entry[]>[] {
    const found: Map<string, Entry[]>[] = [];
    let branches = [this.#root];
    for (const segment of segments) {
      found.push(...branches.map(({ open }) => open));
      const sample = segment.replace(/\{[^{}]*\}/g, "1");
      branches = branches.flatMap(({ literals, mixed, versions, parameter }) =>
        [
          ...(sample === segment
            ? [literals.get(segment.toLowerCase()) ?? []]
            : /^v?\{.*(version|^v)/i.test(segment) || segment.startsWith("v{")
              ? versions
              : []),
          ...[...mixed.values()].flatMap(([pattern, branch]) => (pattern.test(sample) ? branch : [])),
          parameter ?? [],
        ].flat(),
      );
    }
    return [...found, ...branches.flatMap(({ ending, open }) => [ending, open])].filter(({ size }) => size > 0);
  }
}

function childOf(branch: Branch, segment: Segment): Branch {
  if (segment.is === "literal") {
    return getOrCreate(branch.literals, segment.text.toLowerCase(), () => {
      const child = new Branch();
      if (VERSION.test(segment.text) && branch.versions.length < MOST_MIXED) branch.versions.push(child);
      return child;
    });
  }
  if (segment.is === "mixed" && (branch.mixed.size < MOST_MIXED || branch.mixed.has(segment.pattern.source)))
    return getOrCreate(branch.mixed, segment.pattern.source, (): [RegExp, Branch] => [
      segment.pattern,
      new Branch(),
    ])[1];
  branch.parameter ??= new Branch();
  return branch.parameter;
}

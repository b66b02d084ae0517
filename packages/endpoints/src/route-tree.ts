// Finds the routes that fit a path, in time that follows the path and not the number of routes.
import { getOrCreate } from "@vital/model";
import type { Endpoint } from "./endpoint.ts";
import type { Segment } from "./route-patterns.ts";

/** A route, perhaps without its first segments. */
export interface Entry {
  endpoint: Endpoint;
  /** Whether it lacks the context path, as the requests of a test that starts no server do. */
  isWithoutContext?: true;
  segments: readonly Segment[];
  /** The segments that were left off. */
  prefix: readonly Segment[];
}

const VERSION = /^v?\d[\d.]*$/;
const MOST_MIXED = 50;

/** Most branches have one kind of child, so each is made when it is needed. */
interface Branch {
  literals?: Map<string, Branch>;
  mixed?: Map<string, [RegExp, Branch]>;
  versions?: Branch[];
  parameter?: Branch;
  /** By repo. */
  ending?: Map<string, Entry[]>;
  open?: Map<string, Entry[]>;
}

export class RouteTree {
  readonly #root: Branch = {};

  add(entry: Entry): void {
    const rest = entry.segments.findIndex(({ is }) => is === "rest");
    const branch = entry.segments.slice(0, rest < 0 ? undefined : rest).reduce(childOf, this.#root);
    const kind = rest < 0 ? "ending" : "open";
    branch[kind] ??= new Map();
    getOrCreate(branch[kind], entry.endpoint.place.repo, () => []).push(entry);
  }

  /** For each route that fits: its entries by repo. */
  find(segments: readonly string[]): ReadonlyMap<string, Entry[]>[] {
    const found: Map<string, Entry[]>[] = [];
    const search = (branch: Branch, index: number): void => {
      const segment = segments[index];
      if (branch.open) found.push(branch.open);
      if (segment !== undefined) for (const child of childrenFor(segment, branch)) search(child, index + 1);
      else if (branch.ending) found.push(branch.ending);
    };
    search(this.#root, 0);
    return found;
  }
}

/** A segment with a hole fits no literal, unless both are versions. */
function childrenFor(segment: string, { literals, mixed, versions = [], parameter }: Branch): Branch[] {
  const literal = literals?.get(segment.toLowerCase());
  const children = literal ? [literal] : versions.length > 0 && /^v\{|^\{.*version/i.test(segment) ? [...versions] : [];
  for (const [pattern, child] of mixed?.values() ?? [])
    if (pattern.test(segment.replace(/\{[^{}]*\}/g, "1"))) children.push(child);
  if (parameter) children.push(parameter);
  return children;
}

function childOf(branch: Branch, segment: Segment): Branch {
  if (segment.is === "literal") {
    branch.literals ??= new Map();
    return getOrCreate(branch.literals, segment.text.toLowerCase(), () => {
      const { versions = [] } = branch;
      const child = {};
      if (VERSION.test(segment.text) && versions.length < MOST_MIXED) branch.versions = [...versions, child];
      return child;
    });
  }
  if (segment.is === "mixed") {
    const { pattern } = segment;
    branch.mixed ??= new Map();
    if (branch.mixed.size < MOST_MIXED || branch.mixed.has(pattern.source))
      return getOrCreate(branch.mixed, pattern.source, (): [RegExp, Branch] => [pattern, {}])[1];
  }
  branch.parameter ??= {};
  return branch.parameter;
}

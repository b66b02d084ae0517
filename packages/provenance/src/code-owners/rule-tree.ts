// Finds the rules that a path matches. They form a tree of their parts, so a path meets only those that may fit it.
import { distinctBy, getOrCreate, type OwnerRules } from "@vital/model";
import { hasWildcard, Wildcard } from "./wildcard.ts";

/** For one query in one repo. Each rule takes little time, but many thousands of wildcards may each meet as many files. */
const MOST_STEPS = 2e8;
/** About how many steps it takes to try a wildcard on a name, and to keep a node, a rule or an owner. */
const STEPS = { test: 10, item: 100 };

interface Rule {
  section: number;
  order: number;
  /** Absent for an exclusion. */
  owners?: number;
}

/** A rule with the parts of its glob that are yet to match. None are left if they are undefined. */
type Pending = [rule: Rule, rest: string | undefined];

interface Branches {
  ended: Rule[];
  named: Map<string, Node>;
  wild: [Wildcard, Node][];
  /** What follows `**`. */
  deep?: Node;
}

class Node {
  readonly pending: Pending[] = [];
  /** Whether it follows `**`, and so stays in play at any depth. */
  readonly isDeep: boolean;
  #branches: Branches | undefined;

  constructor(isDeep = false) {
    this.isDeep = isDeep;
  }

  /** Made when a path first comes here, as most of a large file's rules are about other folders. */
  get branches(): Branches {
    this.#branches ??= branchesOf(this.pending);
    return this.#branches;
  }
}

function branchesOf(pending: Pending[]): Branches {
  const ended: Rule[] = [];
  const children = new Map<string, Node>();
  for (const [rule, rest] of pending) {
    if (rest === undefined) {
      ended.push(rule);
      continue;
    }
    const end = rest.indexOf("/");
    const [part, after] = end < 0 ? [rest, undefined] : [rest.slice(0, end), rest.slice(end + 1)];
    getOrCreate(children, part, () => new Node(part === "**")).pending.push([rule, after]);
  }
  const branches: Branches = { ended, named: new Map(), wild: [] };
  for (const [part, node] of children) {
    if (node.isDeep) branches.deep = node;
    else if (hasWildcard(part)) branches.wild.push([new Wildcard(part), node]);
    else branches.named.set(part, node);
  }
  return branches;
}

class OutOfSteps extends Error {}

export class RuleTree {
  readonly #owners: string[];
  /** The nodes in play after each folder, by its path with a final `/`. */
  readonly #afterFolder = new Map<string, Set<Node>>();
  readonly #root = new Node();
  #steps = MOST_STEPS;

  constructor({ owners, sections }: OwnerRules) {
    this.#owners = owners;
    const { pending } = this.#root;
    for (const [section, { rules, excluded }] of sections.entries()) {
      for (const [glob, owners] of rules) pending.push([{ section, order: pending.length, owners }, glob]);
      for (const glob of excluded) pending.push([{ section, order: pending.length }, glob]);
    }
  }

  /** Takes a path from git's root. Undefined once matching has taken too long. */
  ownersOf(path: string): string[] | undefined {
    if (this.#steps < 0) return undefined;
    try {
      const matched = [...this.#nodesAfter(path)].flatMap(({ branches }) => branches.ended);
      this.#spend(matched.length * STEPS.item);
      // A section's exclusions come after its rules, so they win.
      const inOrder = matched.sort((a, b) => a.order - b.order);
      const winners = [...new Map(inOrder.map(({ section, owners }) => [section, owners])).values()];
      const names = winners.flatMap((place) => (place === undefined ? [] : this.#namesAt(place)));
      return distinctBy(names, (name) => name.toLowerCase());
    } catch (error) {
      if (error instanceof OutOfSteps) return undefined;
      throw error;
    }
  }

  #namesAt(place: number): string[] {
    const text = this.#owners[place] ?? "";
    const names = text.match(/\S+/g) ?? [];
    this.#spend(text.length + names.length * STEPS.item);
    return names;
  }

  readonly #spend = (steps: number): void => {
    this.#steps -= steps;
    if (this.#steps < 0) throw new OutOfSteps();
  };

  #nodesAfter(path: string): Set<Node> {
    const folders = path.split("/");
    const name = folders.pop() ?? "";
    let [folder, nodes] = ["", getOrCreate(this.#afterFolder, "", () => this.#withDeep([this.#root]))];
    for (const part of folders) {
      const outer = nodes;
      folder += `${part}/`;
      nodes = getOrCreate(this.#afterFolder, folder, () => this.#step(outer, part));
    }
    return this.#step(nodes, name);
  }

  #step(nodes: Set<Node>, name: string): Set<Node> {
    const next: Node[] = [];
    for (const node of nodes) {
      const { named, wild } = node.branches;
      this.#spend((1 + wild.length) * STEPS.test);
      const child = named.get(name);
      if (child) next.push(child);
      if (node.isDeep) next.push(node);
      for (const [wildcard, other] of wild) if (wildcard.matches(name, this.#spend)) next.push(other);
    }
    return this.#withDeep(next);
  }

  /** `**` may match no part at all. */
  #withDeep(nodes: Node[]): Set<Node> {
    const all = new Set(nodes);
    for (const { branches } of all) if (branches.deep) all.add(branches.deep);
    this.#spend(all.size * STEPS.item);
    return all;
  }
}

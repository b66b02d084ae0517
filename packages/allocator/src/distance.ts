import type { Edge } from "@vital/model";
import { UndirectedGraph } from "graphology";

/** An object with more neighbours than this is a hub: paths may end at it, but not pass through. */
export const HUB_DEGREE = 24;
const MAX_STEPS = 4;

/** Distances over every edge but `contains`, which would put all siblings equally near. */
export class Distances {
  readonly #graph = new UndirectedGraph();
  readonly #uses = new Set<string>();

  constructor(edges: Edge[]) {
    for (const { from, to, kind } of edges) {
      if (kind === "contains" || from === to) continue;
      this.#graph.mergeEdge(from, to);
      this.#uses.add(`${from}\0${to}`);
    }
  }

  uses(from: string, to: string): boolean {
    return this.#uses.has(`${from}\0${to}`);
  }

  /** The cheapest cost to each object within a few steps. Passing through an object costs more the busier it is. */
  from(start: string): Map<string, number> {
    const costs = new Map([[start, 0]]);
    let frontier = new Map(this.#graph.hasNode(start) ? costs : []);
    for (let step = 0; step < MAX_STEPS; step++) {
      const improved = new Map<string, number>();
      for (const [node, reached] of frontier) {
        const degree = node === start ? 1 : this.#graph.degree(node);
        if (degree > HUB_DEGREE) continue;
        const cost = reached + 1 + Math.log2(degree) / 2;
        this.#graph.forEachNeighbor(node, (neighbour) => {
          if (cost >= (costs.get(neighbour) ?? Infinity)) return;
          costs.set(neighbour, cost);
          improved.set(neighbour, cost);
        });
      }
      frontier = improved;
    }
    return costs;
  }
}

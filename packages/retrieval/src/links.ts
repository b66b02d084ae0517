import { distinct, type Edge, type EdgeKind, groupBy } from "@vital/model";
import { highest, mapScores, type ScoreMap, summed } from "./score-map.ts";

export const USES: readonly EdgeKind[] = ["calls", "references"];
/** Requests are followed only forwards, since most of those that lead to a handler are its tests'. */
export const RUNS: readonly EdgeKind[] = ["calls", "requests"];
export const ONWARD_USES: readonly EdgeKind[] = [...USES, "requests"];

/** Edges that were walked in one direction, for passing weights along. */
export class Links {
  readonly #edges: Edge[];
  readonly #direction: "out" | "in";
  readonly #ends: Map<string, string[]>;

  constructor(edges: Edge[], direction: "out" | "in") {
    const [near, far] = direction === "out" ? (["from", "to"] as const) : (["to", "from"] as const);
    this.#edges = edges.filter(({ from, to }) => from !== to);
    this.#direction = direction;
    const groups = [...groupBy(this.#edges, (edge) => edge[near])];
    this.#ends = new Map(groups.map(([id, group]) => [id, distinct(group.map((edge) => edge[far]))]));
  }

  of(...kinds: readonly EdgeKind[]): Links {
    const edges = this.#edges.filter(({ kind }) => kinds.includes(kind));
    return new Links(edges, this.#direction);
  }

  from(id: string): string[] {
    return this.#ends.get(id) ?? [];
  }

  /** Each object gets the weights of all that lead to it. */
  sum(sources: ScoreMap): ScoreMap {
    return summed(this.#passed(sources));
  }

  /** Each object gets the greatest of them. */
  max(sources: ScoreMap): ScoreMap {
    return highest(this.#passed(sources));
  }

  /** As `sum`, but a source gives less to each the more objects it leads to. */
  share(sources: ScoreMap): ScoreMap {
    return this.sum(mapScores(sources, (weight, id) => weight / Math.sqrt(this.from(id).length || 1)));
  }

  #passed(sources: ScoreMap): [string, number][] {
    return [...sources].flatMap(([id, weight]) => this.from(id).map((end): [string, number] => [end, weight]));
  }
}

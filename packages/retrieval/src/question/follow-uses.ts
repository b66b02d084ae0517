import { distinct, type Edge, groupBy, type Snapshot } from "@vital/model";
import { ONWARD_USES } from "../links.ts";
import { only, type ScoreMap, topScores } from "../score-map.ts";

const STEPS = 3;
const FOLLOWED_PER_STEP = 10;
const MOST_EDGES = 40;
const MOST_COUNTED_USES = 50;
/** What an object passes to its only callee, if nothing else uses that. */
const SHARE = { call: 0.6, reference: 0.1 };

export interface Helper {
  relevance: number;
  reason: string;
}

/**
 * An answer goes on in its helpers, which may share no word with the question. The fewer others use a helper, the
 * more it belongs to the answer. Gives what each gains by this, if that reaches `least`.
 */
export async function followUses(answers: ScoreMap, least: number, snapshot: Snapshot): Promise<Map<string, Helper>> {
  const helpers = new Map<string, Helper>();
  let frontier = answers;
  for (let step = 0; step < STEPS; step++) {
    const strong = only(frontier, (id) => (frontier.get(id) ?? 0) * SHARE.call >= least);
    const users = topScores(strong, FOLLOWED_PER_STEP);
    if (users.size === 0) break;
    const edges = await snapshot.neighbours([...users.keys()], {
      direction: "out",
      kinds: ONWARD_USES,
      limit: MOST_EDGES,
    });
    const useCounts = await snapshot.useCounts(distinct(edges.map(({ to }) => to)), MOST_COUNTED_USES);
    frontier = new Map();
    for (const [user, uses] of groupBy(edges, ({ from }) => from)) {
      for (const edge of uses) {
        // A handler belongs to the answer however many others request it.
        const sharers = edge.kind === "requests" ? 1 : useCounts.get(edge.to) || 1;
        const relevance = ((users.get(user) ?? 0) * shareOf(edge, uses)) / sharers;
        if (edge.to === user || relevance <= (helpers.get(edge.to)?.relevance ?? least)) continue;
        helpers.set(edge.to, {
          relevance,
          reason: edge.endpoint ? `it handles ${edge.endpoint}, which ${user} requests` : `a helper of ${user}`,
        });
        frontier.set(edge.to, relevance);
      }
    }
  }
  return helpers;
}

function shareOf({ kind }: Edge, siblings: Edge[]): number {
  const alike = siblings.filter((edge) => edge.kind === kind).length;
  return (kind === "references" ? SHARE.reference : SHARE.call) / Math.sqrt(alike);
}

import type { Edge, EdgeKind, Walk } from "@vital/model";
import type { Generation } from "./generation.ts";
import { toKey } from "./keys.ts";
import { GIVEN_OBJECTS, inScope, typesOf, visible, wholeId } from "./statements.ts";

/** An edge as seen from one end. */
type Link = [
  far: string,
  type: string,
  guessed: true | null,
  lines: number[] | null,
  isSuper: true | null,
  writes: number[] | null,
  endpoint: string | null,
];

/** An edge has no generation of its own: it is there whenever both its ends are. */
function statementFor({ direction, kinds }: Walk): string {
  const edge = `-[edge:${typesOf(kinds)}]-`;
  return `${GIVEN_OBJECTS}
    RETURN ${wholeId("object")}, COLLECT {
      MATCH (object)${direction === "out" ? `${edge}>` : `<${edge}`}(far) WHERE ${visible("far")} AND ${inScope("far")}
      RETURN [${wholeId("far")}, type(edge), edge.guessed, edge.lines, edge.isSuper, edge.writes, edge.endpoint] LIMIT $limit
    }`;
}

export async function neighboursOf({ run }: Generation, ids: string[], walk: Walk): Promise<Edge[]> {
  if (walk.kinds.length === 0) return [];
  const rows = await run<[string, Link[]]>(statementFor(walk), { keys: ids.map(toKey), limit: walk.limit });
  return rows.flatMap(([near, links]) =>
    links.map(([far, type, guessed, lines, isSuper, writes, endpoint]): Edge => {
      const [from, to] = walk.direction === "out" ? [near, far] : [far, near];
      const confidence = guessed ? "guessed" : "resolved";
      const kind = type.toLowerCase() as EdgeKind;
      return {
        from,
        to,
        kind,
        confidence,
        ...(lines && { lines }),
        ...(writes && { writes }),
        ...(isSuper && { isSuper }),
        ...(endpoint && { endpoint }),
      };
    }),
  );
}

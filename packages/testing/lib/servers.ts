import { inject, onTestFinished } from "vitest";
import { servicesIn } from "../../../scripts/services/services.mjs";
import { Connection } from "../../store-neo4j/src/connection.ts";

const provided = inject("services");

/** Undefined in the plain run, whose tests use the embedded store. */
export const services = provided && servicesIn(provided.folder, provided.ports, { isShortLived: true });

/** Runs Cypher as a user would, with `$workspace` set. Gives rows as arrays. */
export function cypherIn(workspace) {
  const { VITAL_STORE: url, NEO4J_USERNAME: username, NEO4J_PASSWORD: password } = services.env;
  const connection = new Connection({ url, username, password, database: undefined });
  onTestFinished(() => connection.close());
  return (statement, parameters) => connection.run(statement, { workspace, ...parameters });
}

/** What a graph at rest must not have: staged nodes, nodes marked as deleted, pins, and a writer's lease. */
export async function leftovers(cypher) {
  const rows = await cypher(`MATCH (w:VitalWorkspace {name: $workspace})
    RETURN COUNT { (n:Versioned {workspace: $workspace}) WHERE n.born > w.head },
      COUNT { (n:Versioned {workspace: $workspace}) WHERE n.retired IS NOT NULL },
      COUNT { (:VitalPin {workspace: $workspace}) }, w.writer`);
  const [staged, retired, pins, writer] = rows[0] ?? [0, 0, 0, null];
  return { staged, retired, pins, writer };
}

export const AT_REST = { staged: 0, retired: 0, pins: 0, writer: null };

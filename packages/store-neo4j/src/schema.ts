import { setTimeout as sleep } from "node:timers/promises";
import type { Run } from "./connection.ts";
import { serverCodeOf } from "./errors.ts";

/**
 * The format of Vital 0.1.0. A new property needs no new format, if readers can do without it. Prefer such changes,
 * since a reader must not migrate a workspace that others share.
 */
export const FORMAT_VERSION = 2;

const TRIES = 20;
const RETRY_MS = 200;

/** Terms are split before they are stored. An entry must be findable as soon as it is written. */
const PRESPLIT = "OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace', `fulltext.eventually_consistent`: false}}";

const DEFINITIONS: [kind: string, name: string, definition: string][] = [
  ["CONSTRAINT", "vital_workspace", "FOR (n:VitalWorkspace) REQUIRE n.name IS UNIQUE"],
  ["CONSTRAINT", "vital_repo", "FOR (n:Repo) REQUIRE (n.workspace, n.name) IS UNIQUE"],
  ["CONSTRAINT", "vital_file", "FOR (n:File) REQUIRE (n.workspace, n.id, n.born) IS UNIQUE"],
  ["CONSTRAINT", "vital_entry", "FOR (n:VitalEntry) REQUIRE (n.workspace, n.shelf, n.name, n.born) IS UNIQUE"],
  ["INDEX", "vital_file_path", "FOR (n:File) ON (n.path)"],
  ["INDEX", "vital_object_id", "FOR (n:Object) ON (n.id)"],
  ["INDEX", "vital_object_name", "FOR (n:Object) ON (n.workspace, n.shortName)"],
  ["INDEX", "vital_unresolved_name", "FOR (n:UnresolvedCall) ON (n.workspace, n.name)"],
  ["INDEX", "vital_born", "FOR (n:Versioned) ON (n.workspace, n.born)"],
  ["INDEX", "vital_retired", "FOR (n:Versioned) ON (n.workspace, n.retired)"],
  ["FULLTEXT INDEX", "vital_terms", `FOR (n:Object) ON EACH [n.nameTerms, n.terms, n.scope] ${PRESPLIT}`],
  ["FULLTEXT INDEX", "vital_reads", `FOR (n:VitalEntry) ON EACH [n.reads] ${PRESPLIT}`],
];

/** Makes what is missing. On a new server, several writers may be doing so at once. */
export async function ensureSchema(run: Run): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      const missing = await missingIndexes(run);
      for (const [kind, name, definition] of missing) await run(`CREATE ${kind} ${name} IF NOT EXISTS ${definition}`);
      if (missing.length > 0) await run("CALL db.awaitIndexes()");
      return;
    } catch (error) {
      const isRace = /\.Schema\.|Deadlock/.test(serverCodeOf(error));
      if (!isRace || tries === TRIES) throw error;
      await sleep(RETRY_MS * (1 + Math.random()));
    }
  }
}

export async function missingIndexes(run: Run): Promise<typeof DEFINITIONS> {
  const ready = (await run<[string]>("SHOW INDEXES YIELD name, state WHERE state = 'ONLINE' RETURN name")).flat();
  return DEFINITIONS.filter(([, name]) => !ready.includes(name));
}

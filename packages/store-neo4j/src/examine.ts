import { isOlder, type Ledger, type Verdict } from "@vital/model";
import { describeDamage, findDamagedTexts } from "@vital/text";
import type { Run } from "./connection.ts";
import type { Generation } from "./generation.ts";
import { FORMAT_VERSION, missingIndexes } from "./schema.ts";
import { visible } from "./statements.ts";

const OLDEST_NEO4J = "5.26";

const COUNTS = `MATCH (repo:Repo {workspace: $workspace})-[:HAS_FILE]->(file) WHERE ${visible("file")}
  RETURN repo.name, sum(COUNT { (file)-[:HAS_SOURCE]->() }), sum(COUNT { (file)-[:HAS_REGION]->()-[:HAS_OBJECT]->() })`;

/** Checks the server, and that a generation has all the nodes that were published with it. */
export async function examine(url: string, run: Run, generation: Generation, ledger: Ledger): Promise<Verdict> {
  const { workspace, at } = generation;
  const [[version = ""] = []] = await run<[string]>(
    "CALL dbms.components() YIELD name, versions WHERE name = 'Neo4j Kernel' RETURN versions[0]",
  );
  const server = `Neo4j ${version} at ${url}`;
  const failed = (message: string): Verdict => ({ status: "failed", message });
  if (isOlder(version, OLDEST_NEO4J)) return failed(`${server} is too old. Upgrade it to ${OLDEST_NEO4J} or later.`);
  const [[, missing] = []] = at > 0 ? await missingIndexes(run) : [];
  if (missing) return failed(`${server} lacks the index ${missing}. Drop it if it has failed, and run "vital index".`);
  const counts = await generation.run<[name: string, files: number, objects: number]>(COUNTS);
  const damaged = (await ledger.repos()).find(({ name, files, objects }) => {
    const [, storedFiles = 0, storedObjects = 0] = counts.find(([counted]) => counted === name) ?? [];
    return storedFiles !== files || storedObjects !== objects;
  });
  if (damaged) {
    const { name, source } = damaged;
    const remedy = `Run "vital remove ${name}", and then "vital index ${name}=${source}".`;
    return failed(`In ${server}, nodes of "${name}" are missing. ${remedy}`);
  }
  const texts = await findDamagedTexts(ledger);
  if (texts.length > 0) return failed(describeDamage(texts));
  const message = `${server} answers. The workspace "${workspace}", format ${FORMAT_VERSION}, is whole.`;
  return { status: "ok", message };
}

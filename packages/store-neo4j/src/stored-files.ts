// Reads files back as they were put, for another repo of the workspace to take over.
import { type ExtractedFile, type FileState, fileId, VitalError } from "@vital/model";
import type { Generation } from "./generation.ts";
import { fileKeys } from "./keys.ts";
import { STATES } from "./ledger.ts";
import { unpackOutline } from "./outline.ts";
import { GIVEN_FILES, visible, wholeId } from "./statements.ts";

const FILES = `${GIVEN_FILES} MATCH (file)-[:HAS_SOURCE]->(source)
  RETURN file.path, source.text, source.outline, source.surface, source.references, COLLECT {
    MATCH (file)-[:HAS_REGION]->()-[:HAS_OBJECT]->(object) WHERE ${visible("object")}
    RETURN [${wholeId("object")}, object.nameTerms, object.terms]
  }`;

type Terms = [id: string, nameTerms: string, terms: string];
type Row = [path: string, text: string, outline: string, surface: string, references: string, terms: Terms[]];

/** The files of the repo `from`, with these states and with the ids that they have in `to`. */
export async function filesToCopy(
  generation: Generation,
  { from, to }: { from: string; to: string },
  states: FileState[],
): Promise<ExtractedFile[]> {
  const files = states.map(({ path }) => ({ repo: from, path }));
  const rows = await generation.run<Row>(FILES, { keys: fileKeys(files) });
  const counted = await STATES.get(generation, files.map(fileId));
  const rowsByPath = new Map(rows.map((row) => [row[0], row]));
  const termCounts = new Map(counted.map(({ state, terms }) => [state.path, terms]));
  const renamed = (id: string): string => to + id.slice(from.length);
  const found = <T>(value: T | undefined): T => {
    if (value === undefined) throw new VitalError("failure", `The stored nodes of "${from}" are damaged.`);
    return value;
  };
  return states.map((state) => {
    const [path, text, outline, surface, references, searched] = found(rowsByPath.get(state.path));
    const termsById = new Map(searched.map(([id, nameTerms, terms]) => [id, { nameTerms, terms }]));
    const objects = unpackOutline({ repo: to, path }, outline).map((object) => ({
      ...object,
      ...found(termsById.get(object.id)),
      id: renamed(object.id),
      region: renamed(object.region),
    }));
    return { ...state, text, objects, termCount: found(termCounts.get(path)), surface, references };
  });
}

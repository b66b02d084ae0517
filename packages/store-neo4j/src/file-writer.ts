import {
  type ExtractedFile,
  type FileRef,
  fileId,
  getOrCreate,
  groupBy,
  inBatches,
  lookUpName,
  type StoredObject,
} from "@vital/model";
import type { Staging } from "./generation.ts";
import { fileKeys, toKey } from "./keys.ts";
import { SUMMARIES } from "./ledger.ts";
import { packOutline } from "./outline.ts";
import { copyIncomingEdges, type DeletedObject } from "./replace-objects.ts";
import { searchTagsOf } from "./search.ts";
import { GIVEN_FILES, NEW_NODE } from "./statements.ts";
import { TermChanges } from "./term-counts.ts";

const FILES_PER_STATEMENT = 200;

const CREATE = `MERGE (repo:Repo {workspace: $workspace, name: $repo})
  WITH repo
  UNWIND $files AS put
  CREATE (repo)-[:HAS_FILE]->(file:File:Versioned {${NEW_NODE}, repo: $repo, id: put.id, path: put.path,
    language: put.language, role: put.role, hash: put.hash})
  CREATE (file)-[:HAS_SOURCE]->(:Source:Versioned {${NEW_NODE}, text: put.text, outline: put.outline,
    surface: put.surface, references: put.references})
  WITH file, put.path AS path, put.role AS role, put.regions AS regions
  UNWIND regions AS r
  CREATE (file)-[:HAS_REGION]->(region:Region:Versioned {${NEW_NODE}, repo: $repo, path: path, id: r.id, name: r.name})
  WITH region, path, role, r.id AS regionId, r.objects AS objects
  UNWIND objects AS o
  CREATE (region)-[:HAS_OBJECT]->(:Object:Versioned {${NEW_NODE}, id: o[0], wholeId: o[1], name: o[2], shortName: o[3],
    kind: o[4], repo: $repo, path: path, region: regionId, line: o[5], start: o[6], end: o[7], signature: o[8],
    doc: o[9], nameTerms: o[10], terms: o[11], isInlineTest: o[12], isAccessor: o[13], role: role, scope: $searchTags})
  RETURN count(*) AS result`;

const MARK_DELETED = `${GIVEN_FILES}
  MATCH (file)-[:HAS_SOURCE|HAS_REGION|HAS_OBJECT*0..2]->(node) WHERE node.retired IS NULL
  SET node.retired = $at
  WITH node WHERE node:Object
  CALL (node) { MATCH (node)<-[:MADE_BY]-(call) WHERE call.retired IS NULL SET call.retired = $at }
  RETURN collect({element: elementId(node), key: node.id, nameTerms: node.nameTerms, terms: node.terms}) AS result`;

type Deleted = DeletedObject & Pick<StoredObject, "nameTerms" | "terms">;

/** A list, because a map's keys would be most of what is sent. */
function toValues(object: StoredObject): unknown[] {
  const { id, name, kind, line, start, end, signature, doc, nameTerms, terms } = object;
  const marks = [object.isInlineTest ?? null, object.isAccessor ?? null];
  const key = toKey(id);
  const names = [key, key === id ? null : id, name, toKey(lookUpName(object))];
  return [...names, kind, line, start, end, signature, doc, nameTerms, terms, ...marks];
}

function toParameter(repo: string, file: ExtractedFile): Record<string, unknown> {
  const { path, language, role, hash, text, surface, references, objects } = file;
  const regions = [...groupBy(objects, ({ region }) => region)].map(([id, members]) => ({
    id,
    name: members[0]?.name,
    objects: members.map(toValues),
  }));
  const id = toKey(fileId({ repo, path }));
  return { id, path, language, role, hash, text, outline: packOutline(objects), surface, references, regions };
}

/** Writes files with their regions and objects. A file's nodes are created and deleted together. */
export class FileWriter {
  readonly #staging: Staging;
  readonly #terms = new TermChanges();
  readonly #wasIndexed = new Map<string, Promise<boolean>>();

  constructor(staging: Staging) {
    this.#staging = staging;
  }

  async put(repo: string, files: ExtractedFile[]): Promise<void> {
    const { stage, workspace } = this.#staging;
    const searchTags = searchTagsOf(workspace, repo);
    for (const batch of inBatches(files, FILES_PER_STATEMENT)) {
      const refs = batch.map(({ path }) => ({ repo, path }));
      const deleted = (await this.#hadFiles(repo)) ? await this.#markDeleted(refs) : [];
      await stage(CREATE, { repo, searchTags, files: batch.map((file) => toParameter(repo, file)) });
      await copyIncomingEdges(this.#staging, deleted);
      for (const object of batch.flatMap(({ objects }) => objects)) this.#terms.count(object, 1);
    }
  }

  async remove(files: FileRef[]): Promise<void> {
    for (const batch of inBatches(files, FILES_PER_STATEMENT)) await this.#markDeleted(batch);
  }

  finish(): Promise<void> {
    return this.#terms.save(this.#staging);
  }

  /** A first index has nothing to delete, and checking would cost it a tenth of its time. */
  #hadFiles(repo: string): Promise<boolean> {
    return getOrCreate(this.#wasIndexed, repo, async () => (await SUMMARIES.get(this.#staging, [repo])).length > 0);
  }

  async #markDeleted(files: FileRef[]): Promise<DeletedObject[]> {
    const objects = await this.#staging.stage<Deleted[]>(MARK_DELETED, { keys: fileKeys(files) });
    for (const object of objects) this.#terms.count(object, -1);
    return objects.map(({ element, key }) => ({ element, key }));
  }
}

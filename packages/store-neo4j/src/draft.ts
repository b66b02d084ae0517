import {
  type Draft,
  type Edge,
  type ExtractedFile,
  type FileRef,
  type FileState,
  type FileTraffic,
  fileId,
  INVENTORY_PARTS,
  type InventoryPart,
  type InventoryParts,
  inBatches,
  type RepoRecord,
  type RepoSummary,
  type Resolution,
  type SourceFile,
  type StoredLog,
  stateOf,
  sum,
  type TrafficPart,
  type UnresolvedCall,
} from "@vital/model";
import { textsForWriter } from "@vital/text";
import { LOG_HEADERS, loadLog, putLog } from "./commit-logs.ts";
import { createEdges, replaceEdges } from "./edge-writer.ts";
import { FileWriter } from "./file-writer.ts";
import { listOf, type Staging } from "./generation.ts";
import { fileKeys } from "./keys.ts";
import {
  type CountedState,
  inventoryMap,
  Neo4jLedger,
  RECORDS,
  STATES,
  SUCCESSORS,
  SUMMARIES,
  statesOf,
  trafficMap,
} from "./ledger.ts";
import { putReads, READS } from "./readers.ts";
import { GIVEN_FILES, visible, wholeId } from "./statements.ts";
import { filesToCopy } from "./stored-files.ts";
import { createUnresolved, replaceUnresolved } from "./unresolved-calls.ts";

const FILES_A_COPY = 50;

const OBJECT_IDS = `${GIVEN_FILES}
  MATCH (file)-[:HAS_REGION]->()-[:HAS_OBJECT]->(object) WHERE ${visible("object")}
  RETURN collect(${wholeId("object")})`;

const edgesOf = (resolutions: Resolution[]): Edge[] => resolutions.flatMap(({ edges }) => edges);
const unresolvedOf = (resolutions: Resolution[]): UnresolvedCall[] =>
  resolutions.flatMap(({ unresolved }) => unresolved);

const inRepo = (repo: string, paths: string[]): FileRef[] => paths.map((path) => ({ repo, path }));

export class Neo4jDraft extends Neo4jLedger implements Draft {
  /** What the `Repo` nodes must show once this is published; null for one that goes. */
  readonly repoChanges = new Map<string, RepoSummary | null>();
  readonly #staging: Staging;
  readonly #files: FileWriter;
  /** The ids of files that were put, and that have no outgoing edges yet. */
  readonly #newFiles = new Set<string>();

  constructor(staging: Staging) {
    super(staging);
    this.#staging = staging;
    this.#files = new FileWriter(staging);
  }

  override async files(files: FileRef[]): Promise<SourceFile[]> {
    return textsForWriter(await this.storedTexts(files));
  }

  async putRepo(record: RepoRecord): Promise<void> {
    const { name, source, commit, remote, prefix } = record;
    const states = await statesOf(this.#staging, name);
    const total = (count: "objects" | "terms"): number => sum(states.map((state) => state[count]));
    const counts = { files: states.length, objects: total("objects"), terms: total("terms") };
    await this.#setRepo(name, record, { name, source, commit, remote, prefix, ...counts });
  }

  async removeRepo(name: string): Promise<void> {
    const moved = await SUCCESSORS.withPrefix(this.#staging, `${name}/`);
    await this.putSuccessors(new Map(moved.map(([id]) => [id, null])));
    await this.putLog(name, null);
    await this.putInventory(
      name,
      INVENTORY_PARTS.map((part) => [part, null]),
    );
    await this.#setRepo(name, null, null);
  }

  async putFiles(repo: string, files: ExtractedFile[]): Promise<void> {
    await this.#files.put(repo, files);
    await this.#putStates(
      files.map((file) => ({ repo, state: stateOf(file), objects: file.objects.length, terms: file.termCount })),
    );
    for (const { path } of files) this.#newFiles.add(fileId({ repo, path }));
  }

  async copyFiles(from: string, to: string, states: FileState[]): Promise<void> {
    for (const batch of inBatches(states, FILES_A_COPY)) {
      await this.putFiles(to, await filesToCopy(this.#staging, { from, to }, batch));
    }
  }

  async putStates(repo: string, states: FileState[]): Promise<void> {
    const updates = new Map(states.map((state) => [state.path, state]));
    const stored = await STATES.get(this.#staging, inRepo(repo, [...updates.keys()]).map(fileId));
    await this.#putStates(stored.map((old) => ({ ...old, state: updates.get(old.state.path) ?? old.state })));
  }

  async removeFiles(repo: string, paths: string[]): Promise<void> {
    const files = inRepo(repo, paths);
    await this.#files.remove(files);
    await STATES.remove(this.#staging, files.map(fileId));
    await READS.remove(this.#staging, files.map(fileId));
  }

  putSuccessors(successors: Map<string, string | null>): Promise<void> {
    return SUCCESSORS.put(
      this.#staging,
      [...successors].map(([id, successor]) => ({ name: id, value: successor === null ? null : [id, successor] })),
    );
  }

  async putResolutions(repo: string, resolutions: Resolution[]): Promise<void> {
    const [first, again]: [Resolution[], Resolution[]] = [[], []];
    for (const resolution of resolutions) {
      (this.#newFiles.delete(fileId({ repo, path: resolution.path })) ? first : again).push(resolution);
    }
    const keys = fileKeys(again.map(({ path }) => ({ repo, path })));
    const ids = await listOf<string>(this.#staging, OBJECT_IDS, { keys });
    await createEdges(this.#staging, edgesOf(first));
    await replaceEdges(this.#staging, ids, edgesOf(again));
    await createUnresolved(this.#staging, unresolvedOf(first));
    await replaceUnresolved(this.#staging, ids, unresolvedOf(again));
    await putReads(this.#staging, repo, resolutions);
  }

  putTraffic<Part extends TrafficPart>(part: Part, files: FileTraffic<Part>[]): Promise<void> {
    const entries = files.map((file) => ({ name: fileId(file), value: file.items.length > 0 ? file : null }));
    return trafficMap(part).put(this.#staging, entries);
  }

  async logStamp(repo: string): Promise<string | undefined> {
    const [header] = await LOG_HEADERS.get(this.#staging, [repo]);
    return header?.stamp;
  }

  async storedLog(repo: string): Promise<StoredLog | undefined> {
    const [header] = await LOG_HEADERS.get(this.#staging, [repo]);
    return header && loadLog(this.#staging, header);
  }

  putLog(repo: string, log: StoredLog | null): Promise<void> {
    return putLog(this.#staging, repo, log);
  }

  putInventory(repo: string, parts: [InventoryPart, InventoryParts[InventoryPart] | null][]): Promise<void> {
    const entries = parts.map(([part, value]) => ({
      name: `${repo}/${part}`,
      value: value === null ? null : { repo, value },
    }));
    return inventoryMap().put(this.#staging, entries);
  }

  /** The server decides when it reuses the space of a deleted node. */
  async compactAfterwards(): Promise<void> {}

  /** The last step before it is published. */
  finish(): Promise<void> {
    return this.#files.finish();
  }

  #putStates(states: CountedState[]): Promise<void> {
    const entries = states.map((value) => ({ name: fileId({ repo: value.repo, path: value.state.path }), value }));
    return STATES.put(this.#staging, entries);
  }

  async #setRepo(name: string, record: RepoRecord | null, summary: RepoSummary | null): Promise<void> {
    await RECORDS.put(this.#staging, [{ name, value: record }]);
    await SUMMARIES.put(this.#staging, [{ name, value: summary }]);
    this.repoChanges.set(name, summary);
  }
}

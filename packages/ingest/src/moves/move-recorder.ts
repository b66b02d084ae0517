import { redacted } from "@vital/languages/profiles";
import {
  type CodeObject,
  type Draft,
  distinctFiles,
  type ExtractedFile,
  type FileRef,
  fileId,
  groupBy,
  inBatches,
} from "@vital/model";
import { splitLines } from "@vital/text";
import { pairMoves } from "./pair-moves.ts";
import { type Version, versionsIn } from "./version.ts";

const FILES_A_BATCH = 200;
/** A write that adds or removes more files than this is compared only in part, to bound its memory. */
const MOST_FILES = 5000;

/** Watches one write for ids that are removed, and records which of the new ones took their place. */
export class MoveRecorder {
  readonly #draft: Draft;
  readonly #removed: Version[][] = [];
  /** Files with new ids, and the ids that each had before. Their text is read only if something was removed. */
  readonly #withNewIds: (FileRef & { earlier: Set<string> })[] = [];

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  async beforePutting(repo: string, files: ExtractedFile[], storedPaths: ReadonlySet<string>): Promise<void> {
    const replaced = files.flatMap(({ path }) => (storedPaths.has(path) ? { repo, path } : []));
    const before = replaced.length > 0 ? await this.#draft.outlines(replaced) : [];
    const outlines = groupBy(before, ({ path }) => path);
    for (const { path, objects } of files) {
      const earlier = new Set(outlines.get(path)?.map(({ id }) => id));
      if (objects.some(({ id }) => !earlier.has(id))) this.#withNewIds.push({ repo, path, earlier });
    }
    const kept = new Set(before.length > 0 ? files.flatMap(({ objects }) => objects.map(({ id }) => id)) : []);
    await this.#noteRemoved(before.filter(({ id }) => !kept.has(id)));
  }

  /** For the files that a new repo gets without their being put. */
  noteAdded(repo: string, files: Pick<FileRef, "path">[]): void {
    for (const { path } of files) this.#withNewIds.push({ repo, path, earlier: new Set() });
  }

  async beforeRemoving(repo: string, paths: string[]): Promise<void> {
    for (const batch of inBatches(paths.slice(0, MOST_FILES), FILES_A_BATCH)) {
      await this.#noteRemoved(await this.#draft.outlines(batch.map((path) => ({ repo, path }))));
    }
  }

  /** Once every repo's files are in, so that a move from one repo to another is seen too. */
  async record(): Promise<void> {
    const removed = this.#removed.flat();
    if (removed.length === 0) return;
    const added: Version[][] = [];
    for (const batch of inBatches(this.#withNewIds.slice(0, MOST_FILES), FILES_A_BATCH)) {
      const earlier = new Set(batch.flatMap((file) => [...file.earlier]));
      const objects = await this.#draft.outlines(batch);
      added.push(...(await this.#versionsOf(objects.filter(({ id }) => !earlier.has(id)))));
    }
    const successors = pairMoves(removed, added.flat());
    await this.#draft.putSuccessors(new Map(removed.map(({ id }) => [id, successors.get(id) ?? null])));
  }

  async #noteRemoved(objects: CodeObject[]): Promise<void> {
    if (objects.length > 0 && this.#removed.length < MOST_FILES)
      this.#removed.push(...(await this.#versionsOf(objects)));
  }

  /** A list for each file. */
  async #versionsOf(objects: CodeObject[]): Promise<Version[][]> {
    const byFile = groupBy(objects, fileId);
    const files = await this.#draft.files(distinctFiles(objects));
    return files.map((file) => {
      // The store may still hold secrets that this write takes out, and an old id is kept for good.
      const text = redacted(file.text, file.path);
      const own = byFile.get(fileId(file)) ?? [];
      return versionsIn(text, text === file.text ? own : withoutSecretNames(own, file.text, text));
    });
  }
}

/** Leaves out an object whose name has a word that redaction takes out of its file, as a heading's may. */
function withoutSecretNames(objects: CodeObject[], written: string, safe: string): CodeObject[] {
  const safeLines = splitLines(safe);
  const lost = splitLines(written)
    .filter((line, index) => line !== safeLines[index])
    .join("\n")
    .toLowerCase();
  const kept = safe.toLowerCase();
  const isLost = (word: string): boolean => lost.includes(word) && !kept.includes(word);
  const wordsOf = (name: string): string[] => name.toLowerCase().split(/[^a-z\d]+/);
  return objects.filter(({ name }) => !wordsOf(name).some(isLost));
}

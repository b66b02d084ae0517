import { EXTRACTOR_VERSION, isTextLanguage, languageNamed } from "@vital/languages";
import { roleOf } from "@vital/languages/profiles";
import { type FileRef, hashText, placed, type Realm, type StoredObject } from "@vital/model";
import { pack } from "../packing.ts";
import { throwIfSystemError } from "../system-errors.ts";
import { readContent } from "./read-content.ts";
import { toStoredObjects } from "./stored-objects.ts";
import { type Content, failed, type Outcome, type Task, tooSlow } from "./task.ts";

/** Reads one file and makes all that the store keeps of it. Throws only if the machine fails: no file may fail an index. */
export async function extractFile(task: Task): Promise<Outcome> {
  try {
    const content = task.content ?? (await readContent(task));
    return content.is === "read" ? await parse(content, task).catch(failed) : content;
  } catch (error) {
    throw placed(`${task.repo}/${task.path}`, error);
  }
}

async function parse({ text, hash, dirty }: Content, task: Task): Promise<Outcome> {
  const { path, language, stamp, timeLimitMs } = task;
  const facts = await languageNamed(language)?.extract(text, path, timeLimitMs);
  if (!facts) return tooSlow(task);
  const surface = pack(facts.surface);
  const state = {
    path,
    language: facts.language ?? language,
    role: roleOf(path, text, task.marks),
    stamp,
    hash,
    dirty,
    extractor: EXTRACTOR_VERSION,
    surfaceHash: hashText(surface),
  };
  const { objects, termCount } = toStoredObjects({ repo: task.repo, ...state }, facts.objects, text, realmOf(language));
  const references = pack(facts.body);
  return {
    is: "extracted",
    file: { ...state, shared: facts.shared, text, objects, termCount, surface, references },
    isClean: facts.isClean,
  };
}

const realmOf = (language: string): Realm => (isTextLanguage(language) ? "text" : "code");

/** A text's objects alone. Undefined if the parser fails or is too slow. */
export async function parseObjects(
  file: FileRef,
  language: string,
  text: string,
  timeLimitMs: number,
): Promise<StoredObject[] | undefined> {
  const facts = await languageNamed(language)
    ?.extract(text, file.path, timeLimitMs)
    .catch((error) => void throwIfSystemError(error));
  const role = roleOf(file.path, text);
  return facts && toStoredObjects({ ...file, role }, facts.objects, text, realmOf(language)).objects;
}

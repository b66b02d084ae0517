import { EXTRACTOR_VERSION, isTextLanguage, languageNamed } from "@vital/languages";
import { roleOf } from "@vital/languages/profiles";
import { hashText, placed } from "@vital/model";
import { pack } from "../packing.ts";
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
  const realm = isTextLanguage(language) ? "text" : "code";
  const { objects, termCount } = toStoredObjects({ repo: task.repo, ...state }, facts.objects, text, realm);
  const references = pack(facts.body);
  return {
    is: "extracted",
    file: { ...state, shared: facts.shared, text, objects, termCount, surface, references },
    isClean: facts.isClean,
  };
}

import { createHash } from "node:crypto";
import { EXTRACTOR_VERSION, isTextLanguage, languageNamed } from "@vital/languages";
import { type ExtractedFile, type FileState, hashText, messageOf, pack, redacted } from "@vital/model";
import type { FoundFile } from "../discover/discover.ts";
import { isPrivateKey, SECRET } from "../discover/exclusions.ts";
import { decode } from "./decode.ts";
import { isMinified } from "./minified.ts";
import { readFound } from "./read-found.ts";
import { reasonInText } from "./screen-text.ts";
import { toStoredObjects } from "./stored-objects.ts";

export interface Task extends FoundFile {
  repo: string;
  root: string;
  /** The stored state, if its facts are still good for the same text. */
  known: FileState | undefined;
  timeLimitMs: number;
  /** If it has been read already, perhaps on another machine. */
  content?: Content;
}

/** A file's text, which is new and fit to parse. A text file's has been redacted. */
export interface Content extends Pick<ExtractedFile, "text" | "hash" | "dirty"> {
  is: "read";
}

export type Outcome =
  | { is: "extracted"; file: ExtractedFile }
  | { is: "unchanged"; state: FileState }
  /** `isLasting`: it will be refused again until it changes. */
  | { is: "refused"; reason: string; isLasting: boolean };

const refused = (reason: string): Outcome => ({ is: "refused", reason, isLasting: true });

export const failed = (error: unknown): Outcome => refused(`the parser failed: ${messageOf(error)}`);

export const isOutOfStack = (outcome: Outcome): boolean =>
  outcome.is === "refused" && outcome.reason.includes("Maximum call stack");

/** Reads one file and makes all that the store keeps of it. Never throws: no one file may fail an index. */
export async function extractFile(task: Task): Promise<Outcome> {
  const content = task.content ?? readContent(task);
  return content.is === "read" ? parse(content, task).catch(failed) : content;
}

/** Gives the outcome at once, if there is nothing to parse. Never throws. */
export function readContent(task: Task): Content | Outcome {
  const bytes = readFound(task.root, task.path);
  if ("reason" in bytes) return { is: "refused", reason: bytes.reason, isLasting: false };
  try {
    return screen(bytes, task);
  } catch (error) {
    return failed(error);
  }
}

function screen(bytes: Buffer, { path, language, stamp, blob, known }: Task): Content | Outcome {
  const written = decode(bytes);
  if (written === undefined) return refused("binary");
  if (isPrivateKey(written)) return refused(SECRET);
  if (isMinified(path, written)) return refused("minified");
  const reason = isTextLanguage(language) ? reasonInText(path, written) : undefined;
  if (reason) return refused(reason);
  // Before it is hashed or queued: a short secret could be guessed from a hash.
  const text = isTextLanguage(language) ? redacted(written, path) : written;
  const hash = hashText(text);
  const dirty = !isBlob(bytes, blob);
  return known?.hash === hash
    ? { is: "unchanged", state: { ...known, stamp, dirty } }
    : { is: "read", text, hash, dirty };
}

async function parse({ text, hash, dirty }: Content, task: Task): Promise<Outcome> {
  const { path, language, stamp, timeLimitMs } = task;
  const facts = await languageNamed(language)?.extract(text, path, timeLimitMs);
  if (!facts) return refused(`too slow to parse: over ${timeLimitMs / 1000} s`);
  const surface = pack(facts.surface);
  const state = {
    path,
    language: facts.language ?? language,
    stamp,
    hash,
    dirty,
    extractor: EXTRACTOR_VERSION,
    surfaceHash: hashText(surface),
  };
  const realm = isTextLanguage(language) ? "text" : "code";
  const { objects, termCount } = toStoredObjects(task, facts.objects, text, realm);
  const references = pack(facts.body);
  return {
    is: "extracted",
    file: { ...state, shared: facts.shared, text, objects, termCount, surface, references },
  };
}

/** Hashed here because `git status` would run the repo's filters. A checkout's CRLF is no difference. */
function isBlob(bytes: Buffer, blob: string | undefined): boolean {
  if (!blob) return false;
  const idOf = (content: Buffer): string =>
    createHash(blob.length === 40 ? "sha1" : "sha256")
      .update(`blob ${content.length}\0`)
      .update(content)
      .digest("hex");
  return (
    idOf(bytes) === blob || idOf(Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1")) === blob
  );
}

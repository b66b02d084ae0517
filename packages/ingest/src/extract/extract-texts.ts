import { languageOfSource, textLanguageOf } from "@vital/languages";
import { type ExtractedFile, type FileRef, fileId, hashText } from "@vital/model";
import { HIGHEST_FILE_LIMIT, PARSE_TIME_LIMIT_MS } from "../limits.ts";
import { withThreads } from "../threads/thread-pool.ts";
import { ExtractionPool } from "./extraction-pool.ts";
import type { Task } from "./task.ts";

/** What the store would keep of files with these texts, by file id. One that is refused is left out. */
export function extractTexts(files: (FileRef & { text: string })[]): Promise<Map<string, ExtractedFile>> {
  const tasks = files.flatMap(({ repo, path, text }): Task | [] => {
    const language = (languageOfSource(path, text) ?? textLanguageOf(path)).name;
    if (text.length > HIGHEST_FILE_LIMIT) return [];
    const content = { is: "read", text, hash: hashText(text), dirty: true } as const;
    const unread = { root: "", stamp: "", redact: false };
    return { ...unread, repo, path, language, size: text.length, timeLimitMs: PARSE_TIME_LIMIT_MS, content };
  });
  return withThreads(async (threads) => {
    const extracted = new Map<string, ExtractedFile>();
    for await (const [task, outcome] of new ExtractionPool({ threads }).extract(tasks)) {
      if (outcome.is === "extracted") extracted.set(fileId(task), outcome.file);
    }
    return extracted;
  });
}

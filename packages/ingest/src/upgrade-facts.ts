import { isTextLanguage } from "@vital/languages";
import { containerOf, profileOf, redacted } from "@vital/languages/profiles";
import { hashText, inBatches, type RepoRecord, type SourceFile } from "@vital/model";
import { applyPlan, type Change, type WriteSettings } from "./apply-plan.ts";
import type { Extractor } from "./extract/extraction-pool.ts";
import type { Outcome, Task } from "./extract/task.ts";
import { timesAsLong } from "./limits.ts";
import { isOutdated } from "./outdated.ts";

/** Enough to keep the threads fed, without holding a whole repo's text. */
const FILES_A_BATCH = 500;

/** Storing it again would give the damaged text a valid hash. */
const DAMAGED: Outcome = {
  is: "refused",
  reason: 'its stored text was damaged: run "vital index"',
  isPermanent: false,
};

/**
 * The resolver can read only this extractor's facts, and may reach any repo. So those of another extractor are made
 * again, from the stored text: their repo may be out of reach, or have moved on to a commit that nobody asked for.
 */
export async function upgradeFacts(records: RepoRecord[], settings: WriteSettings): Promise<Change[]> {
  const changes: Change[] = [];
  for (const record of records.filter(isOutdated)) {
    const stored = await settings.draft.fileStates(record.name);
    // With no stamp, so that the repo's next refresh reads the file by this release's rules.
    const unread = { repo: record.name, root: "", stamp: "", size: 0, redact: record.redact ?? true };
    const tasks = stored
      .filter(isOutdated)
      .map(({ path, language }): Task => ({ ...unread, path, language, timeLimitMs: settings.timeLimitMs }));
    const plan = { stored, kept: stored.filter((state) => !isOutdated(state)), refused: record.refused, tasks };
    const extractor = fromStore(settings);
    changes.push(await applyPlan({ ...record, stamp: undefined }, plan, record, { ...settings, extractor }));
  }
  return changes;
}

/** Gives each task its stored text, so that no file is read. */
function fromStore({ draft, extractor }: WriteSettings): Extractor {
  return {
    async *extract(tasks): AsyncIterable<[Task, Outcome]> {
      for (const batch of inBatches(tasks, FILES_A_BATCH)) {
        const files = new Map((await draft.files(batch)).map((file) => [file.path, file]));
        const whole: Task[] = [];
        for (const task of batch) {
          const file = files.get(task.path);
          const read = file ? withContent(task, file) : DAMAGED;
          if ("is" in read) yield [task, read];
          else whole.push(read);
        }
        yield* extractor.extract(whole);
      }
    },
  };
}

function withContent(task: Task, { text: held, dirty }: SourceFile): Task | Outcome {
  // An earlier release stored a container whole, as plain text.
  const container = containerOf(task.path);
  const stored = container && isTextLanguage(task.language) ? container.unwrap([Buffer.from(held)]) : held;
  if (typeof stored !== "string") return { is: "refused", reason: stored.reason, isPermanent: false };
  // A container's stored language is that of the code in it, and a contract was plain text.
  const profile = profileOf(task.path);
  const language = profile && (container || profile.isContract) ? profile.name : task.language;
  // This release may know of secrets that the last did not.
  const text = task.redact ? redacted(stored, task.path) : stored;
  return {
    ...task,
    language,
    size: text.length,
    timeLimitMs: task.timeLimitMs * timesAsLong(text.length),
    content: { is: "read", text, dirty, hash: hashText(text) },
  };
}

// Functions of the user's own repos, with their bodies blanked.
import type { VitalOptions } from "@vital/engine";
import { openEnvironment } from "@vital/engine/evaluating";
import { distinctFiles, fileId, hashText, isCallable, VitalError } from "@vital/model";
import { splitLines } from "@vital/text";
import type { ScratchIndex } from "../scratch-index.ts";
import type { Entry, Suite, Task } from "../task.ts";
import { type LabelledTask, labelTasks } from "./label-tasks.ts";
import { blank } from "./masks.ts";

const GOLD =
  "The gold set is what each blanked body used, by Vital's own graph. It shares that graph's blind spots, which favours Vital.";

interface Request {
  /** As for `index`. */
  sources: string[];
  options: VitalOptions;
  tasks: number;
  seed?: number;
}

export async function maskedSuite({ sources, options, tasks, seed }: Request, scratch: ScratchIndex): Promise<Suite> {
  // Sources that are named need no store, and must not clash with the names in one.
  const own = openEnvironment(options);
  const from = sources.length > 0 ? { ...own, store: scratch.environment.store } : own;
  await scratch.fill(sources, from).finally(() => own.store.close());

  const labels = await scratch.read((snapshot) => labelTasks(snapshot, { limit: tasks, seed }));
  if (labels.tasks.length === 0) {
    const why = "A task needs a function of 5 to 60 lines, outside the tests, that uses something from another file.";
    throw new VitalError("failure", `No function here makes a task. ${why} Try a larger repo.`);
  }
  const files = await scratch.read((snapshot) =>
    snapshot.files(distinctFiles(labels.tasks.map(({ target }) => target))),
  );
  await scratch.edit(files.map((file) => ({ ...file, text: blank(file.text, labels.masks[fileId(file)] ?? []) })));
  return { gold: GOLD, entries: await entriesFor(labels.tasks, scratch), unread: [] };
}

/** Takes an index in which the tasks' bodies are blank already. */
export async function entriesFor(tasks: LabelledTask[], scratch: ScratchIndex): Promise<Entry[]> {
  const code = await scratch.fingerprint();
  return tasks.map(({ target, gold }) => {
    const at = `${fileId(target)}:${target.bodyStart}`;
    return {
      id: at,
      fingerprint: hashText(JSON.stringify([code, gold])),
      async setUp(): Promise<Task> {
        const [file] = await scratch.read((snapshot) => snapshot.files([target]));
        const header = splitLines(file?.text ?? "").slice(target.start - 1, target.bodyStart - 1);
        const outline = await scratch.read((snapshot) => snapshot.outlines([target]));
        // The query shows the function already, and it would cost a policy of few slots one of them.
        const own = outline.filter(
          (object) => isCallable(object) && object.start < target.bodyStart && target.bodyStart <= object.end,
        );
        return { scratch, query: header.join("\n"), at, seen: own.map(({ id }) => id), gold };
      },
    };
  });
}

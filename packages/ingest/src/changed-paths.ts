import type { RepoRecord, Store } from "@vital/model";
import { ALL_REPOS, distinct, fromFolder } from "@vital/model";
import { readCodeOwners } from "./code-owners/record.ts";
import { discover } from "./discover/discover.ts";
import { readContent } from "./extract/read-content.ts";
import { InputFiles } from "./inventory/inputs.ts";
import { PARSE_TIME_LIMIT_MS } from "./limits.ts";
import { planRefresh } from "./plan.ts";
import { workingTree } from "./request.ts";

const CHANGES_ONLY = { timeLimitMs: PARSE_TIME_LIMIT_MS, changesOnly: true };

/** The files of a working tree that are new, changed or gone since it was indexed. It parses and writes nothing. */
export async function changedPaths(record: RepoRecord, store: Store): Promise<string[]> {
  const tree = workingTree(record.source);
  const found = await discover(tree, record);
  const { stored, tasks } = await store.read(ALL_REPOS, (snapshot) =>
    planRefresh(record, tree, found, record, snapshot, CHANGES_ONLY),
  );
  const present = new Set(found.files.map(({ path }) => path));
  const states = new Map(stored.map((state) => [state.path, state]));
  const changed = [...states.keys()].filter((path) => !present.has(path));
  const isNested = (path: string): boolean =>
    [...(record.leftOut ?? []), ...(record.nested ?? []).map(([own]) => own)].includes(path);
  changed.push(...found.checkouts.flatMap((path) => (isNested(path) ? [] : `${path}/`)));
  for (const task of tasks) {
    const state = states.get(task.path);
    // A file that an earlier release extracted is a task, though it has not changed.
    if (task.stamp && task.stamp === state?.stamp) continue;
    const content = await readContent({ ...task, known: undefined });
    if ((content.is === "read" ? content.hash : undefined) !== state?.hash) changed.push(task.path);
  }
  const [inputs] = await store.read(ALL_REPOS, (snapshot) => snapshot.inventories([record.name], ["inputs"]));
  if (inputs) changed.push(...new InputFiles(tree, found).changedSince(inputs.value));
  const [before, { file: now }] = [record.codeOwners, await readCodeOwners({ ...record, ...found }, tree.root)];
  if (before !== undefined && before?.hash !== now?.hash)
    changed.push(fromFolder(found.prefix, (now ?? before)?.path ?? ""));
  return distinct(changed).sort();
}

import { deleteClone } from "@vital/git";
import type { Draft, RepoRecord, Store } from "@vital/model";
import type { Change } from "./apply-plan.ts";
import { changedKeys, NO_REPO, shapeOf } from "./changes.ts";
import { REMOVED, storedSkip } from "./discover/skip-reasons.ts";
import { descendantsOf } from "./nested-repos.ts";
import { updateGraph } from "./update-graph.ts";

/**
 * Also removes the repos that were found inside it, and gives their names. Does nothing if the store lacks it by the time
 * that this write has its turn.
 */
export function removeRepo(store: Store, name: string): Promise<string[]> {
  return store.write(async (draft) => {
    const records = await draft.repoRecords();
    const record = records.find((candidate) => candidate.name === name);
    if (!record) return [];
    const inside = descendantsOf([name], records);
    await updateGraph(draft, {}, async () => {
      const changes = await dropRepos([record, ...inside], draft);
      for (const outer of records) changes.push(...(await leaveOut(name, outer, draft)));
      return changes;
    });
    await deleteClone(record);
    return inside.map((repo) => repo.name);
  });
}

export async function dropRepos(records: RepoRecord[], draft: Draft): Promise<Change[]> {
  const changes: Change[] = [];
  for (const record of records) {
    const { name: repo } = record;
    const states = await draft.fileStates(repo);
    const gone = states.map(({ path }) => path);
    await draft.removeFiles(repo, gone);
    await draft.removeRepo(repo);
    await draft.compactAfterwards();
    changes.push({ repo, parsed: [], gone, changedKeys: changedKeys(repo, shapeOf(record, states), NO_REPO) });
  }
  return changes;
}

/** Has the repo around a removed checkout remember that, or its next refresh would add it again. */
async function leaveOut(name: string, outer: RepoRecord, draft: Draft): Promise<Change[]> {
  const [path] = outer.nested?.find(([, repo]) => repo === name) ?? [];
  if (path === undefined) return [];
  const record = {
    ...outer,
    nested: outer.nested?.filter(([, repo]) => repo !== name),
    leftOut: [...(outer.leftOut ?? []), path],
    skipped: [...(outer.skipped ?? []), storedSkip({ path: `${path}/`, reason: REMOVED })],
  };
  await draft.putRepo(record);
  return [
    { repo: outer.name, parsed: [], changedKeys: changedKeys(outer.name, shapeOf(outer, []), shapeOf(record, [])) },
  ];
}

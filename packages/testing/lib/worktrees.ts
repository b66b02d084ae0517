import { openVital } from "@vital/engine";
import { ALL_REPOS, compareText } from "@vital/model";
import { onTestFinished } from "vitest";
import { rowsOf, storeOf } from "./workspace.ts";

/** Vital as it is when started in a folder of the workspace, with no store named. */
export function vitalIn({ root }, folder, more = {}) {
  const vital = openVital({ cwd: `${root}/${folder}`, store: "", ...more });
  onTestFinished(() => vital.close());
  return vital;
}

/** All that a store knows of its repos, but for the files' times. */
export async function contentsOf(options) {
  const vital = openVital({ ...options, refresh: false });
  const rows = await rowsOf(vital).finally(() => vital.close());
  return storeOf(options).read(ALL_REPOS, async (snapshot) => {
    const byPath = (a, b) => compareText(a.path, b.path);
    const repos = [];
    for (const { stamp: _stamp, refused, ...record } of await snapshot.repoRecords()) {
      const states = (await snapshot.fileStates(record.name)).map(({ stamp: _, ...state }) => state).sort(byPath);
      const files = await snapshot.files(states.map(({ path }) => ({ repo: record.name, path })));
      const skipped = refused.map(({ stamp: _, ...refusal }) => refusal).sort(byPath);
      repos.push({ record, skipped, states, files, moves: await snapshot.successorsIn(record.name) });
    }
    const objects = await snapshot.objects(rows.flatMap(({ type, id }) => (type === "object" ? id : [])));
    return {
      rows,
      repos,
      objects,
      summaries: await snapshot.repos(),
      termCounts: await snapshot.termCounts([...new Set(objects.flatMap(({ terms }) => terms.split(" ")))].sort()),
      logs: await snapshot.commitLogs(repos.map(({ record }) => record.name)),
      traffic: [await snapshot.traffic("wiring"), await snapshot.traffic("requests")],
    };
  });
}

// The processor's time for each phase of a first index. Each function is meant for a new process, so that it pays for
// compiling its code as the command does.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tuneV8 } from "@vital/cli/tune-v8";
import { ExtractionPool, indexRepos, type RemoteExtractor } from "@vital/ingest";
import { languageOfPath, loadGrammar } from "@vital/languages";
import type { Draft, Store } from "@vital/model";
import { openSqliteStore } from "@vital/store-sqlite";

export type Seconds = Record<string, number>;

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Reads and parses each file of one language, and drops its tree. */
export async function parseOnly(repo: string, grammar: string): Promise<Seconds> {
  const start = cpuSeconds();
  const { parser } = await loadGrammar(grammar);
  for (const path of readdirSync(repo, { recursive: true, encoding: "utf8" })) {
    if (languageOfPath(path)?.name === grammar) parser.parse(readFileSync(join(repo, path), "utf8"))?.delete();
  }
  return { "Parsing alone": cpuSeconds() - start };
}

/** One file at a time, since a process's time cannot be told apart by thread. */
export async function indexInPhases(repo: string, folder: string): Promise<Seconds> {
  tuneV8();
  const seconds: Seconds = {};
  let [phase, since] = ["Finding files", cpuSeconds()];
  function enter(next: string): string {
    const [left, now] = [phase, cpuSeconds()];
    seconds[left] = (seconds[left] ?? 0) + now - since;
    [phase, since] = [next, now];
    return left;
  }
  const timed = (draft: Draft): Draft =>
    new Proxy(draft, {
      get:
        (_, name: Exclude<keyof Draft, "attach">) =>
        async (...values: never[]) => {
          const outer = enter("Storing");
          return Reflect.apply(draft[name], draft, values).finally(() => enter(outer));
        },
    });

  const pool = new ExtractionPool();
  const remote: RemoteExtractor = {
    prepare: async () => {},
    confirm: async () => {},
    async *extract(tasks) {
      enter("Parsing, facts and terms");
      for (const task of tasks) yield* pool.extract([task]);
      enter("Resolving");
    },
  };
  const sqlite = openSqliteStore(folder);
  await sqlite.write(async () => {});
  const store: Store = {
    exists: () => sqlite.exists(),
    read: (scope, work) => sqlite.read(scope, work),
    write: (work) => sqlite.write((draft) => work(timed(draft)).finally(() => enter("Storing"))),
    examine: () => sqlite.examine(),
    close: () => sqlite.close(),
  };
  await indexRepos(store, [{ name: "repo", source: repo, replaces: false }], { remote });
  await Promise.all([store.close(), pool.close()]);
  enter("");
  return seconds;
}

// The edges that a graph would have if some of its files were otherwise. It is an update that is never stored.
import {
  distinctFiles,
  type ExtractedFile,
  type FileRef,
  type FileState,
  groupBy,
  inBatches,
  type Ledger,
  type Resolution,
  stateOf,
} from "@vital/model";
import { changedKeys, packagesOf, shapeOf } from "../changes.ts";
import { SuppliedCatalog } from "./catalog.ts";
import { RequestLinker } from "./link-requests.ts";

const FILES_A_BATCH = 100;

/** What stands at a path instead. */
export interface Replacement extends FileRef {
  /** Undefined for no file. */
  file: ExtractedFile | undefined;
}

/** Resolves the replacements, and every file whose resolution they could change. */
export async function* resolveInstead(
  replacements: Replacement[],
  ledger: Ledger,
): AsyncIterable<Resolution & FileRef> {
  const byRepo = groupBy(replacements, ({ repo }) => repo);
  const view = withReplacements(ledger, byRepo);
  const records = new Map((await ledger.repoRecords()).map((record) => [record.name, record]));
  const keys: string[][] = [];
  for (const record of [...byRepo.keys()].flatMap((repo) => records.get(repo) ?? [])) {
    const [stored, states] = [await ledger.fileStates(record.name), await view.fileStates(record.name)];
    const instead = { ...record, packages: packagesOf(record, states) };
    records.set(record.name, instead);
    keys.push(changedKeys(record.name, shapeOf(record, stored), shapeOf(instead, states)));
  }
  const catalog = new SuppliedCatalog([...records.values()]);
  const files = distinctFiles([...replacements, ...(await ledger.readersOf(keys.flat()))]);
  const linker = new RequestLinker(ledger);
  for (const file of replacements) linker.note(file);
  const requesters: [string, Resolution][] = [];
  for await (const [repo, resolution] of resolveAll(files, view, catalog)) {
    linker.note({ repo, path: resolution.path }, resolution.traffic);
    if (resolution.traffic) requesters.push([repo, resolution]);
    else yield { ...resolution, repo };
  }
  const relinked = await linker.link([...records.values()], [...records.values()]);
  for await (const requester of resolveAll(relinked, view, catalog)) requesters.push(requester);
  for (const [repo, resolution] of requesters) yield { ...resolution, repo, edges: linker.edgesOf(repo, resolution) };
}

async function* resolveAll(
  files: FileRef[],
  view: Facts,
  catalog: SuppliedCatalog,
): AsyncIterable<[string, Resolution]> {
  for (const [repo, own] of groupBy(files, (file) => file.repo)) {
    const paths = own.map(({ path }) => path);
    for (const batch of inBatches(paths, FILES_A_BATCH)) {
      for (const [path, body] of await view.references(repo, batch))
        yield [repo, await catalog.resolveFrom(view, { repo, path }, body)];
    }
  }
}

type Facts = Pick<Ledger, "fileStates" | "surfaces" | "references">;

function withReplacements(ledger: Ledger, byRepo: Map<string, Replacement[]>): Facts {
  function replaced<T>(
    stored: Map<string, T>,
    own: Replacement[] = [],
    partOf: (file: ExtractedFile) => T,
  ): Map<string, T> {
    for (const { path, file } of own) {
      if (file) stored.set(path, partOf(file));
      else stored.delete(path);
    }
    return stored;
  }
  return {
    async fileStates(repo): Promise<FileState[]> {
      const stored = new Map((await ledger.fileStates(repo)).map((state) => [state.path, state]));
      return [...replaced(stored, byRepo.get(repo), stateOf).values()];
    },
    surfaces: async (repo) => replaced(await ledger.surfaces(repo), byRepo.get(repo), (file) => file),
    async references(repo, paths): Promise<Map<string, string>> {
      const own = byRepo.get(repo)?.filter(({ path }) => paths.includes(path));
      return replaced(await ledger.references(repo, paths), own, (file) => file.references);
    },
  };
}

// A worker's part in resolution. It cannot reach the store, so it leaves out each file that needs more than it was sent.
import type { RepoRecord, Resolution } from "@vital/model";
import { NotSupplied, SuppliedCatalog, type Supply } from "./catalog.ts";

export interface ResolveBatch {
  repo: string;
  /** Sent with a repo's first batch, which starts a new catalog. */
  records?: RepoRecord[];
  /** Those that the worker has yet to get. */
  supplies: Supply[];
  /** Serialised, by path. */
  references: Map<string, string>;
}

let catalog: SuppliedCatalog | undefined;

export function resolveBatch({ repo, records, supplies, references }: ResolveBatch): Resolution[] {
  if (records) catalog = new SuppliedCatalog(records);
  for (const supply of supplies) catalog?.add(supply);
  return [...references].flatMap(([path, body]) => {
    try {
      // A worker that took a dead one's place has none.
      return catalog?.resolve({ repo, path }, body) ?? [];
    } catch (error) {
      if (error instanceof NotSupplied) return [];
      throw error;
    }
  });
}

import { type Checkout, ignoredEntries, readCheckout } from "@vital/git";
import { distinct } from "@vital/model";
import type { Includes } from "./patterns.ts";
import { type Walked, walk } from "./walk.ts";

export interface Listing extends Walked {
  /** Present if git listed the folder. Its paths may then lie in folders that a walk would not enter. */
  checkout?: Omit<Checkout, "paths">;
}

/** The paths that are not ignored, and those that are included all the same. */
export async function listFolder(root: string, includes: Includes): Promise<Listing> {
  const listed = await readCheckout(root);
  if (!listed) return walk(root, includes);
  const { paths, ...checkout } = listed;
  if (includes.isEmpty) return { checkout, paths, skipped: [] };
  const ignored = await ignoredEntries(root);
  const folders = ignored.flatMap((path) => (path.endsWith("/") ? path.slice(0, -1) : []));
  const files = ignored.filter((path) => !path.endsWith("/") && includes.matches(path));
  const inFolders = walk(root, includes, folders);
  return { checkout, paths: distinct([...paths, ...files, ...inFolders.paths]), skipped: inFolders.skipped };
}

// The index's ids start at the indexed folder, and the reader's at git's root.
import { posix } from "node:path";
import type { Version } from "@vital/ingest/moves";
import { keyOf, objectId, parseId, type RepoOrigin } from "@vital/model";

/** A file outside the indexed folder gets a path that starts with `../`. */
export const toIndexId = ({ name, prefix }: RepoOrigin, version: Version): string =>
  objectId({ repo: name, path: posix.relative(`/${prefix}`, `/${version.path}`) }, keyOf(version));

export function toRootId({ name, prefix }: RepoOrigin, id: string): { id: string; path: string } {
  const path = posix.join(prefix, parseId(id).path);
  return { id: objectId({ repo: name, path }, parseId(id).key), path };
}

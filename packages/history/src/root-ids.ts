// The index's ids start at the indexed folder, and the archive's at git's root.
import { posix } from "node:path";
import type { Version } from "@vital/ingest";
import { keyOf, objectId, type RepoOrigin } from "@vital/model";

/** A file outside the indexed folder gets a path that starts with `../`. */
export const toIndexId = ({ name, prefix }: RepoOrigin, version: Version): string =>
  objectId({ repo: name, path: posix.relative(`/${prefix}`, `/${version.path}`) }, keyOf(version));

/** A private name has a `#` of its own, after a dot. */
export function toRootId({ name, prefix }: RepoOrigin, id: string): { id: string; path: string } {
  const rest = id.slice(name.length + 1);
  const end = [...rest.matchAll(/(?<!\.)#(?![^#]*\/)/g)].at(-1)?.index ?? rest.length;
  const path = posix.join(prefix, rest.slice(0, end));
  return { id: objectId({ repo: name, path }, rest.slice(end + 1)), path };
}

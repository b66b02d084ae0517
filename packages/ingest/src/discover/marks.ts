// What other files say of a file: that a tool wrote it, or that it is a copy of somebody else's.
import type { Attributes } from "@vital/git";
import { type FolderMarker, type Marks, PROFILES } from "@vital/languages/profiles";
import { baseName, childPath, folderOf, foldersUp, groupBy, withSlashes } from "@vital/model";

/** Those of tools that serve many languages. */
const COMMON_MARKERS: FolderMarker[] = [
  ...[".gitrepo", "README.chromium", "moz.yaml", ".bower.json"].map(
    (name): FolderMarker => ({ name, role: "vendored" }),
  ),
  { name: "kiota-lock.json", role: "generated" },
];
const MARKERS = groupBy([...COMMON_MARKERS, ...PROFILES.flatMap(({ markers = [] }) => markers)], ({ name }) => name);
/** OpenAPI Generator lists what it wrote, from the folder above. */
const LIST_OF_GENERATED = /(^|\/)\.openapi-generator\/FILES$/;

/** As in GitHub's Linguist, any value but `false` sets it. */
const truthOf = (value: Attributes[string]): boolean | undefined =>
  value === undefined ? undefined : value !== false && value !== "false";

/** `read` gives the text of one of the paths. An attribute overrides a manifest, either way. */
export function marksAmong(
  paths: string[],
  read: (path: string) => string,
): (path: string, attributes?: Attributes) => Marks | undefined {
  const folders = new Map<string, FolderMarker["role"]>();
  const listed = new Set<string>();
  for (const path of paths) {
    const marker = MARKERS.get(baseName(path))?.find(({ text }) => !text || text.test(read(path)));
    // At the top, it is about the repo as a whole, which was asked for as it is.
    if (marker && folderOf(path)) folders.set(folderOf(path), marker.role);
    if (!LIST_OF_GENERATED.test(path)) continue;
    for (const line of read(path).split("\n"))
      listed.add(childPath(folderOf(folderOf(path)), withSlashes(line.trim())));
  }
  const isIn = (role: FolderMarker["role"], path: string): boolean =>
    folders.size > 0 && foldersUp(folderOf(path)).some((folder) => folders.get(folder) === role);
  return (path, attributes) => {
    const generated =
      truthOf(attributes?.["linguist-generated"]) ?? (listed.has(path) || isIn("generated", path) || undefined);
    const vendored = truthOf(attributes?.["linguist-vendored"]) ?? (isIn("vendored", path) || undefined);
    return generated === undefined && vendored === undefined ? undefined : { generated, vendored };
  };
}

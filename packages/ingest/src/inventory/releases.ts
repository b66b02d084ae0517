// Which version of each of its libraries a commit is, by their manifests and the repo's tags.
import { tagsMergedInto, treesAt } from "@vital/git";
import { compareVersions, splitTag } from "@vital/languages/profiles";
import { baseName, childPath, folderOf, groupBy, type Library, type Release } from "@vital/model";

export interface Tagged {
  commit: string;
  /** The commit of each tag. */
  tags: Map<string, string>;
  /** The indexed folder's path inside its git repository. */
  prefix: string;
  /** A checkout with the history. A URL has none. */
  folder?: string;
}

interface VersionTag {
  name: string;
  /** What comes before the version, without a last `v` or separator. */
  label: string;
  version: string;
  commit: string;
}

/** What a release's tool replaces with the real version. */
const PLACEHOLDER = /^v?0(\.0)*($|[-+.]?[a-z])/i;
const OF_WHOLE_REPO = ["", "r", "rel", "release", "releases", "version"];

export const statedVersion = ({ version }: Library): string | undefined =>
  version && !PLACEHOLDER.test(version) ? version : undefined;

/** For each library, in order. */
export async function releasesOf(libraries: Library[], { commit, tags, prefix, folder }: Tagged): Promise<Release[]> {
  const all = [...tags].flatMap(([name, tagged]): VersionTag[] => {
    const parts = splitTag(name);
    return parts ? [{ name, label: parts.label.toLowerCase(), version: parts.version, commit: tagged }] : [];
  });
  const byLabel = groupBy(all, ({ label }) => label);
  const byVersion = groupBy(libraries, statedVersion);
  const rootOf = ({ file }: Library): string => childPath(prefix.slice(0, -1), folderOf(file));
  let merged: Promise<Set<string>> | undefined;

  const found: { library: Library; tag?: VersionTag; hasTags: boolean }[] = [];
  for (const library of libraries) {
    const version = statedVersion(library);
    // Packages with versions of their own share no tags, though a number may be the same by chance.
    const isInStep = !version || libraries.length === 1 || (byVersion.get(version)?.length ?? 0) > 1;
    const own = tagsOf(library, rootOf(library), byLabel, isInStep);
    let fitting = own.filter((tag) => (version ? compareVersions(tag.version, version) === 0 : tag.commit === commit));
    if (!version && fitting.length === 0 && own.length > 0 && folder) {
      merged ??= tagsMergedInto(folder, commit);
      const before = await merged;
      fitting = own.filter(({ name }) => before.has(name));
    }
    const tag = fitting.find((each) => version && each.commit === commit) ?? highest(fitting);
    found.push({ library, tag, hasTags: own.length > 0 });
  }

  const compared = found.filter(({ tag }) => tag && tag.commit !== commit);
  const places = compared.flatMap(({ library, tag }) =>
    [commit, tag?.commit ?? ""].map((at): [string, string] => [at, rootOf(library)]),
  );
  const trees = folder ? await treesAt(folder, places) : [];
  const isChanged = new Map(compared.map(({ library }, at) => [library, differ(trees[2 * at], trees[2 * at + 1])]));

  return found.map(({ library, tag, hasTags }): Release => {
    const version = statedVersion(library) ?? tag?.version;
    const isElsewhere = tag ? tag.commit !== commit : hasTags && !version;
    // Without the trees, another commit says nothing of one folder.
    const isUnreleased =
      isChanged.get(library) ?? (isElsewhere && (rootOf(library) === "" || (!!tag && !statedVersion(library))));
    return { version, tag: tag?.name, ...(isUnreleased && { isUnreleased }) };
  });
}

const differ = (a: string | undefined, b: string | undefined): boolean | undefined => (a && b ? a !== b : undefined);

const highest = (tags: VersionTag[]): VersionTag | undefined =>
  tags.toSorted((a, b) => compareVersions(a.version, b.version) || a.name.length - b.name.length).at(-1);

/** Those that name the library or its folder, and for one at the top or with none such, those of the whole repo. */
function tagsOf(library: Library, root: string, byLabel: Map<string, VersionTag[]>, isInStep: boolean): VersionTag[] {
  const { name, tagStart } = library;
  const labelled = (labels: string[]): VersionTag[] =>
    [...new Set(labels.map((label) => label.toLowerCase()))].flatMap((label) => byLabel.get(label) ?? []);
  if (tagStart !== undefined) {
    // A folder that is named for the major version is no part of a tag.
    const folder = `${baseName(root)}.` === tagStart ? folderOf(root) : root;
    return labelled([folder]).filter((tag) => tag.name.startsWith(childPath(folder, tagStart)));
  }
  const own = labelled([name, name.split(/[/:]/).at(-1) ?? "", root, baseName(root)].filter(Boolean));
  return root === "" || (own.length === 0 && isInStep) ? [...own, ...labelled(OF_WHOLE_REPO)] : own;
}

import type { IndexedLibrary, Mismatches, PackageUse, Versions } from "@vital/engine";
import { describeIndexed, describeInstalled, folderOf, groupBy } from "@vital/engine/transport";
import { counted, indented, withCommas } from "./words.ts";

const GAPS_LISTED = 5;
const MISMATCHES_LISTED = 20;

const MARKS = { same: "same", admitted: "admits the indexed one", differs: "differs", local: "", unknown: "" };

function describeUse(use: PackageUse, title: string): string {
  const { name, repo, project, file, declared, version, lockFile, isIndirect, comparison = "unknown" } = use;
  const installed = describeInstalled(use);
  const isElsewhere = folderOf(file) !== project;
  const details = [
    `${repo}/${file}${isElsewhere ? `, for ${project || "the top"}` : ""}`,
    ...(name.toLowerCase() === title.toLowerCase() ? [] : [`as ${name}`]),
    ...(declared && declared !== installed && (lockFile || declared.replace(/^=+ */, "") !== version)
      ? [`asks for ${declared}`]
      : []),
    ...(lockFile ? [`locked in ${lockFile}`] : []),
    ...(isIndirect ? ["indirect"] : []),
  ];
  const mark = MARKS[comparison] && ` [${MARKS[comparison]}]`;
  return `${installed}${!version && installed === declared ? ", not locked" : ""}${mark}: ${details.join(", ")}`;
}

const libraryOf = ({ ecosystem, name }: Pick<IndexedLibrary, "ecosystem" | "name">): string => `${name} (${ecosystem})`;

const headingOf = (library: IndexedLibrary): string =>
  `${libraryOf(library)}, indexed from ${library.repo} as ${describeIndexed(library)}:`;

/** Spellings of one name share a heading. */
function describeUses(uses: PackageUse[]): string[] {
  const groups = groupBy(uses, (use) =>
    use.indexed ? headingOf(use.indexed) : libraryOf(use).toLowerCase().replace(/[_.]/g, "-"),
  );
  return [...groups.values()].flatMap((own) => {
    const [first] = own as [PackageUse];
    const heading = first.indexed ? headingOf(first.indexed) : `${libraryOf(first)}, not indexed:`;
    return [heading, ...indented(own.map((use) => describeUse(use, (first.indexed ?? first).name)))];
  });
}

const andMore = (count: number, hint = ""): string[] => (count > 0 ? [`and ${withCommas(count)} more${hint}`] : []);

function describeGaps({ unread, unreadCount, unreadRepos }: Versions | Mismatches, isVerbose: boolean): string[] {
  const files = isVerbose ? unread : unread.slice(0, GAPS_LISTED);
  const repos = [...unreadRepos.slice(0, GAPS_LISTED), ...andMore(unreadRepos.length - GAPS_LISTED)].join(", ");
  return [
    ...(unreadCount > 0 ? [`Versions may be missing, since ${counted(unreadCount, "file")} could not be read:`] : []),
    ...indented([
      ...files.map(({ repo, file, reason }) => `${repo}/${file} (${reason})`),
      ...andMore(unreadCount - files.length),
    ]),
    ...(repos ? [`No versions are known of ${repos}, which an earlier release indexed. Run "vital index".`] : []),
  ];
}

export function describeVersions(versions: Versions, isVerbose = false): string[] {
  const { uses, libraries, total, unreadCount, unreadRepos } = versions;
  const none =
    unreadCount + unreadRepos.length > 0
      ? "no such use in the files that were read"
      : "no such use in any manifest or lock file";
  const unused = libraries.flatMap((library) => [headingOf(library), `  ${none}`]);
  const found = total > 0 ? describeUses(uses) : unused.length > 0 ? unused : [`Found ${none}.`];
  return [...found, ...describeGaps(versions, isVerbose)];
}

export function describeMismatches(found: Mismatches, isVerbose: boolean): string[] {
  const { mismatches, mismatchCount } = found;
  const listed = mismatches
    .slice(0, isVerbose ? undefined : MISMATCHES_LISTED)
    .map((use) => ({ ...use, comparison: undefined }));
  const rest = andMore(mismatchCount - listed.length, ' ("vital versions --only differs" lists them)');
  return [
    ...(mismatchCount > 0 ? ["Libraries that are pinned at another version than the indexed one:"] : []),
    ...indented([...describeUses(listed), ...rest]),
    ...describeGaps(found, isVerbose),
  ];
}

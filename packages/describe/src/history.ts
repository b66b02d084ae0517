import type { History } from "@vital/engine";
import { groupBy } from "@vital/engine/transport";
import { describeCommit, describeWithPullRequest } from "./commits.ts";
import { counted, firstOf, linesText } from "./words.ts";

type Range = [first: number, last: number];

const COPIES_LISTED = 10;
const COMMITS_LISTED = { brief: 3, full: 10 };
const RANGES_LISTED = 6;
const LABEL_WIDTH = "last changed: ".length;

const field = (label: string, value: string): string => (label && `${label}:`).padEnd(LABEL_WIDTH) + value;

function rangesText(ranges: Range[]): string {
  const [only] = ranges;
  if (only && ranges.length === 1) return linesText(only);
  const spans = ranges.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`));
  return `lines ${firstOf(spans, RANGES_LISTED).join(", ")}`;
}

/** A row for each commit, newest first, since a recent change is the likeliest cause of a new fault. */
function blameRows({ blame, uncommittedLines }: History, most: number): string[] {
  const newestFirst = blame.toSorted((a, b) => Date.parse(b.commit.date) - Date.parse(a.commit.date));
  const rows = [...groupBy(newestFirst, ({ commit }) => commit.hash).values()].flatMap((runs) =>
    runs
      .slice(0, 1)
      .map(({ commit }) => `${rangesText(runs.map(({ lines }) => lines))}: ${describeWithPullRequest(commit)}`),
  );
  return [
    ...(uncommittedLines.length > 0 ? [`${rangesText(uncommittedLines)}: not committed`] : []),
    ...rows.slice(0, most),
    ...(rows.length > most ? [`and ${counted(rows.length - most, "older commit")}; ask about fewer lines`] : []),
  ];
}

const absenceIn = ({ uncommitted, lastChanged, notes }: History): string =>
  uncommitted && !lastChanged && notes.length === 0 ? "not committed" : "unknown";

const caveatsOf = (history: History): string[] => [
  ...(history.uncommitted && absenceIn(history) === "unknown"
    ? ["It has changed since, and that is not committed."]
    : []),
  ...history.notes,
];

export function describeHistory(history: History): string[] {
  const { introduced, firstTag, lastChanged, moves, copies } = history;
  const unlisted = copies.length - COPIES_LISTED;
  return [
    ...blameRows(history, COMMITS_LISTED.full).map((row, index) => field(index === 0 ? "blame" : "", row)),
    field("introduced", introduced ? describeWithPullRequest(introduced) : absenceIn(history)),
    ...(introduced ? [field("first tag", firstTag ?? "none found")] : []),
    field("last changed", lastChanged ? describeWithPullRequest(lastChanged) : absenceIn(history)),
    ...moves.map(({ from, commit }) => field("was", `${from}${commit ? `, until ${describeCommit(commit)}` : ""}`)),
    ...copies.slice(0, COPIES_LISTED).map(({ id }) => field("copy", id)),
    ...(unlisted > 0 ? [field("", `and ${unlisted} more`)] : []),
    ...caveatsOf(history),
  ];
}

/** The commits of the lines of a frame or a hunk. */
export const describeBlame = (history: History): string[] => blameRows(history, COMMITS_LISTED.brief);

/** The rest of such a match's history. */
export function describeHistoryInBrief(history: History): string[] {
  const { blame, introduced, firstTag, lastChanged, moves, copies } = history;
  const isShown = (commit: { hash: string }): boolean => blame.length === 1 && blame[0]?.commit.hash === commit.hash;
  const [since, changed] = [
    introduced &&
      `${introduced.hash.slice(0, 10)} ${introduced.date.slice(0, 10)}${firstTag ? `, first tag ${firstTag}` : ""}`,
    lastChanged && (isShown(lastChanged) ? lastChanged.hash.slice(0, 10) : describeCommit(lastChanged)),
  ];
  const facts = [
    `introduced: ${since ?? absenceIn(history)}`,
    ...(moves.length > 0 ? [counted(moves.length, "move")] : []),
    ...(copies.length > 0 ? [`copies: ${copies.length}`] : []),
    `last changed: ${changed ?? absenceIn(history)}`,
  ];
  return [facts.join("; "), ...caveatsOf(history)];
}

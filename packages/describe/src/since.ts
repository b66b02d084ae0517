import type { Shown, Since } from "@vital/engine";
import { describeCommit } from "./commits.ts";
import { counted, indented, linesText } from "./words.ts";

type Entry = Pick<Shown, "object" | "today" | "since">;

const COMMITS_LISTED = { brief: 3, full: 20 };

/** What an object of another revision is today. Nothing, for one of the index. */
export function describeSince({ object, today, since }: Entry, { isBrief = false } = {}): string[] {
  if (!since) return [];
  const { status, lines, changes, unmerged, moves, removedBy, notes } = since;
  const listed = (label: string, commits: Since["changes"]): string[] => {
    const most = COMMITS_LISTED[isBrief ? "brief" : "full"];
    const rest = commits.length > most ? [`and ${counted(commits.length - most, "older commit")}`] : [];
    return [...commits.slice(0, most).map((commit) => `${label} ${describeCommit(commit)}`), ...rest];
  };
  const place = today && [
    ...(today.id === object.id ? [] : [`as ${today.id}`]),
    lines ? `at ${linesText(lines)}` : `at ${linesText([today.start, today.end])}, without the matched code`,
  ];
  return [
    `today:${isBrief ? "" : " "} ${[status === "same" ? "the same" : status, ...(place ?? [])].join(", ")}`,
    ...indented([
      ...(removedBy ? [`removed by ${describeCommit(removedBy)}`] : []),
      ...moves.flatMap(({ to, commit }) => {
        const target = to === today?.id ? "" : ` to ${to}`;
        return commit ? `moved${target} by ${describeCommit(commit)}` : [];
      }),
      ...listed("changed by", changes),
      ...listed("the index lacks", unmerged),
      ...notes,
    ]),
  ];
}

import type { History, Since } from "@vital/engine";
import type { ComponentChild, VNode } from "preact";
import { shortCommit, span, visible } from "../words.ts";

type Commit = NonNullable<History["introduced"]>;
type Row = [term: string, value: ComponentChild];

const linesTerm = (lines: [number, number]): string => `${lines[0] === lines[1] ? "Line" : "Lines"} ${span(lines)}`;

function ForgeLink({ url, label }: { url: string | null; label: string }): VNode {
  return url?.startsWith("https://") ? (
    <a href={url} rel="noreferrer">
      {label}
    </a>
  ) : (
    <span>{label}</span>
  );
}

function CommitLine({ hash, url, date, author, subject, pullRequest, pullRequestUrl }: Commit): VNode {
  return (
    <>
      <ForgeLink url={url} label={shortCommit(hash)} /> · {date.slice(0, 10)} · {visible(`${author}: ${subject}`)}
      {pullRequest !== null && (
        <>
          {" · "}
          <ForgeLink url={pullRequestUrl} label={`pull request ${pullRequest}`} />
        </>
      )}
    </>
  );
}

export function HistoryList(history: History): VNode {
  const { blame, uncommittedLines, introduced, firstTag, lastChanged, uncommitted, moves, copies, notes } = history;
  const commitLine = (commit: Commit | null): ComponentChild =>
    commit ? <CommitLine {...commit} /> : "unknown, or not committed";
  const runs = [...blame, ...uncommittedLines.map((lines) => ({ lines, commit: null }))];
  const rows: Row[] = [
    ...runs
      .sort((a, b) => a.lines[0] - b.lines[0])
      .map(({ lines, commit }): Row => [linesTerm(lines), commit ? commitLine(commit) : "not committed"]),
    ["Added", commitLine(introduced)],
    ...(firstTag ? [["First tag", visible(firstTag)] satisfies Row] : []),
    ["Changed", [commitLine(lastChanged), uncommitted && lastChanged && "; has uncommitted changes"]],
    ...moves.map(({ from }): Row => ["Was", visible(from)]),
    ...copies.map(({ id }): Row => ["Copy", visible(id)]),
    ...notes.map((note): Row => ["Note", visible(note)]),
  ];
  return <Rows rows={rows} />;
}

/** What has happened to an object of another revision. */
export function SinceList({ changes, unmerged, moves, removedBy, notes }: Since): VNode {
  const rowsOf = (term: string, commits: Commit[]): Row[] =>
    commits.map((commit) => [term, <CommitLine key={commit.hash} {...commit} />]);
  const rows: Row[] = [
    ...rowsOf("Removed by", removedBy ? [removedBy] : []),
    ...rowsOf(
      "Moved by",
      moves.flatMap(({ commit }) => commit ?? []),
    ),
    ...rowsOf("Changed by", changes),
    ...rowsOf("The index lacks", unmerged),
    ...notes.map((note): Row => ["Note", visible(note)]),
  ];
  return <Rows rows={rows} />;
}

function Rows({ rows }: { rows: Row[] }): VNode {
  return (
    <dl>{rows.flatMap(([term, value], at) => [<dt key={`t${at}`}>{term}</dt>, <dd key={`d${at}`}>{value}</dd>])}</dl>
  );
}

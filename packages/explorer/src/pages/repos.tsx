import type { Activity, Status } from "@vital/engine";
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { type Problem, send, useReply } from "../api.ts";
import { Answer, ProblemNotice } from "../parts/answer.tsx";
import { counted, formatNumber, shortCommit, visible } from "../words.ts";

const POLL_MS = { status: 3000, activity: 1000 };

export function ReposPage(): VNode {
  const status = useReply("status", undefined, POLL_MS.status);
  const activity = useReply("activity", undefined, POLL_MS.activity).value;
  return (
    <div class="narrow">
      <Answer reply={status}>{(value) => <Repos {...value} watching={activity?.watching ?? []} />}</Answer>
      {activity && <Jobs {...activity} queue={status.value?.queue} />}
    </div>
  );
}

function Table({ head, rows }: { head: string[]; rows: ComponentChildren[][] }): VNode {
  return (
    <div class="card">
      <table>
        <thead>
          <tr>
            {head.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, at) => (
                <td key={at}>{typeof cell === "string" ? visible(cell) : cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Repos({ store, workspace, repos, undecided, queue, watching }: Status & { watching: string[] }): VNode {
  const [outcome, setOutcome] = useState<{ name: string; problem?: Problem }>();
  const refresh = async (name: string): Promise<void> =>
    setOutcome({ name, problem: (await send(`repos/${encodeURIComponent(name)}/refresh`, {})).problem });
  const updatePolicy = (name: string): string => {
    const seconds = queue?.schedules.find(({ repo }) => repo === name)?.seconds;
    return watching.includes(name) ? "watched" : seconds ? `every ${formatNumber(seconds)} s` : "manually";
  };
  const rows = repos.map(({ name, source, commit, files, objects }) => [
    <b key="name">{visible(name)}</b>,
    <span key="source" class="place">
      {visible(source)}
    </span>,
    <code key="commit">{shortCommit(commit)}</code>,
    formatNumber(files),
    formatNumber(objects),
    <>
      {updatePolicy(name)}{" "}
      {queue && (
        <button type="button" aria-label={`Refresh ${name}`} onClick={() => refresh(name)}>
          Refresh
        </button>
      )}
    </>,
  ]);
  return (
    <section aria-label="Repos">
      <h2>
        Repos{" "}
        <small>
          in {store}
          {workspace && `, workspace ${workspace}`}
        </small>
      </h2>
      {rows.length > 0 ? (
        <Table head={["Name", "Source", "Commit", "Files", "Objects", "Updated"]} rows={rows} />
      ) : (
        <p class="hint">
          There are none. Add one with <code>vital index PATH</code>.
        </p>
      )}
      {outcome?.problem && <ProblemNotice {...outcome.problem} />}
      {outcome && !outcome.problem && (
        <p class="hint" role="status">
          Queued {outcome.name}.
        </p>
      )}
      {undecided.map(({ name, offeredBy }) => (
        <p key={name} class="notice">
          Imports of <code>{name}</code> have no edges, because {offeredBy.join(" and ")} each offer it. Choose one
          under "providers" in vital.config.json.
        </p>
      ))}
    </section>
  );
}

function Jobs({ running, runs, queue }: Activity & Pick<Status, "queue">): VNode {
  const progress = running?.progress;
  const detail = progress ? `${progress.phase}: ${progress.done} of ${progress.total} files` : "";
  const rows = [
    ...(running ? [[running.repos.join(", ") || progress?.repo, "running", detail, "now"]] : []),
    ...(queue?.requests ?? []).map(({ repo, state, attempts, cause }) => [
      repo,
      state,
      cause ? `after ${counted(attempts, "attempt")}: ${cause}` : "in the queue",
      "",
    ]),
    ...runs.map(({ repos, at, seconds, parsed, removed, error }) => [
      repos.join(", "),
      error ? "failed" : "done",
      error ?? `${counted(parsed, "file")} parsed and ${formatNumber(removed)} removed, in ${seconds.toFixed(1)} s`,
      new Date(at).toLocaleTimeString(),
    ]),
  ];
  return (
    <section aria-label="Jobs">
      <h2>Jobs {queue && <small>{counted(queue.workers, "worker")} on the queue</small>}</h2>
      {rows.length > 0 ? (
        <Table head={["Repos", "State", "Detail", "Time"]} rows={rows} />
      ) : (
        <p class="hint">Nothing has needed indexing since the server started.</p>
      )}
    </section>
  );
}

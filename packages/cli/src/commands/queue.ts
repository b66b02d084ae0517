import { counted } from "@vital/describe";
import type { Queued, Status, Vital } from "@vital/engine";
import { type JsonFlag, toCount } from "../flags.ts";
import { note, print } from "../output.ts";
import { untilSignalled } from "../until-signalled.ts";
import type { VitalCommand } from "../vital-command.ts";

export function addQueue(program: VitalCommand): void {
  program
    .command("worker")
    .summary("index the repos that a team has queued")
    .description(
      "Indexes the repos that are queued for a workspace. Needs Neo4j and $REDIS_URL. On SIGTERM or Ctrl-C it finishes its running jobs; a second signal ends it at once.",
    )
    .option("--concurrency <repos>", "how many repos to work on at once (default: 2)", toCount)
    .examples("vital worker --store neo4j://localhost", "vital worker --workspace shop")
    .vitalAction(work);

  program
    .command("retry")
    .description("queue failed index requests again")
    .argument("[repos...]", 'their names, as "vital status" lists them (default: all)')
    .jsonOption()
    .examples("vital retry", "vital retry web")
    .vitalAction(async (vital, repos: string[], flags: JsonFlag) => printQueued(await vital.retry({ repos }), flags));
}

function work(vital: Vital, { concurrency }: { concurrency?: number }): Promise<void> {
  const onNotice = (message: string): void => note(`${new Date().toISOString()} ${message}`);
  return vital.work({ signal: untilSignalled(), concurrency, onNotice });
}

export function printQueued(result: Queued, flags: JsonFlag): Promise<void> {
  const lines = result.queued.map(({ name, source }) => `Queued ${name}, from ${source}`);
  return print(result, flags, () => (lines.length > 0 ? lines : ["There is nothing to queue."]));
}

export function describeQueue({ workers, requests, schedules }: NonNullable<Status["queue"]>): string[] {
  return [
    `Queue: ${counted(workers, "worker")}, ${counted(requests.length, "request")}`,
    ...requests.map(({ repo, state, attempts, cause }) =>
      cause ? `  ${repo}: ${state} after ${counted(attempts, "attempt")}: ${cause}` : `  ${repo}: ${state}`,
    ),
    ...schedules.map(({ repo, seconds }) => `  ${repo}: refreshed every ${duration(seconds)}`),
    ...(requests.some(({ state }) => state === "failed") ? ['"vital retry" queues the failed ones again.'] : []),
  ];
}

function duration(seconds: number): string {
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, length]) => seconds % length === 0) ?? ["second", 1];
  return counted(seconds / size, unit);
}
